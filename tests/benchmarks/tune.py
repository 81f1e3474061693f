"""Fit the default refinement's networks, and write lexacq/refinement/networks.npz.

python tests/benchmarks/tune.py
python tests/benchmarks/tune.py --hold-out danish igbo irish shona

It learns from the tuning languages and from English. With --hold-out it writes nothing, and
scores the languages that it was kept from, which is how to judge a change to the method.
"""

import argparse
from collections import defaultdict
from dataclasses import replace

import numpy as np
from locations import add_data_option
from tasks import prepare, score
from tuning_network import fit, joined
from tuning_tasks import tuning_tasks

from lexacq.refinement import auto, tag_sets
from lexacq.refinement.classes import UNKNOWN
from lexacq.refinement.evidence import gather
from lexacq.refinement.network import TUNED
from lexacq.refinement.self_training import SelfTraining, first_posteriors, held_to_seed
from lexacq.support import threads

SAMPLE = 1000  # words of each case
ENGLISH_WEIGHT = 3  # its texts and tag sets are the only large ones
TOKEN_WEIGHT = 0.1  # of a word of average count, beside the 1 that every word has
MOST_TOKENS = 300
EPOCHS = 4


def prepared(tasks):
    """Yield each case with its learner and its evidence."""
    learners = {}
    for suite, task in tasks:
        case = prepare(suite, task)
        labels, features = case.marks.labels, case.features
        matrix = features.joined(features.weights, labels.seed_ids)
        if features not in learners:
            learners[features] = SelfTraining(features, matrix.vectors)
        evidence = gather(features.vocabulary, matrix, labels, case.allowed)
        if suite.endswith("unnamed"):
            evidence = replace(evidence, classes=np.full_like(evidence.classes, UNKNOWN))
        yield case, learners[features], evidence


def sample(case, draw, token_weight):
    """Draw words, the frequent ones more often if tokens count too, and give each its weight."""
    words = np.setdiff1d(case.scored, case.marks.ids)
    counts = case.uses[words].sum(axis=1).clip(max=MOST_TOKENS)
    worth = 1 + token_weight * counts / counts.mean()
    size = SAMPLE * (ENGLISH_WEIGHT if case.suite == "english" else 1)
    # Words that occur more than once are few, but they hold all that there is of ambiguity.
    chance = np.minimum(size * np.sqrt(counts) / np.sqrt(counts).sum(), 1)
    drawn = np.random.default_rng(draw).random(len(chance)) < chance
    weights = (worth / chance)[drawn]
    return words[drawn], (weights / weights.mean()).astype(np.float32)[:, None]


def true_shares(case, inputs, words):
    shares = case.uses[words] / case.uses[words].sum(axis=1, keepdims=True)
    return np.take_along_axis(shares, inputs.candidates[words], axis=1)


def true_sets(case, short, words):
    truth = case.uses[words] > 0
    members = np.take_along_axis(truth, short.tags[words], axis=1) & (short.chances[words] > 0)
    rows = members @ (1 << np.arange(tag_sets.LONGEST))
    rows[members.sum(axis=1) < truth.sum(axis=1)] = 0
    return np.eye(len(tag_sets.SUBSETS), dtype=np.float32)[rows]


def padded(inputs, outcomes, width):
    """Give a seed with few tags as many candidates as the others have, which cannot be chosen."""

    def wider(array, value=0):
        spare = [(0, (width - array.shape[1]) * (axis == 1)) for axis in range(array.ndim)]
        return np.pad(array, spare, constant_values=value)

    parts = wider(inputs.pairs), wider(inputs.candidates), wider(inputs.offset, -np.inf)
    return type(inputs)(inputs.words, inputs.tags, *parts), wider(outcomes)


def learn(lessons):
    inputs, outcomes = zip(*lessons, strict=True)
    inputs, outcomes = joined(inputs), np.concatenate(outcomes)
    return fit(inputs, outcomes * np.isfinite(inputs.offset), EPOCHS)


def tune_rounds(cases, taught):
    """Return the rounds' networks, each fitted to the one before, and every case's posteriors."""
    networks, posteriors = {}, [first_posteriors(evidence) for *_, evidence in cases]
    width = max(found.chances.shape[1] for found in posteriors)
    for turn, stage in enumerate(auto.ROUNDS):
        inputs = [
            learner.inputs(e, p) for (_, learner, e), p in zip(cases, posteriors, strict=True)
        ]
        lessons = []
        for n, case in taught:
            words, weights = sample(case, [turn, n], TOKEN_WEIGHT)
            outcomes = true_shares(case, inputs[n], words) * weights
            lessons.append(padded(inputs[n].rows(words), outcomes, width))
        networks[stage] = learn(lessons)
        posteriors = [
            held_to_seed(evidence, networks[stage].chances(found))
            for (*_, evidence), found in zip(cases, inputs, strict=True)
        ]
        del inputs
    return networks, posteriors


def tune_sets(cases, taught, posteriors):
    """Return the network for tag sets, and every case's prediction."""
    states = [
        (*case[1:], p, tag_sets.shortlist(p)) for case, p in zip(cases, posteriors, strict=True)
    ]
    inputs, lessons = [tag_sets.inputs(*state) for state in states], []
    for n, case in taught:
        for draw in range(2):
            words, weights = sample(case, [draw, n], 0)
            lessons.append((inputs[n].rows(words), true_sets(case, states[n][-1], words) * weights))
    network = learn(lessons)
    chances = map(network.chances, inputs)
    return network, [auto.choose(*s[1:], c) for s, c in zip(states, chances, strict=True)]


def write(networks):
    parts = {f"{s}.{n}": part for s, net in networks.items() for n, part in net._asdict().items()}
    with TUNED.open("wb") as file:
        np.savez_compressed(file, **parts)


def report(cases, predictions, languages):
    suites = defaultdict(list)
    for (case, *_), prediction in zip(cases, predictions, strict=True):
        if case.language in languages:
            suites[case.suite].append(score(case, prediction))
    for suite, scores in sorted(suites.items()):
        means = (f"{name} {np.mean([found[name] for found in scores]):.1f}" for name in scores[0])
        print(f"{suite:20}", *means)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--hold-out", nargs="+", default=(), metavar="LANGUAGE")
    add_data_option(parser)
    arguments = parser.parse_args()
    with threads.limit(None):
        cases = list(prepared(tuning_tasks(arguments.data)))
        taught = [(n, c) for n, (c, *_) in enumerate(cases) if c.language not in arguments.hold_out]
        networks, posteriors = tune_rounds(cases, taught)
        networks["sets"], predictions = tune_sets(cases, taught, posteriors)
    if arguments.hold_out:
        report(cases, predictions, arguments.hold_out)
    else:
        write(networks)
