import sys
from pathlib import Path
from typing import Annotated

from typer import Option

import lexacq
from lexacq.cli import options
from lexacq.cli.terminal import running


def tokenize(
    corpus: options.Corpus,
    seed: Annotated[
        list[Path] | None,
        Option(help="Keep this seed's forms, such as il- and 'r, as tokens.", metavar="FILE"),
    ] = None,
    lexicon: Annotated[
        Path | None, Option(help="Tokenise as this lexicon's build did.", metavar="FILE")
    ] = None,
    tokenizer: options.Tokenizer = None,
    word_chars: options.WordChars = "",
    encoding: options.Encoding = None,
    quiet: options.Quiet = False,
) -> None:
    """Print the tokens that `build` would count, a sentence to a line."""
    with running(quiet=quiet, bars=False):
        sentences = lexacq.tokenize(
            corpus,
            seed=seed,
            lexicon=lexicon,
            tokenizer=tokenizer,
            word_chars=word_chars,
            encoding=encoding,
        )
        # As bytes, so that the output is UTF-8 whatever the locale.
        sys.stdout.buffer.writelines(f"{' '.join(tokens)}\n".encode() for tokens in sentences)
        sys.stdout.buffer.flush()
