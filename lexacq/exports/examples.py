"""Choosing a sentence of the text for each entry that an export may propose."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from lexacq.corpus import Corpus
from lexacq.corpus.conllu import Sentence
from lexacq.corpus.written import Written
from lexacq.exports.proposals import Plan
from lexacq.lexicon import Lexicon

# In tokens. Dictionaries favour short whole sentences.
SHORTEST_LIKED, LONGEST_LIKED, LONGEST = 5, 12, 100
MAX_ENTRIES = 50_000  # the commonest, which bounds the run record

Passage = tuple[Sequence[str], str]  # a sentence's words, and its text if that is known


def _fault(length: int, place: int) -> int:
    """How poor an example is. At the start, a capital hides how the word is spelt."""
    return 3 * max(0, SHORTEST_LIKED - length) + max(0, length - LONGEST_LIKED) + (place == 0)


def _as_written(sentence: Written | Sentence) -> Passage:
    if isinstance(sentence, Written):
        return sentence.words, sentence.text
    texts = (line.removeprefix("# text =") for line in sentence.comments if "# text =" in line)
    return [row.word for row in sentence.words], next(texts, "")


def _as_counted(corpus: Corpus) -> Iterator[Passage]:
    for ids in corpus.replay():
        for is_boundary, run in groupby(ids.tolist(), corpus.boundary.__eq__):
            if not is_boundary:
                yield [corpus.words[number] for number in run], ""


def with_examples(
    lexicon: Lexicon, corpus: Corpus, written: Iterable[Written | Sentence] | None
) -> Lexicon:
    """Keep an example of each new lemma, if the lexicon has lemmas or came from a dictionary.

    Args:
        written: The corpus read again. If it cannot be, an example is its tokens with spaces.
    """
    if not lexicon.origin.dictionaries and "lemma" not in lexicon.columns:
        return lexicon
    examples = choose_examples(Plan(lexicon, "").families(), corpus, written)
    return replace(lexicon, origin=replace(lexicon.origin, examples=examples))


def choose_examples(
    entries: list[list[str]], corpus: Corpus, written: Iterable[Written | Sentence] | None
) -> dict[str, str]:
    """A sentence for one word of each entry, given the words of each."""
    entries = entries[:MAX_ENTRIES]
    waiting = {word: words for words in entries for word in words}
    best: dict[str, tuple[int, str, str]] = {}  # by an entry's first word
    for words, text in _as_counted(corpus) if written is None else map(_as_written, written):
        if len(words) > LONGEST:
            continue
        for place, word in enumerate(words):
            if family := waiting.get(word):
                found = _fault(len(words), place), word, text or " ".join(words)
                best[family[0]] = min(best.get(family[0], found), found)
                if not found[0]:
                    for form in family:
                        del waiting[form]
        if not waiting:
            break
    return {word: " ".join(text.split()) for _, word, text in best.values()}
