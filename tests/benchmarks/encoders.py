"""Print the tables of docs/figures/encoder.md. It needs lexacq[encoder].

python tests/benchmarks/encoders.py accuracy speed
"""

import argparse
import os
import tempfile
import time

import numpy as np
import scorecard
from locations import add_data_option, corpus_file
from measuring import header, row
from tasks import prepare, score

from lexacq.corpus import read_corpus
from lexacq.features.encoder import Encoder
from lexacq.features.text import Text
from lexacq.options import TokenizerSettings
from lexacq.refinement import first_guess
from lexacq.seeds.labels import Prediction
from lexacq.support import threads

SUITES = "random", "frequent"
NOISES = 0.1, 0.3, 1.0, 3.0


def f1(case, *outside):
    """Score the default refinement, with these further sources of features."""
    text = Text(case.text.corpus, lambda: case.text.tree, outside) if outside else case.text
    return score(case, first_guess(text, case.labels))["F1"]


def alone(case, vectors):
    """Score ridge regression on the vectors, at whichever strength turns out best."""
    labels, found = case.marks.labels, []
    kernel = vectors @ vectors[labels.seed_ids].T + 0.1
    for noise in NOISES:
        own = kernel[labels.seed_ids] + noise * np.eye(len(labels.seed_ids))
        scores = kernel @ np.linalg.solve(own, labels.shares)
        best = scores.max(axis=1, keepdims=True)
        guess = Prediction((scores == best) | (scores > 0.4), scores, best[:, 0].clip(0, 1))
        found.append(score(case, case.marks.applied(guess))["F1"])
    return max(found)


def compared(suite, task, encoder):
    case = prepare(suite, task)
    corpus = case.text.corpus
    return f1(case), alone(case, encoder.word_vectors(corpus)), f1(case, encoder.source(corpus))


def accuracy(args):
    encoder, rows = Encoder(args.encoder), []
    header("Language", *(f"`{suite}`" for suite in SUITES))
    for tasks in zip(*(scorecard.tasks(s, args.data, args.draw) for s in SUITES), strict=True):
        rows.append([compared(*pair, encoder) for pair in zip(SUITES, tasks, strict=True)])
        row(tasks[0].name, *map(cell, rows[-1]))
    row("Mean", *map(cell, np.mean(rows, axis=0)))


def cell(figures):
    return " / ".join(f"{figure:.1f}" for figure in figures)


def speed(args):
    """Time each way from loading the model to having a vector for each word."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    path = corpus_file(args.data, f"languages/{args.language}.tsv.gz")
    sentences = [[word for word, _ in one] for one in scorecard.read_tagged(path)][: args.sentences]
    corpus = read_corpus(sentences, tokenizer=TokenizerSettings("whitespace"))

    def plain(size):
        tokenizer = AutoTokenizer.from_pretrained(args.encoder)
        model, sums = AutoModel.from_pretrained(args.encoder), {}
        for start in range(0, len(sentences), size):
            batch = sentences[start : start + size]
            how = {"padding": True, "truncation": True, "return_tensors": "pt"}
            cut = tokenizer(batch, is_split_into_words=True, **how)
            with torch.inference_mode():
                states = model(**cut).last_hidden_state.numpy()
            for place, words in enumerate(batch):
                for word, vector in zip(cut.word_ids(place), states[place], strict=True):
                    if word is not None:
                        sums[words[word]] = sums.get(words[word], 0) + vector

    def own():
        with threads.limit(torch.get_num_threads()):
            Encoder(args.encoder).word_vectors(corpus)

    Encoder(args.encoder).token_vectors([["warm"]])  # so that no one way pays for the imports
    ways = {
        "A plain loop, a sentence at a time": lambda: plain(1),
        "A plain loop, 16 at a time": lambda: plain(16),
        "lexacq": own,
        "lexacq, from its cache": own,
    }
    header(f"{sum(map(len, sentences)):,} tokens", "Seconds")
    with tempfile.TemporaryDirectory() as os.environ["LEXACQ_CACHE"]:
        for name, work in ways.items():
            start = time.perf_counter()
            work()
            row(name, f"{time.perf_counter() - start:.1f}")
    del os.environ["LEXACQ_CACHE"]


def main():
    parts = {"accuracy": accuracy, "speed": speed}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--encoder", default="FacebookAI/xlm-roberta-base")
    parser.add_argument("--draw", type=int, default=0)
    parser.add_argument("--language", default="welsh", help="whose text is timed")
    parser.add_argument("--sentences", type=int, help="how many of its first are timed")
    add_data_option(parser)
    args = parser.parse_args()
    for part in args.parts:
        parts[part](args)


if __name__ == "__main__":
    main()
