import csv
import datetime
import gzip
import hashlib
import os
import threading
from collections import defaultdict
from unicodedata import normalize

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexacq import Entry, InputError, Lexicon, load
from lexacq.corpus import decoding
from lexacq.seeds import limits
from lexacq.seeds.limits import MAX_TAGS
from lexacq.seeds.merging import read_seed
from lexacq.seeds.tables.header import WORD_NAMES
from lexacq.seeds.tag_map import read_tag_map, rename_tags
from tests.conftest import files_in, read_cases
from tests.examples import lexicons, tags_of

CASES = read_cases("seeds.json")
TABLES = [c for c in CASES if "\t" in c.values[0]["text"] and c.values[0]["encoding"] != "cp1252"]
WOLOF = {"dem": ["VERB"], "liggéey": ["NOUN", "VERB"], "xale": ["NOUN"]}
BODY = "dem\tVERB\nliggéey\tNOUN VERB\nxale\tNOUN\n"


@pytest.fixture
def saved(tmp_path):
    def save(text, name="seed.tsv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


def save_workbook(path, *sheets):
    book = openpyxl.Workbook(write_only=True)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def save_rows(folder, rows, kind):
    if kind == "xlsx":
        return save_workbook(folder / "seed.xlsx", rows)
    with (folder / "seed.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=kind).writerows(rows)
    return folder / "seed.csv"


def check_case(path, case):
    if case["entries"] is None:
        with pytest.raises(InputError, match=r"line 2.*--encoding|header|no entries"):
            read_seed(path)
    else:
        assert tags_of(read_seed(path)) == case["entries"]


@pytest.mark.parametrize("case", CASES)
def test_cases(case, saved):
    check_case(saved(case["text"], case["name"], case["encoding"]), case)


@pytest.mark.parametrize("kind", [",", ";", "xlsx"])
@pytest.mark.parametrize("case", TABLES)
def test_cases_as_csv_and_xlsx(case, kind, tmp_path):
    rows = [line.split("\t") for line in case["text"].lstrip("\ufeff").splitlines()]
    check_case(save_rows(tmp_path, rows, kind), case)


@pytest.mark.parametrize("kind", ["\t", ",", ";", "xlsx"])
def test_an_untidy_table(kind, tmp_path):
    rows = [
        ["Field notes"],
        [],
        ["Meaning", "Part of speech", "Headword"],
        ["work", "noun", normalize("NFD", "liggéey ")],
        ["go", " VERB", "dem"],
        ["house", "", "kër"],
        ["work", "VERB|NOUN", "liggéey"],
        ["child", "NOUN", "xale"],
    ]
    assert tags_of(read_seed(save_rows(tmp_path, rows, kind))) == WOLOF


def test_encodings(saved):
    assert tags_of(read_seed(saved(BODY.replace("\n", "\r\n"), encoding="utf-16"))) == WOLOF
    with pytest.raises(InputError, match=r"line 2.*--encoding"):
        read_seed(path := saved(BODY, encoding="mac_roman"))
    assert tags_of(read_seed(path, encoding="macintosh")) == WOLOF


@given(lexicons, st.sampled_from([",", ";", "xlsx"]))
def test_any_table_with_a_header_is_read_exactly(tmp_path_factory, lexicon, kind):
    entries = {word: ["NOUN", "n.masc"][: len(entry.tags)] for word, entry in lexicon.items()}
    rows = [["word", "tags"], *([word, " ".join(tags)] for word, tags in entries.items())]
    assert tags_of(read_seed(save_rows(tmp_path_factory.getbasetemp(), rows, kind))) == entries


@pytest.mark.parametrize(
    "text",
    [
        "Wolof word list\n" + BODY,
        "# collected in Dakar\n" + BODY,
        "Mot\tNature\n" + BODY,
        "Wolof\tPOS\n" + BODY,
        "Language:\tWolof\n\nWord form\tPart of speech\n" + BODY,
        "word\ttags\ndem\tVERB\nword\ttags\nliggéey\tNOUN VERB\nxale\tNOUN\n",
        "dem\tVERB\nliggéey\tNOUN VERB\nword\ttags\nxale\tNOUN\n",
        "\tdem\tVERB\t\n\tliggéey\tNOUN VERB\t\n\txale\tNOUN\t\n",
        "dem\t\tVERB\nliggéey\tNOUN VERB\nxale\t\tNOUN\n",
        "dem\tVERB\nliggéey NOUN VERB\nxale\tNOUN\n",
        "dem\tVERB\u200b\nliggéey\tNOUN/VERB\nxale\u00a0\tNOUN;\n",
        "dem\tVERB\nliggéey\tNOUN; VERB\nxale\tNOUN\n",
        '"word"\t"tags"\n"dem"\t"VERB"\n"liggéey"\t"NOUN VERB"\n"xale"\t"NOUN"\n',
        "word\tPOS 1\tPOS 2\ndem\tVERB\nliggéey\tNOUN\tVERB\nxale\t\tNOUN\n",
        "word\ttags\tsource\ndem\tVERB\tAwa\nliggéey\tNOUN VERB\tBible\nxale\tNOUN\t\n",
        'word\tgloss\ttags\ndem\t"go\naway"\tVERB\nliggéey\twork\tNOUN VERB\nxale\t\tNOUN\n',
        'dem\tVERB\nliggéey\t"NOUN\nVERB"\nxale\tNoun.\n',
        "sep=;\nword;tags\ndem;VERB\nliggéey;NOUN, VERB\nxale;NOUN\n",
        ",word,tags\n0,dem,VERB\n1,liggéey,NOUN VERB\n2,xale,NOUN\n",
        'dem, VERB\nliggéey, "NOUN, VERB"\nxale, NOUN\n',
        "dem: VERB\nliggéey: NOUN, VERB\nxale: NOUN\n",
        "dem | VERB\nliggéey | NOUN VERB\nxale | NOUN\n",
        "Wolof word list\n\ndem VERB\n# from the market\nliggéey NOUN,VERB\nxale NOUN\n",
        "word  gloss    tags\ndem  go away  VERB\nliggéey  work  NOUN VERB\nxale  child  NOUN\n",
        "dem - VERB\nliggéey - NOUN or VERB\nxale – NOUN\n",
        "dem (VERB)\nliggéey (NOUN, VERB)\nxale (NOUN)\n",
        "dem\tVERB\nliggéey\tNOUN / VERB\nxale\tNOUN\nkër\t?\nbi\tN/A\nci\t-\n",
        "| word | tags |\n|---|---|\n| dem | VERB |\n| liggéey | NOUN VERB |\n| xale | NOUN |\n",
        "word,tags\ndem,['VERB']\nliggéey,\"['NOUN', 'VERB']\"\nxale,{'NOUN'}\n",
        "dem/VERB liggéey/NOUN liggéey/VERB\nxale/NOUN\n",
        '{\n "dem": ["VERB"], "liggéey": "NOUN VERB",\n "xale": "noun"}',
        "# by Awa\ndem|VERB liggéey|NOUN liggéey|VERB xale|NOUN\n",
    ],
)
def test_other_ways_to_type_a_seed(text, saved):
    assert tags_of(read_seed(saved(text))) == WOLOF


@pytest.mark.parametrize(
    "entries",
    [
        {"'s": ["POS"], "word": ["NN"]},
        {"word": ["NN"], "tags": ["NNS"], "POS": ["NNP"]},
        {"dem": ["v.intr"], "xale": ["n.masc"], "bi": ["det"]},
        {"xale": ["n"], "#": ["sym.num"], "dem": ["v"], "kër": ["n"], "bi": ["det"]},
        {"dem": ["Verbo"], "xale": ["Nome"]},
        {",": ["$,"], "sah": ["V;PST"], "saw": ["S/NP"], "we're": ["PPSS+BER"]},
        {"|": ["SYM"], "a|b": ["X"], "#": ["#"], "#metoo": ["hashtag"]},
        {"ci": ["Prep"], "xale": ["N"], "dem": ["V"]},
        {"ak": ["conj", "prep"], "xale": ["n"], "dem": ["v"]},
        {"дом": ["СУЩЕСТВ"], "иду": ["ГЛАГОЛ"]},
        {"x": ["ADJ"], "X": ["NOUN"]},
        {"?": ["?"], "-": ["-"], "/": ["/", "SYM"], "(": ["(-HL"], "[": ["("]},
    ],
)
def test_unusual_words_and_tags_are_literal(entries, saved):
    text = "".join(f"{word}\t{' '.join(tags)}\n" for word, tags in entries.items())
    assert tags_of(read_seed(saved(text))) == entries


@pytest.mark.parametrize("kind", ["\t", ",", "xlsx"])
@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["VERB", "dem"], ["NOUN VERB", "liggéey"], ["NOUN", "xale"]], "line 1.*swapped"),
        ([["word", "tags"], ["verb", "dem"], ["noun", "xale"]], "swapped"),
        ([["V", "dem"], ["N", "kër"], ["N", "xale"]], "swapped"),
        ([["n" if i % 2 else "v", f"word{i}"] for i in range(30)], "swapped"),
        ([["v", "dem"], ["n", "kër"], ["det", "bi"]], "swapped"),
        ([["dem", "12"], ["kër", "7"]], "may be counts"),
        ([["dem", "VERB"], ["kër", "NOUN?"]], "line 2.*doubt"),
        ([["dem", "VERB"], ["Awa", "NOUN (proper)"]], "line 2.*remark"),
        ([["dem", "VERB"], ["#NAME?", "PART"]], r"line 2.*formula.*#NAME\?"),
        ([["dem", "VERB"], ["(", "#NAME?"]], r"line 2.*formula"),
        ([["word", "tags"], ["dem", "VERB"], ["", "NOUN"]], "line 3.*no word"),
        ([["word", "tags"], ["liggéey", "NOUN", "VERB"]], "line 2.*no header"),
        ([[f"w{i}", f"gloss{i}"] for i in range(30)], "glosses"),
        ([["dem", "V"], ["kër", "N"], ["xale", "n"]], "N .*kër.* n .*xale.*only in case"),
        ([[f"w{i}", f"T{i}"] for i in range(MAX_TAGS + 1)], "limit is 1,000"),
    ],
)
def test_refusals_name_their_cause(rows, message, kind, tmp_path):
    with pytest.raises(InputError, match=message):
        read_seed(save_rows(tmp_path, rows, kind))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("dem VERB go\nliggéey NOUN work\nxale NOUN child\n", "glosses"),
        ('word,tags\n",PUNCT\ndem,VERB\n', "line 2.*quotation mark"),
        ("dem " * 10_000, "line 1.*characters long"),
        ("", "no entries"),
        ('{"dem": "VERB", "dem": "NOUN"}', "'dem' is listed twice"),
        ('```json\n{"dem": ["VERB"]}\n```', "JSON cannot be read"),
        ('// verbs\n{"dem": ["VERB"]}', "JSON cannot be read"),
        ('[["dem", "VERB"]]', "not an object"),
        ('{"dem": {"tags": "VERB"}}', "not a word with tags"),
        ('{"format_version": 3, "words": {}}', "later lexacq"),
    ],
)
def test_refused_text(text, message, saved):
    with pytest.raises(InputError, match=message):
        read_seed(saved(text))


