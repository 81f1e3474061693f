"""Measure selection on public tagged corpora, and print Markdown tables.

paper     Table 1 and Figure 2 of Duh and Kirchhoff, on wsj and brown (the default)
clusters  accuracy of the `tree` method against the number of clusters
weights   its accuracy and bound against λ
related   the joint priors, with and without a related language's lexicon
honesty   its estimates of accuracy, and its bound, against the truth
speed     the time that `select` takes
"""

import argparse
import time
from collections import Counter
from functools import cache
from itertools import product
from pathlib import Path
from unittest.mock import patch

import numpy as np
from locations import add_data_option, corpus_file, corpus_files
from measuring import header, row

from lexacq.clustering import brown_tree
from lexacq.corpus import read_corpus
from lexacq.evaluation import draw_seed, gold_lexicon
from lexacq.options import DEFAULT_CLUSTERS, TokenizerSettings
from lexacq.seeds.labels import label
from lexacq.seeds.tagged import read_tagged
from lexacq.selection import select
from lexacq.selection.candidates import Sample
from lexacq.selection.cuts import CutLearner
from lexacq.selection.priors import SetPrior
from lexacq.selection.trees import TreeLearner

PAPER_CLUSTERS = 2000
# Its Table 1, by seed size: the accuracy and F1 of oracle, risk, n-uni, n-joint and multi.
PAPER = {
    5000: [(49.54, 56.04), (39.59, 48.29), (44.16, 50.17), (44.87, 51.27), (47.36, 54.68)],
    10_000: [(50.70, 57.69), (43.91, 51.91), (44.47, 50.72), (48.05, 54.56), (47.22, 54.76)],
    20_000: [(51.75, 58.74), (48.06, 54.28), (44.37, 50.88), (48.37, 55.03), (47.25, 54.80)],
    30_000: [(52.35, 59.01), (49.61, 56.61), (44.30, 50.67), (48.37, 54.88), (47.26, 55.01)],
    40_000: [(53.57, 60.38), (51.81, 58.21), (45.16, 51.43), (45.16, 51.43), (48.24, 55.75)],
}
RELATIVES = {"welsh": "scottish_gaelic", "zulu": "swahili"}
DRAWS, MANY_DRAWS = 3, 10


@cache
def load(path):
    sentences = [found.pairs for found in read_tagged(path)]
    text = [[word for word, _ in sentence] for sentence in sentences]
    corpus = read_corpus(text, tokenizer=TokenizerSettings("whitespace"))
    return corpus, gold_lexicon(Counter(pair for sentence in sentences for pair in sentence))


@cache
def cluster(path, clusters):
    return brown_tree(load(path)[0], clusters)


class Key:
    """The gold tags of some words, to score candidates by."""

    def __init__(self, labels, gold, ids):
        column = {tag: place for place, tag in enumerate(labels.tags)}
        tags = [gold[labels.words[word]].tags for word in ids]
        pairs = [(row, column[t]) for row, found in enumerate(tags) for t in found if t in column]
        self.ids, self.sizes = ids, np.array(list(map(len, tags)))
        self.rows, self.columns = np.transpose(pairs)

    def score(self, candidate):
        """Return the accuracy, the F1 over tags, the mean of wrong tags and the scaled loss."""
        group = candidate.group_of(self.ids)
        hits = candidate.sets[group[self.rows], self.columns]
        shared = np.bincount(self.rows, hits, len(group))
        listed = candidate.sets.sum(axis=1)[group] + self.sizes
        wrong = listed - 2 * shared
        return {
            "accuracy": 100 * np.mean(wrong == 0),
            "f1": 200 * shared.sum() / listed.sum(),
            "wrong": wrong.mean(),
            "loss": np.mean(wrong / (listed - shared)),
        }


