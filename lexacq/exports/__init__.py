"""The table of export formats.

A format is a module of this package with two functions:

    obstacle(word, entry) -> str | None    why the format must leave a word out
    write(lexicon, binary_file) -> None    with `lang=` too, if its row asks for that

It may add `held_already(lexicon) -> set[str]`, the words that the receiving program has.
"""

from importlib import import_module
from types import ModuleType
from typing import NamedTuple


class Format(NamedTuple):
    module: str
    needs_lang: bool = False

    def load(self) -> ModuleType:
        """Import the module only now, because some formats' libraries are slow to load."""
        return import_module(f"{__package__}.{self.module}")


FORMATS = {
    "opennlp": Format("opennlp"),
    "apertium": Format("apertium"),
    "treetagger": Format("treetagger"),
    "hunpos": Format("hunpos"),
    "garrette": Format("garrette"),
    "json": Format("json_lexicon"),
    "xlsx": Format("xlsx"),
    "lift": Format("lift", needs_lang=True),
}