@pytest.mark.parametrize(
    ("module", "limit", "text"),
    [
        (limits, "MAX_WORDS", "a|X b|X c|X d|X"),
        (limits, "MAX_WORDS", "word\ttags\tsource\n" + "a\tX\tinferred\n" * 4),
        (limits, "MAX_LIST_CHARACTERS", '{"dem": "VERB"}'),
        (decoding, "MAX_LINE_LENGTH", "\\lx dem\n\\ps verb"),
    ],
)
def test_sizes_are_limited(saved, monkeypatch, module, limit, text):
    load(saved(text))
    monkeypatch.setattr(module, limit, 3)
    with pytest.raises(InputError, match=r"more than 3 \w+, which is the limit"):
        load(saved(text))


def test_a_title_among_lower_case_tags(saved):
    assert tags_of(read_seed(saved("Wolof vocabulary\n\ndem v\nxale n\n"))) == {
        "dem": ["v"],
        "xale": ["n"],
    }


def test_a_mistyped_universal_tag_is_loaded_and_mapped_as_that_tag(saved):
    path = saved("dem\tVERB\nxale\tNOUN\nkër\tnoun\n")
    assert load(path).tags == ("NOUN", "VERB")
    assert read_seed(path, tag_map={"NOUN": "n", "VERB": "v"}).tags == ("n", "v")


