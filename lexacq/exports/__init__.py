"""The table of export formats.

A format is a module of this package with two functions:

    obstacle(word, entry) -> str | None    why the format must leave a word out
    write(lexicon, binary_file) -> None    with `lang=` too (as has `make_plan`), if its row asks

`write` returns the number of entries if that is not the number of words. A format may add:

    unwanted(lexicon) -> dict[str, str]    words to leave out in view of the others, and why
    make_plan(lexicon) -> Plan             a dictionary's entries, which `write` gets as `plan=`
    write_beside(lexicon, binary_file)     a second file, if its row names two suffixes
"""

from importlib import import_module
from types import ModuleType
from typing import NamedTuple


class Format(NamedTuple):
    module: str
    takes_lang: bool = False
    has_examples: bool = False
    suffixes: tuple[str, ...] = ()  # of a format that is a pair of files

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
    "xlsx": Format("xlsx", has_examples=True),
    "lift": Format("lift", takes_lang=True, has_examples=True),
    "toolbox": Format("toolbox", has_examples=True),
    "hunspell": Format("hunspell", suffixes=(".dic", ".aff")),
    "wordlist": Format("wordlist"),
}
