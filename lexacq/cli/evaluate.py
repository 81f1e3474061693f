import json as json_module
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from itertools import starmap
from math import floor
from pathlib import Path
from typing import Annotated, Any

from typer import Option, echo

from lexacq.cli.command import Call, command

_HEADINGS = {"f1": "F1", "hamming_loss": "Hamming loss"}


@command("column", "encoding")
def evaluate(
    call: Call,
    lexicon: Annotated[Path | None, Option(help="The lexicon to score.", metavar="FILE")] = None,
    gold: Annotated[
        str | None, Option(help="The right answers: a lexicon or tagged text.", metavar="FILE")
    ] = None,
    tagged: Annotated[
        Path | None, Option(help="Tagged text to score, as CoNLL-U or word/TAG.", metavar="FILE")
    ] = None,
    sample: Annotated[
        Path | None,
        Option(help="A filled-in sheet from `suggest --random`, for a guarantee.", metavar="FILE"),
    ] = None,
    seed: Annotated[
        list[Path] | None,
        Option(help="Words not to score, besides the lexicon's own seed.", metavar="FILE"),
    ] = None,
    tag_map: Annotated[
        Path | None, Option(help="Rename the tags of the gold or the sample.", metavar="FILE")
    ] = None,
    json: Annotated[bool, Option("--json", help="Print JSON, with shares from 0 to 1.")] = False,
) -> None:
    """Score a lexicon or tagged text, or guarantee a lexicon by a random sample."""
    result = call()
    if json:
        echo(json_module.dumps(asdict(result), ensure_ascii=False, indent=2))
    else:
        describe = _certificate if sample else _tagging if tagged else _lexicon
        echo("\n\n".join(describe(result)))


def _lexicon(scores: Any) -> Iterator[str]:
    overall = scores.overall
    yield f"{overall.accuracy:.1%} of {overall.words:,} words have exactly the right tags."
    yield _table("", {"overall": overall})
    yield _table("tag", scores.by_tag)
    yield _table("occurrences", scores.by_frequency)
    if scores.by_layer:
        yield _table("", scores.by_layer)
    if not scores.coverage_is_exact:
        yield "The gold does not count each tag's tokens, so coverage shares them out evenly."


def _tagging(scores: Any) -> Iterator[str]:
    yield f"{scores.overall.accuracy:.1%} of {scores.overall.tokens:,} tokens have the right tag."
    words = scores.by_layer["words"]
    if words.right < words.gold:
        yield f"{words.gold - words.right:,} tokens are cut otherwise, and count as wrong."
    if words.f1 < 1 or len(scores.by_layer) > 2:
        yield _table("", scores.by_layer)
    yield _table("tag", scores.by_tag)
    yield _table("occurrences", scores.by_frequency)
    if scores.by_source:
        yield _table("source", scores.by_source)
    if mistakes := [f"{c.gold} as {c.found or '_'} ({c.tokens:,})" for c in scores.confusions]:
        yield f"Commonest mistakes: {', '.join(mistakes)}."


def _certificate(found: Any) -> Iterator[str]:
    least = floor(1000 * found.accuracy_at_least) / 1000  # rounding up would overstate it
    yield (
        f"With {1 - found.delta:.0%} confidence, at least {least:.1%} of the "
        f"{found.inferred_words:,} guessed words have exactly the right tags."
    )
    blank = f"; {found.blank_words:,} left blank count as wrong" if found.blank_words else ""
    yield (
        f"{found.sample_words - found.errors:,} of the sample's {found.sample_words:,} words "
        f"are right{blank}.\nThis holds if no row was deleted, and the lexicon was not chosen "
        "by its score on this sample."
    )


def _cell(name: str, value: float) -> str:
    decimals = 2 if name == "hamming_loss" else 1  # it is small where tags are many
    return f"{value:,}" if isinstance(value, int) else f"{value:.{decimals}%}"


def _table(title: str, rows: Mapping[str, Any]) -> str:
    """Align rows of scores under their fields' names, with shares as percentages."""
    names = asdict(next(iter(rows.values())))
    lines = [[title, *(_HEADINGS.get(name, name) for name in names)]]
    for label, scores in rows.items():
        lines.append([label, *starmap(_cell, asdict(scores).items())])
    first, *widths = (max(map(len, cells)) for cells in zip(*lines, strict=True))
    return "\n".join(
        "  ".join([label.ljust(first), *map(str.rjust, cells, widths)]) for label, *cells in lines
    )
