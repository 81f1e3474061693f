import gzip
import io
import json
import os
import subprocess
import sys

import pytest

from lexacq import InputError
from lexacq.corpus import (
    Layout,
    archives,
    corpus_files,
    read_corpus,
    read_sentences,
    read_written,
    safe_xml,
    tokenizer_settings,
)
from lexacq.corpus.formats import json_records
from lexacq.storage.files import atomic
from tests.corpus.samples import ONE, SENTENCES, TEXTS, TWO, zipped

UNICODE = tokenizer_settings()
PARALLEL = [{"igbo": ONE, "english": "She came."}, {"igbo": TWO, "english": "We went."}]


def read(source, **layout):
    return list(map(" ".join, read_sentences(source, tokenizer=UNICODE, layout=Layout(**layout))))


@pytest.mark.parametrize("name", TEXTS)
def test_every_format_gives_its_text_alone_however_it_is_saved(save, name):
    text = TEXTS[name]
    windows = "\ufeff" + text.replace("\n", "\r\n")
    assert read(save(text, name)) == SENTENCES
    assert read(save(windows, name)) == SENTENCES
    assert read(save(windows.encode("utf-16-le"), name)) == SENTENCES
    assert read(save(gzip.compress(text.encode()), f"{name}.gz")) == SENTENCES
    assert read(save(zipped({f"texts/{name}": text}), "all.zip")) == SENTENCES


@pytest.mark.parametrize("name", [n for n in TEXTS if not n.endswith(("csv", "numbered.tsv"))])
def test_a_format_is_known_without_its_name(name):
    assert read(io.StringIO(TEXTS[name])) == SENTENCES


@pytest.mark.parametrize(
    "text",
    [
        "a, b, c\nd, e, f\ng, h, i\n",
        "Text, he said, is all\nand more, or less, too\n",
        "Yes,she came.\nNo,we went.\nWell,go on.\n",
        "he paid 1,200\nshe paid 3,400\nwe paid 5,600\n",
        "\tAn indented line\n\tand another\n\tand a third\n",
        "THE DOG\nA CAT\nONE BIRD\n",
        "it is I\nso am I\nas do I\n",
        "the <unk> ran\n<unk> and <unk>\n",
        '["Go," she said.] And we went.\n',
        "{laughs} and/or so\n",
        "10:30 came and went\n",
    ],
)
def test_prose_is_not_taken_for_anything_else(text):
    assert read(io.StringIO(text)) == read(io.StringIO(text), format="text")


@pytest.mark.parametrize(
    ("name", "text", "field", "listed"),
    [
        ("a.json", json.dumps(PARALLEL), "igbo", "“igbo”, “english”"),
        ("a.json", json.dumps([{"translation": p} for p in PARALLEL]), "igbo", "translation.igbo"),
        ("a.csv", f"Igbo;English\n{ONE};She came.\n{TWO};We went.\n", "igbo", "“Igbo”, “English”"),
        ("a.tsv", f"She came.\t{ONE}\nWe went.\t{TWO}\n", "2", "“1”, “2”"),
        ("a.txt", f"\\t o biara\n\\tx {ONE}\n\\tx {TWO}\n", "\\tx", "“t”, “tx”"),
        ("a.txt", f"\\ig {ONE}\n\\en She came.\n\\ig {TWO}\n", "ig", "“ig”, “en”"),
        ("a.eaf", TEXTS["a.eaf"].replace("tx@", "ig@"), "ig", "“ref”, “ig”, “ft”"),
    ],
)
def test_a_field_is_never_guessed_among_several(save, name, text, field, listed):
    with pytest.raises(InputError, match=f"{listed}.*--text-field"):
        read(path := save(text, name))
    with pytest.raises(InputError, match="called “absent”"):
        read(path, field="absent")
    assert read(path, field=field) == SENTENCES


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<?xml version="1.0"?>\n<TEI><p>Text.</p></TEI>', "markup"),
        ("A title\n<s>One.</s>\n<s>Two.</s>\n", "markup"),
        ('Here it is:\n{"text": "One."}\n', "markup"),
        ("\\documentclass{article}\n", "LaTeX"),
        ('File type = "ooTextFile"\n', "TextGrid"),
        ("dog\tNOUN\nruns\tNOUN VERB\nthe\tDET\n", "list of words"),
        ("word,gloss\nahịa,a market\nbịa,to come\n", "list of words"),
        ("1,2.5,a\n2,3.5,a\n3,4.5,a\n" * 9, "No column"),
        ("id,text\n1,Yes, she came.\n", "line 2: This row has 3 cells"),
        ('{"text": "One."}\n{"text": "Two\n', "line 2: This is not valid JSON"),
        ('{"dog": ["NOUN"], "runs": ["VERB"]}', "No field"),
        ("[" * 9000 + '"a"' + "]" * 9000, "nested"),
        ("<lift><entry/></lift>", "no example"),
        ('<!DOCTYPE usx [<!ENTITY a "b">]><usx><para>&a;</para></usx>', "entities"),
        ("<usx><para>", "not well formed"),
    ],
    ids=lambda value: value[:20],
)
def test_what_no_reader_knows_is_refused_unless_it_is_called_text(save, text, cause):
    with pytest.raises(InputError, match=cause):
        read(path := save(text))
    assert read([path, ["a"]], format="text")


