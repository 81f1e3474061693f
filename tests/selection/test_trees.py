"""The code of decision trees, and the search, against enumeration."""

from functools import cache
from itertools import combinations, product
from math import exp, log

import numpy as np
import pytest

from lexacq.selection.candidates import Sample
from lexacq.selection.decisions import (
    ACTIONS,
    KEEP,
    DecisionTree,
    Space,
    action_costs,
    naming_costs,
)
from lexacq.selection.hierarchies import (
    BY_CLUSTER,
    NO_NODE,
    STOP,
    cluster_hierarchy,
    next_level,
    spelling_hierarchy,
)
from lexacq.selection.lattice import MIN_WORDS, count_pairs
from lexacq.selection.priors import CONCENTRATION, SetPrior, sequence_cost
from lexacq.selection.search import best_tree
from tests.selection.toys import labels_of, language, lexicon


def space_of(words, leaf_of, paths):
    spellings = spelling_hierarchy(words, len(words))
    return Space(cluster_hierarchy(paths), spellings, np.array(leaf_of))


def shapes(space, nodes, cluster=0, spelling=0):
    """Yield every tree of at most `nodes` nodes, as rows of cluster, spelling, parent, action."""
    yield [(cluster, spelling, 0, STOP)]
    for action in np.flatnonzero(ACTIONS[space.spellings.level[spelling], :STOP]):
        if action == BY_CLUSTER:
            children = [(c, spelling) for c in np.flatnonzero(space.clusters.parent == cluster)]
        else:
            below = (space.spellings.parent == spelling) & (space.spellings.split == action)
            children = [(cluster, s) for s in np.flatnonzero(below)]
        for size in range(min(len(children), nodes - 1) + 1):
            for chosen in combinations(children, size):
                for parts in product(*(shapes(space, nodes - size, *pair) for pair in chosen)):
                    rows = [(cluster, spelling, 0, action)]
                    for part in parts:
                        at = len(rows)
                        rows += [(c, s, n and p + at, a) for n, (c, s, p, a) in enumerate(part)]
                    if len(rows) <= nodes:
                        yield rows


def trees(space, sets, nodes):
    for rows in shapes(space, nodes):
        for tag_set in product(range(sets), repeat=len(rows)):
            yield DecisionTree(*np.transpose(rows), np.array(tag_set))


def test_trees_satisfy_krafts_inequality():
    space = space_of(["ab", "b", "B"], [0, 1, 1], ["0", "1"])
    base_costs = SetPrior("AB").costs(np.array([[1, 0], [0, 1], [1, 1]], bool))
    base_costs += np.logaddexp.reduce(-base_costs)  # G has slack that could hide a fault
    mass = np.zeros(4)
    for tree in trees(space, sets=3, nodes=3):
        mass[len(tree.action)] += exp(-space.cost(tree, base_costs))
    assert mass[1:].all()
    assert mass.sum() <= 1


def test_the_code_of_a_whole_small_space_sums_to_one(monkeypatch):
    """Every tree that the search can return is counted, even a split that names no child."""
    actions = np.zeros_like(ACTIONS)
    actions[0] = 0, 0.6, 0, 0, 0.4
    actions[1:, STOP] = 1
    monkeypatch.setattr("lexacq.selection.decisions.ACTIONS", actions)
    space = space_of(["a", "b", "B", "1"], [0] * 4, [""])
    total = 0
    for tree in trees(space, sets=1, nodes=4):
        total += exp(-space.cost(tree, np.zeros(1)))
    # The root has no parent's set to keep, so that chance alone goes unspent.
    assert total == pytest.approx(0.4 + 0.6 * (1 - KEEP))


def test_the_actions_at_each_level_are_a_distribution():
    assert ACTIONS.sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("related", [None, lexicon({"x": "A", "y": "A C", "z": "A", "w": "Q"})])
