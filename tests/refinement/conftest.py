"""A made-up language whose tags show in its endings and in its word order."""

import numpy as np
import pytest

ENDINGS = {"NOUN": "um", "VERB": "it", "ADJ": "os"}
ARTICLES = ["la", "le", "lo"]


class Language:
    def __init__(self):
        random = np.random.default_rng(0)
        syllables = [c + v for c in "bdfgkmnprstvz" for v in "aeiou"]
        stems = sorted({"".join(random.choice(syllables, 3)) for _ in range(900)})
        random.shuffle(stems)
        words = {
            tag: [stem + ending for stem in stems[place :: len(ENDINGS)]]
            for place, (tag, ending) in enumerate(ENDINGS.items())
        }
        # These are nouns and verbs by turns.
        self.ambiguous = [stem + "a" for stem in stems[:40]]
        for tag in "NOUN", "VERB":
            words[tag][5:5] = self.ambiguous
        words |= {"DET": ARTICLES, "PUNCT": [".", "!"]}
        self.gold = {}
        self.sentences = []
        for _ in range(1500):
            tags = ["DET", *["ADJ"] * random.integers(2), "NOUN", "VERB", "DET", "NOUN", "PUNCT"]
            sentence = [words[tag][int(len(words[tag]) * random.random() ** 2)] for tag in tags]
            self.sentences.append(sentence)
            for word, tag in zip(sentence, tags, strict=True):
                self.gold.setdefault(word, set()).add(tag)

    def seed(self, step=4):
        """Every so many words, and one of each closed class."""
        words = [*sorted(self.gold)[::step], "la", "."]
        return {word: sorted(self.gold[word]) for word in words}

    def accuracy(self, lexicon):
        inferred = [word for word in self.gold if lexicon[word].source == "inferred"]
        return np.mean([set(lexicon[word].tags) == self.gold[word] for word in inferred])


@pytest.fixture(scope="session")
def language():
    return Language()
