from pathlib import Path
from typing import Annotated, Literal

from typer import Option, echo

import lexacq
from lexacq.cli import options
from lexacq.cli.terminal import running


def tag(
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
    tokenizer: options.Tokenizer = None,
    word_chars: options.WordChars = "",
    encoding: options.Encoding = None,
    force: options.Force = False,
    jobs: options.Jobs = None,
    quiet: options.Quiet = False,
) -> None:
    """Train a tagger on raw text, held to a lexicon, and tag text with it."""
    printing = output in (None, Path("-"))
    with running(quiet=quiet, bars=not printing) as progress:
        lexacq.tag(
            lexicon,
            corpus,
            input=input or None,
            output=output or "-",
            format=format,
            tokenizer=tokenizer,
            word_chars=word_chars,
            encoding=encoding,
            force=force,
            jobs=jobs,
            progress=progress,
        )
    if not (quiet or printing):
        echo(f"Wrote the tagged text to {output}.", err=True)
