"""Fit the weights of the default refinement's features, and write lexacq/refinement/weights.tsv.

python tests/benchmarks/tune.py

Gold tags teach it only how far to trust each feature, in any language and for any tag. Its random
seeds are of a draw that no reported figure uses.
"""

import argparse

import numpy as np
import scorecard
from locations import add_data_option
from tasks import SUITES, prepare

from lexacq.refinement import auto, logit, tag_sets
from lexacq.refinement.evidence import Regression
from lexacq.refinement.self_training import SelfTraining, first_posteriors
from lexacq.refinement.validation import NOBODY
from lexacq.refinement.weights import TUNED, Table
from lexacq.support import threads

DRAW = 7
SAMPLE = 1500  # words of each case
ENGLISH_WEIGHT = 3  # it is the only language here with a large tag set
TOKEN_WEIGHT = 0.1  # of a word of average count, beside the 1 that every word has
MOST_TOKENS = 300
L2_STRENGTH = np.array([1e-4, 3e-3, 3e-3, 3e-3])  # of the base weight, and of each change in it
# Seeds between and beyond the scorecard's, as the numbers of frequent and of random words.
FURTHER_SEEDS = {
    "random": [(250, 250), (150, 0), (0, 2000), (0, 15)],
    "wsj": [(0, 500), (1500, 0)],
}


def tuning_cases(data):
    for suite in SUITES:
        for task in scorecard.tasks(suite, data, DRAW):
            yield prepare(suite, task)
            for frequent, random in FURTHER_SEEDS.get(suite, []):
                task.seed = scorecard.draw_seed(task.gold, frequent, DRAW, frequent=True)
                task.seed |= scorecard.draw_seed(task.gold, random, DRAW + 1)
                yield prepare(f"{suite} {frequent}+{random}", task)


def sample(case, token_weight=0.0):
    """Draw words, the frequent ones more often if tokens count too, and give each its weight."""
    counts = case.uses[case.scored].sum(axis=1).clip(max=MOST_TOKENS)
    worth = 1 + token_weight * counts / counts.mean()
    # Words that occur more than once are few, but they hold all that there is of ambiguity.
    chance = np.minimum(SAMPLE * np.sqrt(counts) / np.sqrt(counts).sum(), 1)
    drawn = np.random.default_rng(0).random(len(chance)) < chance
    weights = (worth / chance)[drawn]
    asking = np.isin(np.arange(len(case.uses)), case.scored[drawn])
    return asking, weights / weights.sum() * (ENGLISH_WEIGHT if case.language == "wsj" else 1)


def fit(lessons):
    """Return each feature's row of the table, from each case's features, outcomes and skew."""
    names = lessons[0][0]

    def loss(flat):
        def part(lesson):
            _, features, outcomes, skew = lesson
            terms = skew.terms
            value, gradient, hessian = logit.log_loss(features, outcomes, rows(flat) @ terms)
            return value, np.kron(gradient, terms), np.kron(hessian, np.outer(terms, terms))

        parts = zip(*threads.parallel_map(part, lessons), strict=True)
        return logit.Loss(*(sum(values) / len(lessons) for values in parts))

    def rows(flat):
        return flat.reshape(len(names), len(L2_STRENGTH))

    l2_strength = np.tile(L2_STRENGTH, len(names))
    fitted = logit.minimise(loss, np.zeros_like(l2_strength), l2_strength)
    return dict(zip(names, rows(fitted).round(2) + 0.0, strict=True))


def vote_lesson(case, table):
    """Teach the first round of voting or, given a table to hold that with, the second."""
    evidence = Regression(case.features, case.labels, case.allowed, [NOBODY]).evidence(0)
    learner, posteriors = SelfTraining(case.features), first_posteriors(evidence)
    if table:
        everyone = np.ones(len(case.uses), bool)
        posteriors = learner.run(evidence, table.weights("votes", case.skew), everyone, rounds=1)
    asking, weights = sample(case, TOKEN_WEIGHT)
    shares = case.uses[asking] / case.uses[asking].sum(axis=1, keepdims=True)
    outcomes = np.take_along_axis(shares, evidence.candidates[asking], axis=1) * weights[:, None]
    features = logit.stacked(learner.features(evidence, posteriors, asking))
    return *features, outcomes.astype(np.float32), case.skew


def set_lesson(case, words):
    asking, weights = sample(case)
    words = tag_sets.Shortlist(*(column[asking] for column in words))
    truth = tag_sets.true_sets(words, case.uses[asking] > 0)
    outcomes = np.eye(2 ** words.tags.shape[1], dtype=np.float32)[truth] * weights[:, None]
    return *logit.stacked(tag_sets.features(words)), outcomes.astype(np.float32), case.skew


def vote(case, table):
    weights = table.weights("votes", case.skew)
    return auto.vote(case.features, case.labels, case.selected, case.allowed, weights)


def tune_votes(cases):
    first = [vote_lesson(case, None) for case in cases]
    table = Table({"votes": fit(first)})
    # Weights fitted to later rounds alone trust the votes too far, and lose on skewed seeds.
    return Table({"votes": fit(first + [vote_lesson(case, table) for case in cases])})


def tune(cases):
    table = tune_votes(cases)
    lessons = [set_lesson(case, vote(case, table)[1]) for case in cases]
    return Table(table.stages | {"sets": fit(lessons)})


def write(table):
    lines = ["stage\tfeature\tbase\tfrequency\tabsence\tsize"]
    for stage, features in table.stages.items():
        lines += [
            "\t".join([stage, feature, *map("{:.2f}".format, row)])
            for feature, row in features.items()
        ]
    TUNED.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add_data_option(parser)
    with threads.limit(None):
        write(tune(list(tuning_cases(parser.parse_args().data))))
