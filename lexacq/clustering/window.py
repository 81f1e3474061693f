"""The bigram counts between the clusters now in the window, and what follows from them.

With N those counts, n the clusters' sizes, m their bigram ends and f(x) = x ln x, mutual
information is Σ f(N[a,b]) - Σ m[a] ln n[a] but for a constant. So merging a and b loses

    m[a] ln((n[a]+n[b]) / n[a]) + m[b] ln((n[a]+n[b]) / n[b]) - gain(a,b)

where gain(a,b) is the rise in Σ f(N) when rows a and b, and columns a and b, are added together:

    gain(a,b) = overlap(a,b) + Σ over contexts c of g(N[a,c], N[b,c]) + g(N[c,a], N[c,b])

g(x,y) = f(x+y) - f(x) - f(y) is zero when either count is, so a change to one count touches the
gains of two clusters, and only towards those that share the context.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, cast

import numpy as np

from lexacq.support.arrays import Floats, Ints
from lexacq.support.compiling import borrowed, compiled

BOUNDARY = 0  # the slot of the sentence boundary, which is a context and never a cluster
NEW = 1  # the slot of words on their way into a cluster, which the other slots do not see
FIRST = 2  # the first slot for a cluster
TABLE_SIZE = 1 << 18  # few counts pass this, even in a hundred million tokens

# Counts are stored unsigned, which indexes faster. numba's int() would leave them so.
signed = cast(Callable[[Any], int], np.int64)


class Window(NamedTuple):
    """Arrays by slot. Side 0 is what follows a slot, and side 1 is what precedes it."""

    bigrams: Ints  # [0, a, b] and [1, b, a] both hold N[a,b]
    neighbours: Ints  # [side, a, :degree[side, a]] lists the b with bigrams[side, a, b] > 0
    degree: Ints
    peak: Ints  # [side, a] is at least the largest of bigrams[side, a]
    size: Ints  # n; 0 where the slot holds no cluster
    log_size: Floats
    log_with_new: Floats  # ln(n + n[NEW]), which serves a whole run of equally frequent words
    ends: Ints  # m
    gain: Floats  # gain(a,b) is [a, b] + [b, a], so that an update runs along one row
    floor: Floats  # no pair loses less than the mean of its two floors
    table: Floats  # f of the small counts


def empty_window(clusters: int) -> Window:
    """Return a window with room for one more than `clusters`."""
    slots = FIRST + clusters + 1
    counts = np.arange(TABLE_SIZE, dtype=np.float64)
    return Window(
        bigrams=np.zeros((2, slots, slots), np.uint32),
        neighbours=np.zeros((2, slots, slots), np.uint16),
        degree=np.zeros((2, slots), np.int64),
        peak=np.zeros((2, slots), np.int64),
        size=np.zeros(slots, np.int64),
        log_size=np.zeros(slots),
        log_with_new=np.zeros(slots),
        ends=np.zeros(slots, np.int64),
        gain=np.zeros((slots, slots)),
        floor=np.zeros(slots),
        table=counts * np.log(np.maximum(counts, 1)),
    )


@compiled
def borrow(w: Window) -> Window:
    """The same window, which compiled functions pass to each other ten times as fast."""
    return Window(
        borrowed(w.bigrams),
        borrowed(w.neighbours),
        borrowed(w.degree),
        borrowed(w.peak),
        borrowed(w.size),
        borrowed(w.log_size),
        borrowed(w.log_with_new),
        borrowed(w.ends),
        borrowed(w.gain),
        borrowed(w.floor),
        borrowed(w.table),
    )


@compiled
def f(table: Floats, x: int) -> float:
    return float(table[np.uint64(x)] if x < TABLE_SIZE else x * np.log(x))


@compiled
def g(table: Floats, x: int, y: int) -> float:
    return f(table, x + y) - f(table, x) - f(table, y)


@compiled
def overlap(table: Floats, aa: int, ab: int, ba: int, bb: int) -> float:
    """What the sum over contexts misses: the four counts within a pair become one, not two."""
    return g(table, aa + ab, ba + bb) - g(table, aa, ba) - g(table, ab, bb)


@compiled
def tally(w: Window, side: int, a: int, b: int, x: int) -> None:
    """Add x to a's count of b on one side, and leave the gains as they are."""
    old = signed(w.bigrams[side, a, b])
    w.bigrams[side, a, b] = old + x
    w.peak[side, a] = max(w.peak[side, a], old + x)
    w.ends[a] += x
    if old == 0:
        w.neighbours[side, a, w.degree[side, a]] = b
        w.degree[side, a] += 1
    elif old + x == 0:
        w.degree[side, a] -= 1
        i = last = w.degree[side, a]
        while w.neighbours[side, a, i] != b:
            i -= 1
        w.neighbours[side, a, i] = w.neighbours[side, a, last]


@compiled
def regain(w: Window, side: int, a: int, context: int, old: int, new: int) -> None:
    """Add g(new, y) - g(old, y) to a's gain with each cluster that has `context` y times."""
    table, gain = w.table, w.gain[a]
    counts, peak = w.bigrams[1 - side, context], w.peak[1 - side, context]
    sharers = w.neighbours[1 - side, context, : w.degree[1 - side, context]]
    alone = f(table, new) - f(table, old)
    if max(old, new) + peak < TABLE_SIZE:
        # Half of all the time is spent here, so this copy of the loop has no test in it.
        after, before = table[new:], table[old:]
        for i in range(len(sharers)):
            b = sharers[i]
            gain[b] += after[counts[b]] - before[counts[b]] - alone
    else:
        for b in sharers:
            gain[b] += f(table, new + counts[b]) - f(table, old + counts[b]) - alone


@compiled
def count(w: Window, a: int, b: int, x: int) -> None:
    """Add x, which may be negative, to N[a,b], and keep the gains true."""
    n, table = w.bigrams, w.table
    old = signed(n[0, a, b])
    for side in range(2):
        cluster, context = (b, a) if side else (a, b)
        if w.size[cluster]:
            regain(w, side, cluster, context, old, old + x)
    aa = signed(n[0, a, a])
    # N[a,b] lies in the overlap of one pair, but N[a,a] in that of every pair with a.
    for c in range(FIRST, len(w.size)) if a == b else range(b, b + 1):
        ac, ca, cc = signed(n[0, a, c]), signed(n[1, a, c]), signed(n[0, c, c])
        after = overlap(table, aa + x * (a == b), ac + x * (c == b), ca, cc)
        w.gain[a, c] += after - overlap(table, aa, ac, ca, cc)
    for side in range(2):
        tally(w, side, b if side else a, a if side else b, x)
