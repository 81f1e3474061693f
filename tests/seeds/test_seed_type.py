import numpy as np
import pytest

from lexacq.corpus import read_corpus, tokenizer_settings
from lexacq.seeds.labels import label
from lexacq.seeds.matching import match_seed
from lexacq.seeds.merging import read_seed
from lexacq.seeds.seed import Analysis

ROWS = [
    ("dogs", "dog", "NOUN", "Number=Plur"),
    ("can", "can", "AUX", "_"),
    ("can", "can", "NOUN", "Number=Sing"),
    ("can", "can", "AUX", "_"),
    ("c\xadan", "_", "VERB", "_"),
]


@pytest.fixture
def treebank(tmp_path):
    rows = (
        f"{n}\t{w}\t{lemma}\t{t}\t_\t{f}\t_\t_\t_\t_\n"
        for n, (w, lemma, t, f) in enumerate(ROWS, 1)
    )
    (path := tmp_path / "seed.conllu").write_text("".join(rows), "utf-8")
    return path


def test_a_treebank_keeps_its_counts_lemmas_and_features(treebank):
    can = read_seed(treebank)["can"]
    assert (can.tags, can.uses, can.listed) == (("AUX", "NOUN"), {"AUX": 2, "NOUN": 1}, False)
    assert can.analyses == (Analysis("AUX", "can"), Analysis("NOUN", "can", "Number=Sing"))
    assert can.said[:2] == (str(treebank), 1)


def test_they_reach_the_labels_through_a_tag_map_and_matching(treebank):
    text = read_corpus([["can", "can", "dogs"]], tokenizer=tokenizer_settings())
    seed = read_seed(treebank, tag_map={"AUX": "V", "VERB": "V", "NOUN": "N"})
    labels = label(text.words, text.counts, match_seed(seed, text))
    assert labels.tags == ("N", "V")
    np.testing.assert_array_equal(labels.uses, [[1, 3], [1, 0]])
    assert labels.entries[1].analyses == (Analysis("N", "dog", "Number=Plur"),)


def test_a_correction_replaces_the_tags_and_keeps_the_evidence(treebank, tmp_path):
    (fix := tmp_path / "fix.tsv").write_text("word\ttags\ncan\tAUX\n", "utf-8")
    seed = read_seed([treebank, fix])
    can = seed["can"]
    assert (can.tags, can.listed, can.said[:2]) == (("AUX",), True, (str(fix), 2))
    assert (can.uses, len(can.analyses)) == ({"AUX": 2, "NOUN": 1}, 2)
    assert read_seed(seed) == seed


def test_a_dictionary_gives_headwords(tmp_path):
    (path := tmp_path / "seed.db").write_text("\\lx dem\n\\ps v\n", "utf-8")
    seed = read_seed([path, {"xale": "n"}])
    assert {word: entry.headword for word, entry in seed.items()} == {"dem": True, "xale": False}