@pytest.mark.parametrize("tag", ["NN", "n"])
def test_the_word_text_is_no_header(tag):
    words = ["Text", "word", "sentence", *(f"w{letter}" for letter in "abcdefghi")]
    tags = [tag] * 10 + [f"{tag}S", "V"]
    rows = "".join(f"{word}\t{tag}\n" for word, tag in zip(words, tags, strict=True))
    assert read(io.StringIO(f"{rows}\n{rows}")) == [" ".join(words)] * 2


def test_an_interlinear_bible_is_not_taken_for_usfm():
    assert read(io.StringIO(f"\\id MAT\n\\v 1\n\\tx {TWO}\n\\ge we go\n")) == SENTENCES[1:]


def test_a_format_may_be_named(save):
    assert read(save(TEXTS["numbered.tsv"]), format="TSV") == SENTENCES
    with pytest.raises(InputError, match=r"--corpus-format cannot be 'pdf'. Use .*flextext"):
        read(save(ONE), format="pdf")


def test_quotation_marks_of_a_text_are_its_own(save):
    text = 'id\ttext\n1\t"Go," she said\n2\t"Why?"\n3\t"So\n'
    assert read(save(text, "a.tsv")) == ['" Go , " she said', '" Why ? "', '" So']
    assert read(save('id\ttext\n1\t"A ""b""\nc"\n2\td\n', "a.tsv")) == ['A " b "', "c", "d"]


def test_word_files_as_python_docx_writes_them(tmp_path):
    import docx

    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "A page header"
    document.add_paragraph("Ọ bịa").add_run("ra,\tsị.").bold = True
    document.add_table(1, 1).cell(0, 0).text = TWO
    document.save(path := tmp_path / "story.docx")
    assert read(path) == read(tmp_path) == SENTENCES


def test_workbooks_as_openpyxl_writes_them(tmp_path):
    import openpyxl

    book = openpyxl.Workbook()
    book.active.append(["Collected by hand"])
    sheet = book.create_sheet()
    for row in ["No", "Text", "Gloss"], [1, ONE, "She came."], [2, TWO, "We went."]:
        sheet.append(row)
    book.save(path := tmp_path / "texts.xlsx")
    assert read(path) == SENTENCES


def test_elan_files_as_pympi_writes_them(tmp_path):
    import pympi

    file = pympi.Eaf()
    for speaker, start, text in ("Ada", 900, TWO), ("Obi", 10, ONE):
        file.add_tier(speaker, part=speaker)
        file.add_annotation(speaker, start, start + 100, text)
    file.to_file(str(path := tmp_path / "talk.eaf"))
    with pytest.raises(InputError, match="“Ada”, “Obi”"):
        read(path)
    assert read(path, field="Ada,Obi") == read(path, field="default-lt") == SENTENCES


