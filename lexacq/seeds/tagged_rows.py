"""Finding the rows of much CoNLL-U at once, if it is regular, as nearly all is."""

import re
from collections import defaultdict
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from lexacq.corpus.conllu import as_token
from lexacq.seeds.tagged_sentence import Range
from lexacq.support.arrays import Bools, Ints

_TAB, _LINE_END = b"\t\n"
_TABS = 9  # in a row
_LONGEST_ID = 6
_NO_WORD = re.compile(r"([0-9]+)([-.])([0-9]+)\t([^\t]*)")  # a range, or an empty node


class Rows(NamedTuple):
    """The words of some sentences. Lines count from 0."""

    cells: list[str]  # of each word, from its form to its features, with their tabs
    word_lines: Ints
    ends: list[int]  # where each sentence ends among the words
    first_lines: Ints  # of each sentence's rows
    ranges: dict[int, tuple[Range, ...]]  # by sentence


def find_rows(text: str) -> Rows | None:
    """Find the rows in `text`, which ends with a line end. None if it needs `parse_conllu`."""
    data = np.frombuffer(bytearray(text, "utf-8"), np.uint8)
    marks = np.flatnonzero(data <= _LINE_END)
    kinds = data[marks]
    last_marks = np.flatnonzero(kinds == _LINE_END)
    line_ends = marks[last_marks]
    line_starts = np.append(0, line_ends[:-1] + 1)
    is_comment = data[line_starts] == ord("#")
    is_row = ~is_comment & (line_starts < line_ends)
    lines = np.flatnonzero(is_row)
    starts, first_tabs = line_starts[lines], last_marks[lines] - _TABS
    if (
        kinds.min() < _TAB
        or (np.diff(last_marks, prepend=-1)[lines] != _TABS + 1).any()
        or (data[line_ends[lines] - 1] <= ord(" ")).any()
        or (is_row[:-1] & is_comment[1:]).any()
    ):
        return None

    id_ends = marks[first_tabs]
    is_word = _are_numbers(data, starts, id_ends)
    opens = np.diff(lines, prepend=-2) > 1
    sentences = np.cumsum(opens) - 1
    words = np.cumsum(is_word) - is_word  # above each row
    places = words - words[opens][sentences]
    lengths = np.bincount(sentences[is_word], minlength=np.count_nonzero(opens))
    restarts = (data[starts] == ord("1")) & np.isin(data[starts + 1], list(b"\t-")) & (places > 0)
    if restarts.any() or not lengths.all():
        return None

    ranges = defaultdict(list)
    others = np.column_stack([starts, marks[first_tabs + 1], sentences, places])[~is_word]
    for start, end, sentence, place in others.tolist():
        found = _NO_WORD.fullmatch(str(data[start:end].data, "utf-8"))
        if not found or not (form := as_token(normalize("NFC", found[4]))):
            return None
        if found[2] == "-":
            ranges[sentence].append(Range(place, place + int(found[3]) - int(found[1]) + 1, form))
    kept = {place: possible(found, int(lengths[place])) for place, found in ranges.items()}
    cells = _cut_out(data, id_ends[is_word] + 1, marks[first_tabs[is_word] + 5])
    return Rows(cells, lines[is_word], np.cumsum(lengths).tolist(), lines[opens], kept)


def possible(ranges: list[Range], words: int) -> tuple[Range, ...]:
    """Leave out a range that overlaps an earlier one, or names words that are not there."""
    kept: list[Range] = []
    for one in ranges:
        if (kept[-1].stop if kept else 0) <= one.start < one.stop <= words:
            kept.append(one)
    return tuple(kept)


def _are_numbers(data: Ints, starts: Ints, ends: Ints) -> Bools:
    widths = ends - starts
    found: Bools = (widths > 0) & (widths <= _LONGEST_ID)
    for place in range(min(int(widths.max(initial=0)), _LONGEST_ID)):
        digits = data[np.minimum(starts + place, ends - 1)]
        found &= (digits >= ord("0")) & (digits <= ord("9"))
    return found


def _cut_out(data: Ints, starts: Ints, ends: Ints) -> list[str]:
    data[ends] = _LINE_END
    lengths = np.diff(np.column_stack([starts, ends + 1]).ravel(), prepend=0, append=len(data))
    is_kept = np.repeat(np.arange(len(lengths)) % 2 == 1, lengths)
    return str(data[is_kept].data, "utf-8").split("\n")[:-1]