class Task:
    def __init__(self, path, size, draw=0, frequent=False):
        corpus, self.gold = load(path)
        seed = draw_seed(self.gold, size, draw=draw, frequent=frequent)
        self.path, self.labels = path, label(corpus.words, corpus.counts, seed)
        self.sample = Sample.of(self.labels, len(corpus.words))
        others = np.delete(np.arange(len(corpus.words)), self.sample.ids)
        self.key = Key(self.labels, self.gold, others)

    def candidates(self, method, clusters=DEFAULT_CLUSTERS, related=None):
        tree, prior = cluster(self.path, clusters), SetPrior(self.labels.tags, related=related)
        if method == "tree":
            return TreeLearner(self.sample, self.labels.words, tree, prior).candidates()
        return CutLearner(self.sample, tree, prior, method).candidates()

    def chosen(self, *args, **options):
        return min(self.candidates(*args, **options), key=lambda candidate: candidate.score)


def suites(data, draws=DRAWS):
    languages = corpus_files(data, "languages/*.tsv.gz")
    return {
        "random": [Task(path, 500, draw) for path in languages for draw in range(draws)],
        "tiny": [Task(path, 100, draw) for path in languages for draw in range(draws)],
        "frequent": [Task(path, 500, frequent=True) for path in languages],
        "wsj": [Task(corpus_file(data, "english/wsj.tsv.gz"), 5000, draw) for draw in range(draws)],
    }


def paper_row(task):
    """Return the chosen candidates' scores, and the best `multi` candidate of each size."""
    scores = (task.key.score(found) for found in task.candidates("n-uni", PAPER_CLUSTERS))
    oracle = max(scores, key=lambda score: score["accuracy"])
    seed_key = Key(task.labels, task.gold, task.sample.ids)
    by_size, unscaled = {}, (np.inf, None)
    for found in task.candidates("multi", PAPER_CLUSTERS):
        if found.score < by_size.setdefault(found.point.size, found).score:
            by_size[found.point.size] = found
        # With a loss that counts wrong tags, B = k multiplies the slack of Equation 1.
        slack = len(task.labels.tags) * (found.point.bound - found.point.seed_error)
        if (bound := seed_key.score(found)["wrong"] + slack) < unscaled[0]:
            unscaled = bound, found
    chosen = [task.chosen(method, PAPER_CLUSTERS) for method in ("risk", "n-uni", "n-joint")]
    chosen += [min(by_size.values(), key=lambda found: found.score), unscaled[1]]
    chosen += [binary := task.chosen("binary", PAPER_CLUSTERS), task.chosen("tree")]
    untagged = next(word for word in binary.description.split() if word.endswith("%"))
    cells = [f"{s['accuracy']:.1f} / {s['f1']:.1f}" for s in [oracle, *map(task.key.score, chosen)]]
    cells[-2] += f" ({untagged})"
    return cells, list(by_size.values())


def paper(args):
    methods = "oracle", "risk", "n-uni", "n-joint", "multi", "multi, B = k", "binary (untagged)"
    header("Accuracy / F1", *methods, "tree")
    for size, scores in PAPER.items():
        row(f"*paper, {size:,}*", *(f"*{a:.2f} / {f1:.2f}*" for a, f1 in scores), "", "", "")
    curves = {}
    for name in args.corpora:
        path = corpus_file(args.data, f"english/{name}.tsv.gz")
        for size in (size for size in PAPER if size < len(load(path)[1])):
            task = Task(path, size)
            cells, curve = paper_row(task)
            row(f"{name}, {size:,}", *cells)
            if size == min(PAPER):
                curves[name] = [(found.point, task.key.score(found)["loss"]) for found in curve]
    if args.figure:
        plot(curves, args.figure)


def plot(curves, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4 * len(curves), 3.2), layout="constrained")
    panels = figure.subplots(1, len(curves), sharey=True, squeeze=False)[0]
    for axes, (name, curve) in zip(panels, curves.items(), strict=True):
        points, losses = zip(*curve, strict=True)
        sizes, least = [point.size for point in points], min(points, key=lambda p: p.bound)
        axes.plot(sizes, [point.bound for point in points], label="bound")
        axes.plot(sizes, losses, "--", label="loss on the other words")
        axes.plot(sizes, [point.seed_error for point in points], ":", label="loss on the seed")
        axes.plot(least.size, least.bound, "ko", label="chosen")
        axes.set(title=f"{name}: multi, 5,000 seed words", xlabel="clusters", xscale="log")
        axes.xaxis.set_major_formatter("{x:,.0f}")
    panels[0].set(ylabel="share of tags wrong", ylim=(0, None))
    panels[0].legend(frameon=False, loc="lower left")
    figure.savefig(path, dpi=100)


