"""Measure the tagger on public tagged corpora, and print Markdown tables.

accuracy  with the seed alone, the acquired lexicon and the gold lexicon
malagasy  the same, but for the gold, from the seeds that an annotator made in two and four hours
memory    of training and tagging, as one endless line grows
"""

import argparse
import logging
import tracemalloc
from collections import Counter
from itertools import chain
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from locations import add_data_option, corpus_file, corpus_files
from measuring import header, row

import lexacq
from lexacq.evaluation import draw_seed, gold_lexicon
from lexacq.seeds.merging import read_seed
from lexacq.seeds.tagged import read_tagged

SEED_SIZE = 500


def load(path):
    """Return a corpus's tagged sentences, its raw ones, and its gold lexicon."""
    tagged = [found.pairs for found in read_tagged(path)]
    raw = [[word for word, _ in sentence] for sentence in tagged]
    return tagged, raw, gold_lexicon(Counter(chain(*tagged)))


def tag_sets(lexicon):
    return {word: sorted(entry.tags) for word, entry in lexicon.items()}


def percent_right(lexicon, raw, tagged):
    return 100 * lexacq.Tagger(lexicon, raw, tokenizer="whitespace").accuracy(tagged)


def accuracy(data):
    header("Language", "Seed alone", "Acquired", "Gold tag sets", "Gold, with shares")
    table = []
    for path in corpus_files(data, "languages/*.tsv.gz"):
        tagged, raw, gold = load(path)
        seed = draw_seed(gold, SEED_SIZE, frequent=True)
        lexicons = seed, lexacq.build(raw, seed, tokenizer="whitespace"), tag_sets(gold), gold
        table.append([percent_right(lexicon, raw, tagged) for lexicon in lexicons])
        name = path.name.removesuffix(".tsv.gz").replace("_", " ").title()
        row(name, *(f"{score:.1f}" for score in table[-1]))
    row("**Mean**", *(f"**{fmean(column):.1f}**" for column in zip(*table, strict=True)))


def malagasy(data):
    header("Annotation", "Seed words", "Seed alone", "Acquired")
    tagged, raw, _ = load(corpus_file(data, "malagasy/test.tsv.gz"))
    raw += lexacq.tokenize(corpus_file(data, "malagasy/raw.txt.gz"), tokenizer="whitespace")
    for hours in (2, 4):
        seed = read_seed(corpus_file(data, f"malagasy/seed-{hours}h.txt"))
        lexicons = tag_sets(seed), lexacq.build(raw, seed, tokenizer="whitespace")
        scores = (f"{percent_right(lexicon, raw, tagged):.1f}" for lexicon in lexicons)
        row(f"{hours} hours", f"{len(seed):,}", *scores)


def memory(data):
    header("Tokens on one line", "Tags", "Peak allocated")
    _, raw, gold = load(corpus_file(data, "english/brown.tsv.gz"))
    with TemporaryDirectory() as folder:
        text, output = Path(folder, "raw.txt"), Path(folder, "tagged.txt")
        lexacq.Tagger(gold, raw[:9]).tag([])  # compiling is not what is measured
        for copies in (1, 4):
            text.write_text(f"{' '.join(chain(*raw))} " * copies, "utf-8")
            tracemalloc.start()
            lexacq.tag(gold, text, output=output, format="slash", tokenizer="whitespace")
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            row(f"{copies * sum(map(len, raw)):,}", str(len(gold.tags)), f"{peak / 1e6:.0f} MB")


def main():
    parts = {part.__name__: part for part in (accuracy, malagasy, memory)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--only", choices=parts)
    add_data_option(parser)
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    for name in [options.only] if options.only else parts:
        parts[name](options.data)


if __name__ == "__main__":
    main()
