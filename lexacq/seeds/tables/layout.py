"""Finding a table's words and tags, and seeing when it holds something else."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain, islice
from operator import itemgetter

from lexacq.corpus.workbook import SPOILED
from lexacq.errors import InputError, StrPath
from lexacq.seeds.limits import MAX_ROW_LENGTH, MAX_TAGS, require_few_rows, require_few_tags
from lexacq.seeds.tables.header import Header
from lexacq.seeds.tables.rows import HEAD_ROWS, Row
from lexacq.seeds.tag_cells import DOUBT, is_known, meant_tags, split_tags
from lexacq.support.wording import some

# A pattern must hold for this share of the rows before a file is refused for it,
MOST = 0.8
# and, if it rests on counts alone, in this many rows.
ENOUGH_ROWS = 20
AMPLE_ROWS = 5000  # of a longer list, so many are a fair sample
# How dictionaries abbreviate the parts of speech that are not spelt as universal tags.
ABBREVIATIONS = frozenset(
    {"n", "v", "vt", "vi", "art", "aux", "conj", "dem", "interj", "pro", "prep", "post", "nom"}
)


def _third_column(cell: str, path: StrPath, line: int) -> InputError:
    return InputError(
        f"A further column has no header, so {some([cell])} may be a tag or a gloss.",
        "Put a word's tags in one cell, or name each column in a header row: word, tags, gloss.",
        path,
        line,
    )


def check_cells(word: str, tag_cell: str, path: StrPath, line: int) -> None:
    """Refuse a row that a spreadsheet has spoiled, or whose word is missing or broken."""
    for cell in word, tag_cell:
        if cell in SPOILED:
            raise InputError(
                f"A spreadsheet took this cell for {SPOILED[cell].format(cell)}.",
                "Format the column as text, and type the cell again.",
                path,
                line,
            )
    if not word:
        problem = f"This row has the tags {some([tag_cell])} but no word."
        raise InputError(problem, "Fill the word in, or delete the row.", path, line)
    if "\n" in word or "\t" in word or "\r" in word:
        problem = f"The word {some([' '.join(word.split())])} holds a line break or a tab."
        raise InputError(problem, "Give each word a row, and check quotation marks.", path, line)


def typed_tags(
    word: str, tags: tuple[str, ...], known: Collection[str], path: StrPath, line: int
) -> tuple[str, ...]:
    """The tags that were meant. Those of punctuation are literal, since they may be any mark."""
    if (len(tags) == 1 and tags[0].isalnum()) or not any(map(str.isalpha, word)):
        return tags
    if any(map(DOUBT.search, tags)):
        problem = f"{some([' '.join(tags)])} holds a doubt or a remark."
        raise InputError(problem, "Keep only tags here, or leave the cell empty.", path, line)
    return meant_tags(tags, known)


def tag_uses(rows: list[Row]) -> Counter[str]:
    """How many rows have each tag."""
    uses = Counter[str]()
    for cell, count in Counter(cells[1] for _, cells in rows).items():
        for tag in split_tags(cell):
            uses[tag] += count
    return uses


def two_columns(rows: Iterator[Row], path: StrPath) -> Iterator[Row]:
    """The word and tags of each row of a table with no header, leaving out empty columns."""
    head = list(islice(rows, HEAD_ROWS))
    filled = Counter(place for _, cells in head for place, cell in enumerate(cells) if cell)
    # A title may stand to the left of the table.
    start = min((p for p in filled if filled[p] > 1 or len(head) < 3), default=0)
    for line, cells in chain(head, rows):
        if len(cells) == 2 and not start:
            yield line, cells
            continue
        word, *rest = [c for c in cells if c] if any(cells[:start]) else cells[start:]
        tags, *further = [cell for cell in rest if cell] or [""]
        if further:
            raise _third_column(further[0], path, line)
        yield line, [word, tags]


def named_columns(rows: Iterable[Row], header: Header, path: StrPath, *more: str) -> Iterator[Row]:
    """Each row's word, its tags, and its cells in the columns `more`, which may be missing."""
    width, blank = len(header.names), -1
    others = [blank if (place := header.column(name)) is None else place for name in more]
    pick = itemgetter(header.word, header.tags[0], *others)
    beside = header.tags[-1] + 1
    unnamed = beside if beside == width or not header.names[beside] else blank
    for line, cells in rows:
        cells += [""] * max(1, width + 1 - len(cells))
        if cells[unnamed]:
            raise _third_column(cells[unnamed], path, line)
        row = list(pick(cells))
        if len(header.tags) > 1:
            row[1] = " ".join(cells[place] for place in header.tags).strip()
        if row[0] or row[1]:
            yield line, row


