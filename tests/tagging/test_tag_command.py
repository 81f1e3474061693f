import io
import os
import re
import subprocess
import sys
from pathlib import Path

import conllu
import pytest

import lexacq

TEXT = "The dog runs. We walk.\nThe walk ends.\nWe sing.\n"
SEED = (
    "the\tDET\ndog\tNOUN\nwalk\tNOUN VERB\nwe\tpro\nruns\tVERB\nsing\tVERB\nends\tVERB\n.\tPUNCT\n"
)
SLASHED = """\
The/DET dog/NOUN runs/VERB ./PUNCT
We/pro walk/VERB ./PUNCT
The/DET walk/NOUN ends/VERB ./PUNCT
We/pro sing/VERB ./PUNCT
"""
CONLLU = """\
# sent_id = a-7
# text = We'sing the old dog.
1-2\tWe'sing\t_\t_\t_\t_\t_\t_\t_\t_
1\tWe\twe\t{}\tNumber=Plur\t2\tnsubj\t_\t_
2\tsing\tsing\t{}\t_\t0\troot\t_\t_
2.1\tloud\t_\tADV\t_\t_\t_\t_\t2:advmod\t_
3\tthe\t_\t{}\t_\t4\tdet\t_\t_
4\told dog\t_\t{}\t_\t2\tobj\t_\tSpaceAfter=No

"""
OLD = CONLLU.format(*["X\told"] * 4)
NEW = CONLLU.format("X\tpro", "X\tVERB", "X\tDET", "X\tNOUN").replace(
    "dog.\n", "dog.\n# guessed_xpos = pro VERB DET NOUN\n"
)


@pytest.fixture
def tag(run):
    Path("raw.txt").write_text(TEXT)
    Path("seed.tsv").write_text(SEED)
    Path("old.conllu").write_text(OLD)

    def invoke(*arguments, corpus="raw.txt", lexicon="seed.tsv", **options):
        return run("tag", "--lexicon", lexicon, "--corpus", corpus, *arguments, **options)

    return invoke


def test_the_corpus_is_tagged_from_a_file_or_a_pipe(tag):
    assert tag("--format", "slash").stdout == SLASHED
    assert tag("--format", "slash", corpus="-", input=TEXT).stdout == SLASHED


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="Windows has no pseudo-terminals")
def test_a_terminal_shows_the_text_and_nothing_that_would_erase_it(tag):
    screen, terminal = os.openpty()
    options = "--lexicon=seed.tsv", "--corpus=raw.txt", "--format=slash"
    command = [sys.executable, "-m", "lexacq", "tag", *options]
    subprocess.run(command, stdout=terminal, stderr=terminal, check=True)
    shown = os.read(screen, 100_000).decode()
    os.close(screen)
    os.close(terminal)
    assert shown.replace("\r", "").endswith(SLASHED)


def test_the_conllu_library_reads_the_output(tag):
    for _ in range(2):  # a second run just works
        assert tag("--output", "out.conllu").stderr.endswith("text to out.conllu.\n")
    sentences = conllu.parse(Path("out.conllu").read_text())
    assert sentences[1].metadata["sent_id"].startswith("raw.txt:")
    assert sentences[1].metadata["text"] == "We walk."
    assert sentences[1].metadata["guessed_xpos"] == "pro VERB PUNCT"
    columns = [(row["id"], row["form"], row["upos"], row["xpos"]) for row in sentences[1]]
    assert columns == [(1, "We", "_", "pro"), (2, "walk", "VERB", "VERB"), (3, ".", *["PUNCT"] * 2)]


def test_conllu_input_keeps_all_but_its_tags(tag):
    assert tag("--input", "old.conllu").stdout == NEW
    assert tag("--input", "-", input=OLD).stdout == NEW
    assert tag(corpus="-", input=OLD).stdout.startswith("# sent_id = a-7\n")
    slashed = tag("--input", "old.conllu", "--format", "slash").stdout
    assert slashed == "We/pro sing/VERB the/DET old_dog/NOUN\n"


def test_text_is_tokenised_as_the_lexicons_build_did(tag, run):
    Path("raw.txt").write_text("the dog runs . we walk. we sing\n")
    run("build", "--corpus", "raw.txt", "--seed", "seed.tsv", "--tokenizer", "whitespace")
    assert "\twalk.\t" in tag(lexicon="lexicon.tsv").stdout
    assert "whitespace" in tag("--tokenizer", "unicode", lexicon="lexicon.tsv", status=2).stderr


def test_a_plain_dictionarys_clitics_are_tokens():
    tagged = lexacq.tag({"il-": "DET", "kelb": "NOUN"}, io.StringIO("il-kelb"))
    assert list(tagged) == [[("il-", "DET"), ("kelb", "NOUN")]]


