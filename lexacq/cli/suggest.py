from pathlib import Path
from typing import Annotated

from typer import Option, echo

from lexacq.cli import options
from lexacq.cli.command import Call, command


@command(*options.TEXT_AND_SEED, "force", "jobs")
def suggest(
    call: Call,
    corpus: options.Corpus,
    seed: Annotated[list[Path] | None, Option(help=options.SEED_HELP, metavar="FILE")] = None,
    lexicon: Annotated[
        Path | None, Option(help="A lexicon that `build` wrote from the seed.", metavar="FILE")
    ] = None,
    words: Annotated[int, Option(help="How many words to list.", metavar="N")] = 100,
    random: Annotated[
        bool, Option("--random", help="Draw words at random, for a guaranteed accuracy.")
    ] = False,
    output: Annotated[
        Path, Option(help="The sheet to fill in, ending in .xlsx or .tsv.", metavar="FILE")
    ] = Path("todo.xlsx"),
) -> None:
    """List the words most worth tagging next, with examples. No seed is needed to start."""
    listed = call()
    use = "`lexacq evaluate` as --sample" if random else "`lexacq build` as --seed"
    echo(
        f"Words listed in {output}: {len(listed):,}. Fill in the tags column with every tag "
        f"that each can have, mark the usual one of several, and give the file to {use}.",
        err=not output.is_file(),
    )
