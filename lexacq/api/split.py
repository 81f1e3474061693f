"""`lexacq.split`: a tagged corpus as raw text, a seed and the right answers."""

from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, count, islice
from pathlib import Path
from typing import IO

from lexacq.errors import StrPath
from lexacq.evaluation import draw_seed, gold_lexicon
from lexacq.lexicon import UNIVERSAL_TAGS
from lexacq.options import TagColumn
from lexacq.seeds.tag_map import unify_case
from lexacq.seeds.tagged import TaggedSource, read_tagged, tagged_files
from lexacq.seeds.tagged_sentence import TaggedSentence
from lexacq.storage.files import atomic, check_folder, paths_listed
from lexacq.storage.lexicon_rows import format_lines
from lexacq.support.progress import Progress, silent

_FILES = ("raw.txt", "seed.tsv", "gold.tsv", "gold.conllu")
_BATCH = 200  # sentences: few enough to stay in the processor's cache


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
    sentences = read_tagged(tagged, column=column, encoding=encoding)
    sentences = chain([next(sentences)], sentences)  # an unreadable source makes no folder
    # No file takes its place until all are written, so bad input leaves an earlier task whole.
    with ExitStack() as stack:
        raw, seed, lexicon, text = (stack.enter_context(atomic(path)) for path in paths)
        gold = unify_case(gold_lexicon(_copy(sentences, raw, text, progress)))
        revealed = draw_seed(gold, seed_size, frequent=frequent, draw=draw)
        seed.writelines(f"{word}\t{' '.join(entry.tags)}\n" for word, entry in revealed.items())
        lexicon.writelines(format_lines(gold))
    tokens = sum(entry.count for entry in gold.values())
    return Task(paths[0], paths[1], paths[2], paths[3], tokens, len(gold), len(gold.tags))


def _copy(
    sentences: Iterable[TaggedSentence], raw: IO[str], text: IO[str], progress: Progress
) -> Counter[tuple[str, str]]:
    """Write the sentences without and with their tags, and count each (word, tag), in one pass."""
    counts = Counter[tuple[str, str]]()
    remaining, done = iter(sentences), 0
    while batch := list(islice(remaining, _BATCH)):
        progress("Reading tagged text", done, None)
        lines = [" ".join(sentence.words) for sentence in batch]
        raw.write("\n".join(lines) + "\n")
        written = [
            f"# sent_id = gold-{number}\n# text = {line}\n{rows}\n"
            for number, line, rows in zip(count(done + 1), lines, map(_rows, batch))
        ]
        text.write("".join(written))
        words = chain.from_iterable(sentence.words for sentence in batch)
        tags = chain.from_iterable(sentence.tags for sentence in batch)
        counts.update(zip(words, tags, strict=True))
        done += len(batch)
    return counts


@lru_cache
def _ids(length: int) -> list[str]:
    return [f"{place}\t" for place in range(1, length + 1)]


@cache
def _after_lemma(tag: str, features: str = "") -> str:
    upos = tag if tag in UNIVERSAL_TAGS else "_"
    return f"\t{upos}\t{tag or '_'}\t{features or '_'}\t_\t_\t_\t_\n"


def _rows(sentence: TaggedSentence) -> str:
    """The words in CoNLL-U. They have no ranges, since the raw text has them apart too."""
    words, tags, _, _, lemmas, features, *_ = sentence
    pieces = ["", "", "\t", "_", ""] * len(words)
    pieces[::5], pieces[1::5] = _ids(len(words)), words
    if lemmas:
        pieces[3::5] = lemmas if all(lemmas) else [lemma or "_" for lemma in lemmas]
    pieces[4::5] = map(_after_lemma, tags, features) if features else map(_after_lemma, tags)
    return "".join(pieces)
