"""JSON and JSON Lines."""

import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from lexacq.corpus.documents import Document, Record
from lexacq.corpus.formats import fields
from lexacq.errors import InputError

# One document is parsed whole, into several times its size. JSON Lines has no such limit.
MAX_JSON_LENGTH = 100_000_000
_DECODER = json.JSONDecoder(strict=False)
_AS_LINES = "Save it as JSON Lines, with a record to a line."


def read(document: Document) -> Iterator[Record]:
    try:
        records = map(_flattened, _records(document))
        head = list(islice(records, fields.SAMPLED))
        samples: defaultdict[str, list[str]] = defaultdict(list)
        for record in head:
            for name, values in record.items():
                samples[name] += values
        chosen = fields.choose(document, samples, "field") if head else []
        are_tokens = _are_tokens([record.get(name, []) for record in head for name in chosen])
        for number, record in enumerate(chain(head, records), 1):
            values = [value for name in chosen for value in record.get(name, ())]
            label = "".join(record.get("id", ())) or str(number)
            yield Record(label, values if are_tokens else fields.without_html("\n".join(values)))
    except RecursionError:
        raise InputError("This JSON is nested past the limit.", _AS_LINES, document.name) from None


def _records(document: Document) -> Iterator[Any]:
    first, *rest = [line.strip() for line in document.head_lines if line.strip()] or [""]
    is_named = document.suffix in (".jsonl", ".ndjson") and len(first) > 1
    if is_named or (rest and first[:1] + first[-1:] in ("{}", "[]")):
        for number, line in enumerate(document.lines(), 1):
            yield from _values(line, document, number)
        return
    values = list(_values(document.whole(MAX_JSON_LENGTH, _AS_LINES), document, 1))
    yield from _within(values[0]) if len(values) == 1 else values


def _values(text: str, document: Document, line: int) -> Iterator[Any]:
    """Yield each value of `text`, which may have several in a row."""
    place, end = 0, len(text.rstrip())
    while place < end:
        if text[place].isspace():
            place += 1
            continue
        try:
            value, place = _DECODER.raw_decode(text, place)
        except ValueError as error:
            raise InputError(
                f"This is not valid JSON: {getattr(error, 'msg', 'a number is too long')}.",
                "Mend it or export it again. If it is prose, give --corpus-format text.",
                document.name,
                line + getattr(error, "lineno", 1) - 1,
            ) from None
        yield value


def _within(value: Any) -> list[Any]:
    """Return the records of a document: its items, or those of the list that it wraps."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    lists = [v for v in value.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
    if any(map(fields.is_conventional, value)) and not lists:
        return [value]
    shapes = {tuple(v) if isinstance(v, dict) else None for v in value.values()}
    if len(value) > 1 and len(shapes) == 1 and None not in shapes:  # records by their ids
        return [{"id": key, **record} for key, record in value.items()]
    return lists[0] if len(lists) == 1 else [value]


def _flattened(record: Any) -> dict[str, list[str]]:
    """Return a record's strings by their dotted paths. A bare string's path is "text"."""
    found: dict[str, list[str]] = {}

    def visit(value: Any, path: str) -> None:
        if isinstance(value, dict):
            for key, inner in value.items():
                visit(inner, path if key.isdecimal() else f"{path}.{key}" if path else key)
        elif isinstance(value, list):
            is_pair = len(value) == 2 and isinstance(value[1], str) and value[1].isupper()
            for inner in value[: 1 if is_pair else None]:  # a word and its tag
                visit(inner, path)
        elif isinstance(value, str) or (path == "id" and value is not None):
            found.setdefault(path or "text", []).append(str(value))

    visit(record, "")
    return found


def _are_tokens(lists: list[list[str]]) -> bool:
    values = list(chain.from_iterable(lists))
    return len(values) > len(lists) and 10 * sum(" " in value for value in values) < len(values)
