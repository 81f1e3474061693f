"""Reading JSON: an object from words to their tags, or what `export --format json` wrote."""

import json
from collections.abc import Iterable

from lexacq.corpus.decoding import read_text
from lexacq.errors import InputError, StrPath
from lexacq.lexicon import Entry
from lexacq.storage.versioned import require_version, revive

FORMAT_VERSION = 1


def read_json(path: StrPath, encoding: str | None) -> dict[str, str | Iterable[str] | Entry]:
    remedy = 'Write one object, as in {"run": ["NOUN", "VERB"]}.'
    try:
        # A word that is listed twice must not lose its first tags unseen.
        found = json.loads(read_text(path, encoding), object_pairs_hook=_distinct)
        if not isinstance(found, dict):
            raise TypeError("it is not an object")
        if not isinstance(found.get("format_version"), int):
            return found
        require_version(found["format_version"], FORMAT_VERSION, path)
        entries = revive(dict[str, Entry], found.get("words"))
        for entry in entries.values():
            if any(tag.split() != [tag] for tag in (*entry.tags, *entry.probabilities)):
                raise ValueError(f"a tag in {list(entry.tags)} is empty or holds a space")
        return dict(entries)
    except InputError:
        raise
    except (ValueError, TypeError, RecursionError) as error:
        raise InputError(f"This JSON cannot be read: {error!s:.100}.", remedy, path) from None


def _distinct(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members: dict[str, object] = {}
    for name, value in pairs:
        if members.setdefault(name, value) != value:
            raise ValueError(f"{name!r} is listed twice")
    return members
