from dataclasses import replace
from pathlib import Path

import pytest

from lexacq import Entry, Lexicon
from lexacq.cli.summary import summary
from lexacq.options import TokenizerSettings
from lexacq.record import CurvePoint, Hypothesis, Quality, RunRecord, Settings

ENTRIES = {
    "the": Entry(("DET",), count=1200),
    "run": Entry(("NOUN", "VERB"), count=3),
    "walk": Entry(("VERB", "NOUN"), "inferred", 2),
    "cat": Entry(("NOUN",), "inferred", 1),
}
POINT = CurvePoint(size=3, seed_error=0.1, bound=0.401)
HYPOTHESIS = Hypothesis("3 groups of words", POINT, (POINT,), 1.0, 0.05, True, "If random.")
SETTINGS = Settings(TokenizerSettings(), 3, "tree", "none")
RECORD = RunRecord("0", SETTINGS, (), HYPOTHESIS, False, Quality(0.751, 0.66, 0.829))


def told(entries=ENTRIES, **changes):
    lexicon = Lexicon(entries, replace(RECORD, **changes))
    return " ".join(summary(lexicon, [Path("a.tsv"), Path("a.run.json")]).split())


def test_the_whole_summary_with_its_bound_rounded_up():
    assert told() == (
        "Added 2 words, from a text of 1,206 tokens. 1 has more than one tag. "
        "Seed 2 words, all found in the text. "
        "Accuracy About 75% of the added words should have exactly the right tags "
        "(66% to 83%), as far as the seed can tell. "
        "Chosen 3 groups of words. "
        "With 95% confidence, at most 41% of the added words are wrong. If random. "
        "Files a.tsv and a.run.json"
    )


def test_headwords_are_counted_by_tag():
    headwords = {"yak": Entry(("NOUN",)), "emu": Entry(("NOUN",)), "oh": Entry(("INTJ",))}
    expected = "5 words, 2 of them found in the text: NOUN 1/3, DET 1/1, VERB 1/1, INTJ 0/1."
    assert expected in told(ENTRIES | headwords)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"refined": True}, "were wrong before refining"),
        ({"settings": replace(SETTINGS, closed_tags=("DET",))}, "before --closed-tags"),
        ({"settings": replace(SETTINGS, refine="auto")}, "did worse on the seed"),
    ],
)
def test_it_says_what_became_of_the_hypothesis(changes, words):
    assert words in told(**changes)


@pytest.mark.parametrize("changes", [{"guarantee": False}, {"chosen": replace(POINT, bound=0.995)}])
def test_a_bound_that_promises_nothing_is_left_out(changes):
    assert "confidence" not in told(hypothesis=replace(HYPOTHESIS, **changes))
