from pathlib import Path
from typing import Annotated

from typer import Option, echo

from lexacq.cli import options
from lexacq.cli.command import Call, command


@command(*options.TEXT, "tag_map", "column", "force", "jobs")
def train(
    call: Call,
    lexicon: Annotated[
        Path,
        Option(help="A lexicon that `build` wrote, or any seed or dictionary.", metavar="FILE"),
    ],
    corpus: options.Corpus,
    tagged: Annotated[
        list[Path] | None,
        Option(help="Tagged sentences to learn from too.", metavar="FILE"),
    ] = None,
    encoder: Annotated[
        str | None,
        Option(
            help="A pretrained encoder, kept if --tagged shows that it helps. `tag` then needs it.",
            metavar="NAME_OR_FOLDER",
            rich_help_panel=options.OUTSIDE,
        ),
    ] = None,
    output: Annotated[Path, Option(help="Where to write the model.", metavar="FILE")] = Path(
        "tagger.model"
    ),
) -> None:
    """Train a tagger on a lexicon, raw text and any tagged sentences, and save it."""
    tagger = call(tagged=tagged or None)
    if not call.quiet:
        size = f"{len(tagger.model.words):,} words and {len(tagger.tags)} tags"
        echo(f"Wrote a tagger of {size} to {output}.", err=True)
        echo(f"Use it with `lexacq tag --model {output} --input FILE`.", err=True)
