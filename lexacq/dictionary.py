"""What an export must know of the user's dictionary in order to go back into it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class OpenEntry:
    """An entry that a guess may go into: it has no category, or only an unchecked guess.

    Attributes:
        word: Its headword, without a clitic's marker.
        forms: Its variant and inflected forms.
        text: What an export must repeat: the outline of a LIFT entry, or a Toolbox record.
        proposed: Whether lexacq made the entry. If so, nobody has said that it is a headword.
        senses: In LIFT, each sense's id, and the type of note that is free for lexacq's mark.
        has_example: Whether it has an example sentence.
    """

    word: str
    forms: tuple[str, ...] = ()
    text: str = ""
    proposed: bool = False
    senses: tuple[tuple[str, str], ...] = ()
    has_example: bool = False


@dataclass(frozen=True)
class Dictionary:
    """The user's dictionary in one format.

    Attributes:
        format: "lift", "toolbox" or "apertium".
        lang: The writing system that was read.
        words: Every headword and form in it, but for those of open entries.
        open_entries: The entries that await a category.
        guids: Those of the LIFT entries that lexacq made, whatever has become of them since.
        symbols: For each of Apertium's categories, the symbols that follow it, in their order.
    """

    format: str
    lang: str = ""
    words: tuple[str, ...] = ()
    open_entries: tuple[OpenEntry, ...] = ()
    guids: tuple[str, ...] = ()
    symbols: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


def joined(dictionaries: Iterable[Dictionary]) -> tuple[Dictionary, ...]:
    """One dictionary for each format. Whether a word's entry is open is for the later to say."""
    found: dict[str, Dictionary] = {}
    for later in dictionaries:
        earlier = found.get(later.format, Dictionary(later.format))
        restated = {*later.words, *(entry.word for entry in later.open_entries)}
        still_open = (entry for entry in earlier.open_entries if entry.word not in restated)
        found[later.format] = replace(
            later,
            lang=later.lang or earlier.lang,
            words=tuple(dict.fromkeys(earlier.words + later.words)),
            open_entries=(*still_open, *later.open_entries),
            guids=tuple(dict.fromkeys(earlier.guids + later.guids)),
            symbols={**earlier.symbols, **later.symbols},
        )
    return tuple(found.values())


def untagged_headwords(dictionaries: Iterable[Dictionary]) -> dict[str, tuple[str, ...]]:
    """The headwords that people entered with no category, each with its forms."""
    found: dict[str, tuple[str, ...]] = {}
    for entry in (entry for one in dictionaries for entry in one.open_entries):
        if not entry.proposed:
            found[entry.word] = found.get(entry.word, ()) + entry.forms
    return found
