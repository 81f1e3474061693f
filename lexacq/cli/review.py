from pathlib import Path
from typing import Annotated

from typer import Option, echo

from lexacq.cli import options
from lexacq.cli.command import Call, command


@command(*options.TEXT, "force", "jobs")
def review(
    call: Call,
    lexicon: options.LexiconFile,
    corpus: options.Corpus,
    output: Annotated[
        Path, Option(help="The page to write, or a sheet if it ends in .xlsx.", metavar="FILE")
    ] = Path("review.html"),
) -> None:
    """Write a page for checking and correcting a lexicon in a browser, offline."""
    call()
    if output.suffix.lower() == ".xlsx":
        advice = f"Open {output} in a spreadsheet. When you have checked some words, save it"
    else:
        advice = f"Open {output} in a browser. When you have checked some words, choose Download"
    echo(f"{advice}, and give that file to `lexacq build` as --seed.", err=not output.is_file())
