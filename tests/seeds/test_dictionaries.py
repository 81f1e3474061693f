"""LIFT, Toolbox and CoNLL-U."""

import shutil
from collections import defaultdict
from dataclasses import replace
from unicodedata import normalize

import conllu
import pytest
from hypothesis import given
from lxml import etree

from lexacq import Entry, InputError, Lexicon, export, load
from lexacq.exports import lift
from lexacq.seeds.listing import Listing
from lexacq.seeds.merging import read_seed
from lexacq.seeds.readers import read_source
from lexacq.storage.lexicons import save
from tests.examples import lexicons, tags_of
from tests.exports.lift_text import entry, lift_file

BUILT = Lexicon(
    {
        "dem": Entry(("VERB", "NOUN"), count=9),
        "kër": Entry(("ADV",), "inferred", 5, 0.6),
        "ñaar": Entry(("NUM",), "inferred", 2, 0.7),
        "benn": Entry(("NUM",), "inferred", 1, 0.8),
    }
)


def write(lexicon, path, lang="wo"):
    with path.open("wb") as file:
        lift.write(lexicon, file, lang=lang)
    return path


def pairs(lexicon):
    return {(word, tag) for word, entry in lexicon.items() for tag in entry.tags}


@given(lexicons)
def test_guesses_never_come_back_from_lift(tmp_path_factory, lexicon):
    guesses = Lexicon({word: replace(e, source="inferred") for word, e in lexicon.items()})
    path = write(guesses, tmp_path_factory.getbasetemp() / "property.lift")
    read_source(path, listing := Listing(path))
    assert not listing.entries


def test_lift_is_valid(corpora, tmp_path):
    schema = etree.RelaxNG(file=str(corpora / "formats" / "lift-0.13.rng"))
    awkward = Lexicon({**BUILT, '<a href="&">': Entry(("''",), "inferred")})
    schema.assertValid(etree.parse(write(awkward, tmp_path / "out.lift")))


def test_a_guess_that_was_changed_or_unmarked_is_a_seed(tmp_path):
    tree = etree.parse(path := write(BUILT, tmp_path / "out.lift"))
    tree.find(".//grammatical-info[@value='ADV']").set("value", "NOUN")
    sense = tree.findall("entry")[-1].find("sense")
    sense.remove(sense.find("note"))
    tree.write(path, encoding="UTF-16", xml_declaration=True)
    assert tags_of(read_seed(path)) == {"dem": ["NOUN", "VERB"], "kër": ["NOUN"], "benn": ["NUM"]}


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
    assert read_seed(tmp_path / "lexicon.tsv").origin.dictionaries == seed.origin.dictionaries
    export(tmp_path / "lexicon.tsv", format="lift", output=tmp_path / "out.lift")
    tree = etree.parse(tmp_path / "out.lift")
    *uncategorised, new = tree.xpath("//lexical-unit//text/text()")
    assert (uncategorised, new) == (["pezi", "thangwi"], "ndiwo2")
    assert tree.xpath("//grammatical-info/@value")[-1] == "Copula Verb"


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
    seed = read_seed(path)
    assert expected <= pairs(seed)
    assert {word for word in seed if seed[word].headword} <= {word for word, _ in expected}


def readings(seed):
    """Each word's (tag, lemma) pairs, with a star on a headword."""
    return {
        word + "*" * said.headword: sorted(one[:2] for one in said.analyses)
        for word, said in seed.items()
    }


