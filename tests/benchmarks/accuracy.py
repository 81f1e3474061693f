"""Print the Markdown tables of docs/accuracy.md.

python tests/benchmarks/accuracy.py baseline draws unseen contributions clusters
"""

import argparse
import sys
from copy import copy
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import get_args

import numpy as np
import scorecard
from locations import add_data_option
from measuring import LEXACQ, header, row
from tasks import SUITES, prepare, score
from tune import tune, tuning_cases

from lexacq.options import Refine
from lexacq.refinement import auto, refine
from lexacq.refinement.evidence import Regression
from lexacq.refinement.validation import NOBODY
from lexacq.refinement.weights import Table
from lexacq.seeds.labels import Prediction
from lexacq.support import threads

# The words in the names of each group's blocks of features.
GROUPS = {
    "runs of letters, affixes and length": ("runs", "suffix", "prefix", "first letter", "length"),
    "shape and letter case": ("pattern", "kinds of letter", "case", "own capital"),
    "Brown clusters": ("cluster",),
    "neighbouring words": ("left word", "right word"),
    "embeddings": ("embedding", "use"),
    "relatives": ("alternatives", "rules", "relatives"),
}
SHOWN = "random", "frequent", "wsj"


def cases(data, suite, draw=0, **options):
    return [prepare(suite, task, **options) for task in scorecard.tasks(suite, data, draw)]


def mean(scores, *names):
    return " / ".join(f"{np.mean([found[name] for found in scores]):.1f}" for name in names)


def refined(case, method="auto"):
    return refine(case.text, case.labels, case.selection, method=method)


def by_auto(case, table=None, **changes):
    """Run the default refiner, with another table of weights or some of its inputs changed."""
    inputs = {name: getattr(case, name) for name in ("features", "skew", "selected", "allowed")}
    table = table or Table.tuned()
    return auto.refine(labels=case.labels, table=table, **inputs | changes).prediction


def baseline(data):
    """Run both programs through the scorecard, in turn on each task."""
    programs = (
        list(LEXACQ),
        [sys.executable, str(Path(scorecard.__file__).with_name("baseline.py"))],
    )
    figures = "accuracy", "f1", "pairs", "coverage"
    header("Suite", "lexacq", "Baseline", "Least lead in F1", "Sure", "Calibration", "Seconds")
    for suite in SUITES:
        tasks = scorecard.tasks(suite, data, 0)
        runs = [[scorecard.run(task, program, []) for program in programs] for task in tasks]
        ours, theirs = zip(*runs, strict=True)
        row(
            f"`{suite}`",
            mean(ours, *figures),
            mean(theirs, *figures),
            f"{min(one['f1'] - other['f1'] for one, other in runs):.1f}",
            *(f"{mean(ours, n)} ({mean(theirs, n)})" for n in ("sure", "calibration", "seconds")),
        )


def draws(data):
    """Compare the estimate in the summary with the truth, on the first four draws of each seed."""
    header("Suite", "Accuracy / F1 / pairs", "Estimate's error", "Interval's width", "Holds")
    for suite in SUITES:
        scores = []
        for draw in range(1 if suite == "headwords" else 4):
            for case in cases(data, suite, draw):
                result = refined(case)
                found, quality = score(case, result.prediction), result.quality
                found["error"] = abs(100 * quality.accuracy - found["accuracy"])
                found["width"] = 100 * (quality.high - quality.low)
                found["holds"] = quality.low <= found["accuracy"] / 100 <= quality.high
                scores.append(found)
        held = f"{sum(found['holds'] for found in scores)} of {len(scores)}"
        figures = mean(scores, "accuracy", "F1", "pairs")
        row(f"`{suite}`", figures, mean(scores, "error"), mean(scores, "width"), held)


def unseen(data):
    """Tune the weights on half of the languages, and score the other half."""
    taught = list(tuning_cases(data))
    languages, tables = sorted({case.language for case in taught}), {}
    for half in languages[::2], languages[1::2]:
        tables |= dict.fromkeys(half, tune([c for c in taught if c.language not in half]))
    header("Suite", "Accuracy / F1 / pairs", "Calibration")
    for suite in SUITES:
        scores = [score(c, by_auto(c, tables[c.language])) for c in cases(data, suite)]
        row(f"`{suite}`", mean(scores, "accuracy", "F1", "pairs"), mean(scores, "calibration"))


def single(case, candidates, scores):
    best = candidates[np.arange(len(scores)), scores.argmax(axis=1)]
    return Prediction(np.eye(len(case.labels.tags), dtype=bool)[best], scores, np.ones(len(best)))


def by_regression(case):
    evidence = Regression(case.features, case.labels, case.allowed, [NOBODY]).evidence(0)
    return single(case, evidence.candidates, evidence.scores)


def by_votes(case):
    shares = by_auto(case).shares
    return single(case, np.indices(shares.shape)[1], shares)


def without(case, words):
    def group(name):
        # "suffix relatives' use" is of the relatives, so the last group that fits is the one.
        return [g for g in GROUPS.values() if any(word in name for word in g)][-1:]

    names = {*case.features.weights, *case.features.voting}
    blocks = {name for name in names if group(name) == [words]}
    return ablated(case, blocks, ["relatives"] if "relatives" in words else [])


def ablated(case, blocks=(), facts=()):
    """Refine with some blocks of features made zero, and some facts of the vocabulary emptied."""
    whole = case.features
    made = {name: whole.block(name) for name in {*whole.weights, *whole.voting}}
    features = copy(whole)
    features.block = lambda name: made[name] * 0 if name in blocks else made[name]
    features.matrix = features.joined(features.weights)
    features.vocabulary = copy(whole.vocabulary)
    vars(features.vocabulary).update({fact: {} for fact in facts})
    return by_auto(case, features=features)


def contributions(data):
    """Score each refiner, each stage of the default one, and the default less each part."""
    rows = {
        f"`--refine {method}`": lambda case, method=method: refined(case, method).prediction
        for method in reversed(get_args(Refine))
    }
    rows |= {"The regression's best tag": by_regression, "The best tag after voting": by_votes}
    rows |= {f"Without {name}": partial(without, words=words) for name, words in GROUPS.items()}
    rows |= {
        "Without the neighbours' tags": partial(ablated, facts=["neighbours"]),
        "Without the hypothesis's set": lambda case: by_auto(case, selected=~case.allowed),
        "Without the correction for skew": lambda case: by_auto(
            case, skew=replace(case.skew, frequency=0, absence=0)
        ),
    }
    suites = [cases(data, suite) for suite in SHOWN]
    header("Accuracy / F1 / pairs", *(f"`{suite}`" for suite in SHOWN))
    for name, predict in rows.items():
        scores = ([score(case, predict(case)) for case in suite] for suite in suites)
        row(name, *(mean(found, "accuracy", "F1", "pairs") for found in scores))


def clusters(data):
    header("Clusters", *(f"`{suite}`" for suite in SHOWN))
    for size in 50, 100, 200, 500, 1000:
        suites = (cases(data, suite, clusters=size) for suite in SHOWN)
        scores = ([score(case, refined(case).prediction) for case in suite] for suite in suites)
        row(size, *(mean(found, "accuracy", "F1") for found in scores))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (baseline, draws, unseen, contributions, clusters)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="+", choices=parts)
    add_data_option(parser)
    arguments = parser.parse_args()
    with threads.limit(None):
        for name in arguments.parts:
            parts[name](arguments.data)
