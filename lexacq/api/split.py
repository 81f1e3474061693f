"""`lexacq.split`: a tagged corpus as raw text, a seed and the right answers."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, pairwise
from pathlib import Path
from typing import IO

import numpy as np

from lexacq.errors import StrPath
from lexacq.evaluation import Tally, draw_seed, gold_lexicon
from lexacq.lexicon import UNIVERSAL_TAGS
from lexacq.options import TagColumn
from lexacq.seeds.tag_map import unify_case
from lexacq.seeds.tagged import TaggedSource, read_tagged_blocks, tagged_files
from lexacq.seeds.tagged_blocks import Block, Token, TokenTable
from lexacq.storage.files import atomic, check_folder, paths_listed
from lexacq.storage.lexicon_rows import format_lines
from lexacq.support.progress import Progress, silent

_FILES = ("raw.txt", "seed.tsv", "gold.tsv", "gold.conllu")


@dataclass(frozen=True)
class Task:
    corpus: Path  # a sentence to a line, for the whitespace tokenizer
    seed: Path
    gold: Path  # the lexicon of every word
    gold_text: Path  # the corpus with its tags
    tokens: int
    words: int
    tags: int


def split(
    tagged: TaggedSource,
    *,
    seed_size: int,
    output: StrPath,
    frequent: bool = False,
    draw: int = 0,
    column: TagColumn | None = None,
    encoding: str | None = None,
    force: bool = False,
    progress: Progress = silent,
) -> Task:
    """Turn tagged text into raw text, a seed and the right answers, and return that `Task`.

    Args:
        tagged: Files, a name such as "nltk:brown", or sentences of (word, tag).
        seed_size: How many words to reveal: random draw number `draw`, or the most `frequent`.
        output: The folder to write to.
        column: "upos" or "xpos", in CoNLL-U. The other arguments are as in `build`.

    Example:
        >>> task = lexacq.split("treebank.conllu", seed_size=500, output="task")
    """
    tagged = paths_listed(tagged)
    check_folder(output, _FILES, inputs=tagged_files(tagged), force=force)
    paths = [Path(output, name) for name in _FILES]
    blocks = read_tagged_blocks(tagged, TokenTable(), column=column, encoding=encoding)
    blocks = chain([next(blocks)], blocks)  # an unreadable source makes no folder
    # No file takes its place until all are written, so bad input leaves an earlier task whole.
    with ExitStack() as stack:
        raw, seed, lexicon, text = (stack.enter_context(atomic(path)) for path in paths)
        gold = unify_case(gold_lexicon(Tally(_copied(blocks, raw, text, progress)).tags))
        revealed = draw_seed(gold, seed_size, frequent=frequent, draw=draw)
        seed.writelines(f"{word}\t{' '.join(entry.tags)}\n" for word, entry in revealed.items())
        lexicon.writelines(format_lines(gold))
    tokens = sum(entry.count for entry in gold.values())
    return Task(paths[0], paths[1], paths[2], paths[3], tokens, len(gold), len(gold.tags))


def _copied(
    blocks: Iterable[Block], raw: IO[str], text: IO[str], progress: Progress
) -> Iterator[Block]:
    """Write the sentences without and with their tags, and pass them on."""
    # Each token of the table is spelt once: as a word of the raw text, and as a row.
    spelt, known = np.empty((2, 0), object), 0
    done = 0
    for block in blocks:
        progress("Reading tagged text", done, None)
        new = block.table.tokens[known:]
        if known + len(new) > spelt.shape[1]:
            spelt = np.hstack([spelt, np.empty((2, known + len(new)), object)])
        spelt[:, known : known + len(new)] = [token[0] for token in new], list(map(_row, new))
        known += len(new)
        words, rows = (row.take(block.ids).tolist() for row in spelt)
        lines, written = [], []
        for start, end in pairwise([0, *block.ends]):
            done += 1
            lines.append(line := " ".join(words[start:end]))
            pieces = _with_ids(end - start).copy()
            pieces[1::2] = rows[start:end]
            written.append(f"# sent_id = gold-{done}\n# text = {line}\n{''.join(pieces)}\n")
        raw.write("\n".join(lines) + "\n")
        text.write("".join(written))
        yield block


@lru_cache
def _with_ids(length: int) -> list[str]:
    """The ids of a sentence's rows, each followed by a place for the rest."""
    return [piece for place in range(length) for piece in (str(place + 1), "")]


def _row(token: Token) -> str:
    """A word's row of CoNLL-U, after its id. No range is written, as the raw text has none."""
    word, tag, lemma, features = token
    upos = tag if tag in UNIVERSAL_TAGS else "_"
    return f"\t{word}\t{lemma or '_'}\t{upos}\t{tag or '_'}\t{features or '_'}\t_\t_\t_\t_\n"
