"""`lexacq build`."""

from pathlib import Path
from typing import Annotated, get_args

from typer import Option, echo

from lexacq.cli import options
from lexacq.cli.command import Call, command
from lexacq.cli.summary import summary
from lexacq.options import Method, Refine


@command(*options.TEXT_AND_SEED, "force", "jobs")
def build(
    call: Call,
    corpus: options.Corpus,
    seed: options.Seed,
    output: Annotated[
        Path, Option(help="The lexicon to write. Its run record goes beside it.", metavar="FILE")
    ] = Path("lexicon.tsv"),
    closed_tags: options.ClosedTags = None,
    prior_from: Annotated[
        Path | None,
        Option(
            help="A related language's lexicon, to learn from too.",
            metavar="FILE",
            rich_help_panel=options.OUTSIDE,
        ),
    ] = None,
    prior_corpus: Annotated[
        list[Path] | None,
        Option(
            help="Raw text in that related language.",
            metavar="PATH",
            rich_help_panel=options.OUTSIDE,
        ),
    ] = None,
    encoder: options.Encoder = None,
    clusters: options.Clusters = None,
    tree: options.Tree = None,
    method: Annotated[
        Method,
        Option(
            help=f"How the hypothesis is selected: {', '.join(get_args(Method))}.",
            metavar="NAME",
            rich_help_panel=options.PAPERS,
        ),
    ] = "tree",
    refine: Annotated[
        Refine,
        Option(
            help="How its tags are refined: auto, none, or by a chain classifier: "
            f"{', '.join(get_args(Refine)[2:])}.",
            metavar="NAME",
            rich_help_panel=options.PAPERS,
        ),
    ] = "auto",
    tagset: Annotated[
        list[str] | None,
        Option(
            help="Every tag of the language, for the bound, if the seed may lack some.",
            metavar="TAGS",
            rich_help_panel=options.PAPERS,
        ),
    ] = None,
) -> None:
    """Grow a seed into a lexicon of every word in a text."""
    lexicon = call(tagset=" ".join(tagset or ()) or None, closed_tags=" ".join(closed_tags or ()))
    # A pipe that takes the lexicon may be standard output.
    echo(summary(lexicon, _written(output)), err=not output.is_file())


def _written(output: Path) -> list[Path]:
    """The lexicon and its run record, named as the user named the lexicon."""
    from lexacq.storage.run_record import record_path  # too slow to load for --help

    if not output.is_file():
        return [output]
    record = record_path(output)
    return [output, record if output.is_symlink() else output.with_name(record.name)]
