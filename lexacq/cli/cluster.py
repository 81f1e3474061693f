from pathlib import Path
from typing import Annotated

from typer import Option, echo

import lexacq
from lexacq.cli import options
from lexacq.cli.terminal import running
from lexacq.options import DEFAULT_CLUSTERS


def cluster(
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
    seed: Annotated[
        list[Path] | None,
        Option(help="Keep this seed's forms, such as il- and 'r, as tokens.", metavar="FILE"),
    ] = None,
    tokenizer: options.Tokenizer = None,
    word_chars: options.WordChars = "",
    encoding: options.Encoding = None,
    force: options.Force = False,
    jobs: options.Jobs = None,
    quiet: options.Quiet = False,
) -> None:
    """Group words that occur in like contexts into a tree of Brown clusters."""
    with running(quiet=quiet) as progress:
        result = lexacq.cluster(
            corpus,
            clusters=clusters,
            output=output,
            stream=stream,
            seed=seed,
            tokenizer=tokenizer,
            word_chars=word_chars,
            encoding=encoding,
            force=force,
            jobs=jobs,
            progress=progress,
        )
    words, leaves = len(result.words), result.tree.leaves
    echo(f"Words: {words:,}. Clusters: {leaves:,}. They are listed in {output / 'paths'}.")