def clusters(args):
    sizes = 50, 100, 200, 300, 500, 1000
    header("Clusters", *sizes)
    for name, tasks in suites(args.data).items():
        scores = [[t.key.score(t.chosen("tree", n))["accuracy"] for n in sizes] for t in tasks]
        row(name, *(f"{mean:.1f}" for mean in np.mean(scores, axis=0)))


def weights(args):
    values = 4, 2, 1, 0.7, 0.5, 0.35, 0.25, 0.18
    header("Accuracy (bound)", *(f"λ = {value}" for value in values), "least bound of all")

    def measure(task):
        found = list(task.candidates("tree"))
        found.append(min(found, key=lambda candidate: candidate.score))
        return [(task.key.score(tree)["accuracy"], tree.point.bound) for tree in found]

    with patch("lexacq.selection.trees.WEIGHTS", values):
        for name, tasks in suites(args.data).items():
            means = np.mean(list(map(measure, tasks)), axis=0)
            row(name, *(f"{accuracy:.1f} ({bound:.2f})" for accuracy, bound in means))


def related(args):
    methods = "n-joint", "multi", "tree"
    header("Accuracy (bound)", *(m + prior for m in methods for prior in ("", ", related")))
    for name, relative in RELATIVES.items():
        path, other = (
            corpus_file(args.data, f"languages/{found}.tsv.gz") for found in (name, relative)
        )
        tasks = [Task(path, 100, draw) for draw in range(MANY_DRAWS)]
        cells = []
        for method, lexicon in product(methods, (None, load(other)[1])):
            chosen = [(task.key, task.chosen(method, related=lexicon)) for task in tasks]
            figures = [(key.score(found)["accuracy"], found.point.bound) for key, found in chosen]
            cells.append("{:.1f} ({:.2f})".format(*np.mean(figures, axis=0)))
        row(f"{name}, from {relative}", *cells)


def honesty(args):
    header(
        *("Suite", "Runs", "Accuracy", "Estimate's mean miss", "Interval holds it"),
        *("Called a guarantee", "Error passed the bound"),
    )
    for name, tasks in suites(args.data, MANY_DRAWS).items():
        runs = []
        for task in tasks:
            selection = select(task.labels, cluster(task.path, DEFAULT_CLUSTERS))
            quality, hypothesis = selection.quality, selection.hypothesis
            truth = task.key.score(task.chosen("tree"))["accuracy"] / 100
            miss, held = abs(quality.accuracy - truth), quality.low <= truth <= quality.high
            passed = 1 - truth > hypothesis.chosen.bound
            runs.append((truth, miss, held, hypothesis.guarantee, passed))
        means = 100 * np.mean(runs, axis=0)
        row(name, len(runs), *(f"{x:.1f}" for x in means[:2]), *(f"{x:.0f}%" for x in means[2:]))


def speed(args):
    header("Corpus", "Word types", "Seed words", "Tags", "CPU seconds")
    cases = [("languages/wolof", 500), ("english/wsj", 5000)]
    for name, size in [*cases, ("english/brown", 5000), ("english/brown", 40_000)]:
        task = Task(corpus_file(args.data, f"{name}.tsv.gz"), size)
        tree = cluster(task.path, DEFAULT_CLUSTERS)
        select(task.labels, tree)  # loads the compiled code
        start = time.process_time()
        select(task.labels, tree)
        seconds = time.process_time() - start
        counts = len(task.labels.words), size, len(task.labels.tags)
        row(Path(name).name, *(f"{count:,}" for count in counts), f"{seconds:.2f}")


def main():
    parts = {part.__name__: part for part in (paper, clusters, weights, related, honesty, speed)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--parts", nargs="+", choices=parts, default=["paper"])
    parser.add_argument("--corpora", nargs="+", choices=("wsj", "brown"), default=["wsj", "brown"])
    add_data_option(parser)
    parser.add_argument("--figure", type=Path, help="draw Figure 2 in this file")
    args = parser.parse_args()
    for name in args.parts:
        parts[name](args)


if __name__ == "__main__":
    main()
