"""LIFT and Toolbox exports, as they arrive in the user's dictionary."""

from collections import Counter
from dataclasses import replace
from unicodedata import normalize

import pytest
from lxml import etree

import lexacq
from lexacq import Entry
from lexacq.seeds.merging import read_seed
from lexacq.support.spelling import fold
from tests.exports.fieldworks import KEEP_BOTH, KEEP_NEW, merge
from tests.exports.lift_text import entry, lift_file


def guess(tag, lemma, count=1, confidence=0.8):
    return Entry((tag,), "inferred", count, confidence, lemma=lemma, lemma_confidence=0.9)


CATS = {"cats": guess("n", "cat", 4), "Cats": guess("n", "cat", 2), "cat": guess("n", "cat")}
EXAMPLES = {"cats": "Two cats <purr> & sleep."}


def export(dictionary, guesses, format="lift", examples=EXAMPLES):
    """Export as if a build from `dictionary` had made the `guesses`."""
    known = lexacq.load(dictionary)
    lexicon = replace(
        known, entries={**known, **guesses}, origin=replace(known.origin, examples=examples)
    )
    output = dictionary.with_name("export")
    lexacq.export(lexicon, format=format, output=output, force=True)
    return output


def contents(path):
    """Each entry's headword, forms, categories and number of examples."""
    return [
        (
            normalize(
                "NFC", one.findtext("citation/form/text") or one.findtext("lexical-unit//text")
            ),
            one.xpath("variant//text/text()"),
            one.xpath("sense/grammatical-info/@value"),
            len(one.findall("sense/example")),
        )
        for one in etree.parse(path).iter("entry")
    ]


@pytest.fixture
def project(tmp_path):
    return lift_file(tmp_path, entry("dog", "n", forms=["doggie"]))


def test_an_entry_for_each_new_lemma_and_nothing_else(project):
    unwanted = {"Dog": "dog", "dogs": "dog", "Doggie": "doggie", ",": ",", "12": "12", "3rd": "3rd"}
    path = export(project, CATS | {word: guess("n", lemma) for word, lemma in unwanted.items()})
    assert contents(path) == [("cat", ["cats"], ["n"], 1)]
    tree = etree.parse(path)
    assert tree.xpath("//trait[@name='lexacq frequency']/@value") == ["7"]
    assert tree.xpath("//example/form[@lang='en']/text/text()") == [EXAMPLES["cats"]]


def test_a_doubtful_lemma_is_not_made_up_from_one_form(project):
    lemmas = {"Bus": "bu", "hens": "hen", "henned": "hen"}
    doubtful = {w: replace(guess("n", lemma), lemma_confidence=0.4) for w, lemma in lemmas.items()}
    path = export(project, doubtful | {"owls": guess("n", "owl")})
    assert [found[:2] for found in contents(path)] == [
        ("hen", ["hens", "henned"]),
        ("bus", []),
        ("owl", ["owls"]),
    ]


def test_lemmas_that_disagree_double_no_word(project):
    lemmas = {
        "saws": "saw",
        "saw": "see",
        "Saw": "sew",
        "seen": "see",
        "dogs": "dog",
        "dogses": "dogs",
    }
    path = export(project, {word: guess("n", lemma) for word, lemma in lemmas.items()})
    assert [found[:2] for found in contents(path)] == [("saw", ["saws"]), ("see", ["seen"])]


def test_the_guids_of_the_first_release_still_hold(tmp_path):
    lexacq.export({"dem": "VERB"}, format="lift", lang="wo", output=tmp_path / "out")
    assert etree.parse(tmp_path / "out").xpath("//@guid") == [
        "943921ee-0a84-5e08-b9f7-3cbb81965182"
    ]


def test_a_guess_of_the_first_release_is_updated_in_its_own_sense(tmp_path):
    note = (
        '<note type="source"><form lang="en"><text>lexacq guess: v (71% sure)</text></form></note>'
    )
    project = lift_file(tmp_path, entry("dog", "n"), entry("cat", "v", in_sense=note))
    merge(project, export(project, CATS), project)
    assert contents(project)[1:] == [("cat", ["cats"], ["n"], 1)]


@pytest.mark.parametrize("is_exported_again", [True, False])
def test_a_later_export_updates_the_earlier(project, is_exported_again):
    merged = merge(project, export(project, CATS), project.with_name("merged.lift"))
    later = {word: guess("v", "cat") for word in ("cats", "cat", "catted")}
    merge(merged, export(merged if is_exported_again else project, later), merged)
    assert contents(merged)[1:] == [("cat", ["cats", "catted"], ["v"], 1)]
    assert list(read_seed(merged)) == ["dog", "doggie"]


def test_new_figures_and_a_new_lemma_double_nothing(project):
    merge(project, export(project, CATS), project)
    later = {"cats": guess("n", "catt", 9, 0.5), "catten": guess("n", "catt")}
    merge(project, export(project, later, examples={"cats": "More cats."}), project, KEEP_BOTH)
    assert contents(project)[1:] == [("cat", ["cats", "catten"], ["n"], 1)]


