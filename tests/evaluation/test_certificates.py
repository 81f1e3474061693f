import random

import pytest
from scipy.stats import hypergeom

import lexacq
from lexacq import Entry, InputError, Lexicon
from lexacq.evaluation import certify
from lexacq.storage.sheets import write_sheet

HEADER = ["word", "tags", "count", "examples", "chosen"]


def nouns(inferred, seed=()):
    guesses = {f"w{n}": Entry(("NOUN",), "inferred", 1) for n in range(inferred)}
    return Lexicon(guesses | dict.fromkeys(seed, Entry(("NOUN",), "seed", 1)))


def rows(tags, *, count=1, chosen="at random"):
    return [[f"w{n}", tag, count, "an example", chosen] for n, tag in enumerate(tags)]


@pytest.fixture
def sheet(tmp_path):
    def save(rows):
        lines = ("\t".join(map(str, row)) + "\n" for row in [HEADER, *rows])
        (tmp_path / "sample.tsv").write_text("".join(lines), "utf-8")
        return tmp_path / "sample.tsv"

    return save


def test_the_bound_is_the_hypergeometric_one_and_blanks_are_errors(sheet, tmp_path):
    filled = rows(["NOUN"] * 70 + ["VERB"] * 10 + ["NOUN VERB"] * 10 + [""] * 10)
    found = lexacq.evaluate(nouns(20_000), sample=sheet(filled))
    assert (found.sample_words, found.errors, found.blank_words) == (100, 30, 10)
    wrong = round(20_000 * (1 - found.accuracy_at_least))
    assert hypergeom.cdf(30, 20_000, wrong, 100) >= 0.05 > hypergeom.cdf(30, 20_000, wrong + 1, 100)
    with (tmp_path / "sample.xlsx").open("wb") as file:
        write_sheet(file, HEADER, filled, widths=[10] * len(HEADER))
    assert lexacq.evaluate(nouns(20_000), sample=tmp_path / "sample.xlsx") == found


def test_a_sample_of_every_word_gives_the_accuracy_itself(sheet):
    assert (
        lexacq.evaluate(nouns(4), sample=sheet(rows(["NOUN"] * 3 + ["X"]))).accuracy_at_least
        == 0.75
    )


@pytest.mark.parametrize("seed_size", [0, 30])
def test_a_certificate_overstates_no_more_often_than_delta(seed_size):
    lexicon, draws = nouns(300, [f"s{n}" for n in range(seed_size)]), random.Random(0)
    truth = {word: ["VERB" if n < 90 else "NOUN"] for n, word in enumerate(lexicon)}
    samples = ({word: truth[word] for word in draws.sample(list(truth), 40)} for _ in range(400))
    bounds = [certify(lexicon, sample, counts={}).accuracy_at_least for sample in samples]
    assert sum(bound > 0.7 for bound in bounds) <= 0.05 * len(bounds)
    assert sum(bounds) / len(bounds) > 0.45


def test_moving_mistakes_into_the_seed_gains_nothing(sheet):
    sample, seed = sheet(rows(["VERB"] * 8 + ["NOUN"] * 92)), [f"s{n}" for n in range(500)]
    before = lexacq.evaluate(nouns(5000, seed), sample=sample)
    after = lexacq.evaluate(nouns(5000, seed + [f"w{n}" for n in range(8)]), sample=sample)
    assert (after.errors, after.seed_words) == (before.errors, 8)
    assert after.accuracy_at_least == pytest.approx(before.accuracy_at_least, abs=0.002)


def test_from_suggest_to_a_certificate(run, tmp_path):
    (tmp_path / "raw.txt").write_text("".join(f"the n{n} ran .\n" for n in range(80)), "utf-8")
    (tmp_path / "seed.tsv").write_text(
        "the\tDET\nran\tVERB\n.\tPUNCT\nn0\tNOUN\nn1\tNOUN\n", "utf-8"
    )
    inputs = ["--corpus=raw.txt", "--seed=seed.tsv"]
    run("build", *inputs)
    run("suggest", *inputs, "--random", "--words=20", "--output=sample.tsv")
    sample = tmp_path / "sample.tsv"
    sample.write_text(sample.read_text("utf-8").replace("\t\t", "\tNOUN\t"), "utf-8")
    evaluate = ["evaluate", "--lexicon=lexicon.tsv", "--sample=sample.tsv"]
    assert "of the 78 guessed words" in run(*evaluate).stdout
    run("build", *inputs, "--seed=sample.tsv")
    assert "built from this sample" in run(*evaluate, status=2).stderr


@pytest.mark.parametrize(
    ("lexicon", "filled", "message"),
    [
        (nouns(900, [f"w{n}" for n in range(50)]), rows(["NOUN"] * 50), "cannot be tested"),
        (nouns(900, [f"w{n}" for n in range(9)]), rows(["NOUN"] * 50), "cannot be tested"),
        (nouns(900), rows(["NOUN"] * 50, chosen="frequent"), "line 2: The column `chosen`"),
        (nouns(900), [*rows(["NOUN"] * 5), ["w99", "NOUN"]], "line 7: The column `chosen`"),
        (nouns(900), rows(["NOUN"] * 50, count=2), "not from the lexicon's corpus"),
        (nouns(30), rows(["NOUN"] * 50), "not from the lexicon's corpus"),
        (nouns(900), rows([""] * 50), "no word has been given a tag"),
        (nouns(900), [], "not a sheet of words drawn at random"),
        (nouns(0, ["w0"]), rows(["NOUN"]), "no guessed word"),
    ],
)
def test_refusals(sheet, lexicon, filled, message):
    with pytest.raises(InputError, match=message):
        lexacq.evaluate(lexicon, sample=sheet(filled))
