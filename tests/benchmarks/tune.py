"""Fit the default refinement's networks, and write lexacq/refinement/networks.npz.

python tests/benchmarks/tune.py

It learns from the tuning languages and from English. Each stage learns from the results of networks
that had not seen the language, since a new language is what it will meet. The figures that it
prints are got in the same way, so they are the ones by which to judge a change to the method.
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
from lexacq.refinement.evidence import CANDIDATES, gather
from lexacq.refinement.network import TUNED
from lexacq.refinement.self_training import SelfTraining, first_posteriors, held_to_seed
from lexacq.support import threads

SAMPLE = 1000  # words of each case
SEED_SAMPLE = 400
ENGLISH_WEIGHT = 3  # its texts and tag sets are the only large ones
TOKEN_WEIGHT = 0.1  # of a word of average count, beside the 1 that every word has
MOST_TOKENS = 300
EPOCHS = 3
FOLDS = 3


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


def sample(case, draw, size, token_weight):
    """Draw words, the frequent ones more often if tokens count too, and give each its weight."""
    words = np.setdiff1d(case.scored, case.marks.ids)
    counts = case.uses[words].sum(axis=1).clip(max=MOST_TOKENS)
    worth = 1 + token_weight * counts / counts.mean()
    size *= ENGLISH_WEIGHT if case.suite == "english" else 1
    # Words that occur more than once are few, but they hold all that there is of ambiguity.
    chance = np.minimum(size * np.sqrt(counts) / np.sqrt(counts).sum(), 1)
    drawn = np.random.default_rng(draw).random(len(chance)) < chance
    weights = (worth / chance)[drawn]
    return words[drawn], (weights / weights.mean()).astype(np.float32)[:, None]


def true_shares(case, inputs, words):
    shares = case.uses[words] / case.uses[words].sum(axis=1, keepdims=True)
    return np.take_along_axis(shares, inputs.candidates[words], axis=1)


def padded(inputs, outcomes, width):
    """Give a seed with few tags as many candidates as the others have, which cannot be chosen."""

    def wider(array, value=0):
        spare = [(0, (width - array.shape[1]) * (axis == 1)) for axis in range(array.ndim)]
        return np.pad(array, spare, constant_values=value)

    parts = wider(inputs.pairs), wider(inputs.candidates), wider(inputs.offset, -np.inf)
    return type(inputs)(inputs.words, inputs.tags, *parts), wider(outcomes)


def seed_sample(case, evidence):
    """Return some seed words, weighed as recalibration weighs them."""
    relevance = evidence.skew.relevance
    places = np.flatnonzero(relevance)[:: -(-len(relevance) // SEED_SAMPLE)]
    return case.labels.seed_ids[places], relevance[places, None].astype(np.float32)


def learn(lessons):
    inputs, outcomes = zip(*lessons, strict=True)
    inputs, outcomes = joined(inputs), np.concatenate(outcomes)
    return fit(inputs, outcomes * np.isfinite(inputs.offset), EPOCHS)


def cross_fit(cases, inputs, lessons):
    """Return a network, and each case's chances by one that has not seen its language."""
    languages = sorted({case.language for case, *_ in cases})
    folds = [languages.index(case.language) % FOLDS for case, *_ in cases]
    blind = [
        learn([lesson for lesson, own in zip(lessons, folds, strict=True) if own != fold])
        for fold in range(FOLDS)
    ]
    return learn(lessons), [blind[f].chances(found) for f, found in zip(folds, inputs, strict=True)]


def tune_round(cases, posteriors, draw, kept):
    """Return a round's network, and the posteriors after it."""
    inputs, lessons = [], []
    for (case, learner, evidence), before in zip(cases, posteriors, strict=True):
        inputs.append(learner.inputs(evidence, before))
        words, weights = sample(case, [draw, len(inputs)], SAMPLE, TOKEN_WEIGHT)
        outcomes = true_shares(case, inputs[-1], words) * weights
        lessons.append(padded(inputs[-1].rows(words), outcomes, CANDIDATES))
    network, guesses = cross_fit(cases, inputs, lessons)
    return network, [
        held_to_seed(evidence, found + kept * (before.guesses - found))
        for (*_, evidence), before, found in zip(cases, posteriors, guesses, strict=True)
    ]


def tune_sets(cases, posteriors):
    """Return the network for tag sets, and what `auto.choose` needs for each case."""
    inputs, lessons, states = [], [], []
    for (case, learner, evidence), final in zip(cases, posteriors, strict=True):
        short = tag_sets.shortlist(final, case.labels.seed_ids)
        states.append((evidence, final, short))
        inputs.append(tag_sets.inputs(learner, *states[-1]))
        words, weights = sample(case, len(inputs), 2 * SAMPLE, 0)
        seeds, relevance = seed_sample(case, evidence)
        words, weights = np.r_[words, seeds], np.r_[weights, relevance]
        truth = case.uses > 0
        truth[case.labels.seed_ids] = False
        truth[case.labels.seed_ids, : len(evidence.classes)] = evidence.labels.targets
        outcomes = tag_sets.true_sets(short, words, truth[words]) * weights
        lessons.append((inputs[-1].rows(words), outcomes))
    network, chances = cross_fit(cases, inputs, lessons)
    return network, [(*state, found) for state, found in zip(states, chances, strict=True)]


def tune(cases):
    """Return the networks, and each case's prediction as if its language were new."""
    networks, posteriors = {}, [first_posteriors(evidence) for *_, evidence in cases]
    for draw, (stage, kept) in enumerate(auto.ROUNDS.items()):
        networks[stage], posteriors = tune_round(cases, posteriors, draw, kept)
    networks["sets"], states = tune_sets(cases, posteriors)
    return networks, [auto.choose(*state) for state in states]


def write(networks):
    parts = {f"{s}.{n}": part for s, net in networks.items() for n, part in net._asdict().items()}
    with TUNED.open("wb") as file:
        np.savez_compressed(file, **parts)


def report(cases, predictions):
    suites = defaultdict(list)
    for (case, *_), prediction in zip(cases, predictions, strict=True):
        suites[case.suite].append(score(case, prediction))
    for suite, scores in sorted(suites.items()):
        means = (f"{name} {np.mean([found[name] for found in scores]):.1f}" for name in scores[0])
        print(f"{suite:20}", *means)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add_data_option(parser)
    with threads.limit(None):
        cases = list(prepared(tuning_tasks(parser.parse_args().data)))
        networks, predictions = tune(cases)
    write(networks)
    report(cases, predictions)
