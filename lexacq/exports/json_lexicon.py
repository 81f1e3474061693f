"""JSON, with every column of the lexicon, a line for each word, and the seed's decisions."""

from dataclasses import replace
from typing import BinaryIO

from lexacq.lexicon import Entry, Lexicon
from lexacq.seeds.seed import seed_of
from lexacq.storage.lexicon_rows import MARKS, exact_shares, format_marks
from lexacq.storage.packing import pack, pack_lines
from lexacq.storage.run_record import FORMAT_VERSION


def obstacle(word: str, entry: Entry) -> None:
    """JSON holds any word."""


def write(lexicon: Lexicon, file: BinaryIO) -> None:
    def member(entry: Entry) -> str:
        marks = zip(MARKS, format_marks(entry, exact_shares(entry.probabilities)), strict=True)
        return pack({column: getattr(entry, column) for column in lexicon.columns} | dict(marks))

    seed = seed_of(lexicon)
    words = ",\n".join(f"{pack(word)}: {member(entry)}" for word, entry in lexicon.items())
    origin = replace(seed.origin, untagged=(), examples={}, disagreements=())
    file.write(
        f'{{"format_version": {FORMAT_VERSION}, "words": {{\n{words}\n}},\n'
        f'"origin": {pack_lines(origin, 2)},\n"seed": {pack_lines(seed.entries, 1)}}}\n'.encode()
    )
