"""Options that several commands take."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from lexacq.options import TagColumn, TokenizerKind

CORPUS_HELP = "Raw text: one or more files or folders, or - for standard input."
SEED_HELP = "Words and their tags, in one or more files. A later file's entry wins."

Corpus = Annotated[list[Path], Option(help=CORPUS_HELP, metavar="PATH")]
Seed = Annotated[list[Path], Option(help=SEED_HELP, metavar="FILE")]
LexiconFile = Annotated[Path, Option(help="A lexicon that `build` wrote.", metavar="FILE")]
CliticSeed = Annotated[
    list[Path] | None,
    Option(help="Keep this seed's forms, such as il- and 'r, as tokens.", metavar="FILE"),
]
Encoder = Annotated[
    str | None,
    Option(
        help="A pretrained encoder to learn from too, such as FacebookAI/xlm-roberta-base.",
        metavar="NAME_OR_FOLDER",
    ),
]


def _shared(kind: object, default: object, help: str, *flag: str, **how: Any) -> tuple[Any, object]:
    return Annotated[kind, Option(*flag, help=help, **how)], default


# Each option's type and default. A command names those that it takes, and only passes them on.
SHARED = {
    "tokenizer": _shared(
        TokenizerKind | None,
        None,
        "`whitespace` is for text that is tokenised already. "
        "[default: as the lexicon or tree was built, else unicode]",
    ),
    "word_chars": _shared(str, "", "Further characters to count as letters.", metavar="CHARS"),
    "encoding": _shared(str | None, None, "The input's encoding, if not UTF-8.", metavar="NAME"),
    "corpus_format": _shared(
        str | None,
        None,
        "The corpus's format, such as text, csv or html. [default: recognised]",
        metavar="NAME",
    ),
    "text_field": _shared(
        str | None, None, "The field, column, tier or marker that holds the text.", metavar="NAME"
    ),
    "unwrap": _shared(
        bool | None,
        None,
        "Whether sentences run on over line ends. [default: judged for each file]",
        "--unwrap/--no-unwrap",
    ),
    "tag_map": _shared(Path | None, None, "Rename tags, by lines of OLD<TAB>NEW.", metavar="FILE"),
    "seed_format": _shared(
        str | None,
        None,
        "The seeds' format. `plain` is word<TAB>tags, with no guessing. [default: recognised]",
        metavar="NAME",
    ),
    "writing_system": _shared(
        str | None, None, "Which to read, of a LIFT dictionary's several.", metavar="CODE"
    ),
    "column": _shared(
        TagColumn | None,
        None,
        "Which tags to read from CoNLL-U. [default: upos, or xpos where that is blank]",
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
