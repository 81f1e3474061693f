"""What a build did, in a linguist's words."""

from collections import Counter
from collections.abc import Sequence
from math import floor
from pathlib import Path
from textwrap import fill

from lexacq.lexicon import Entry, Lexicon
from lexacq.record import Aid, Quality, RunRecord
from lexacq.support.wording import counted

WIDTH = 80
HEADING_WIDTH = 10
AIDS = {"encoder": "The encoder", "related": "The related language"}


def summary(lexicon: Lexicon, files: Sequence[Path]) -> str:
    """Describe a built lexicon that was saved as `files`."""
    assert lexicon.record is not None
    seeds = [entry for entry in lexicon.values() if entry.source == "seed"]
    added = [entry for entry in lexicon.values() if entry.source != "seed"]
    rows = {"Added": _added(added, seeds), "Seed": _found(seeds)}
    # With one tag nothing was chosen, and held-back seed words could not be guessed wrongly.
    if added and len(lexicon.tags) > 1:
        rows["Accuracy"] = _accuracy(lexicon.record.quality)
        rows["Guarantee"] = _guarantee(lexicon.record)
        rows["Method"] = _method(lexicon.record)
        rows |= {aid.kind.title(): _aid(aid) for aid in lexicon.record.aids}
    rows["Lemmas"] = _lemmas(added)
    lines = [
        fill(
            text,
            WIDTH,
            initial_indent=heading.ljust(HEADING_WIDTH),
            subsequent_indent=" " * HEADING_WIDTH,
            break_long_words=False,
            break_on_hyphens=False,
        )
        for heading, text in rows.items()
        if text
    ]
    # Never wrapped, so that a path with spaces can be copied.
    return "\n".join([*lines, "Files".ljust(HEADING_WIDTH) + " and ".join(map(str, files))])


def _added(added: list[Entry], seeds: list[Entry]) -> str:
    if not added:
        return "No words, because the seed has every word of the text."
    tokens = sum(entry.count for entry in (*added, *seeds))
    text = f"{counted(len(added), 'word')}, from a text of {tokens:,} tokens."
    if ambiguous := sum(len(entry.tags) > 1 for entry in added):
        text += f" {ambiguous:,} {'has' if ambiguous == 1 else 'have'} more than one tag."
    return text


def _found(seeds: list[Entry]) -> str:
    size, present = counted(len(seeds), "word"), [entry for entry in seeds if entry.count]
    if len(present) == len(seeds):
        return f"{size}, all found in the text."
    listed = Counter(tag for entry in seeds for tag in entry.tags)
    found = Counter(tag for entry in present for tag in entry.tags)
    shares = ", ".join(f"{tag} {found[tag]:,}/{count:,}" for tag, count in listed.most_common())
    return f"{size}, {len(present):,} of them found in the text: {shares}."


def _accuracy(quality: Quality) -> str:
    return (
        f"About {quality.accuracy:.0%} of the added words should have exactly the right tags "
        f"({quality.low:.0%} to {quality.high:.0%}), as far as the seed can tell."
    )


def _aid(aid: Aid) -> str:
    if not aid.weight:
        return f"{AIDS[aid.kind]} did not help with held-back seed words, so it was left out."
    cut = max(aid.gain, 0.01)
    return f"{AIDS[aid.kind]} helped: it cut the error on held-back seed words by about {cut:.0%}."


def _lemmas(added: list[Entry]) -> str:
    if not (chances := [entry.lemma_confidence for entry in added if entry.lemma]):
        return ""
    return (
        f"{len(chances):,} of the added words have a lemma. "
        f"About {sum(chances) / len(chances):.0%} of those should be right."
    )


def _guarantee(record: RunRecord) -> str:
    hypothesis = record.hypothesis
    if found := record.guarantee:
        least, delta = found.accuracy, found.delta
        basis = "This assumes that the seed is a random sample of the text's words."
        if found.verified:
            basis = f"This rests on the {found.sample:,} words that were drawn at random."
    elif hypothesis.guarantee and not record.refined and not record.settings.closed_tags:
        least, delta, basis = 1 - hypothesis.chosen.bound, hypothesis.delta, hypothesis.condition
    else:
        return ""
    if (percent := floor(100 * least)) < 1:  # rounding up would overstate it
        return ""
    return f"At least {percent}% of them are right, with {1 - delta:.0%} confidence. {basis}"


def _method(record: RunRecord) -> str:
    if record.refined:
        return ""
    return f"Words were tagged in groups, not one by one: {record.hypothesis.description}."