@pytest.mark.parametrize(
    ("name", "records"),
    [
        ("a.jsonl", ["7", "8"]),
        ("a.csv", ["s1", "s2"]),
        ("MAT.usfm", ["MAT.5.3", "MAT.5.4"]),
        ("MAT.usx", ["MAT.5.3", "MAT.5.4"]),
        ("verses.txt", ["MAT.5.3", "MAT.5.4"]),
        ("text.sfm", ["a.1", "a.2"]),
        ("a.lift", ["ga", "ga:2"]),
        ("a.flextext", ["A_tale.1", "A_tale.2"]),
        ("page.html", ["1", "2"]),
    ],
)
def test_sentence_ids_name_the_file_and_the_record(save, name, records):
    paths = [save(TEXTS[name], f"{folder}/{name}") for folder in "ab"]
    expected = [f"{name}{copy}:{record}" for copy in ("", "(2)") for record in records]
    assert [sentence.id for sentence in read_written(paths, tokenizer=UNICODE)] == expected
    ids = read_corpus(paths, tokenizer=UNICODE).sentence_ids
    assert [ids[number] for number in (3, 2, 1, 0)] == expected[::-1]


def test_a_folder_gives_only_its_texts(save, tmp_path, caplog):
    texts = [save(TEXTS[name], name) for name in ("MAT.usfm", "a.csv", "a.eaf", "a.srt")]
    seed = save("a b\n", "seed.txt")
    others = {"a.wav": b"RIFF\0\0", "b.zip": zipped({"MAT.usfm": ONE}), "index.htm": "<p>Books"}
    others |= {"meta.json": '{"size": 2}', "s.tsv": "a\tDET\nb\tNOUN\n", "x.xml": "<a>b</a>"}
    for name, content in others.items():
        save(content, name)
    with atomic(tmp_path / "tagged.txt") as file:
        file.write(ONE)
    assert read([tmp_path, texts[0], tmp_path], beside=(seed,)) == SENTENCES * 4
    assert "left out “a.wav”, “b.zip”, “index.htm”, “meta.json”, “s.tsv” and 3 more" in caplog.text
    assert corpus_files(tmp_path, layout=Layout(beside=(seed,))) == texts


def test_a_folder_with_no_text_says_why(save, tmp_path):
    save(json.dumps(PARALLEL), "a.json")
    with pytest.raises(InputError, match="--text-field"):
        read(tmp_path)
    assert read(tmp_path, field="igbo") == SENTENCES


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege there")
def test_links_are_followed_once_or_named(save, tmp_path, caplog):
    folder = save(ONE, "texts/a.txt").parent
    (folder / "b").symlink_to(save(TWO, "elsewhere/b.txt").parent)
    (folder / "c").symlink_to(folder)
    (folder / "d.txt").symlink_to(folder / "a.txt")
    (folder / "e").symlink_to(tmp_path / "gone")
    assert read(folder) == SENTENCES
    assert "left out “e”" in caplog.text


def test_output_into_the_folder_is_not_read(save, tmp_path):
    save(f"{ONE}\n" * 3000, "a.txt")
    with (tmp_path / "tokens.txt").open("w") as output:
        command = [sys.executable, "-m", "lexacq", "tokenize", "--corpus", str(tmp_path)]
        subprocess.run(command, stdout=output, check=True, timeout=60)
    assert (tmp_path / "tokens.txt").read_text("utf-8") == f"{SENTENCES[0]}\n" * 3000


@pytest.mark.parametrize(
    ("module", "limit", "content"),
    [
        (archives, "MAX_UNPACKED", zipped({"a.txt": ONE, "b.txt": TWO})),
        (archives, "MAX_MEMBERS", zipped({f"{n}.txt": ONE for n in range(30)})),
        (safe_xml, "MAX_ELEMENT_BYTES", f"<usx><para>{'a ' * 10**6}</para></usx>"),
        (json_records, "MAX_JSON_LENGTH", TEXTS["array.json"]),
    ],
    ids=range(4),
)
def test_limits(save, monkeypatch, module, limit, content):
    monkeypatch.setattr(module, limit, 25)
    with pytest.raises(InputError, match=r"25 .*limit|limit of 25"):
        read(save(content))


def test_an_archive_inside_an_archive_is_not_opened(save):
    with pytest.raises(InputError, match="Unpack it"):
        read(save(zipped({"inner.zip": zipped({"a.txt": ONE})})))


def test_real_projects(corpora):
    folder = corpora / "formats"
    assert read(folder / "apalai.flextext")[3] == "Mame tõseporyse toto ."
    assert read(folder / "Sena.zip") == read(folder / "Sena.lift")
    assert "mwana wa Fátima" in read(folder / "Sena.lift")
    assert read(folder / "palula-200.sfm")[1] == "tíi kakaríi khoṇḍéeli ."
