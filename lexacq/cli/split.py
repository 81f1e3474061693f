import re
import shlex
import sys
from pathlib import Path
from typing import Annotated

from typer import Option, echo

from lexacq.cli.command import Call, command


def quoted(path: str) -> str:
    """Write a path as it is typed in this system's shell."""
    if sys.platform != "win32":
        return shlex.quote(path)
    # Both cmd and PowerShell take double quotes, which no path there can hold.
    return path if re.fullmatch(r"[\w.:\\-]+", path) else f'"{path}"'


@command("column", "encoding", "force")
def split(
    call: Call,
    tagged: Annotated[
        list[str],
        Option(
            help="Tagged text: CoNLL-U, two columns, word/TAG, or nltk:NAME.",
            metavar="FILE",
        ),
    ],
    seed_size: Annotated[int, Option(help="How many words' tags to reveal.", metavar="N")],
    output: Annotated[Path, Option(help="The folder to write.", metavar="DIR")],
    frequent: Annotated[
        bool, Option("--frequent", help="Reveal the commonest words, not random ones.")
    ] = False,
    draw: Annotated[int, Option(help="Another number draws other words.", metavar="N")] = 0,
) -> None:
    """Turn a tagged corpus into raw text, a seed and the right answers."""
    task = call()
    if not call.quiet:
        size = f"{task.tokens:,} tokens, {task.words:,} words and {task.tags:,} tags"
        echo(f"Wrote a task of {size} to {output}. To build and score a lexicon:", err=True)
    corpus, seed, gold, lexicon = (
        quoted(str(path)) for path in (task.corpus, task.seed, task.gold, output / "lexicon.tsv")
    )
    echo(f"lexacq build --corpus {corpus} --seed {seed} --tokenizer whitespace --output {lexicon}")
    echo(f"lexacq evaluate --lexicon {lexicon} --gold {gold}")