def test_sequences_of_tag_sets_satisfy_krafts_inequality(related):
    sets = np.array(list(product([False, True], repeat=3))[1:])
    costs = SetPrior("ABC", related=related).costs(sets)
    chances = [exp(-sequence_cost(np.array(row), costs)) for row in product(range(7), repeat=3)]
    assert 0.6 < sum(chances) <= 1


def test_the_code_of_tag_sets_learns_as_it_goes():
    base, sequence = [0.5, 0.2, 0.1], [2, 0, 2, 1, 2, 0]
    naive = sum(
        -log((sequence[:i].count(s) + CONCENTRATION * base[s]) / (i + CONCENTRATION))
        for i, s in enumerate(sequence)
    )
    assert sequence_cost(np.array(sequence), -np.log(base)) == pytest.approx(naive)


def test_the_base_distribution_counts_the_whole_inventory():
    costs = SetPrior("AB", tagset="ABCDE").costs(np.array([[1, 0], [1, 1]], bool))
    assert np.exp(-costs) == pytest.approx([1 / 2 / 5, 1 / 4 / 10])


def test_seed_words_outside_the_corpus_do_not_change_the_code():
    alone, joined = (spelling_hierarchy(["ab", "cb", "X", *more], 3) for more in ([], ["zb", "7"]))
    assert (alone.share[alone.nodes] == joined.share[joined.nodes[:, :3]]).all()


def naive_least(space, sample, set_costs, weight):
    """The least errors + λ cost, by recursion over sets of words."""
    acting = action_costs()
    clusters, spellings = space.clusters, space.spellings

    @cache
    def spelled_out(words, depth, level, inherited):
        present = set(sample.set_of[list(words)])
        costs = []
        for tag_set, action in product(present, np.flatnonzero(ACTIONS[level])):
            keeps = int(action != STOP and tag_set == inherited)
            cost = weight * (acting[level, action, keeps] + (not keeps) * set_costs[tag_set])
            costs.append(cost + below(words, depth, level, tag_set, action))
        return min(costs)

    def below(words, depth, level, tag_set, action):
        ids = sample.ids[list(words)]
        if action == STOP:
            return np.sum(sample.set_of[list(words)] != tag_set)
        if action == BY_CLUSTER:
            depth += 1
            child_of, shares = clusters.nodes[depth, space.leaf_of[ids]], clusters.share
        else:
            level = int(next_level(level, action))
            child_of, shares = spellings.nodes[level, ids], spellings.share
        total = 0
        for child in set(child_of):
            part = tuple(np.compress(child_of == child, words))
            least = below(part, depth, level, tag_set, STOP)
            if child != NO_NODE and len(part) >= MIN_WORDS:
                naming = weight * naming_costs(action, shares[child])
                least = min(least, naming + spelled_out(part, depth, level, tag_set))
            total += least
        return total

    return spelled_out(tuple(range(len(sample.ids))), 0, 0, None)


@pytest.mark.parametrize("weight", [0.1, 0.3, 1.0])
@pytest.mark.parametrize("draw", range(4))
def test_search_finds_the_least_errors_plus_weighted_cost(weight, draw, monkeypatch):
    gold, clusters = language(70, noise=0.25, depth=2, draw=draw)
    sample = Sample.of(labels_of(list(gold), gold), len(gold))
    space = space_of(list(gold), clusters.leaf_of, clusters.paths)
    set_costs = np.random.default_rng(draw).uniform(1, 3, len(sample.sets))
    lattice, counts = count_pairs(space, sample)
    tree, right = best_tree(lattice, counts.sum(axis=0), set_costs, weight)

    assert right == np.sum(tree.tag_set[space.reach(tree, sample.ids)] == sample.set_of)
    # The search prices tag sets by a fixed table.
    monkeypatch.setattr("lexacq.selection.decisions.sequence_cost", lambda s, c: c[s].sum())
    found = len(gold) - right + weight * space.cost(tree, set_costs)
    assert found == pytest.approx(naive_least(space, sample, set_costs, weight))
