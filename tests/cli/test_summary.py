from dataclasses import replace
from pathlib import Path

import pytest

from lexacq import Entry, Lexicon
from lexacq.cli.summary import summary
from lexacq.options import TokenizerSettings
from lexacq.record import CurvePoint, Guarantee, Hypothesis, Quality, RunRecord, Settings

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


def test_the_whole_summary_with_its_bound_rounded_down():
    assert told() == (
        "Added 2 words, from a text of 1,206 tokens. 1 has more than one tag. "
        "Seed 2 words, all found in the text. "
        "Accuracy About 75% of the added words should have exactly the right tags "
        "(66% to 83%), as far as the seed can tell. "
        "Guarantee At least 59% of them are right, with 95% confidence. If random. "
        "Method Words were tagged in groups, not one by one: 3 groups of words. "
        "Files a.tsv and a.run.json"
    )


def test_headwords_are_counted_by_tag():
    headwords = {"yak": Entry(("NOUN",)), "emu": Entry(("NOUN",)), "oh": Entry(("INTJ",))}
    expected = "5 words, 2 of them found in the text: NOUN 1/3, DET 1/1, VERB 1/1, INTJ 0/1."
    assert expected in told(ENTRIES | headwords)


@pytest.mark.parametrize(
    "changes", [{"refined": True}, {"settings": replace(SETTINGS, closed_tags=("DET",))}]
)
def test_the_bound_on_the_groups_is_not_claimed_for_tags_that_changed(changes):
    assert "Guarantee" not in told(**changes)


@pytest.mark.parametrize(("verified", "basis"), [(True, "the 100 words"), (False, "assumes")])
def test_the_guarantee_says_what_it_rests_on(verified, basis):
    text = told(refined=True, guarantee=Guarantee(0.689, 0.05, 100, verified))
    assert "At least 68% of them are right, with 95% confidence." in text
    assert basis in text


def test_lemmas_have_their_own_estimate():
    cats = Entry(("NOUN",), "inferred", 1, lemma="cat", lemma_confidence=0.8)
    assert "Lemmas 1 of the added words have a lemma. About 80%" in told(ENTRIES | {"cats": cats})


@pytest.mark.parametrize("changes", [{"guarantee": False}, {"chosen": replace(POINT, bound=0.995)}])
def test_a_bound_that_promises_nothing_is_left_out(changes):
    assert "confidence" not in told(hypothesis=replace(HYPOTHESIS, **changes))
