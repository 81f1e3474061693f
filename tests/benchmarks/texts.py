"""Texts for the benchmarks: a tagged corpus's words, and a made-up language of any length."""

import gzip
from functools import cache
from itertools import product

import numpy as np

TAGS = "NOUN VERB ADJ ADV PRON DET ADP NUM CCONJ PART AUX PROPN".split()  # noqa: SIM905
SYLLABLES = ["".join(sounds) for sounds in product("bdfgklmnprstvwyz", "aeiou")]
SENTENCE = 20  # tokens to a line
BLOCK = 50_000  # lines drawn at once
BORROWED = 0.03  # the share of tokens that are words of another class, and so ambiguous
# A word's chance falls as 1/rank in the core of its class, and as 1/rank^TAIL beyond it. These two
# give about the Brown corpus's 56,000 words at its length, and a million at 100 million tokens.
CORE, TAIL = 25, 1.53


def tagged_words(path):
    """The sentences of a two-column corpus, without their tags."""
    blocks = gzip.decompress(path.read_bytes()).decode().strip("\n").split("\n\n")
    return [[line.split("\t")[0] for line in block.split("\n")] for block in blocks]


def write_zipfian(path, tokens):
    """Write text whose vocabulary grows without end, and return each word's class."""
    random = np.random.default_rng(0)
    follows = random.dirichlet(4 / np.arange(2, len(TAGS) + 2), len(TAGS)).cumsum(axis=1)
    tag_of = {}

    @cache
    def spell(number):
        rank, tag = divmod(number, len(TAGS))
        tag_of[word := _stem(rank) + SYLLABLES[7 * tag]] = TAGS[tag]
        return word

    with path.open("w") as file:
        for start in range(0, tokens // SENTENCE, BLOCK):
            tags = np.zeros((min(BLOCK, tokens // SENTENCE - start), SENTENCE), int)
            for place in range(SENTENCE):
                draws = random.random((len(tags), 1))
                tags[:, place] = (follows[tags[:, place - 1]] > draws).argmax(axis=1)
            tags = (tags + (random.random(tags.shape) < BORROWED)) % len(TAGS)
            numbers = _ranks(random, tags.shape) * len(TAGS) + tags
            file.writelines(" ".join(map(spell, line)) + "\n" for line in numbers.tolist())
    return tag_of


def _ranks(random, shape):
    """Draw by inverting the distribution, whose core has a mass of ln CORE."""
    core, tail = np.log(CORE), 1 / (TAIL - 1)
    beyond = (1 - random.random(shape)) * (core + tail)  # the mass of the rarer words
    ranks = np.where(beyond > tail, CORE * np.exp(tail - beyond), CORE * (tail / beyond) ** tail)
    return ranks.clip(max=2**55).astype(int) - 1


def _stem(rank):
    rest, last = divmod(rank, len(SYLLABLES))
    return (_stem(rest - 1) if rest else "") + SYLLABLES[last]
