"""Options that several commands take."""

from pathlib import Path
from typing import Annotated

from typer import Option

from lexacq.options import TokenizerKind

CORPUS_HELP = "Raw text: one or more files or folders, or - for standard input."
SEED_HELP = "Words and their tags, in one or more files. A later file's entry wins."

Corpus = Annotated[list[Path], Option(help=CORPUS_HELP, metavar="PATH")]
Seed = Annotated[list[Path], Option(help=SEED_HELP, metavar="FILE")]
LexiconFile = Annotated[Path, Option(help="A lexicon that `build` wrote.", metavar="FILE")]
Tokenizer = Annotated[
    TokenizerKind | None,
    Option(
        help="`whitespace` is for text that is tokenised already. "
        "[default: as the lexicon or tree was built, else unicode]"
    ),
]
WordChars = Annotated[str, Option(help="Further characters to count as letters.", metavar="CHARS")]
Encoding = Annotated[
    str | None, Option(help="The encoding of all input text, if it is not UTF-8.", metavar="NAME")
]
TagMap = Annotated[
    Path | None, Option(help="Rename tags, by lines of OLD<TAB>NEW.", metavar="FILE")
]
Force = Annotated[bool, Option("--force", help="Replace an output that may hold edits.")]
Jobs = Annotated[
    int | None, Option(help="The most threads to use. [default: one a core, up to 4]", metavar="N")
]
Quiet = Annotated[bool, Option("--quiet", help="Show no progress.")]