def test_a_headword_that_was_respelt_is_not_overruled(project):
    merge(project, export(project, {"cat": CATS["cat"]}), project)
    project.write_text(project.read_text("utf-8").replace(">cat<", ">kat<"), "utf-8")
    path = export(project, {"cat": CATS["cat"], "hen": guess("n", "hen")})
    assert [word for word, *_ in contents(path)] == ["hen"]


def test_an_answer_given_in_lexacq_replaces_the_mark(project):
    merge(project, export(project, CATS), project)
    merge(project, export(project, {"cat": Entry(("n", "v"))}), project)
    assert read_seed(project)["cats"].tags == ("n", "v")


def test_an_entry_with_no_category_gains_a_marked_guess_and_loses_nothing(tmp_path):
    source = '<note type="source"><form lang="en"><text>Ana, 1998</text></form></note>'
    blank = entry("dog", "", "", order="2", forms=["dogge"], in_sense=source)
    project = lift_file(
        tmp_path, entry("dog", "n", order="1"), blank, entry("=ké", kind="enclitic")
    )
    guesses = {"ké": guess("prt", "ké", count=0), "dogge": guess("n", "dogge")}
    merged = tmp_path / "merged.lift"
    merge(project, export(project, guesses), merged)
    merge(merged, export(merged, guesses), merged, KEEP_BOTH)
    assert contents(merged)[1:] == [("dog", ["dogge"], ["n", "n"], 0), ("=ké", [], ["prt"], 0)]
    assert read_seed(merged) == read_seed(project)
    homograph = etree.parse(merged).findall("entry")[1]
    for added in homograph.xpath("sense/grammatical-info | sense/note[@type!='source']"):
        added.getparent().remove(added)
    assert etree.tostring(homograph, method="c14n") == etree.tostring(
        etree.XML(blank), method="c14n"
    )


def test_toolbox_records_are_filled_in_and_updated(tmp_path):
    record = "\\lx hen\n\\hm 2\n{}\\de a bird\nthat lays\n\\se henny\n{}\\dt 01/Jan/2020\n"
    path = tmp_path / "words.db"
    path.write_text("\\lx dog\n\\ps n\n\n" + record.format("", "\\ps\n"), "utf-8")
    guesses = CATS | {"hen": guess("n", "hen", 0), "henny": guess("adj", "henny", 0)}
    header, *records = (written := export(path, guesses, "toolbox").read_text("utf-8")).split(
        "\n\n"
    )
    mark = "\\ps {0}\n\\nt lexacq guess for this entry: “{0}”\n".format
    assert records == [
        record.format(mark("n"), mark("adj")).rstrip(),
        "\\lx cat\n\\ps n\n\\nt lexacq guess: “n”\n\\rf lexacq\n\\xv Two cats <purr> & sleep.\n"
        "\\va cats\n\\freq 7\n\\conf 80%\n",
    ]
    path.write_text("\n\n".join([header, "\\lx dog\n\\ps n", *records]), "utf-8")
    assert list(read_seed(path)) == ["dog"]
    assert export(path, guesses, "toolbox").read_text("utf-8") == written


def build(text, dictionary, folder):
    output = folder / "lexicon.tsv"
    lexacq.build(text, dictionary, output=output, clusters=20, jobs=1, force=True)
    lexacq.export(output, format="lift", lang="seh", output=folder / "new.lift")
    return folder / "new.lift"


@pytest.mark.parametrize("name", ["Sena.zip", "palula-200.sfm"])
def test_a_real_dictionary_gets_clean_entries(corpora, tmp_path, name):
    dictionary = corpora / "formats" / name
    tree = etree.parse(build(dictionary, dictionary, tmp_path))
    etree.RelaxNG(file=str(corpora / "formats" / "lift-0.13.rng")).assertValid(tree)
    new = tree.xpath("entry[trait/@name='lexacq frequency']")
    words = [w for one in new for w in one.xpath("(lexical-unit | variant)/form/text/text()")]
    assert len(new) > 100
    assert all(any(map(str.isalpha, word)) for word in words)
    assert max(Counter(map(fold, words)).values()) == 1
    assert set(map(fold, words)).isdisjoint(map(fold, read_seed(dictionary)))
    assert all(one.find("sense/example") is not None for one in new)


def test_a_second_round_with_sena_adds_nothing(corpora, tmp_path):
    sena = corpora / "formats" / "Sena.lift"
    first = merge(sena, build(sena, sena, tmp_path), tmp_path / "first.lift")
    assert len(contents(first)) > len(contents(sena))
    again = build(first, first, tmp_path)
    for style in KEEP_NEW, KEEP_BOTH:
        assert contents(merge(first, again, tmp_path / "second.lift", style)) == contents(first)
