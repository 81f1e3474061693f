from pathlib import Path
from typing import Annotated

from typer import Option, echo

import lexacq
from lexacq.cli import options
from lexacq.cli.terminal import running


def suggest(
    corpus: options.Corpus,
    seed: Annotated[list[Path] | None, Option(help=options.SEED_HELP, metavar="FILE")] = None,
    lexicon: Annotated[
        Path | None, Option(help="A lexicon that `build` wrote from the seed.", metavar="FILE")
    ] = None,
    words: Annotated[int, Option(help="How many words to list.", metavar="N")] = 100,
    random: Annotated[
        bool, Option("--random", help="Draw a uniform sample, for `evaluate --sample`.")
    ] = False,
    output: Annotated[
        Path, Option(help="The sheet to fill in, ending in .xlsx or .tsv.", metavar="FILE")
    ] = Path("todo.xlsx"),
    tokenizer: options.Tokenizer = None,
    word_chars: options.WordChars = "",
    encoding: options.Encoding = None,
    tag_map: options.TagMap = None,
    force: options.Force = False,
    jobs: options.Jobs = None,
    quiet: options.Quiet = False,
) -> None:
    """List the words most worth tagging next, with examples. No seed is needed to start."""
    with running(quiet=quiet) as progress:
        listed = lexacq.suggest(
            corpus,
            words=words,
            seed=seed,
            lexicon=lexicon,
            random=random,
            output=output,
            tokenizer=tokenizer,
            word_chars=word_chars,
            encoding=encoding,
            tag_map=tag_map,
            force=force,
            jobs=jobs,
            progress=progress,
        )
    use = "`lexacq evaluate` as --sample" if random else "`lexacq build` as --seed"
    echo(
        f"Words listed in {output}: {len(listed):,}. Fill in the tags column with every tag "
        f"that each can have, and give the file to {use}.",
        err=not output.is_file(),
    )
