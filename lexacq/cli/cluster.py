from pathlib import Path
from typing import Annotated

from typer import Option, echo

from lexacq.cli import options
from lexacq.cli.command import Call, command
from lexacq.options import DEFAULT_CLUSTERS


@command(*options.TEXT, "force", "jobs")
def cluster(
    call: Call,
    corpus: options.Corpus,
    output: Annotated[
        Path, Option(help="The folder for the tree, which `build --tree` reads.", metavar="DIR")
    ] = Path("clusters"),
    clusters: Annotated[
        int, Option(help="How many clusters to make.", metavar="N")
    ] = DEFAULT_CLUSTERS,
    stream: Annotated[
        bool, Option("--stream", help="Ignore sentence boundaries, as wcluster does.")
    ] = False,
    seed: options.CliticSeed = None,
) -> None:
    """Group words that occur in like contexts into a tree of Brown clusters."""
    result = call()
    words, leaves = len(result.words), result.tree.leaves
    echo(f"Words: {words:,}. Clusters: {leaves:,}. They are listed in {output / 'paths'}.")
