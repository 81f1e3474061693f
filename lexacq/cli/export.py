from pathlib import Path
from typing import Annotated

from typer import Option, echo

from lexacq.cli.command import Call, command
from lexacq.cli.options import TEXT, LexiconFile
from lexacq.exports import FORMATS
from lexacq.support.wording import counted


@command("tag_map", "writing_system", *TEXT, "force")
def export(
    call: Call,
    lexicon: LexiconFile,
    format: Annotated[str, Option(help=f"One of {', '.join(FORMATS)}.", metavar="NAME")],
    output: Annotated[Path, Option(help="The file to write.", metavar="FILE")],
    corpus: Annotated[
        list[Path] | None,
        Option(help="The text to take examples from, for xlsx, lift or toolbox.", metavar="PATH"),
    ] = None,
    min_probability: Annotated[
        float | None,
        Option(help="Add to a word's set every tag that is at least this likely.", metavar="P"),
    ] = None,
    min_confidence: Annotated[
        float, Option(help="Drop guesses that are less sure than this.", metavar="P")
    ] = 0.0,
    min_count: Annotated[
        int, Option(help="Drop guessed words that occur less often than this.", metavar="N")
    ] = 0,
    new_only: Annotated[bool, Option("--new-only", help="Drop the seed's words.")] = False,
    lang: Annotated[
        str | None,
        Option(help="The writing system for lift, if not the one that was read.", metavar="CODE"),
    ] = None,
) -> None:
    """Write a lexicon for a tagger, a dictionary, a spelling checker or a spreadsheet."""
    result = call()
    if not call.quiet:
        dropped = f" The filters dropped {result.dropped:,}." if result.dropped else ""
        what = counted(result.words, "word")
        if result.entries not in (None, result.words):
            what += f" in {result.entries:,} {'entry' if result.entries == 1 else 'entries'}"
        echo(f"Wrote {what} to {' and '.join(map(str, result.files))}.{dropped}", err=True)
