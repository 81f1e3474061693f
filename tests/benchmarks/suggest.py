"""Measure seeds from `suggest` against frequent and random ones, with gold tags as the linguist."""

import argparse
import logging
from collections import Counter
from itertools import chain

import numpy as np
from locations import add_data_option, corpus_files
from measuring import header, row

import lexacq
from lexacq.evaluation import draw_seed, gold_lexicon
from lexacq.seeds.tagged import read_tagged

SEED_SIZE = 500
KINDS = ("frequent", "random", "suggested")


def suggested_seed(raw, gold, rounds):
    seed = {}
    for done in range(1, rounds + 1):
        words = SEED_SIZE * done // rounds - len(seed)
        listed = lexacq.suggest(raw, seed=seed, words=words, tokenizer="whitespace")
        # Sorted, so that an answer says nothing of which tag is likeliest.
        seed |= {s.word: sorted(gold[s.word].tags) for s in listed}
    return seed


def measure(path, rounds, draw):
    """Return each kind of seed's tagging accuracy, and then each one's lexicon accuracy."""
    tagged = [sentence.pairs for sentence in read_tagged(path)]
    raw = [[word for word, _ in sentence] for sentence in tagged]
    gold = gold_lexicon(Counter(chain(*tagged)))
    seeds = (
        draw_seed(gold, SEED_SIZE, frequent=True, draw=draw),
        draw_seed(gold, SEED_SIZE, draw=draw),
        suggested_seed(raw, gold, rounds),
    )
    lexicons = [lexacq.build(raw, seed, tokenizer="whitespace") for seed in seeds]
    unseen = set(gold).difference(*seeds)
    tokens = [lexacq.Tagger(lexicon, raw).accuracy(tagged) for lexicon in lexicons]
    types = [np.mean([{*found[w].tags} == {*gold[w].tags} for w in unseen]) for found in lexicons]
    return 100 * np.array([*tokens, *types])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_data_option(parser)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--draw", type=int, default=0, help="which random seed to compare with")
    options = parser.parse_args()
    logging.disable()
    header("Language", *(f"{score}: {kind}" for score in ("Tagging", "Lexicon") for kind in KINDS))
    table = []
    for path in corpus_files(options.data, "languages/*.tsv.gz"):
        table.append(measure(path, options.rounds, options.draw))
        name = path.name.removesuffix(".tsv.gz").replace("_", " ").title()
        row(name, *(f"{score:.1f}" for score in table[-1]))
    means = np.mean(table, axis=0)
    row("**Mean**", *(f"**{mean:.1f}**" for mean in means))
    print(f"\nTagging, over the better of frequent and random: {means[2] - max(means[:2]):+.2f}")
    print(f"Lexicon, over random: {means[5] - means[4]:+.2f}")


if __name__ == "__main__":
    main()
