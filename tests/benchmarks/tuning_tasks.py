"""The texts and seeds that the networks learn from. None is of a language that is reported on."""

import random
from collections import Counter

from locations import corpus_file, corpus_files
from scorecard import Task, draw_seed, read_rows, read_tagged, tag_sets

DRAW = 7  # no reported figure uses this draw or those above it
# Seeds as numbers of frequent and of random words. The first four are the scorecard's kinds.
SUITES = {"first": (100, 0), "frequent": (500, 0), "tiny": (0, 100), "random": (0, 500)}
FURTHER = [(40, 0), (75, 0), (130, 0), (250, 0), (700, 0), (100, 60), (0, 25), (0, 300), (0, 1500)]
ENGLISH = [(0, 5000), (0, 4000), (0, 2000), (0, 500), (1500, 0), (100, 0)]
BROWN_SENTENCES = 10_000
FINE = "Number=", "VerbForm=", "Definite=", "PronType="  # features that make finer tag sets


def seeded(name, gold, frequent, others, draw=DRAW):
    seed = draw_seed(gold, frequent, draw, frequent=True) if frequent else {}
    return Task(name, gold, seed | (draw_seed(gold, others, draw + others) if others else {}))


def retagged(rows, tag_of):
    return [[(token[0], tag_of(*token)) for token in sentence] for sentence in rows]


def fine_tag(_word, tag, _lemma, features):
    return "|".join([tag, *(f for f in features.split("|") if f.startswith(FINE))])


def coarse_tag(_word, tag, *_):
    return {"PROPN": "NOUN", "AUX": "VERB", "NOUN": "NOUN", "VERB": "VERB"}.get(tag, "other")


def with_noise(gold, share):
    """Give some words tags that nothing can predict."""
    dice, sets = random.Random(0), tag_sets(gold)
    tags = [tag for tag, _ in Counter(map(min, sets.values())).most_common(5)]
    wrong = {word: dice.choice(tags) for word in sets if dice.random() < share}
    return retagged(gold, wrong.get)


def language_tasks(name, rows, turn):
    """Yield the kind of each task, and the task. The rarer kinds take turns among the languages."""
    gold = retagged(rows, lambda _word, tag, *_: tag)
    for suite, sizes in SUITES.items():
        yield suite, seeded(name, gold, *sizes)
        if suite == "first" or turn % 2 == (suite == "frequent"):
            yield f"{suite}, unnamed", seeded(name, gold, *sizes, DRAW + 1)
    for place, sizes in enumerate(FURTHER):
        yield (
            "further, unnamed" if (place + turn) % 4 == 0 else "further",
            seeded(name, gold, *sizes),
        )
    sizes = list(SUITES.values())[turn % 4]
    yield "coarse", seeded(name, retagged(rows, coarse_tag), *sizes)
    noisy = with_noise(gold, (0.15, 0.3, 0.6, 1)[turn % 4])
    yield "noisy, unnamed" if turn % 3 else "noisy", seeded(name, noisy, 0, 100 * (1 + turn % 5))
    yield "tagged", Task(name, gold, tag_sets(gold[: 25 * (1 + turn % 4)]))
    if len(rows[0][0]) == 4:
        lemmas = [[(lemma, tag) for _, tag, lemma, _ in sentence] for sentence in rows]
        for suite, size in ("headwords", 500), ("further", 200), ("further, unnamed", 1000):
            yield suite, Task(name, gold, draw_seed(lemmas, size, DRAW + size))
        for sizes in (150, 0), (500, 0), (0, 700):
            yield "fine", seeded(name, retagged(rows, fine_tag), *sizes)
    if turn % 3 == 0:  # most scripts have no capitals
        small = [[(word.lower(), tag) for word, tag in sentence] for sentence in gold]
        for sizes in SUITES.values():
            yield "caseless", seeded(name, small, *sizes)


def tuning_tasks(data):
    for turn, path in enumerate(corpus_files(data, "tuning/languages/*.tsv.gz")):
        yield from language_tasks(path.name.removesuffix(".tsv.gz"), read_rows(path), turn)
    wsj = read_tagged(corpus_file(data, "english/wsj.tsv.gz"))
    for sizes in ENGLISH:
        yield "english", seeded("wsj", wsj, *sizes)
    brown = read_tagged(corpus_file(data, "english/brown.tsv.gz"))[:BROWN_SENTENCES]
    for sizes in (0, 2500), (500, 0):
        yield "english", seeded("brown", brown, *sizes)
