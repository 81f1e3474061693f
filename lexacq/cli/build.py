"""`lexacq build`."""

from pathlib import Path
from typing import Annotated

from typer import Option

import lexacq
from lexacq.cli import options
from lexacq.cli.summary import summary
from lexacq.cli.terminal import running
from lexacq.options import DEFAULT_CLUSTERS, Method, Refine


def build(
    corpus: options.Corpus,
    seed: options.Seed,
    output: Annotated[
        Path, Option(help="The lexicon to write. Its run record goes beside it.", metavar="FILE")
    ] = Path("lexicon.tsv"),
    closed_tags: Annotated[
        str, Option(help='Classes that the seed lists in full, as "PRON DET".', metavar="TAGS")
    ] = "",
    tag_map: options.TagMap = None,
    tokenizer: options.Tokenizer = None,
    word_chars: options.WordChars = "",
    encoding: options.Encoding = None,
    clusters: Annotated[
        int | None, Option(help=f"Brown clusters. [default: {DEFAULT_CLUSTERS}]", metavar="N")
    ] = None,
    tree: Annotated[
        Path | None, Option(help="Reuse a clustering, lexacq's or wcluster's.", metavar="DIR")
    ] = None,
    method: Annotated[Method, Option(help="The hypotheses that the bound chooses among.")] = "tree",
    refine: Annotated[
        Refine, Option(help="How to improve on the hypothesis. `none` keeps it as it is.")
    ] = "auto",
    tagset: Annotated[
        str | None, Option(help="Every tag of the language, for the bound.", metavar="TAGS")
    ] = None,
    prior_from: Annotated[
        Path | None, Option(help="A related language's lexicon, for the prior.", metavar="FILE")
    ] = None,
    force: options.Force = False,
    jobs: options.Jobs = None,
    quiet: options.Quiet = False,
) -> None:
    """Grow a seed into a lexicon of every word in a text."""
    with running(quiet=quiet) as progress:
        lexicon = lexacq.build(
            corpus,
            seed,
            output=output,
            tokenizer=tokenizer,
            word_chars=word_chars,
            encoding=encoding,
            clusters=clusters,
            tree=tree,
            method=method,
            refine=refine,
            tagset=tagset,
            closed_tags=closed_tags,
            prior_from=prior_from,
            tag_map=tag_map,
            force=force,
            jobs=jobs,
            progress=progress,
        )
    from lexacq.formats.stored import lexicon_files  # too slow to load for --help

    print(summary(lexicon, lexicon_files(output)))
