"""Files as each format version stored them. They are never regenerated, and must always open."""

from pathlib import Path

import lexacq

FIRST = Path(__file__).with_name("version-1")


def test_a_lexicon_of_version_1_opens_whole():
    lexicon = lexacq.load(FIRST / "lexicon.tsv")
    rows = [
        line.split("\t") for line in (FIRST / "lexicon.tsv").read_text("utf-8").splitlines()[1:]
    ]
    assert [
        (word, list(entry.tags), entry.source, entry.count, entry.confidence, entry.cluster)
        for word, entry in lexicon.items()
    ] == [(row[0], row[1].split(), row[2], int(row[3]), float(row[4]), row[6]) for row in rows]
    assert set(lexicon["walk"].probabilities) == {"NOUN", "VERB"}
    assert (lexicon.record.settings.clusters, lexicon.record.refined) == (4, True)
    assert dict(lexacq.load(FIRST / "export.json")) == dict(lexicon)


def test_a_tree_of_version_1_builds():
    stored = lexacq.load(FIRST / "lexicon.tsv")
    built = lexacq.build(FIRST / "raw.txt", stored, tree=FIRST / "clusters")
    assert {w: e.cluster for w, e in built.items()} == {w: e.cluster for w, e in stored.items()}
