import bz2
import gzip
import io
import lzma

import pytest

from lexacq import InputError
from lexacq.corpus import (
    Layout,
    corpus_files,
    decoding,
    documents,
    read_sentences,
    read_written,
    tokenizer_settings,
)
from lexacq.corpus.conllu import parse_conllu

TEXT = "Café noir\nça va\n"
SENTENCES = [["Café", "noir"], ["ça", "va"]]
CONLLU = "# text = du New York. x\n" + "".join(
    f"{number}\t{form}" + "\t_" * 8 + "\n"
    for number, form in [
        ("1-2", "du"),
        (1, "de"),
        (2, "le"),
        (3, "New York."),
        ("3.1", "e"),
        (4, "#"),
    ]
)
BIBLE = r"""\id MAT A title for translators
\h Matiu
\c 1
\s1 The seed
\r (Mark 4.1-9)
\p \v 1 A \w sower|strong="G4687"\w* went\f + \fr 1.1 \ft Or
\+it walked\+it*\f* out.
\q1 \v 2-3a \wj Some \+nd seed\+nd*s\wj* fell\x - \xo 1.2 \xt Luke 8.5\x*, \qt-s |who="x"\*and~grew
"""


def read(source, encoding=None, kind=None):
    return list(read_sentences(source, tokenizer=tokenizer_settings(kind), encoding=encoding))


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_way_of_saving_gives_the_same_text(save, monkeypatch, pack, encoding, line_end):
    monkeypatch.setattr(decoding, "BLOCK_SIZE", 5)
    written = "\ufeff" + TEXT.replace("\n", line_end).replace("é", "e\u0301")
    path = save(pack(written.encode(encoding)))
    assert read(path) == SENTENCES
    assert decoding.read_text(path) == TEXT
    assert list(decoding.read_lines(path)) == TEXT.splitlines()


def test_other_encodings_must_be_named(save):
    path = save("one\r\ntwo\r\nl’été".encode("cp1252"))
    with pytest.raises(InputError, match=r"text\.txt, line 3: .*UTF-8.*--encoding"):
        read(path)
    assert read(path, "windows-1252")[-1] == read(path, "latin-1")[-1] == ["l’été"]
    assert read(save(TEXT.encode("utf-16-le")), "utf-16") == SENTENCES


def test_a_byte_order_mark_outranks_a_named_encoding(save):
    files = [save(TEXT.encode(name), name) for name in ("cp1252", "utf-8-sig", "utf-16")]
    assert read(files, "cp1252") == SENTENCES * 3


def test_a_bad_byte_is_found_in_a_later_block(save):
    with pytest.raises(InputError, match=f"line {decoding.BLOCK_SIZE + 2}: .*not valid UTF-8"):
        read(save(b"a\n" * decoding.BLOCK_SIZE + b"b\ncaf\xe9 noir"))


@pytest.mark.parametrize("name", ["klingon", "hex", "idna", ""])
def test_an_unknown_encoding_is_refused(save, name):
    with pytest.raises(InputError, match="no encoding called"):
        read(save(TEXT), name)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.7\n1 0 obj", "a PDF"),
        (b"PK\x03\x04\x14\x00", "archive is damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "a Word"),
        (rb"{\rtf1\ansi text}", "RTF"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "binary"),
        (TEXT.encode("utf-16-le"), "utf-16le"),
        (b"<TEI><p>text</p></TEI>", "markup"),
        (gzip.compress(TEXT.encode())[:-9], "cut short"),
        (lzma.compress(TEXT.encode())[:20] + b"damage" * 9, "damaged"),
        (CONLLU + "5\tword\n", "line 8: A CoNLL-U row has 10 columns"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_what_is_not_text_is_named(save, content, cause):
    with pytest.raises(InputError, match=cause):
        read(save(content))


def test_a_folder_gives_its_texts_in_order(save, tmp_path, caplog):
    texts = [save("one", "a/z.txt"), save(gzip.compress(b"two"), "b.gz"), save("three", "c")]
    for name in ".git/config", "Thumbs.db", "c~", "README.md", "seed.tsv":
        save("other", name)
    assert corpus_files(tmp_path) == texts
    assert read(tmp_path) == [["one"], ["two"], ["three"]]
    assert "left out “README.md”, “seed.tsv”," in caplog.text


def test_missing_text_is_explained(tmp_path):
    with pytest.raises(InputError, match="no text files"):
        read(tmp_path)
    with pytest.raises(InputError, match="no such file"):
        read(tmp_path / "absent")
    with pytest.raises(InputError, match="StringIO"):
        read(["A text in place of a path. " * 500])
    with pytest.raises(InputError, match="list of strings"):
        read([[("word", "TAG")]])


def test_sources_mix_and_ready_tokens_are_not_cut(save):
    path = save("a, b")
    items = [["a,", "New York", ".", "\xad", "xa\xadle"], path, io.StringIO("c!"), ("d",)]
    once = iter(items)
    assert (corpus_files(items), corpus_files(once)) == ([path], [])
    assert read(once) == [
        ["a,", "New_York", ".", "\xad", "xale"],
        ["a", ",", "b"],
        ["c", "!"],
        ["d"],
    ]


def test_conllu_is_known_by_its_rows_and_keeps_them(save):
    path = save(f"{CONLLU}\n\n{CONLLU}\ufeff{CONLLU}")
    assert read(save("1\tIn the beginning", "verses.txt")) == [["1", "In", "the", "beginning"]]
    assert read(path) == [["de", "le", "New_York.", "#"]] * 3
    second = list(read_written(path, tokenizer=tokenizer_settings()))[1]
    lines = [*second.comments, *("\t".join(row.columns) for row in second.rows)]
    assert lines == CONLLU.splitlines()
    assert [row.line for row in second.words] == [12, 13, 14, 16]


def test_passages_keep_conllu_even_from_a_stream(save):
    source = [io.StringIO(CONLLU), save("a, b")]
    passages = list(read_written(source, tokenizer=tokenizer_settings()))
    assert passages[:1] == list(parse_conllu(CONLLU.splitlines(), "text"))
    assert [passage.text for passage in passages[1:]] == ["a, b"]


def test_real_conllu_agrees_with_the_conllu_library(corpora):
    import conllu

    path = corpora / "formats/wolof-test.conllu"
    parsed = conllu.parse(decoding.read_text(path))
    words = [[t["form"] for t in sentence if isinstance(t["id"], int)] for sentence in parsed]
    assert read(path) == [[word.replace(" ", "_") for word in sentence] for sentence in words]


def test_usfm_markers_never_become_words(save):
    expected = ["The seed", "A sower went out .", "Some seeds fell , and grew"]
    assert list(map(" ".join, read(save(BIBLE)))) == expected
    assert read(save(r"\v 1 One \v 2 two"), kind="whitespace") == [["One", "two"]]
    assert read(save(r"C:\a\n"), kind="whitespace") == [[r"C:\a\n"]]


@pytest.mark.parametrize("size", [1, 7, 64])
def test_usfm_may_be_cut_anywhere(size, monkeypatch):
    whole = read(io.StringIO(BIBLE))
    monkeypatch.setattr(documents, "BLOCK_SIZE", size)
    found = read_sentences(
        io.StringIO(BIBLE), tokenizer=tokenizer_settings(), layout=Layout("usfm")
    )
    assert list(found) == whole
