import gzip
from pathlib import Path

import pytest


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_standard_input(run, pack):
    result = run("tokenize", "--corpus", "-", input=pack("Ọ̀rẹ́ mi dé. Ó dára!".encode()))
    assert result.stdout == "Ọ̀rẹ́ mi dé .\nÓ dára !\n"


def test_an_empty_text_is_refused(run):
    assert "holds no words" in run("tokenize", "--corpus", "-", input="\n", status=2).stderr


def test_it_shows_what_build_counts(run):
    Path("text.txt").write_text("il-kelb ra il-qattus. il-qattus ra: il-kelb.\n" * 5, "utf-8")
    Path("seed.tsv").write_text("il-\tDET\nkelb\tNOUN\nra\tVERB\n", "utf-8")
    options = ["--corpus", "text.txt", "--seed", "seed.tsv", "--word-chars", ":"]
    shown = run("tokenize", *options).stdout
    assert shown == "il- kelb ra il- qattus .\nil- qattus ra: il- kelb .\n" * 5

    run("build", *options, "--refine", "none")
    rows = Path("lexicon.tsv").read_text("utf-8").splitlines()[1:]
    assert {row.split("\t")[0] for row in rows} == set(shown.split())
    stored = ["tokenize", "--corpus", "text.txt", "--lexicon", "lexicon.tsv"]
    assert run(*stored).stdout == shown
    assert "made with" in run(*stored, "--tokenizer", "whitespace", status=2).stderr
