"""`lexacq build`."""

from pathlib import Path
from typing import Annotated

from typer import Option, echo

from lexacq.cli import options
from lexacq.cli.command import Call, command
from lexacq.cli.summary import summary
from lexacq.options import DEFAULT_CLUSTERS, Method, Refine


@command(*options.TEXT_AND_SEED, "force", "jobs")
def build(
    call: Call,
    corpus: options.Corpus,
    seed: options.Seed,
    output: Annotated[
        Path, Option(help="The lexicon to write. Its run record goes beside it.", metavar="FILE")
    ] = Path("lexicon.tsv"),
    closed_tags: Annotated[
        list[str] | None,
        Option(help="Classes that the seed lists in full, such as PRON DET.", metavar="TAGS"),
    ] = None,
    clusters: Annotated[
        int | None,
        Option(
            help=f"How many clusters of like words to make. [default: {DEFAULT_CLUSTERS}]",
            metavar="N",
        ),
    ] = None,
    tree: Annotated[
        Path | None, Option(help="Reuse a clustering, lexacq's or wcluster's.", metavar="DIR")
    ] = None,
    method: Annotated[
        Method, Option(help="How to group the words. The others are there to compare with `tree`.")
    ] = "tree",
    refine: Annotated[
        Refine, Option(help="How to refine the groups' tags word by word, if at all.")
    ] = "auto",
    tagset: Annotated[
        list[str] | None,
        Option(help="Every tag of the language, if the seed may lack some.", metavar="TAGS"),
    ] = None,
    prior_from: Annotated[
        Path | None,
        Option(help="A related language's lexicon, to learn from too.", metavar="FILE"),
    ] = None,
    prior_corpus: Annotated[
        list[Path] | None, Option(help="Raw text in that related language.", metavar="PATH")
    ] = None,
    encoder: options.Encoder = None,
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