def test_a_tag_map_the_wrong_way_round_gets_a_notice(caplog):
    read_seed(WOLOF, tag_map={"n": "NOUN"})
    assert "renames none" in caplog.text


def test_a_slip_does_not_slip_past_a_tag_map(caplog):
    read_seed(WOLOF | {"kër": "NUON"}, tag_map={"NOUN": "n", "VERB": "v"})
    assert "keep their names: “NUON”." in caplog.text


def test_cells_that_a_spreadsheet_converted(tmp_path):
    path = tmp_path / "seed.xlsx"
    assert list(read_seed(save_workbook(path, [["dem", "VERB"], [12, "NUM"]]))) == ["dem", "12"]
    for value, cause in (datetime.date(2020, 1, 2), "a date"), (True, "a truth value"):
        with pytest.raises(InputError, match=f"line 2.*{cause}"):
            read_seed(save_workbook(path, [["dem", "VERB"], [value, "NUM"]]))


def test_every_sheet_with_a_header_is_read(tmp_path, caplog):
    nouns = [["word", "tags"], ["xale", "NOUN"], ["liggéey", "NOUN"]]
    verbs = [["tags", "word"], ["VERB", "dem"], ["VERB", "liggéey"]]
    path = save_workbook(tmp_path / "seed.xlsx", [["Collected by", "Awa"]], nouns, verbs, [])
    assert tags_of(read_seed(path)) == WOLOF
    assert "sheet 1" in caplog.text
    assert "sheet 4" not in caplog.text
    path = save_workbook(path, nouns[1:], [["Collected by Awa"]], [["dem", "VERB"]])
    assert list(read_seed(path)) == ["xale", "liggéey", "dem"]


