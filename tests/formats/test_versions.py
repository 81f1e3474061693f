"""Files as each format version stored them. They are never regenerated, and must always open."""

import shutil
from pathlib import Path

import pytest

import lexacq
from lexacq.dictionary import Dictionary
from lexacq.evidence import Analysis
from lexacq.seeds.merging import read_seed
from lexacq.seeds.seed import seed_of
from tests.examples import tags_of

FIRST = Path(__file__).with_name("version-1")
SECOND = Path(__file__).with_name("version-2")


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


def test_a_record_of_version_1_keeps_its_dictionary_s_words(tmp_path):
    path = shutil.copy(FIRST / "lexicon.tsv", tmp_path)
    record = (FIRST / "lexicon.run.json").read_text("utf-8")
    record = record.replace('"lift_words": []', '"lift_words": ["cat"]')
    (tmp_path / "lexicon.run.json").write_text(record, "utf-8")
    assert lexacq.load(path).origin.dictionaries == (Dictionary("lift", words=("cat",)),)


SEED = {".": "PUNCT", "cat": "NOUN", "the": "DET", "walk": "NOUN VERB", "runs": "VERB"}
REVIEWED = {"We": "PRON", "dog": "NOUN", "ends": "NOUN VERB"}


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("lexicon.tsv", {}),
        ("export.json", {}),
        ("edited.tsv", REVIEWED | {"cat": "NOUN VERB", "bird": "NOUN"}),
        ("edited.json", {"We": "PRON", "dog": "NOUN"}),
        ("sheet.xlsx", REVIEWED | {"walk": "VERB"}),
        ("download.tsv", {"We": "DET", "dog's": "NOUN"}),
    ],
)
def test_the_work_in_files_of_version_1_is_kept(name, changes, tmp_path):
    expected = tags_of(read_seed(SEED | changes))
    assert tags_of(seed_of(lexacq.load(FIRST / name))) == expected
    assert tags_of(read_seed([SEED, FIRST / name])) == expected
    # Away from its record, and then once more as version 2.
    lexacq.save(shutil.copy(FIRST / name, tmp_path), tmp_path / "new.tsv")
    assert tags_of(read_seed(tmp_path / "new.tsv")) == expected


def test_shares_that_were_edited_in_version_1_reach_the_next_build():
    built = lexacq.build(FIRST / "raw.txt", FIRST / "edited.tsv", tree=FIRST / "clusters")
    assert built["walk"].probabilities == {"VERB": 0.9, "NOUN": 0.1}
    assert (built["sees"].source, built["sees"].probabilities["NOUN"]) == ("inferred", 0.7)


@pytest.mark.parametrize("name", ["lexicon.tsv", "export.json", "download.tsv"])
def test_version_2_opens_whole(name):
    seed = read_seed(SECOND / name)
    assert tags_of(seed) == tags_of(read_seed(SEED | {"We": "PRON"}))
    assert (seed["walk"].usual, seed["walk"].uses) == ("VERB", {"NOUN": 1})
    assert seed["We"].analyses == (Analysis("PRON", "we", "Number=Plur"),)
    assert (seed.origin.sample, seed.origin.tokenizer.kind) == (("ends",), "unicode")
    assert seed.origin.decisions == read_seed(SECOND / "decisions.tsv").origin.decisions
    assert len(seed.origin.decisions) == 4
    assert lexacq.load(SECOND / name)["We"].features == "Number=Plur"


def test_the_edits_in_files_of_version_2_are_seen():
    def edits(name):
        made = read_seed(SECOND / name).origin.decisions
        return {(one.word, one.decision) for one in made if one.by == name}

    assert edits("edited.tsv") == {("ends", "corrected"), ("walk", "amended")}
    assert edits("sheet.xlsx") == {("dog", "accepted"), ("walk", "corrected")}
    assert read_seed(SECOND / "sheet.xlsx")["We"].tags == ("PRON",)