def within_limits(rows: Iterable[Row], path: StrPath) -> list[Row]:
    """Gather rows, but stop as soon as they are plainly not a word list."""
    kept: list[Row] = []
    tags: set[str] = set()
    for line, cells in rows:
        word, cell = cells
        if len(word) + len(cell) > MAX_ROW_LENGTH:
            problem = f"This row is over {MAX_ROW_LENGTH:,} characters long, which is the limit."
            raise InputError(problem, "Write a word and its tags on each line.", path, line)
        kept.append((line, cells))
        require_few_rows(len(kept), path)
        tags.update(split_tags(cell))
        if len(tags) > MAX_TAGS:
            check_columns(kept, path)  # which may know the cause
            require_few_tags(tags, path)
    return kept


def _share(column: list[str], holds: Callable[[str], bool]) -> float:
    return sum(count for cell, count in Counter(column).items() if holds(cell)) / len(column)


def _is_usual(cell: str) -> bool:
    tags = cell.lower().replace(",", " ").replace(".", " ").split() or [cell]
    return all(is_known(tag, ABBREVIATIONS) for tag in tags)


def _looks_swapped(words: list[str], cells: list[str]) -> bool:
    if _share(cells, _is_usual) >= max(0.5, usual := _share(words, _is_usual)):
        return False
    capitals, tags_capitals = _share(words, str.isupper), _share(cells, str.isupper)
    variety = len(set(cells)) / len(set(words))
    many_tags = len(words) >= ENOUGH_ROWS and variety > 2
    if capitals >= 0.5 and tags_capitals < 1 - MOST and variety > 1:
        return True
    return capitals >= tags_capitals and (many_tags or usual >= MOST)


def check_columns(rows: list[Row], path: StrPath, *, headed: bool = True) -> None:
    """Refuse a table whose second column does not hold tags."""
    rows = [row for row in rows if all(row[1])]
    if not rows:
        return
    line, (word, cell) = rows[0]
    cells = [row[1] for _, row in rows]
    step = 1 + len(rows) // AMPLE_ROWS
    if _looks_swapped([row[0] for _, row in rows[::step]], cells[::step]):
        raise InputError(
            f"The columns look swapped: {some([word])} would be a word and {some([cell])} its tag.",
            "Put the word first and its tags second, or name the columns rightly in a header row.",
            path,
            line,
        )
    if not headed and all(map(str.isdecimal, cells)):
        remedy = "If they are tags, name the columns in a header row: word, tags."
        raise InputError("The second column holds numbers, which may be counts.", remedy, path)
    uses = tag_uses(rows)
    lone = {
        tag: None
        for tag, n in uses.items()
        if n == 1 and not tag.isupper() and not is_known(tag, ())
    }
    glossed = _share(cells, lambda cell: not lone.keys().isdisjoint(split_tags(cell)))
    after_tags = all(cell.split()[0].isupper() for cell in set(cells))
    if glossed >= MOST and len(rows) >= (2 if after_tags else ENOUGH_ROWS):
        raise InputError(
            f"These look like glosses or running text, not tags: {some(lone)}.",
            "Put tabs between the columns, and name them in a header row: word, tags, gloss.",
            path,
        )
