"""`review` and `suggest`, as a user runs them."""

import io
from collections import Counter
from pathlib import Path

import pytest
from openpyxl import load_workbook
from scipy.stats import chisquare

import lexacq
from lexacq.annotation.suggestions import draw_at_random
from lexacq.evidence import Decision, timestamp
from lexacq.seeds.decision_files import append_decisions
from lexacq.seeds.merging import read_seed

HEADER = ["word", "tags", "usual", "count", "examples", "chosen"]


def rows_of(path):
    header, *rows = (line.split("\t") for line in Path(path).read_text("utf-8").splitlines())
    assert header == HEADER
    return rows


def fill_in(path, tags_of):
    rows = [HEADER, *([word, tags_of(word), *rest] for word, _, *rest in rows_of(path))]
    Path(path).write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")


def test_a_filled_in_sheet_seeds_the_next_round_and_is_not_overwritten(run, sample_text):
    command = ["suggest", "--corpus", sample_text, "--words", 20, "--output", "todo.tsv"]
    run(*command)
    first = rows_of("todo.tsv")
    run(*command)
    assert rows_of("todo.tsv") == first
    assert "the" in [word for word, *_ in first]
    assert all(not tags and f"[{word}]" in examples for word, tags, _, _, examples, _ in first)

    fill_in("todo.tsv", lambda word: "A" if len(word) < 3 else "B")
    assert "--force" in run(*command, status=2).output
    assert "inputs" in run(*command, "--seed", "todo.tsv", "--force", status=2).output
    seed = read_seed("todo.tsv")
    assert list(seed) == [word for word, *_ in first]
    assert not {s.word for s in lexacq.suggest(sample_text, seed="todo.tsv")} & set(seed)


def test_a_workbook_keeps_words_as_text_and_comes_back_as_a_seed(run):
    words = ["=ka", "-ni", "1-2", "007", '"', "TRUE"]
    Path("text.txt").write_text(" ".join(words))
    command = ["suggest", "--corpus", "text.txt", "--tokenizer", "whitespace"]
    assert "ends at 6" in run(*command).output
    book = load_workbook("todo.xlsx")
    for word, tags, _, _, examples, _ in book.active.iter_rows(min_row=2):
        assert word.data_type == examples.data_type == "s"
        tags.value = "X"
    book.save("todo.xlsx")
    assert sorted(read_seed("todo.xlsx")) == sorted(words)
    assert ".xlsx" in run(*command, "--output", "todo.tsv").output
    assert all(examples.startswith("(1) ") for *_, examples, _ in rows_of("todo.tsv"))


def test_a_long_first_list_advises_rounds(run, sample_text):
    command = ["suggest", "--corpus", sample_text, "--words"]
    assert "tag the first 100" in run(*command, 300).output
    assert "tag the first 100" not in run(*command, 300, "--random").output


def test_doubtful_words_come_before_sure_ones():
    def best(doubtful):
        guesses = {
            word: lexacq.Entry(("X",), "inferred", 9, 0.2 if word == doubtful else 0.99)
            for word in "abc"
        }
        return lexacq.suggest([list("abc")] * 9, lexicon=lexacq.Lexicon(guesses), words=1)[0].word

    assert [best(word) for word in "abc"] == list("abc")


def test_a_random_sample_certifies_the_lexicon(run, sample_text, sample_lexicon):
    lexicon = lexacq.load(sample_lexicon)
    given = ["--lexicon", sample_lexicon]
    run("suggest", "--corpus", sample_text, *given, "--random", "--output", "sample.tsv")
    for word, _, _, count, _, chosen in rows_of("sample.tsv"):
        assert (lexicon[word].source, lexicon[word].count) == ("inferred", int(count))
        assert chosen == "at random"
    fill_in("sample.tsv", lambda word: " ".join(lexicon[word].tags))
    certificate = lexacq.evaluate(sample_lexicon, sample="sample.tsv")
    assert (certificate.sample_words, certificate.errors) == (100, 0)


def test_a_random_draw_ignores_frequency(count):
    corpus = count([" ".join([f"w{i}"] * (i + 1)) for i in range(40)])
    drawn = Counter()
    for pair in ({a, b} for a in corpus.words for b in corpus.words if a < b):
        drawn.update(list(draw_at_random(corpus, pair, 3)))
    assert len(drawn) == 40
    assert chisquare(list(drawn.values())).pvalue > 0.01


def test_both_tokenise_as_the_build_did(run):
    Path("text.txt").write_text("a+b c d. c a+b d.")
    lexacq.build("text.txt", {"c": "X", "d": "Y"}, word_chars="+", output="lexicon.tsv")
    assert {s.word for s in lexacq.suggest("text.txt", lexicon="lexicon.tsv")} == {"a+b", "."}
    assert '["a+b",2,' in lexacq.review("lexicon.tsv", "text.txt")
    given = ["--lexicon", "lexicon.tsv", "--corpus", "text.txt"]
    assert "--tokenizer" in run("review", *given, "--tokenizer", "whitespace", status=2).output
    assert "inputs" in run("review", *given, "--output", "lexicon.run.json", status=2).output


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"words": 0}, "--words"),
        ({"words": 10**9}, "--words"),
        ({"output": "todo.csv"}, ".xlsx"),
        ({"seed": {"a": "X", "b": "Y"}}, "Every word"),
    ],
)
def test_suggest_refuses(options, message):
    with pytest.raises(lexacq.InputError, match=message):
        lexacq.suggest(io.StringIO("a b"), **options)


def test_review_notes_a_corpus_that_lacks_guessed_words(caplog):
    lexicon = lexacq.Lexicon({word: lexacq.Entry(("X",), "inferred", 1) for word in "ab"})
    lexacq.review(lexicon, [["a", "b"]])
    assert not caplog.text
    lexacq.review(lexicon, [["a", "c"]])
    assert "lacks 1 of" in caplog.text


def test_review_refuses_an_unrelated_corpus():
    with pytest.raises(lexacq.InputError, match="built from"):
        lexacq.review({"a": "X"}, [["b"]])


def test_the_usual_tag_of_a_sheet_reaches_the_seed(run):
    Path("text.txt").write_text("we run")
    run("suggest", "--corpus", "text.txt", "--output", "todo.tsv")
    rows = [HEADER, *([word, "N V", "V", *rest] for word, _, _, *rest in rows_of("todo.tsv"))]
    Path("todo.tsv").write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")
    assert read_seed("todo.tsv")["run"].usual == "V"


def test_a_rejected_word_is_not_suggested(tmp_path):
    append_decisions(log := tmp_path / "log.tsv", [Decision("b", (), "rejected", time=timestamp())])
    found = lexacq.suggest([list("abc")] * 3, seed=[{"a": "X"}, log])
    assert [one.word for one in found] == ["c"]


def test_a_review_sheet_has_examples_and_gives_back_no_guess(run, sample_text, sample_lexicon):
    run("review", "--lexicon", sample_lexicon, "--corpus", sample_text, "--output", "review.xlsx")
    header, *rows = load_workbook("review.xlsx").active.values
    assert all(f"[{row[0]}]" in row[header.index("examples")] for row in rows)
    assert read_seed([sample_lexicon, "review.xlsx"]).keys() == read_seed(sample_lexicon).keys()
