import io
import textwrap

import pytest

from lexacq.corpus import Layout, read_sentences, tokenizer_settings, unwrapping
from lexacq.corpus.decoding import read_text
from tests.conftest import ROOT, files_in

PROSE = (
    "The children walked to the market with their grandmother early in the morning, and they "
    "carried baskets of well-washed fruit along the narrow road. Their grandmother stopped at the "
    "bridge to talk to the ferryman, who had known her since she was a girl. By noon the market "
    "was full, and the children had sold everything that they carried. They went home by the river."
)


def read(text, unwrap=None, kind=None):
    how = {"tokenizer": tokenizer_settings(kind), "layout": Layout(unwrap=unwrap)}
    return list(map(" ".join, read_sentences(io.StringIO(text), **how)))


@pytest.mark.parametrize("width", [40, 60, 72])
@pytest.mark.parametrize("indent", ["", "    "])
def test_wrapping_changes_nothing(width, indent, caplog, monkeypatch):
    caplog.set_level("INFO")
    monkeypatch.setattr(unwrapping, "_LINES_AT_ONCE", 7)
    paragraph = textwrap.fill(PROSE, width, initial_indent=indent, break_on_hyphens=False)
    wrapped = f"Market day\n{paragraph}\n\n{paragraph}\n{paragraph}\n"
    assert read(wrapped) == read(f"Market day\n{PROSE}\n{PROSE}\n{PROSE}\n")
    assert "--no-unwrap" in caplog.text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a grand-\nmother", "a grandmother"),
        ("a grand\xad\nmother", "a grandmother"),
        ("anak-\nanak", "anak-anak"),
        ("anti-\nRoman", "anti-Roman"),
        ("well-known or well-\nknown", "well-known or well-known"),
        ("il-bin il-bieb il-mara il-\nktieb", "il-bin il-bieb il-mara il-ktieb"),
        ("yes -\nno", "yes - no"),
    ],
)
def test_broken_words_are_joined(text, expected):
    assert read(text, unwrap=True) == [expected]


@pytest.mark.parametrize(
    "line",
    [
        "the {} walked along the narrow road to the market",
        "The {} walked along the narrow road. It was hot.",
        "and the {} walked on. And they came to the river,",
    ],
)
def test_lines_of_even_length_need_not_be_wrapped(line):
    text = "".join(f"{line.format(who)}\n" for who in ("men", "women", "boys", "girls") * 5)
    assert read(text) == read(text, unwrap=False)


def test_the_option_settles_it():
    wrapped = textwrap.fill(PROSE, 50)
    assert len(read(wrapped, kind="whitespace")) == wrapped.count("\n") + 1
    assert read(wrapped, unwrap=False) != read(wrapped) == read(PROSE)
    assert read("a\nb\n\nc", unwrap=True) == ["a b", "c"]


def test_no_part_of_a_real_corpus_is_taken_for_wrapped(corpora):
    paths = [*files_in(corpora, "raw/*.gz"), *files_in(corpora, "scripts/*.txt")]
    for path in [*paths, ROOT / "corpora/sample.txt"]:
        lines = read_text(path).split("\n")[:1500]
        starts = range(0, len(lines), 10)
        assert not any(unwrapping.wrapping_width(lines[at : at + 10]) for at in starts), path
