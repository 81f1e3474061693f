"""Make up an agglutinative language, with a text that has any number of different words."""

from itertools import product
from random import Random

import numpy as np

CLASSES = "NOUN", "VERB", "PROPN", "ADJ", "ADV", "NUM", "PRON", "DET"
CLASSES += "ADP", "AUX", "CCONJ", "SCONJ", "PART", "INTJ", "PUNCT"
OPEN_SHARES = 0.45, 0.30, 0.10, 0.11, 0.04  # of the words; the other classes have a few each
TOKEN_SHARES = [0.28, 0.18, 0.08, 0.10, 0.05, *[0.031] * 10]
TOKENS_A_WORD, SENTENCE, CLOSED_WORDS = 8, 12, 12
FORMS_A_STEM = 12
SYLLABLES = ["".join(s) for s in product("ptkbdgmnlrsvyhz", "aeiou", ("", "", "n", "r", "k"))]


def _morphs(random, number, lengths):
    picks = random.integers(len(SYLLABLES), size=(number, max(lengths))).tolist()
    sizes = random.choice(lengths, number).tolist()
    return ["".join(SYLLABLES[s] for s in row[:n]) for row, n in zip(picks, sizes, strict=True)]


def _zipf(random, kinds, number, offset=2):
    weights = 1 / (np.arange(kinds) + offset)
    return random.choice(kinds, number, p=weights / weights.sum())


def _inflected(random, stems, slots, number, taken):
    """Return new words, each with the place of its last suffix. Any slot may be empty."""
    found = {}
    while len(found) < number:
        picks = [_zipf(random, len(stems), number, len(stems) / 50)]
        picks += [_zipf(random, len(slot), number, 0.7) for slot in slots]
        for stem, a, b, c in zip(*(pick.tolist() for pick in picks), strict=True):
            word = stems[stem] + slots[0][a] + slots[1][b] + slots[2][c]
            if word not in taken and len(found) < number:
                found.setdefault(word, c)
    return found


def language(size, tags=15):
    """Return sentences that have `size` different words, and each word's tags.

    Classes share half their suffixes, and one noun in thirty is an adjective too. With more than
    15 `tags`, an open class is divided by its last suffix.
    """
    random = np.random.default_rng(0)
    tags_of, members = {}, {}
    for name in CLASSES[5:]:
        few = ".,;:!?()-/" if name == "PUNCT" else _morphs(random, CLOSED_WORDS, [1, 2])
        members[name] = [word for word in dict.fromkeys(few) if word not in tags_of]
        tags_of |= dict.fromkeys(members[name], (name,))
    finer = max(1, (tags - 10) // 5)
    widths = 8, 8, max(12, finer)
    shared = [["", *_morphs(random, width // 2, [1])] for width in widths]
    sizes = np.diff(np.round(np.cumsum([0, *OPEN_SHARES]) * (size - len(tags_of)))).astype(int)
    for name, number in zip(CLASSES, sizes.tolist(), strict=False):
        stems = _morphs(random, number // FORMS_A_STEM, [2, 2, 3])
        stems = [stem.title() for stem in stems] if name == "PROPN" else stems
        slots = [[*some, *_morphs(random, len(some), [1])] for some in shared]
        slots = [["", *random.permutation(slot[1:]).tolist()] for slot in slots]
        words = _inflected(random, stems, slots, number, tags_of)
        members[name] = list(words)
        names = [(f"{name}{n}" if finer > 1 else name,) for n in range(finer)]
        tags_of |= {word: names[last % finer] for word, last in words.items()}
    for word in members["NOUN"][::30]:
        members["ADJ"].append(word)
        tags_of[word] += (tags_of[word][0].replace("NOUN", "ADJ"),)

    steps = random.gamma(0.7, size=(len(CLASSES),) * 2)
    for _ in range(50):  # scale the transitions until each class has its share of the tokens
        steps *= TOKEN_SHARES / (TOKEN_SHARES @ steps)
        steps /= steps.sum(axis=1, keepdims=True)
    classes = np.zeros((size * TOKENS_A_WORD // SENTENCE, SENTENCE + 1), np.int8) + 14
    for place in range(SENTENCE):
        limits = steps.cumsum(axis=1)[classes[:, place], :-1]
        classes[:, place + 1] = (random.random((len(classes), 1)) > limits).sum(axis=1)
    text = np.empty((len(classes), SENTENCE), object)
    for number, name in enumerate(CLASSES):
        places, words = classes[:, 1:] == number, np.array(members[name], object)
        picks = np.r_[np.arange(len(words)), _zipf(random, len(words), places.sum() - len(words))]
        text[places] = words[random.permutation(picks)]
    return text.tolist(), tags_of


def random_seed(tags_of, size=5000):
    """Draw words at random, and add one for each tag that they lack."""
    words = Random(0).sample(sorted(tags_of), size)
    shown = {tag for word in words for tag in tags_of[word]}
    lacking = {tags[0]: word for word, tags in tags_of.items() if tags[0] not in shown}
    return {word: tags_of[word] for word in [*words, *lacking.values()]}
