"""Find the decision tree with the least errors + λ × cost, by dynamic programming.

A node's gain is the number of seed words that its subtree gets right, less λ × its cost.
Only trees in which some seed word of each node has that node's tag set are searched.
"""

from typing import NamedTuple

import numpy as np

from lexacq.selection.decisions import DecisionTree, action_costs
from lexacq.selection.hierarchies import NO_NODE, STOP
from lexacq.selection.lattice import Lattice
from lexacq.support.arrays import Floats, Ints
from lexacq.support.compiling import compiled


class _Best(NamedTuple):
    """The best subtree under each pair, or under each cell."""

    gain: Floats
    action: Ints


def best_tree(
    lattice: Lattice, counts: Ints, set_costs: Floats, weight: float
) -> tuple[DecisionTree, int]:
    """Return the best tree for λ = `weight`, and how many seed words it gets right."""
    pairs, cells = len(lattice.level), len(counts)
    own = _Best(np.full(pairs, -np.inf), np.zeros(pairs, np.int8))
    kept = _Best(np.full(cells, -np.inf), np.zeros(cells, np.int8))
    own_set = np.zeros(pairs, np.intp)
    _find_gains(
        lattice,
        counts,
        weight,
        set_costs,
        action_costs(),
        own,
        own_set,
        kept,
        np.zeros((pairs, STOP)),
        np.zeros((cells, STOP)),
    )
    parent, action, tag_set = np.full((3, pairs), NO_NODE)
    parent[0], action[0], tag_set[0] = 0, own.action[0], own_set[0]
    right = _spell_out(lattice, counts, weight, own, own_set, kept, parent, action, tag_set)
    right += counts[np.searchsorted(lattice.tag_set[: lattice.first_cell[1]], own_set[0])]
    used = np.flatnonzero(parent != NO_NODE)
    tree = DecisionTree(
        lattice.cluster[used],
        lattice.spelling[used],
        np.searchsorted(used, parent[used]),
        action[used],
        tag_set[used],
    )
    return tree, int(right)


@compiled
def _find_gains(
    lattice: Lattice,
    counts: Ints,
    weight: float,
    set_costs: Floats,
    acting: Floats,
    own: _Best,
    own_set: Ints,
    kept: _Best,
    from_children: Floats,
    for_set: Floats,
) -> None:
    """Fill in each pair's best subtree with a tag set of its `own`, and with each one `kept`.

    Under a split, the children add `from_children` to a pair's gain if it has a tag set that
    none of their words has. `for_set` corrects that for each of the pair's cells.
    """
    for pair in range(len(lattice.level) - 1, -1, -1):
        level = lattice.level[pair]
        for cell in range(lattice.first_cell[pair], lattice.first_cell[pair + 1]):
            if not counts[cell]:
                continue
            split_gain, split = -np.inf, STOP
            for action in range(STOP):
                gain = from_children[pair, action] + for_set[cell, action]
                gain -= weight * acting[level, action, 0]
                if gain > split_gain:
                    split_gain, split = gain, action
            saving = weight * (acting[level, 0, 0] - acting[level, 0, 1])
            kept.gain[cell], kept.action[cell] = counts[cell] + split_gain + saving, split
            gain, action = -weight * acting[level, STOP, 0], STOP
            if split_gain > gain:
                gain, action = split_gain, split
            gain += counts[cell] - weight * set_costs[lattice.tag_set[cell]]
            if gain > own.gain[pair]:
                own.gain[pair], own.action[pair] = gain, action
                own_set[pair] = lattice.tag_set[cell]

        for side in range(2):
            if lattice.parents[pair, side] == NO_NODE:
                continue
            split, naming = lattice.splits[pair, side], weight * lattice.naming[pair, side]
            unshared = max(0.0, own.gain[pair] - naming)
            from_children[lattice.parents[pair, side], split] += unshared
            for cell in range(lattice.first_cell[pair], lattice.first_cell[pair + 1]):
                gain = max(own.gain[pair], kept.gain[cell]) - counts[cell] - naming
                for_set[lattice.parent_cells[cell, side], split] += max(0.0, gain) - unshared


@compiled
def _spell_out(
    lattice: Lattice,
    counts: Ints,
    weight: float,
    own: _Best,
    own_set: Ints,
    kept: _Best,
    parent: Ints,
    action: Ints,
    tag_set: Ints,
) -> int:
    """Follow the gains down from the root. Return how many more words are right than there."""
    right = 0
    for pair in range(1, len(lattice.level)):
        for side in range(2):
            above = lattice.parents[pair, side]
            if above == NO_NODE or action[above] != lattice.splits[pair, side]:
                continue
            gain, move, chosen = own.gain[pair], own.action[pair], own_set[pair]
            inherited = named = 0
            for cell in range(lattice.first_cell[pair], lattice.first_cell[pair + 1]):
                if lattice.tag_set[cell] == own_set[pair]:
                    named = counts[cell]
                if lattice.tag_set[cell] == tag_set[above]:
                    inherited = counts[cell]
                    if kept.gain[cell] > gain:
                        gain, move, chosen = kept.gain[cell], kept.action[cell], tag_set[above]
            if gain - inherited > weight * lattice.naming[pair, side]:
                parent[pair], action[pair], tag_set[pair] = above, move, chosen
                if chosen != tag_set[above]:
                    right += named - inherited
    return right
