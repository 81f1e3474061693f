import json
import re
import shutil
from dataclasses import replace
from itertools import chain

import pytest
from hypothesis import given

from lexacq import Entry, InputError, Lexicon, export, load
from lexacq.dictionary import Dictionary
from lexacq.lexicon import Origin
from lexacq.seeds.merging import read_seed
from lexacq.storage.lexicons import check_lexicon_output, save
from tests.examples import BUILT, RECORD, lexicons, tags_of


@pytest.fixture
def path(tmp_path):
    save(BUILT, tmp_path / "lexicon.tsv")
    return tmp_path / "lexicon.tsv"


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


@given(lexicons)
def test_a_lexicon_comes_back_as_it_was(tmp_path_factory, lexicon):
    path = tmp_path_factory.getbasetemp() / "property.tsv"
    origin = Origin(
        dictionaries=(Dictionary("lift", words=tuple(lexicon)),), category_names=("Copula Verb",)
    )
    save(Lexicon(lexicon.entries, RECORD, origin), path)
    loaded = load(path)
    assert list(loaded.items()) == list(lexicon.items())
    assert (loaded.record, loaded.origin) == (RECORD, origin)
    # Away from its record, it is searched for corrections, and has none.
    copy = shutil.copy(path, path.with_name("copy.tsv"))
    assert list(load(copy).items()) == list(lexicon.items())
    given = {word: entry for word, entry in lexicon.items() if entry.source == "seed"}
    for source in path, copy:
        assert tags_of(read_seed([source, {"a b": "X"}])) == tags_of(given) | {"a b": ["X"]}


@given(lexicons)
def test_json_comes_back_as_it_was(tmp_path_factory, lexicon):
    export(lexicon, format="json", output=(path := tmp_path_factory.getbasetemp() / "words.json"))
    assert list(load(path).items()) == list(lexicon.items())


@given(lexicons)
def test_garrette_s_pairs_come_back_as_they_were(tmp_path_factory, lexicon):
    lexicon = Lexicon({"dem": Entry(("NOUN",)), **lexicon})  # a first word could look like XML
    path = tmp_path_factory.getbasetemp() / "pairs.txt"
    left_out = export(lexicon, format="garrette", output=path).left_out
    kept = {word: lexicon[word] for word in lexicon if word not in chain(*left_out.values())}
    assert tags_of(load(path)) == tags_of(kept)


def test_a_lexicon_takes_no_name_that_promises_another_format(tmp_path):
    with pytest.raises(InputError, match="tab-separated"):
        check_lexicon_output(tmp_path / "lexicon.xlsx")


def test_chances_are_plain_decimals(path):
    save(Lexicon({"a": Entry(("N",), "inferred", 1, 1e-9, {"N": 1 + 1e-9, "V": -0.0})}), path)
    assert path.read_text("utf-8").split("\n")[1].split("\t")[4:6] == ["0.0000", "N=1.000 V=0.000"]


def test_only_the_seed_rows_are_seeds(path, caplog):
    assert tags_of(read_seed(path)) == {"dem": ["VERB"]}
    assert "ignored 4 guesses" in caplog.text


@pytest.mark.parametrize("copied", [False, True], ids=["in place", "copied from its record"])
@pytest.mark.parametrize(
    ("old", "new", "word", "tags"),
    [
        ("kër\tADV", "kër\tADJ", "kër", ["ADJ"]),
        ("kër\tADV", "kër\tNOUN", "kër", ["NOUN"]),
        ("kër\tADV", "kër\tADV NOUN", "kër", ["ADV", "NOUN"]),
        ("kër\tADV", 'kër\t"ADV, noun"', "kër", ["ADV", "NOUN"]),
        ("=ka\tNOUN VERB", "=ka\tNOUN", "=ka", ["NOUN"]),
        ("kër\tADV\tinferred", "kër\tADV\tseed", "kër", ["ADV"]),
        ("\n007", "\nxale\tNOUN\n007", "xale", ["NOUN"]),
        ("word\ttags", "xale\tVERB\tseed\t1\t1\tVERB=1.0000\t0\nword\ttags", "xale", ["VERB"]),
    ],
)
def test_corrections_are_kept(path, copied, old, new, word, tags):
    edit(path, old, new)
    path = path.rename(path.with_name("copy.tsv")) if copied else path
    assert tags_of(read_seed(path)) == {"dem": ["VERB"], word: tags}
    entry = load(path)[word]
    assert (entry.source, entry.confidence) == ("seed", 1)
    assert set(entry.probabilities) <= set(entry.tags)


def test_a_spreadsheet_s_changes_are_not_corrections(path):
    edit(path, "\t7\t0.5000", "\t7,000\t0,5")
    edit(path, "=ka\tNOUN VERB", "#NAME?\tVERB NOUN")
    assert list(read_seed(path)) == ["dem"]
    assert "#NAME?" in load(path)  # as a corpus may have it
    edit(path, "1-2", "#NAME?")
    with pytest.raises(InputError, match=r"line 5.*formula"):
        load(path)


def test_clusters_that_have_lost_their_zeros_are_dropped(path, caplog):
    edit(path, "\t011\t", "\t11\t")
    edit(path, "\t10\t", "\t1\t")
    assert {entry.cluster for entry in load(path).values()} == {""}
    assert "become numbers" in caplog.text


def test_another_program_s_probabilities(path):
    path.write_text(re.sub(r"(=\d\.\d\d)\d+", r"\1", path.read_text("utf-8")), "utf-8")
    edit(path, "kër\tADV", "kër\tNOUN")
    assert list(read_seed(path)) == ["dem", "kër"]


def test_clearing_all_the_probabilities_makes_no_guess_a_seed(path):
    path.write_text(re.sub(r"\w+=[\d.]+ ?", "", path.read_text("utf-8")), "utf-8")
    assert list(read_seed(path)) == ["dem"]


def test_a_built_lexicon_is_utf_8_whatever_the_corpus_is(path):
    assert load(path, encoding="cp1252") == BUILT


def test_a_lexicon_without_its_record_still_loads(path):
    path.with_suffix(".run.json").unlink()
    assert (load(path), load(path).record) == (BUILT, None)


def test_lexicons_with_one_stem_have_their_own_records(path):
    save(replace(BUILT, record=replace(RECORD, refined=False)), path.with_suffix(".txt"))
    assert load(path).record == RECORD


@pytest.mark.parametrize("use", [load, read_seed, check_lexicon_output])
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 3}, "version 3, from a later"),
        ({"settings": {"clusters": ""}}, "damaged"),
    ],
)
def test_a_later_or_damaged_record_is_refused(path, use, change, message):
    record = path.with_suffix(".run.json")
    record.write_text(json.dumps(json.loads(record.read_bytes()) | change), "utf-8")
    with pytest.raises(InputError, match=message):
        use(path)
    check_lexicon_output(path, force=True)
