"""LIFT, Toolbox and CoNLL-U."""

from collections import defaultdict
from dataclasses import replace
from unicodedata import normalize

import conllu
import pytest
from hypothesis import given
from lxml import etree

from lexacq import Entry, InputError, Lexicon, export, load
from lexacq.exports import lift
from lexacq.seeds.merging import read_seed
from lexacq.seeds.readers import read_source
from lexacq.storage.lexicons import save
from tests.examples import BUILT, lexicons, tags_of


def write(lexicon, path, lang="wo"):
    with path.open("wb") as file:
        lift.write(lexicon, file, lang=lang)
    return path


def pairs(lexicon):
    return {(word, tag) for word, entry in lexicon.items() for tag in entry.tags}


@given(lexicons)
def test_seeds_come_back_from_lift_and_guesses_never(tmp_path_factory, lexicon):
    loaded = read_source(
        write(lexicon, tmp_path_factory.getbasetemp() / "property.lift"), None
    ).entries
    assert pairs(loaded) == pairs({w: e for w, e in lexicon.items() if e.source == "seed"})


def test_lift_is_valid(corpora, tmp_path):
    schema = etree.RelaxNG(file=str(corpora / "formats" / "lift-0.13.rng"))
    awkward = Lexicon({**BUILT, '<a href="&">': Entry(("''",), "inferred")})
    schema.assertValid(etree.parse(write(awkward, tmp_path / "out.lift")))


def test_guids_are_unique_and_outlast_a_rebuild(tmp_path):
    def ids(lexicon, lang="wo"):
        return etree.parse(write(lexicon, tmp_path / "out.lift", lang)).xpath("//@guid|//sense/@id")

    first = ids(BUILT)
    assert len(set(first)) == len(first) == 11
    assert first[0] == "943921ee-0a84-5e08-b9f7-3cbb81965182"
    assert set(ids(Lexicon({"=ka": Entry(("VERB",))}))) < set(first)
    assert not set(ids(BUILT, "seh")) & set(first)


def test_a_guess_that_was_changed_or_unmarked_is_a_seed(tmp_path):
    tree = etree.parse(path := write(BUILT, tmp_path / "out.lift"))
    tree.find(".//grammatical-info[@value='ADV']").set("value", "NOUN")
    sense = tree.findall("entry")[-1].find("sense")
    sense.remove(sense.find("note"))
    tree.write(path, encoding="UTF-16", xml_declaration=True)
    assert tags_of(read_seed(path)) == {"dem": ["VERB"], "kër": ["NOUN"], "007": ["NUM"]}


def test_renaming_a_category_makes_no_guess_a_seed(tmp_path):
    text = (path := write(BUILT, tmp_path / "out.lift")).read_text("utf-8")
    for old, new in ('"NUM"', '"Numeral"'), ('"ADV"', '"Adv"'), ("lexacq guess", "lexacq\n guess"):
        text = text.replace(old, new)
    path.write_text(text, "utf-8")
    assert list(read_seed(path)) == ["dem"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE lift [<!ENTITY e "expanded">]><lift a="&e;">&e;</lift>', "entities"),
        ('<!DOCTYPE lift [<!ENTITY e SYSTEM "other.txt">]><lift>&e;</lift>', "entities"),
        ('<!DOCTYPE lift SYSTEM "other.txt"><lift/>', "entities"),
        ('<?xml version="1.0"?><html/>', "not LIFT"),
        ("<lift>\n<entry>\n</lift>", "line 3.*not well formed"),
    ],
)
def test_refused_xml(tmp_path, text, message):
    (tmp_path / "other.txt").write_text("fetched", "utf-8")
    (tmp_path / "seed.lift").write_text(text, "utf-8")
    with pytest.raises(InputError, match=message):
        read_seed(tmp_path / "seed.lift")


def test_a_fieldworks_export(corpora):
    seed = read_seed(corpora / "formats" / "Sena.lift")
    assert seed["bidza"].tags == ("Verbo",)
    assert "bidz" not in seed
    assert {"Advérbio", "Copula_Verb", "Irregular_Verb_-_li"} <= set(seed.tags)
    assert not any(word.startswith("-") or word.endswith("-") for word in seed)


def test_subsenses(corpora, tmp_path):
    tree = etree.parse(corpora / "formats" / "subsenses.lift")
    tree.find(".//subsense/grammatical-info").set("value", "v")
    tree.write(tmp_path / "seed.lift")
    assert tags_of(read_seed(tmp_path / "seed.lift")) == {"opon": ["n", "v"]}


def test_lift_gets_its_category_names_back_but_not_its_words(corpora, tmp_path):
    seed = read_seed(corpora / "formats" / "Sena.lift")
    entries = {**load(seed), "ndiwo2": Entry(("Copula_Verb",), "inferred")}
    save(replace(BUILT, entries=entries, origin=seed.origin), tmp_path / "lexicon.tsv")
    assert read_seed(tmp_path / "lexicon.tsv").origin.lift_words == seed.origin.lift_words
    export(tmp_path / "lexicon.tsv", format="lift", lang="seh", output=tmp_path / "out.lift")
    tree = etree.parse(tmp_path / "out.lift")
    assert tree.xpath("//lexical-unit//text/text()") == ["ndiwo2"]
    assert tree.xpath("//grammatical-info/@value") == ["Copula Verb"]


def test_toolbox(tmp_path):
    (tmp_path / "seed.db").write_text(
        "\\_sh v3.0  400  MDF 4.0\n\n\\lx bidz\n\\ps v\n\\lc bidza\n\\se bidzo\n\\ps proper n\n\n"
        "\\lx bidza\n\\hm 2\n\\ps n\n\n\\lx -ni\n\\ps sfx\n\n\\lx na ine\n\\ps adv\n\n"
        "\\lx ko\n\\ps\n",
        "utf-8",
    )
    seed = read_seed(tmp_path / "seed.db")
    assert tags_of(seed) == {"bidza": ["n", "v"], "bidzo": ["proper_n"]}
    assert (seed.origin.untagged, seed.origin.category_names) == (("ko",), ("proper n",))


def test_a_real_toolbox_file_as_nltk_reads_it(corpora):
    from nltk.toolbox import StandardFormat

    path, reader, expected = corpora / "formats" / "palula-200.sfm", StandardFormat(), set()
    reader.open_string(normalize("NFC", path.read_text("utf-8")))
    for marker, value in reader.fields():
        if marker == "lx":
            word = value.strip()
        elif marker == "ps" and not word.startswith("-") and " " not in word:
            expected.add((word, value.strip()))
    assert pairs(read_seed(path)) == expected


def test_a_real_treebank_as_conllu_reads_it(corpora):
    path, expected = corpora / "formats" / "wolof-test.conllu", defaultdict(set)
    for sentence in conllu.parse(path.read_text("utf-8")):
        for token in sentence.filter(id=lambda number: isinstance(number, int)):
            expected[token["form"].replace(" ", "_")].add(token["upos"])
    assert tags_of(read_seed(path)) == {word: sorted(tags) for word, tags in expected.items()}
