"""The seeds and lexicons that lexacq refuses as too large. Workbooks have limits of their own."""

from collections.abc import Collection
from pathlib import Path

from lexacq.corpus.decoding import read_blocks
from lexacq.corpus.limits import MAX_WORDS
from lexacq.errors import InputError, StrPath

# The Brown corpus's full tag set has under 500. Models hold arrays of tags by tags.
MAX_TAGS = 1000
# Room for a word with every tag.
MAX_ROW_LENGTH = 20 * MAX_TAGS
# A lexicon's rows have some 80 characters each.
MAX_LIST_CHARACTERS = 100 * MAX_WORDS
_TOO_MANY_WORDS = "List only words that the corpus may have."


def require_few_tags(tags: Collection[str], path: StrPath | None) -> None:
    if len(tags) > MAX_TAGS:
        remedy = "Check that this is a list of words and tags, not of glosses or running text."
        raise InputError(f"There are too many tags; the limit is {MAX_TAGS:,}.", remedy, path)


def require_few_rows(rows: int, path: StrPath) -> None:
    if rows > MAX_WORDS:
        problem = f"There are more than {MAX_WORDS:,} rows, which is the limit."
        raise InputError(problem, _TOO_MANY_WORDS, path)


def require_short_list(path: StrPath, encoding: str | None) -> None:
    """Measure a text before it is parsed, which takes far more time and memory."""
    if not Path(path).is_file():  # a pipe can be read only once
        return
    rows = characters = 0
    for block in read_blocks(path, encoding):
        rows += block.count("\n")
        characters += len(block)
        require_few_rows(rows, path)
        if characters > MAX_LIST_CHARACTERS:
            problem = f"There are more than {MAX_LIST_CHARACTERS:,} characters, which is the limit."
            raise InputError(problem, _TOO_MANY_WORDS, path)
