"""Fit one of the refinement's networks, by AdamW on the cross-entropy."""

import numpy as np

from lexacq.refinement.network import Inputs, Network
from lexacq.support.matrices import softmax

WIDTHS = 48, 24
BATCH = 256  # words
RATE = 6e-3
DECAY = 1.0
# What describes a tag or a seed is the same for thousands of words, so a network could learn
# each language by heart. Noise of so many standard deviations hides which it is.
NOISE = 0.3
SEED_TRAITS = 7  # the first features of a word


def joined(lessons):
    """Make one `Inputs` of many."""
    starts = np.cumsum([0] + [len(inputs.tags) for inputs in lessons[:-1]])
    moved = [i._replace(candidates=i.candidates + n) for i, n in zip(lessons, starts, strict=True)]
    return Inputs(*map(np.concatenate, zip(*moved, strict=True)))


def gradients(network, inputs, outcomes):
    """Return the gradient of the loss. A row of `outcomes` sums to its word's weight."""
    first, second, odds = network.layers(inputs)
    at_odds = softmax(odds) * outcomes.sum(axis=1, keepdims=True) - outcomes
    at_odds = at_odds.reshape(len(second), -1) / len(outcomes)
    at_second = np.dot(at_odds, network.output.T) * (second > 0)
    at_first = at_second @ network.hidden.T * (first > 0)
    ones = np.ones(len(first), np.float32)
    return Network(
        inputs.words.T @ at_first.reshape(len(outcomes), -1, first.shape[1]).sum(axis=1),
        inputs.tags[inputs.candidates.ravel()].T @ at_first,
        inputs.pairs.reshape(len(first), -1).T @ at_first,
        ones @ at_first,
        first.T @ at_second,
        ones @ at_second,
        second.T @ at_odds,
    )


def fit(inputs, outcomes, epochs):
    """Return a network for these inputs, which are standardised in place."""
    random = np.random.default_rng(0)
    groups = inputs.words, inputs.tags, inputs.pairs
    samples = inputs.words[::7], inputs.tags[inputs.candidates[::7, :3]], inputs.pairs[::7]
    means = [sample.mean(axis=tuple(range(sample.ndim - 1)), dtype=float) for sample in samples]
    scales = [s.std(axis=tuple(range(s.ndim - 1)), dtype=float).clip(0.1) for s in samples]
    for group, mean, scale in zip(groups, means, scales, strict=True):
        group -= mean.astype(np.float32)
        group /= scale.astype(np.float32)

    def normal(*shape, scale=1.0):
        return random.standard_normal(shape, np.float32) * np.float32(scale)

    (wide, narrow), options = WIDTHS, outcomes.shape[1] // inputs.candidates.shape[1]
    network = Network(
        *(normal(group.shape[-1], wide, scale=0.05) for group in groups),
        normal(wide, scale=0.1),
        normal(wide, narrow, scale=wide**-0.5),
        normal(narrow, scale=0.1),
        normal(narrow, options, scale=0.1),
    )
    noise = normal(8 * inputs.candidates[:BATCH].size, inputs.tags.shape[1], scale=NOISE)
    moments = [(np.zeros_like(part), np.zeros_like(part)) for part in network]
    order = np.concatenate([random.permutation(len(outcomes)) for _ in range(epochs)])
    batches = order[: len(order) // BATCH * BATCH].reshape(-1, BATCH)
    for step, words in enumerate(batches, 1):
        batch = inputs.rows(words)
        batch.words[:, :SEED_TRAITS] += normal(BATCH, SEED_TRAITS, scale=NOISE)
        places = np.arange(batch.candidates.size).reshape(BATCH, -1)
        start = random.integers(len(noise) - places.size)
        tags = batch.tags[batch.candidates.ravel()] + noise[start : start + places.size]
        slopes = gradients(network, batch._replace(tags=tags, candidates=places), outcomes[words])
        rate = RATE * min(step / 100, 1 - step / len(batches))
        for part, slope, (mean, square) in zip(network, slopes, moments, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 + 1e-16 - square)
            part -= rate * (mean / np.sqrt(square) + DECAY * part)

    # Fold the standardising into the first layer.
    firsts = [part / scale[:, None] for part, scale in zip(network[:3], scales, strict=True)]
    bias = network.first_bias - sum(m @ part for m, part in zip(means, firsts, strict=True))
    return Network(*(part.astype(np.float32) for part in (*firsts, bias, *network[4:])))
