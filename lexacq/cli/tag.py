from pathlib import Path
from typing import Annotated, Literal

from typer import Option, echo

from lexacq.cli import options
from lexacq.cli.command import Call, command


@command(*options.TEXT, "force", "jobs")
def tag(
    call: Call,
    model: Annotated[
        Path | None, Option(help="A tagger that `train` wrote.", metavar="FILE")
    ] = None,
    lexicon: Annotated[
        Path | None,
        Option(
            help="With no model: a lexicon, seed or dictionary to train one from.", metavar="FILE"
        ),
    ] = None,
    corpus: Annotated[
        list[Path] | None, Option(help="With no model: raw text to train one on.", metavar="PATH")
    ] = None,
    input: Annotated[
        list[Path] | None,
        Option(help="Text or CoNLL-U to tag. [default: the corpus]", metavar="PATH"),
    ] = None,
    output: Annotated[
        Path | None, Option(help="Where to write. [default: standard output]", metavar="FILE")
    ] = None,
    format: Annotated[
        Literal["conllu", "slash"], Option(help="`slash` is word/TAG, a sentence to a line.")
    ] = "conllu",
    confidence: Annotated[
        bool, Option("--confidence", help="Give each token the chance that its tag is right.")
    ] = False,
) -> None:
    """Tag text with a saved tagger, or with one trained now from a lexicon and raw text."""
    printing = output in (None, Path("-"))
    call(bars=not printing, corpus=corpus or None, input=input or None, output=output or "-")
    if not (call.quiet or printing):
        echo(f"Wrote the tagged text to {output}.", err=True)
