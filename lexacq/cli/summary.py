"""What a build did, in a linguist's words."""

from collections import Counter
from math import ceil
from pathlib import Path
from textwrap import fill

from lexacq.lexicon import Entry, Lexicon
from lexacq.record import RunRecord

WIDTH = 88


def summary(lexicon: Lexicon, files: list[Path]) -> str:
    """Describe a built lexicon that was saved as `files`."""
    assert lexicon.record is not None
    seeds = [entry for entry in lexicon.values() if entry.source == "seed"]
    added = [entry for entry in lexicon.values() if entry.source != "seed"]
    ambiguous = sum(len(entry.tags) > 1 for entry in added)
    rows = {
        "Added": f"{len(added):,} words to the seed's {len(seeds):,}, from "
        f"{sum(entry.count for entry in lexicon.values()):,} tokens of text. "
        f"{ambiguous:,} of them have more than one tag.",
        "Seed": _found(seeds),
        "Accuracy": _accuracy(lexicon.record) if added else "",
        "Chosen": _chosen(lexicon.record) if added else "",
        "Files": " and ".join(map(str, files)),
    }
    return "\n".join(
        fill(
            text,
            WIDTH,
            initial_indent=f"{heading:10}",
            subsequent_indent=" " * 10,
            break_long_words=False,
            break_on_hyphens=False,
        )
        for heading, text in rows.items()
        if text
    )


def _found(seeds: list[Entry]) -> str:
    listed = Counter(tag for entry in seeds for tag in entry.tags)
    found = Counter(tag for entry in seeds if entry.count for tag in entry.tags)
    if found == listed:
        return ""
    shares = ", ".join(f"{tag} {found[tag]:,}/{count:,}" for tag, count in listed.most_common())
    return f"Found in the text: {shares}."


def _accuracy(record: RunRecord) -> str:
    quality = record.quality
    return (
        f"About {quality.accuracy:.0%} of the added words should have exactly the right tags "
        f"({quality.low:.0%} to {quality.high:.0%}), judging by seed words that were held back."
    )


def _chosen(record: RunRecord) -> str:
    hypothesis = record.hypothesis
    text = f"The bound chose {hypothesis.description}"
    if record.refined:
        text += ", and each word's spelling and contexts then refined its tags."
    elif record.settings.refine == "auto":
        text += ". Refining their tags did no better on the seed."
    else:
        text += "."
    if hypothesis.guarantee and hypothesis.chosen.bound < 1:
        text += (
            f" With {1 - hypothesis.delta:.0%} confidence, at most "
            f"{ceil(100 * hypothesis.chosen.bound)}% of the added words "
            f"{'were wrong before refining' if record.refined else 'are wrong'}. "
            f"{hypothesis.condition}"
        )
    return text
