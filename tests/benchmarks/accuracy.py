"""Print the Markdown tables of docs/figures/accuracy.md.

python tests/benchmarks/accuracy.py suites languages unnamed refiners baseline clusters
"""

import argparse
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import get_args

import numpy as np
import scorecard
from locations import add_data_option
from measuring import LEXACQ, header, row
from tasks import SUITES, prepare, score

from lexacq.options import Refine
from lexacq.refinement import first_guess, refine, validation
from lexacq.refinement.skew import Skew
from lexacq.support import threads

SHOWN = "random", "frequent"
FIGURES = "accuracy", "F1", "pairs"


@cache
def cases(data, suite, draw=0, **options):
    return [prepare(suite, task, **options) for task in scorecard.tasks(suite, data, draw)]


def mean(scores, *names):
    return " / ".join(f"{np.mean([found[name] for found in scores]):.1f}" for name in names)


@cache
def scored(case, method="auto"):
    result = refine(case.text, case.labels, case.selection, method=method)
    found = score(case, result.prediction)
    refined = validation.quality(result.prediction.confidence, case.labels, Skew.of(case.labels))
    quality = refined if result.refined else case.selection.quality
    return found | {"holds": quality.low <= found["accuracy"] / 100 <= quality.high}


def suites(data):
    header(
        "Suite",
        "Accuracy / F1 / pairs",
        "Worst",
        "Coverage",
        "Sure",
        "Calibration",
        "Miss",
        "Holds",
    )
    for suite in SUITES:
        scores = [scored(case) for case in cases(data, suite)]
        row(
            f"`{suite}`",
            mean(scores, *FIGURES),
            f"{min(found['accuracy'] for found in scores):.1f}",
            *(mean(scores, name) for name in ("coverage", "sure", "calibration", "miss")),
            f"{sum(found['holds'] for found in scores)} of {len(scores)}",
        )


def languages(data):
    shown = "first", "frequent", "tiny", "random"
    header("Accuracy / F1", *(f"`{suite}`" for suite in shown))
    for same in zip(*(cases(data, suite) for suite in shown), strict=True):
        name = same[0].language.replace("_", " ").title()
        row(name, *(mean([scored(case)], "accuracy", "F1") for case in same))


def unnamed(data):
    """Rename the tags, so that nothing is known of them beforehand."""

    def guess(case):
        # The rule for marks and figures still finds its tags, so the columns stay as they are.
        tags = (t if t in ("NUM", "PUNCT") else f"t{n}" for n, t in enumerate(case.labels.tags))
        return first_guess(case.text, replace(case.labels, tags=tuple(tags)))

    header("Suite", "Accuracy / F1 / pairs", "Miss")
    for suite in "first", "frequent", "random":
        scores = [score(case, guess(case)) for case in cases(data, suite)]
        row(f"`{suite}`", mean(scores, *FIGURES), mean(scores, "miss"))


def refiners(data):
    found = [cases(data, suite) for suite in SHOWN]
    header("Accuracy / F1 / pairs", *(f"`{suite}`" for suite in SHOWN))
    for method in get_args(Refine):
        scores = ([scored(case, method) for case in suite] for suite in found)
        row(f"`--refine {method}`", *(mean(suite, *FIGURES) for suite in scores))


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


def clusters(data):
    header("Clusters", *(f"`{suite}`" for suite in SHOWN))
    for size in 50, 200, 1000:
        found = (cases(data, suite, clusters=size) for suite in SHOWN)
        scores = ([scored(case) for case in suite] for suite in found)
        row(size, *(mean(suite, "accuracy", "F1") for suite in scores))


if __name__ == "__main__":
    parts = {
        part.__name__: part for part in (suites, languages, unnamed, refiners, baseline, clusters)
    }
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="+", choices=parts)
    add_data_option(parser)
    arguments = parser.parse_args()
    with threads.limit(None):
        for name in arguments.parts:
            parts[name](arguments.data)
