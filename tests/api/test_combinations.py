"""One command's files, as the next command meets them."""

import io
from pathlib import Path

import pytest

import lexacq
from tests.api.test_build import SEED, TEXT


@pytest.fixture(autouse=True)
def raw(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("raw.txt").write_text(TEXT, "utf-8")


@pytest.mark.parametrize(
    "command",
    [
        lambda corpus, **options: lexacq.tag(SEED, corpus, **options),
        lambda corpus, **options: lexacq.tag(SEED, [["the"]], input=corpus, **options),
        lambda corpus, **options: lexacq.review(SEED, corpus, **options),
        lexacq.suggest,
    ],
)
def test_no_command_replaces_an_input_from_a_glob(command):
    with pytest.raises(lexacq.InputError, match="one of the inputs"):
        command(Path().glob("*.txt"), output="raw.txt", force=True)


def test_seeds_from_a_glob_are_read_after_the_output_is_checked():
    Path("seed.tsv").write_text("the\tDET\ncat\tNOUN\n", "utf-8")
    listed = lexacq.suggest("raw.txt", seed=Path().glob("*.tsv"), random=True, output="todo.xlsx")
    assert "cat" not in {suggestion.word for suggestion in listed}


def test_a_folder_is_read_without_what_was_made_from_it():
    before = list(lexacq.tokenize("."))
    lexacq.tag(SEED, ".", output="tagged.conllu")
    lexacq.export(SEED, format="garrette", output="words.txt")
    lexacq.cluster(".", clusters=3, output="tree")
    assert list(lexacq.tokenize(".")) == before


@pytest.mark.parametrize("head", ["\\_sh v3.0 400 Text\n", "\\id tale\n\\ref 1\n"])
def test_interlinear_toolbox_text_is_read_without_its_glosses(head):
    text = io.StringIO(f"{head}\\tx xale bi\n\\ge child the\n")
    assert list(lexacq.tokenize(text)) == [["xale", "bi"]]


def test_punctuation_that_a_spreadsheet_quoted_matches_the_text(caplog):
    Path("seed.txt").write_text('the\tDET\n","\tPUNCT\n""""\tQUOTE\n"""a"""\tX\n', "utf-8")
    lexicon = lexacq.build([["the", ",", '"', "cat", '"""a"""']], "seed.txt")
    seed = {word for word, entry in lexicon.items() if entry.source == "seed"}
    assert seed == {"the", ",", '"', '"""a"""'}
    assert '“","”' not in caplog.text  # it matched, so no notice may say that it cannot


@pytest.mark.parametrize(
    ("format", "name"), [("xlsx", "a.csv"), ("hunpos", "a.xlsx"), ("json", "a.json.gz")]
)
def test_an_export_is_not_written_under_a_name_that_nothing_could_open(format, name):
    with pytest.raises(lexacq.InputError, match="its name"):
        lexacq.export(SEED, format=format, output=name)


def test_a_lexicon_without_its_record_says_when_text_is_cut_otherwise(caplog):
    lexacq.build(io.StringIO(TEXT + "ba:t"), SEED, word_chars=":", output="lexicon.tsv")
    Path("lexicon.run.json").unlink()
    lexacq.tokenize("raw.txt", lexicon="lexicon.tsv", word_chars=":")
    assert "run record" not in caplog.text
    lexacq.tokenize("raw.txt", lexicon="lexicon.tsv")
    assert "“ba:t”" in caplog.text


def test_a_tree_is_a_path():
    with pytest.raises(lexacq.InputError, match="folder"):
        lexacq.build("raw.txt", SEED, tree=lexacq.cluster("raw.txt", clusters=3))


@pytest.mark.parametrize(("first", "second"), [("cat\u200f", "cat"), ("cat", "c\u00adat")])
def test_a_correction_wins_whatever_invisible_marks_either_spelling_has(first, second):
    lexicon = lexacq.build("raw.txt", [{"the": "DET", first: "NOUN"}, {second: "VERB"}])
    assert lexicon["cat"].tags == ("VERB",)


def test_a_closed_tag_may_hold_a_bar():
    seed = {word: [tag.replace("DET", "DT|DEF")] for word, tag in SEED.items()}
    lexicon = lexacq.build("raw.txt", seed, closed_tags="DT|DEF")
    assert lexicon["this"].tags != ("DT|DEF",)
