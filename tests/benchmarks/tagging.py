"""Measure the tagger on public tagged corpora, and print Markdown tables.

accuracy  with the seed alone, the acquired lexicon and the gold lexicon
malagasy  the same, but for the gold, from the seeds that an annotator made in two and four hours
speed     one round of EM, beside NLTK's and hmmlearn's on the same text
memory    of training and tagging, as one endless line grows
"""

import argparse
import logging
import time
import tracemalloc
from collections import Counter
from contextlib import redirect_stdout
from io import StringIO
from itertools import chain
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import numpy as np
from hmmlearn.hmm import CategoricalHMM
from locations import add_data_option, corpus_file, corpus_files
from measuring import header, row
from nltk.tag import HiddenMarkovModelTrainer

import lexacq
from lexacq.corpus import read_corpus
from lexacq.evaluation import draw_seed, gold_lexicon
from lexacq.seeds.merging import read_seed
from lexacq.seeds.tagged import read_tagged
from lexacq.support import threads
from lexacq.tagging.model import train

SEED_SIZE = 500
TIMED_ROUNDS = 20


def load(path):
    """Return a corpus's tagged sentences, its raw ones, and its gold lexicon."""
    tagged = [[(token.word, token.tag) for token in found] for found in read_tagged(path)]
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


def round_time(run, rounds):
    """Return the CPU seconds that a round adds to `run(rounds)`, which leaves out setting up."""

    def seconds(count):
        start = time.process_time()
        run(count)
        return time.process_time() - start

    return (seconds(1 + rounds) - seconds(1)) / rounds


def time_lexacq(lexicon, corpus):
    moments = []  # progress is reported as each round ends
    train(
        lexicon,
        corpus,
        rounds=TIMED_ROUNDS,
        progress=lambda *_: moments.append(time.process_time()),
    )
    return np.diff(moments[1:]).mean()


def time_nltk(lexicon, raw):
    start = lexacq.Tagger(lexicon, raw).to_nltk()
    untagged = [[(word, None) for word in sentence] for sentence in raw]

    def run(rounds):
        with redirect_stdout(StringIO()), np.errstate(over="ignore"):
            HiddenMarkovModelTrainer().train_unsupervised(
                untagged, model=start, max_iterations=rounds
            )

    return round_time(run, 1)


def time_hmmlearn(lexicon, corpus, raw):
    model = train(lexicon, corpus, rounds=0)
    uses = model.shares.toarray().T * corpus.counts
    uses = uses[uses.any(axis=1)]
    ids = np.array([[model.ids[word]] for word in chain(*raw)])

    def run(rounds):
        # `scaling` is the quicker of its two implementations.
        peer = CategoricalHMM(
            len(uses), n_iter=rounds, tol=-np.inf, init_params="", implementation="scaling"
        )
        peer.startprob_ = np.full(len(uses), 1 / len(uses))
        peer.transmat_ = np.tile(peer.startprob_, (len(uses), 1))
        peer.emissionprob_ = uses / uses.sum(axis=1, keepdims=True)
        peer.fit(ids, list(map(len, raw)))

    return round_time(run, 3)


def speed(data):
    header("Text", "Tokens", "Tags", "lexacq", "hmmlearn", "NLTK")
    # NLTK's time is sentences × words × tags, so it gets only a short text.
    texts = [("Wolof, 400 sentences", "languages/wolof", 400), ("WSJ", "english/wsj", None)]
    for name, file, sentences in texts:
        _, raw, gold = load(corpus_file(data, f"{file}.tsv.gz"))
        lexicon = lexacq.build(
            raw, draw_seed(gold, SEED_SIZE, frequent=True), tokenizer="whitespace"
        )
        raw = raw[:sentences]
        corpus = read_corpus(raw, tokenizer=lexicon.record.settings.tokenizer)
        with threads.limit(1):
            ours = time_lexacq(lexicon, corpus)
            peers = time_hmmlearn(lexicon, corpus, raw), sentences and time_nltk(lexicon, raw)
        cells = [f"{1000 * t:,.0f} ms ({t / ours:,.0f}×)" if t else "not run" for t in peers]
        sizes = f"{corpus.counts.sum():,}", str(len(lexicon.tags))
        row(name, *sizes, f"{1000 * ours:.1f} ms", *cells)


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
    parts = {part.__name__: part for part in (accuracy, malagasy, speed, memory)}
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