def test_all_that_a_lift_entry_says(tmp_path):
    def part_of(main, kind):
        trait = f'<trait name="{kind}" value="any"/>' if kind else ""
        return f'<relation type="_component-lexeme" ref="{main}">{trait}</relation>'

    plurals = "oxen, ox(e)s (rare); -en; o~x ~ ="
    plural = f'<field type="Plural"><form lang="en"><text>{plurals}</text></form></field>'
    confined = '<variant><form lang="en"><text>fing</text></form>'
    confined += '<trait name="environment" value="/_a"/></variant>'
    path = lift_file(
        tmp_path,
        entry("wnet", more=part_of("went", "")),
        entry("went", more=part_of("go-1", "variant-type")),
        entry("go", "v", forms=["gae"]),
        entry("goer", "n", more=part_of("go", "complex-form-type")),
        entry("outgo", "", more=part_of("go", "complex-form-type")),
        entry("ox", "n", more=plural),
        entry(
            "sing",
            "v",
            more='<citation><form lang="en"><text>singa</text></form></citation>' + confined,
        ),
        entry("the=", "det", kind="proclitic"),
        entry("why?", "adv", kind="phrase"),
        entry("go on", "v", kind="phrase"),
        entry("-ed", "v", kind="suffix", forms=["t"]),
        entry("hen", "n", more=part_of("egg", "variant-type")),
        entry("egg", "n", more=part_of("hen", "variant-type")),
    )
    seed = read_seed(path)
    assert readings(seed) == {
        **dict.fromkeys(["go*", "gae", "went", "wnet"], [("v", "go")]),  # noqa: RUF024
        **dict.fromkeys(["ox*", "oxen", "oxes", "oxs", "o~x"], [("n", "ox")]),  # noqa: RUF024
        **{f"{word}*": [("n", word)] for word in ("goer", "hen", "egg")},
        "singa*": [("v", "singa")],
        "the*": [("det", "the")],
        "why*": [("adv", "why")],
    }
    assert seed.origin.untagged == ("outgo",)


def test_all_that_a_toolbox_record_says(tmp_path):
    (tmp_path / "seed.db").write_text(
        "\\lx saw\n\\hm 1\n\\va sawe,\nsau\n\\ps n\n\\pl saws\n\\ps v\n\\pdl Pst\n\\pdv sawed\n"
        "\\pdv -ing\n\n\\lx saw\n\\hm 2\n\\mn see 2\n\n\\lx see\n\\hm 1\n\\ps n\n\n"
        "\\lx see\n\\hm 2\n\\ps v\n\n\\lx =ll\n\\ps aux\n",
        "utf-8",
    )
    assert readings(read_seed(tmp_path / "seed.db")) == {
        "saw*": [("n", "saw"), ("v", "saw"), ("v", "see")],
        "sawe": [("n", "saw"), ("v", "saw")],
        "sau": [("n", "saw"), ("v", "saw")],
        "saws": [("n", "saw")],
        "sawed": [("v", "saw")],
        "see*": [("n", "see"), ("v", "see")],
        "ll*": [("aux", "ll")],
    }


def test_a_zip_and_a_folder_are_read_as_the_file_is(corpora, tmp_path):
    shutil.unpack_archive(packed := corpora / "formats" / "Sena.zip", tmp_path)
    expected = readings(read_seed(corpora / "formats" / "Sena.lift"))
    assert expected["mabande"] == [("Nome", "bande")]
    for source in packed, tmp_path, tmp_path / "Sena":
        assert readings(read_seed(source)) == expected
    (tmp_path / "Sena" / "other.lift").write_text("<lift/>", "utf-8")
    with pytest.raises(InputError, match="several dictionaries"):
        read_seed(tmp_path)


def test_writing_systems(tmp_path):
    def spelt(**forms):
        unit = "".join(
            f'<form lang="{k.replace("_", "-")}"><text>{v}</text></form>' for k, v in forms.items()
        )
        sense = '<sense><grammatical-info value="n"/></sense>'
        return f"<entry><lexical-unit>{unit}</lexical-unit>{sense}</entry>"

    path = lift_file(
        tmp_path,
        spelt(sr_Zxxx_x_audio="1.wav", sr_fonipa="pâs", sr="pas", sr_Cyrl="пас"),
        spelt(sr_Zxxx_x_audio="2.wav", sr_fonipa="vûːk", sr="vuk"),
        spelt(sr_Zxxx_x_audio="3.wav", sr_fonipa="zêːts"),
    )
    assert list(read_seed(path)) == ["pas", "vuk"]
    seed = read_seed(path, writing_system="sr-cyrl")
    assert (list(seed), seed.origin.dictionaries[0].lang) == (["пас"], "sr-Cyrl")
    with pytest.raises(InputError, match="Choose among sr-fonipa, sr, sr-Cyrl"):
        read_seed(path, writing_system="sr-Zxxx-x-audio")


def test_a_real_treebank_as_conllu_reads_it(corpora):
    path, expected = corpora / "formats" / "wolof-test.conllu", defaultdict(set)
    for sentence in conllu.parse(path.read_text("utf-8")):
        for token in sentence.filter(id=lambda number: isinstance(number, int)):
            expected[token["form"].replace(" ", "_")].add(token["upos"])
    assert tags_of(read_seed(path)) == {word: sorted(tags) for word, tags in expected.items()}
