"""The choices that the command line and the Python API share."""

from dataclasses import dataclass
from typing import Literal, get_args

from lexacq.errors import InputError

TokenizerKind = Literal["unicode", "whitespace"]
Method = Literal["tree", "n-uni", "n-joint", "multi", "binary", "risk"]
TagColumn = Literal["upos", "xpos"]
Refine = Literal["auto", "none", "br", "cc", "ecc", "pcc", "lead", "jcc", "jlead"]

# Chosen from the measurements in docs/figures/accuracy.md.
DEFAULT_CLUSTERS = 200


@dataclass(frozen=True)
class TokenizerSettings:
    """All that decides how text is cut into tokens. Trees and lexicons store it."""

    kind: TokenizerKind = "unicode"
    word_chars: str = ""  # further characters that count as letters
    clitics: tuple[str, ...] = ()  # seed forms with an apostrophe or hyphen at an edge
    whole: tuple[str, ...] = ()  # other seed words that the rules would cut, such as Dr. and EU:n
    # Marks that the seed shows to be letters, each in its place in a word: "'a", "a:a" or "a'".
    letters: tuple[str, ...] = ()
    splits: tuple[tuple[str, ...], ...] = ()  # multiword tokens, each with its words: del, de, el


def require_choice(name: str, given: str, choices: object) -> None:
    """Refuse a value that is not one of the `Literal` type `choices`."""
    if given not in get_args(choices):
        raise InputError(f"{name} cannot be {given!r}.", f"Use {', '.join(get_args(choices))}.")
