"""`lexacq annotate`."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from typer import Option, echo

from lexacq.cli import options
from lexacq.cli.command import Call, command
from lexacq.cli.summary import summary
from lexacq.cli.terminal import showing_progress


@command(*options.TEXT_AND_SEED, "force", "jobs")
def annotate(
    call: Call,
    corpus: options.Corpus,
    seed: Annotated[list[Path] | None, Option(help=options.SEED_HELP, metavar="FILE")] = None,
    decisions: Annotated[
        Path, Option(help="The log that each decision is added to.", metavar="FILE")
    ] = Path("decisions.tsv"),
    output: Annotated[
        Path, Option(help="The lexicon, which is written as you go.", metavar="FILE")
    ] = Path("lexicon.tsv"),
    tags: Annotated[
        Path | None,
        Option(help="Your own tags: a tag and its meaning on each line.", metavar="FILE"),
    ] = None,
    by: Annotated[str, Option(help="Your name or initials.", metavar="NAME")] = "",
    browser: Annotated[bool, Option(help="Open the page, or only print its address.")] = True,
    port: Annotated[
        int | None, Option(help="The page's port. [default: a free one]", metavar="N")
    ] = None,
    closed_tags: options.ClosedTags = None,
    encoder: options.Encoder = None,
    clusters: options.Clusters = None,
    tree: options.Tree = None,
) -> None:
    """Tag words in a browser, while the guesses follow. No seed is needed to start."""
    if not call.quiet:
        echo("Reading the text…", err=True)
    with ExitStack() as bars:

        def started(address: str) -> None:
            from lexacq.api.annotate import print_address  # too slow to load for --help

            bars.close()  # or they would take the address with them
            print_address(address)

        progress = bars.enter_context(showing_progress(not call.quiet))
        closed = " ".join(closed_tags or ())
        lexicon = call(bars=False, progress=progress, started=started, closed_tags=closed)
    if lexicon:
        echo(summary(lexicon, [output, decisions]))
    else:
        echo("No word is tagged, so there is no lexicon to write.")
