"""JSON, with every column of the lexicon and a line for each word."""

import json
from dataclasses import fields
from typing import BinaryIO

from lexacq.lexicon import Entry, Lexicon
from lexacq.seeds.json_words import FORMAT_VERSION


def obstacle(word: str, entry: Entry) -> None:
    """JSON holds any word."""


def write(lexicon: Lexicon, file: BinaryIO) -> None:
    encode = json.JSONEncoder(ensure_ascii=False, default=dict).encode
    columns = [column.name for column in fields(Entry)]
    members = ",\n".join(
        f"{encode(word)}: {encode({column: getattr(entry, column) for column in columns})}"
        for word, entry in lexicon.items()
    )
    file.write(f'{{"format_version": {FORMAT_VERSION}, "words": {{\n{members}\n}}}}\n'.encode())
