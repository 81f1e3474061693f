"""Choosing a sentence of the text for each entry that an export may propose."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from lexacq.exports.proposals import Plan
from lexacq.lexicon import Lexicon

# In tokens. Dictionaries favour short whole sentences.
SHORTEST, LONGEST_LIKED, LONGEST = 5, 12, 60
MAX_ENTRIES = 50_000  # the commonest, which bounds the run record


def _fault(words: Sequence[str], place: int) -> int:
    """How poor an example is. At the start, a capital hides how the word is spelt."""
    return 3 * max(0, SHORTEST - len(words)) + max(0, len(words) - LONGEST_LIKED) + (place == 0)


def with_examples(lexicon: Lexicon, sentences: Iterable[tuple[Sequence[str], str]]) -> Lexicon:
    """Keep an example of each new lemma, from `sentences` as their words and their text."""
    proposals = [one for one in Plan(lexicon, "").proposals() if one.count][:MAX_ENTRIES]
    entry_of = {word: number for number, one in enumerate(proposals) for word in one.words}
    best: dict[int, tuple[int, str, str]] = {}
    for words, text in sentences if entry_of else ():
        if len(words) <= LONGEST:
            for place, word in enumerate(words):
                if (number := entry_of.get(word)) is not None:
                    fault = _fault(words, place)
                    if number not in best or fault < best[number][0]:
                        best[number] = fault, word, text
    examples = {word: " ".join(text.split()) for _, word, text in best.values()}
    return replace(lexicon, origin=replace(lexicon.origin, examples=examples))