def test_sentences_in_memory_are_read_once_and_tagged_in_batches():
    sentences = iter([["a", "b"], ["b"]] * 20_000)
    tagged = list(lexacq.tag({"a": "A", "b": "B"}, sentences))
    assert tagged == [[("a", "A"), ("b", "B")], [("b", "B")]] * 20_000


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--output", "raw.txt", "--force"], "one of the inputs"),
        (["--output", "old.conllu"], "edits"),
        (["--output", "out.conllu.gz"], "plain text"),
        (["--input", "missing.txt"], "no such file"),
        (["--input", "-"], "holds no words"),
    ],
)
def test_bad_arguments_leave_files_alone(tag, arguments, message):
    assert message in tag(*arguments, status=2, input="").stderr
    assert (Path("raw.txt").read_text(), Path("old.conllu").read_text()) == (TEXT, OLD)


def test_a_fault_late_in_the_input_leaves_the_earlier_output(tag):
    tag("--input", "old.conllu", "--output", "out.conllu")
    Path("old.conllu").write_text(OLD + "1\tbroken\n")
    assert "line 10" in tag("--input", "old.conllu", "--output", "out.conllu", status=2).stderr
    assert Path("out.conllu").read_text() == NEW


@pytest.mark.parametrize(
    ("name", "bad", "good"), [("N/V", "slash", "conllu"), ("_", "conllu", "slash")]
)
def test_a_tag_that_a_format_would_lose_needs_the_other(capsys, name, bad, good):
    lexicon = lexacq.Lexicon({"dog": lexacq.Entry((name,))})
    with pytest.raises(lexacq.InputError, match=f"--format {good}"):
        lexacq.tag(lexicon, [["dog"]], output="-", format=bad)
    lexacq.tag(lexicon, [["dog"]], output="-", format=good)
    assert name in capsys.readouterr().out


@pytest.mark.parametrize(
    ("shares", "usual"), [("NOUN=1 VERB=0", "NOUN"), ("NOUN=0 VERB=1", "VERB")]
)
def test_a_seed_words_probabilities_can_be_corrected_in_the_lexicon(tag, run, shares, usual):
    run("build", "--corpus", "raw.txt", "--seed", "seed.tsv", "--refine", "none")
    lexicon = Path("lexicon.tsv")
    lexicon.write_text(
        re.sub(r"(?m)^(walk(\t[^\t]*){4}\t)[^\t]*", rf"\1{shares}", lexicon.read_text())
    )
    assert tag("--format", "slash", lexicon=lexicon).stdout.count(f"walk/{usual}") == 2


def test_the_command_imports_neither_nltk_nor_sklearn():
    check = "import lexacq.api.tag, sys; sys.exit(bool({'nltk', 'sklearn'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_a_files_own_confidences_are_kept(tag):
    assert (
        "Confidence=high"
        in tag("--input", "-", input=OLD.replace("SpaceAfter=No", "Confidence=high")).stdout
    )


def test_universal_tags_replace_upos_alone(tag):
    Path("seed.tsv").write_text(SEED.replace("pro", "PRON"))
    [sentence] = conllu.parse(tag("--input", "old.conllu").stdout)
    assert (sentence[1]["upos"], sentence[1]["xpos"]) == ("PRON", "old")


def test_the_text_can_be_rebuilt_exactly(tag):
    text = "The  dog\truns, we|walk.\n\n“We sing!”  We\u00a0walk\n"
    spaces = {r"\s": " ", r"\t": "\t", r"\n": "\n"}
    rebuilt = ""
    for line in tag("--input", "-", input=text).stdout.split("\n"):
        if line[:1].isdigit():
            _, form, *_, misc = line.split("\t")
            after = {"_": " ", "SpaceAfter=No": ""}.get(misc, misc.removeprefix("SpacesAfter="))
            rebuilt += form + re.sub(r"\\.", lambda escape: spaces[escape[0]], after)
    assert rebuilt == text


def test_confidences_are_written_and_never_left_stale(tag):
    first = tag("--confidence").stdout
    sentence = conllu.parse(first)[1]
    assert [float(row["misc"]["Confidence"]) < 1 for row in sentence] == [False, True, False]
    assert sentence.metadata["least_confidence"] == sentence[1]["misc"]["Confidence"]
    assert "onfidence" not in tag("--input", "-", input=first).stdout
    assert tag("--input", "-", "--confidence", input=first).stdout.count("onfidence") == 14 + 4
    assert tag("--confidence", "--format", "slash").stdout.startswith("The/DET/1.000 dog/")
