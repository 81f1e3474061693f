"""Learn a Bayesian network over the labels' errors, by tabu search under the extended BIC.

Each error is modelled as linear in its parents' errors plus Gaussian noise, so that the score of
any graph follows from one covariance matrix.
"""

from graphlib import TopologicalSorter
from itertools import count

import numpy as np

from lexacq.chains.network import Graph
from lexacq.support.arrays import Bools, Floats, Ints

# A pair of labels whose edge changed is left alone for this many moves, short of a new best graph.
TENURE = 5
# The search ends after this many moves that find no better graph.
PATIENCE = 50
# Noise added to each standardised error, so that no label explains its duplicate perfectly.
JITTER = 1e-6
# Gains are rounded, so that the order of the labels and not rounding error settles a tie.
DECIMALS = 5
# A better graph wins by more than this, which rounding error between equal ones does not reach.
MARGIN = 0.01

_TOGGLE, _REVERSE = 0, 1


def learn_graph(errors: Floats, sample_weight: Floats, max_parents: int) -> Graph:
    """Return the best graph found by adding, removing and reversing one edge at a time."""
    labels, examples = errors.shape[1], float(sample_weight.sum())
    correlation = _correlation(errors, sample_weight)
    edges = np.zeros((labels, labels), dtype=bool)
    # Scores are worked out afresh. A running sum of gains could creep up a cycle of moves for ever.
    scores, gains = np.empty(labels), np.empty((labels, labels))
    for label in range(labels):
        scores[label], gains[:, label] = _score(correlation, examples, edges, label)
    free_from = np.zeros((labels, labels), dtype=int)
    best, best_move, to_beat = edges.copy(), 0, scores.sum() + MARGIN
    for move in count(1):
        options = _legal_moves(edges, gains, max_parents)
        options[(free_from > move) & (scores.sum() + options <= to_beat)] = -np.inf
        kind, parent, child = np.unravel_index(options.argmax(), options.shape)
        if move > best_move + PATIENCE or options[kind, parent, child] == -np.inf:
            break
        edges[parent, child] ^= True
        edges[child, parent] = kind == _REVERSE
        free_from[parent, child] = free_from[child, parent] = move + TENURE
        for label in (int(parent), int(child)):
            scores[label], gains[:, label] = _score(correlation, examples, edges, label)
        if scores.sum() > to_beat:
            best, best_move, to_beat = edges.copy(), move, scores.sum() + MARGIN
    order = _parents_first(best)
    return Graph(order, best[np.ix_(order, order)])


def _correlation(errors: Floats, sample_weight: Floats) -> Floats:
    centred = errors - np.average(errors, axis=0, weights=sample_weight)
    scatter = (centred.T * sample_weight) @ centred
    spread = np.sqrt(scatter.diagonal())
    spread[spread == 0] = 1
    correlation: Floats = scatter / np.outer(spread, spread)
    np.fill_diagonal(correlation, 1 + JITTER)
    return correlation


def _score(correlation: Floats, examples: float, edges: Bools, child: int) -> tuple[float, Floats]:
    """Return the score of `child`, and its gain if each label became a parent, or ceased to."""
    parents = np.flatnonzero(edges[:, child])
    others = ~edges[:, child]
    others[child] = False
    among_parents = correlation[np.ix_(parents, parents)]
    slopes = np.linalg.solve(among_parents, correlation[parents])
    # What the present parents leave unexplained of each variance, and of each covariance.
    variances = correlation.diagonal() - (slopes * correlation[parents]).sum(axis=0)
    covariances = correlation[child] - correlation[child, parents] @ slopes
    growth = np.zeros(len(edges))
    growth[others] = -(covariances[others] ** 2) / variances[others]
    growth[parents] = slopes[:, child] ** 2 / np.linalg.inv(among_parents).diagonal()
    # The second term keeps chance edges rare however many pairs of labels there are.
    penalty = np.log1p(examples) + 2 * np.log(len(edges))
    score = -(examples * np.log(variances[child]) + len(parents) * penalty) / 2
    misfit = examples * np.log1p(growth / variances[child])
    return score, -(misfit + np.where(others, penalty, -penalty)) / 2


def _legal_moves(edges: Bools, gains: Floats, max_parents: int) -> Floats:
    """Return the gain of each move on each edge, or -inf if it makes a cycle or passes the cap."""
    reaches = edges.copy()
    detour = np.zeros_like(edges)  # a path of two edges or more
    for label in _parents_first(edges)[::-1]:
        detour[label] = reaches[edges[label]].any(axis=0)
        reaches[label] |= detour[label]
    np.fill_diagonal(reaches, True)
    has_room = edges.sum(axis=0) < max_parents
    options = np.empty((2, *edges.shape))
    options[_TOGGLE] = np.where(edges | (~reaches.T & has_room), gains, -np.inf)
    options[_REVERSE] = np.where(edges & ~detour & has_room[:, None], gains + gains.T, -np.inf)
    return options.round(DECIMALS)


def _parents_first(edges: Bools) -> Ints:
    parents = {child: np.flatnonzero(column).tolist() for child, column in enumerate(edges.T)}
    return np.array(list(TopologicalSorter(parents).static_order()))
