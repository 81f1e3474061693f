from pathlib import Path
from typing import Annotated, Literal

from typer import Option, echo

from lexacq.cli import options
from lexacq.cli.command import Call, command


@command(*options.TEXT, "force", "jobs")
def tag(
    call: Call,
    lexicon: Annotated[
        Path,
        Option(help="A lexicon that `build` wrote, or any seed or dictionary.", metavar="FILE"),
    ],
    corpus: options.Corpus,
    input: Annotated[
        list[Path] | None,
        Option(
            help="Text or CoNLL-U to tag. May be repeated. [default: the corpus]", metavar="PATH"
        ),
    ] = None,
    output: Annotated[
        Path | None, Option(help="Where to write. [default: standard output]", metavar="FILE")
    ] = None,
    format: Annotated[
        Literal["conllu", "slash"], Option(help="`slash` is word/TAG, a sentence to a line.")
    ] = "conllu",
) -> None:
    """Train a tagger on raw text, held to a lexicon, and tag text with it."""
    printing = output in (None, Path("-"))
    call(bars=not printing, input=input or None, output=output or "-")
    if not (call.quiet or printing):
        echo(f"Wrote the tagged text to {output}.", err=True)
