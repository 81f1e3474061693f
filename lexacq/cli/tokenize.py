import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from typer import Option

from lexacq.cli import options
from lexacq.cli.command import Call, command


@command(*options.TEXT)
def tokenize(
    call: Call,
    corpus: options.Corpus,
    seed: options.CliticSeed = None,
    lexicon: Annotated[
        Path | None, Option(help="Tokenise as this lexicon's build did.", metavar="FILE")
    ] = None,
) -> None:
    """Print the tokens that `build` would count, a sentence to a line."""
    call(bars=False, then=_print)


def _print(sentences: Iterable[list[str]]) -> None:
    # As bytes, so that the output is UTF-8 whatever the locale.
    sys.stdout.buffer.writelines(f"{' '.join(tokens)}\n".encode() for tokens in sentences)
    sys.stdout.buffer.flush()