def test_a_sheet_from_suggest_keeps_its_blank_words(saved, caplog):
    text = 'word\ttags\tcount\texamples\nkër\t\t9\t"Sa kër\ndem\tVERB\t5\tdem na"\n'
    seed = read_seed(saved(text))
    assert (tags_of(seed), seed.origin.untagged) == ({"dem": ["VERB"]}, ("kër",))
    assert "no tag: “kër”" in caplog.text


def test_a_later_source_wins(saved):
    later = saved("liggéey\tverb\nxale\t\n", "later.tsv")
    seed = read_seed([saved(BODY), later, {"kër": "NOUN"}])
    assert tags_of(seed) == WOLOF | {"liggéey": ["VERB"], "kër": ["NOUN"]}
    assert seed.origin.untagged == ()


def test_seeds_in_memory():
    seed = read_seed({"dem": "VERB", "ligge\u0301ey": {"VERB", "NOUN"}, "xale": ["NOUN"]})
    assert tags_of(seed) == WOLOF
    assert list(read_seed(Lexicon({"a": Entry(("X",)), "b": Entry(("X",), "inferred")}))) == ["a"]
    for bad in {"dem": None}, {3: "NUM"}, {"": "X"}, [("dem", "VERB")], 7:
        with pytest.raises(InputError):
            read_seed(bad)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no named pipes in folders")
def test_a_seed_from_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_text, args=(BODY, "utf-8"), daemon=True).start()
    assert tags_of(read_seed(pipe)) == WOLOF


def test_tags_that_differ_in_case_can_be_kept_apart(saved):
    path = saved("dem\tV\nxale\tv\n")
    apart = {"dem": ["V"], "xale": ["v"]}
    assert tags_of(read_seed(path, tag_map={"V": "V", "v": "v"})) == tags_of(load(path)) == apart
    assert read_seed(path, tag_map={"v": "V"}).tags == ("V",)


@pytest.mark.parametrize(
    "text",
    [
        "Copula Verb\tAUX\nn\tcommon noun\n",
        "\n# for FieldWorks\nCopula_Verb \t AUX\t\nn\tcommon noun\n",
        'Copula Verb,AUX\n"n","common noun"\n',
        "Copula Verb -> AUX\nn => common noun\n",
        "For FieldWorks,\n,\nCopula Verb,AUX,\nn,common noun,\n",
        "sep=;\nnotes;New tag;Old tag\nto be;AUX;Copula Verb\n;common noun;n\n",
    ],
)
def test_tag_maps(text, saved):
    assert read_tag_map(saved(text)) == {"Copula_Verb": "AUX", "n": "common noun"}


@pytest.mark.parametrize("text", ["n\tN\nv\n", "n\tN\nn\tV\n", "n\tN\na b c\n"])
def test_bad_tag_maps(text, saved):
    with pytest.raises(InputError, match="line 2"):
        read_tag_map(saved(text))


def test_merged_tags_add_their_shares():
    entry = Entry(("NN", "NNS"), "inferred", probabilities={"NN": 0.5, "NNS": 0.25, "VB": 0.25})
    renamed = rename_tags(Lexicon({"sheep": entry}), {"NN": "a noun", "NNS": "a noun"})
    assert renamed["sheep"].tags == ("a_noun",)
    assert renamed["sheep"].probabilities == {"a_noun": 0.75, "VB": 0.25}
    assert renamed.origin.category_names == ("a noun",)


def test_seeds_drawn_from_real_corpora_are_read_exactly(corpora, saved):
    for path in files_in(corpora, "*/*.tsv.gz"):
        tag_sets = defaultdict(set)
        text = gzip.decompress(path.read_bytes()).decode().replace("\ufeff", "")
        for line in filter(None, set(normalize("NFC", text).split("\n"))):
            word, tag = line.split("\t")[:2]
            tag_sets[word].add(tag)
        words = sorted(tag_sets, key=lambda word: hashlib.sha256(word.encode()).digest())
        # Marks and words that could be headers are the risky ones to find in the first row.
        risky = [w for w in words if not w[0].isalnum() or w.lower() in WORD_NAMES][:15]
        for draw, first in enumerate(risky):
            drawn = {word: sorted(tag_sets[word]) for word in [first, *words[draw::40][:100]]}
            text = "".join(f"{word}\t{' '.join(tags)}\n" for word, tags in drawn.items())
            assert tags_of(read_seed(saved(text))) == drawn


def test_pairs_from_a_real_annotator(corpora):
    path = corpora / "malagasy" / "seed-4h.txt"
    pairs = {pair.rpartition("|")[::2] for pair in path.read_text("utf-8").split()}
    assert {(w, tag) for w, entry in read_seed(path).items() for tag in entry.tags} == pairs
