"""Options that several commands take."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from lexacq.options import DEFAULT_CLUSTERS, TagColumn, TokenizerKind

# The headings of --help, in order. An option that names none is an everyday one.
GROUPS = EVERYDAY, READING, OUTSIDE, PAPERS = (
    "Options",
    "How files are read",
    "Learning from outside the text",
    "The papers' methods, for research",
)

CORPUS_HELP = "Raw text: one or more files or folders, or - for standard input."
SEED_HELP = "What you know: word lists, dictionaries, tagged text or decisions. One or more files."

Corpus = Annotated[list[Path], Option(help=CORPUS_HELP, metavar="PATH")]
Seed = Annotated[list[Path], Option(help=SEED_HELP, metavar="FILE")]
LexiconFile = Annotated[Path, Option(help="A lexicon that `build` wrote.", metavar="FILE")]
CliticSeed = Annotated[
    list[Path] | None,
    Option(help="Keep this seed's forms, such as il- and 'r, as tokens.", metavar="FILE"),
]
ClosedTags = Annotated[
    list[str] | None,
    Option(help="Classes that the seed lists in full, such as PRON DET.", metavar="TAGS"),
]
Encoder = Annotated[
    str | None,
    Option(
        help="A pretrained encoder to learn from too, such as FacebookAI/xlm-roberta-base.",
        metavar="NAME_OR_FOLDER",
        rich_help_panel=OUTSIDE,
    ),
]
Clusters = Annotated[
    int | None,
    Option(
        help=f"How many Brown clusters to make. [default: {DEFAULT_CLUSTERS}]",
        metavar="N",
        rich_help_panel=PAPERS,
    ),
]
Tree = Annotated[
    Path | None,
    Option(
        help="Reuse the clusters that `cluster` or wcluster made.",
        metavar="DIR",
        rich_help_panel=PAPERS,
    ),
]


def _shared(kind: object, default: object, help: str, *flag: str, **how: Any) -> tuple[Any, object]:
    return Annotated[kind, Option(*flag, help=help, **how)], default


_reading = partial(_shared, rich_help_panel=READING)

# Each option's type and default. A command names those that it takes, and only passes them on.
SHARED = {
    "tokenizer": _reading(
        TokenizerKind | None,
        None,
        "How text is cut into words: `whitespace` if it is cut already. "
        "[default: as the lexicon or tree was built, else `unicode`]",
        metavar="NAME",
    ),
    "word_chars": _reading(str, "", "Further characters to count as letters.", metavar="CHARS"),
    "encoding": _reading(str | None, None, "The input's encoding, if not UTF-8.", metavar="NAME"),
    "corpus_format": _reading(
        str | None,
        None,
        "The corpus's format, such as text, csv or html. [default: recognised]",
        metavar="NAME",
    ),
    "text_field": _reading(
        str | None, None, "The field, column, tier or marker that holds the text.", metavar="NAME"
    ),
    "unwrap": _reading(
        bool | None,
        None,
        "Whether sentences run on over line ends. [default: judged for each file]",
        "--unwrap/--no-unwrap",
    ),
    "tag_map": _reading(Path | None, None, "Rename tags, by lines of OLD<TAB>NEW.", metavar="FILE"),
    "seed_format": _reading(
        str | None,
        None,
        "The seeds' format. `plain` is word<TAB>tags, with no guessing. [default: recognised]",
        metavar="NAME",
    ),
    "writing_system": _reading(
        str | None, None, "Which to read, of a LIFT dictionary's several.", metavar="CODE"
    ),
    "column": _reading(
        TagColumn | None,
        None,
        "CoNLL-U's tags: `upos` or `xpos`. [default: upos, or xpos where that is blank]",
        metavar="NAME",
    ),
    "force": _shared(bool, False, "Replace an output that may hold edits.", "--force"),
    "jobs": _shared(
        int | None, None, "The most threads to use. [default: one a core, up to 4]", metavar="N"
    ),
    "quiet": _shared(bool, False, "Show no progress.", "--quiet"),
}
# As in api.reading.TextOptions and SeedOptions.
TEXT = "tokenizer", "word_chars", "encoding", "corpus_format", "text_field", "unwrap"
TEXT_AND_SEED = *TEXT, "tag_map", "seed_format", "column", "writing_system"
