from pathlib import Path
from typing import Annotated

from typer import Option, echo

import lexacq
from lexacq.cli import options
from lexacq.cli.terminal import running


def review(
    lexicon: options.LexiconFile,
    corpus: options.Corpus,
    output: Annotated[Path, Option(help="The page to write.", metavar="FILE")] = Path(
        "review.html"
    ),
    tokenizer: options.Tokenizer = None,
    word_chars: options.WordChars = "",
    encoding: options.Encoding = None,
    force: options.Force = False,
    jobs: options.Jobs = None,
    quiet: options.Quiet = False,
) -> None:
    """Write a page for checking and correcting a lexicon in a browser, offline."""
    with running(quiet=quiet) as progress:
        lexacq.review(
            lexicon,
            corpus,
            output=output,
            tokenizer=tokenizer,
            word_chars=word_chars,
            encoding=encoding,
            force=force,
            jobs=jobs,
            progress=progress,
        )
    echo(
        f"Open {output} in a browser. When you have checked some words, choose Download seed, "
        "and give that file to `lexacq build` as --seed.",
        err=not output.is_file(),
    )
