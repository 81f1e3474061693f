import subprocess
import sys

import conllu
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexacq
from lexacq import InputError
from lexacq.seeds.tagged import is_tagged_text, read_tagged
from lexacq.storage.sheets import write_sheet

SENTENCES = [[("#", "SYM"), ("1/2", "NUM"), ("né", "VERB")], [("New_York", "PROPN")]]
CONLLU = """# text = # 1/2 né
1-2\t#1/2\t_\t_\t_\t_\t_\t_\t_\t_
1\t#\t_\tSYM\ts\t_\t_\t_\t_\t_
2\t1/2\t_\tNUM\tcd\t_\t_\t_\t_\t_
2.1\tgap\t_\tX\t_\t_\t_\t_\t_\t_
3\tné\t_\t_\tVERB\t_\t_\t_\t_\t_

1\tNew York\t_\tPROPN\t_\t_\t_\t_\t_\t_
"""


def pairs(source, **options):
    return [sentence.pairs for sentence in read_tagged(source, **options)]


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "text").write_bytes(text.encode())
        return tmp_path / "text"

    return save


@pytest.mark.parametrize(
    "text",
    [
        CONLLU,
        "#\tSYM\n1/2\tNUM\nne\u0301\tVERB\n\n\nNew York\tPROPN",
        "\ufeffWord\tTag\r\n# one of two\r\n#\tSYM\t\r\n1/2\tNUM\r\n"
        "né\tVERB\r\n\t\r\nNew York\tPROPN\r\n",
        "# SYM\n1/2 NUM\nné  VERB\n\nNew_York PROPN\n",
        '"#"\t"SYM"\n"1/2"\t"NUM"\n"né"\t"VERB"\n\n"New York"\t"PROPN"\n',
        "Wolof corpus\n#\tSYM\n1/2\tNUM\nné\tVERB\n\nNew York\tPROPN\n",
        "Wolof corpus\n# SYM\n1/2 NUM\nné VERB\n\nNew_York PROPN\n",
        "WOLOF CORPUS\n\n# SYM\n1/2 NUM\nné VERB\n\nNew_York PROPN\n",
        "By:,Awa\nid,POS,word\n1,SYM,#\n2,NUM,1/2\n3,VERB,né\n,,\n1,PROPN,New York\n",
        "#|SYM 1/2|NUM né|VERB\nNew_York|PROPN\n",
        "#/SYM 1/2/NUM né/VERB\n\nNew_York/PROPN\n",
    ],
)
def test_layouts(saved, text):
    assert pairs(saved(text)) == SENTENCES


def test_a_sheet_of_tagged_text(tmp_path):
    rows = [*SENTENCES[0], (), *SENTENCES[1], (), *SENTENCES[0]]
    with (path := tmp_path / "text.xlsx").open("wb") as file:
        write_sheet(file, ["word", "tag"], rows)
    assert pairs(path) == [*SENTENCES, SENTENCES[0]]
    assert is_tagged_text(path)


def test_the_column_can_be_chosen(saved):
    assert [tag for _, tag in pairs(saved(CONLLU), column="xpos")[0]] == ["s", "cd", "VERB"]
    assert [tag for _, tag in pairs(saved(CONLLU), column="upos")[0]] == ["SYM", "NUM", ""]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no tagged words"),
        ("1\tdog\t_\t_\t_\t_\t_\t_\t_\t_\n", "no tagged words"),
        ("a\tDET\ndog\n", "line 2: 'dog' is not a word and one tag"),
        ("a\tDET\nrun\tNOUN VERB\n", "line 2: .* is not a word and one tag"),
        ("This is raw text.\nSo is this.\nThis is raw too.\n", "line 1: .* is not a word and one"),
        ("DET\ta\nNOUN\tdog\n", "swapped"),
        ("a\tDET\tDT\ndog\tNOUN\tNN\n", "line 1: A further column has no header"),
        ("a/DET dog/NOUN\nit/PRON ran\n", "line 2: 'ran' is not word/TAG"),
    ],
)
def test_bad_text(saved, text, message):
    with pytest.raises(InputError, match=message):
        pairs(saved(text))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ([["an", "ox"]], r"list of \(word, tag\) pairs"),
        ("nltk:no_such_corpus", "no tagged corpus of this name"),
    ],
)
def test_bad_sources(source, message):
    with pytest.raises(InputError, match=message):
        pairs(source)


def test_nltk_corpora(tmp_path, monkeypatch):
    folder = tmp_path / "corpora" / "conll2000"
    folder.mkdir(parents=True)
    (folder / "train.txt").write_text("He PRP B-NP\nran VBD B-VP\n\n", "utf-8")
    (folder / "test.txt").write_text("Go VB B-VP\n\n", "utf-8")
    monkeypatch.setenv("NLTK_DATA", str(tmp_path))  # NLTK reads it once, so in a new process
    options = ["--tagged=nltk:conll2000", "--seed-size=1", "--output", tmp_path / "task"]
    subprocess.run([sys.executable, "-m", "lexacq", "split", *options], check=True)
    assert (tmp_path / "task" / "raw.txt").read_text("utf-8") == "He ran\nGo\n"


@pytest.mark.parametrize(
    ("text", "running"),
    [
        (CONLLU, True),
        ("a/DET dog/NOUN\n", True),
        ("a\tDET\ndog\tNOUN\n\na\tDET\ncat\tNOUN\n", True),
        ("My text\na,DET\ndog,NOUN\n\na,DET\ncat,NOUN\n", True),
        ("a\tDET\ndog\tNOUN\ndog\tVERB\n", False),
        ("a\tDET\ndog\tNOUN VERB\n", False),
        ("\\lx dog\n\\ps n\n\n\\lx cat\n\\ps n\n", False),
        ('<?xml version="1.0"?>\n<lift>\n<a><b/></a>\n<a><b/></a>\n</lift>\n', False),
    ],
)
def test_running_text_is_told_from_a_lexicon(saved, text, running):
    assert is_tagged_text(saved(text)) == running


words = st.text(st.characters(categories=["L", "M", "N", "P", "S"]), min_size=1, max_size=4)
tokens = st.tuples(words, st.sampled_from(["NOUN", "PRP$", ",", "#"]))


@settings(max_examples=40)
@given(st.lists(st.lists(tokens, min_size=1, max_size=4), min_size=1, max_size=4))
def test_conllu_round_trip(tmp_path_factory, sentences):
    sentences.append([("one", "NOUN"), ("two", "NOUN")])
    folder, clean = tmp_path_factory.getbasetemp() / "round-trip", pairs(sentences)
    path = lexacq.split(sentences, seed_size=1, output=folder, force=True).gold_text
    text = path.read_text("utf-8")
    theirs = [[(token["form"], token["xpos"]) for token in tree] for tree in conllu.parse(text)]
    assert pairs(path) == theirs == clean
