"""What the page says of one build, as plain values for its script."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from lexacq.lexicon import Entry, Lexicon
from lexacq.record import RunRecord

LIKELY_TAGS = 4  # as many as the page has buttons for


def _row(entry: Entry) -> list[object]:
    shares = islice(entry.probabilities.items(), LIKELY_TAGS)
    row = [
        " ".join(entry.tags),
        int(entry.source != "seed"),
        round(100 * entry.confidence),
        " ".join(f"{tag} {100 * share:.0f}" for tag, share in sorted(shares, key=lambda s: -s[1])),
    ]
    return [*row, entry.lemma, entry.features] if entry.lemma or entry.features else row


def _first_stage(record: RunRecord) -> dict[str, Any]:
    """The paper's curve, with its errors as shares, which a bound may otherwise exceed."""
    hypothesis, chosen = record.hypothesis, record.hypothesis.chosen
    points = [
        [point.size, min(point.seed_error, 1), min(point.bound, 1)]
        for point in (chosen, *(hypothesis.curve or [chosen]))
    ]
    sentences = [
        f"The choice was {hypothesis.description}.",
        hypothesis.condition,
        "The error counts wrong tags, not wrong words." * (record.settings.method == "multi"),
        "The tags were then refined word by word, so this is not their error." * record.refined,
    ]
    return {"text": " ".join(sentences), "chosen": points[0], "curve": sorted(points[1:])}


def describe_build(lexicon: Lexicon, words: Iterable[str]) -> dict[str, Any]:
    """Return a row for each of `words`, and how good the guesses are."""
    entries, record = lexicon.entries, lexicon.record
    guesses = sum(entry.source != "seed" for entry in entries.values())
    quality = record.quality if record and guesses else None
    return {
        "rows": [_row(entries[w]) if w in entries else None for w in words] if entries else [],
        "has": {name: name in lexicon.columns for name in ("lemma", "features")},
        "guesses": guesses,
        "quality": quality and vars(quality),
        "guarantee": record and record.guarantee and vars(record.guarantee),
        "stage": record and _first_stage(record),
        "history": [[len(lexicon) - guesses, quality.accuracy]] if quality else [],
    }
