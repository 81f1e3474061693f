"""The bigram counts between the clusters now in the window, and what follows from them.

With N those counts, n the clusters' sizes, m their bigram ends and f(x) = x ln x, mutual
information is Σ f(N[a,b]) - Σ m[a] ln n[a] but for a constant. So merging a and b loses

    m[a] ln((n[a]+n[b]) / n[a]) + m[b] ln((n[a]+n[b]) / n[b]) - gain(a,b)

where gain(a,b) is the rise in Σ f(N) when rows a and b, and columns a and b, are added together:

    gain(a,b) = Σ over contexts c of g(N[a,c], N[b,c]) + g(N[c,a], N[c,b]), plus overlap(a,b)

g(x,y) = f(x+y) - f(x) - f(y) is zero when either count is, so a change to one count touches the
gains of two clusters, and only towards those that share the context.
"""

from collections.abc import Callable
from typing import NamedTuple, cast

import numpy as np
from numba.extending import register_jitable

from lexacq.arrays import Floats, Ints
from lexacq.compiling import Function

BOUNDARY = 0  # the slot of the sentence boundary, which is a context and never a cluster
NEW = 1  # the slot of words on their way into a cluster, which the other slots do not see
FIRST = 2  # the first slot for a cluster
TABLE_SIZE = 1 << 18  # few counts pass this, even in a hundred million tokens


def subkernel(function: Function) -> Function:
    """Mark a function that only kernels call and that allocates nothing.

    It then needs neither a Python wrapper nor reference counts on its arrays, which take longer
    to compile, and to run, than its arithmetic.
    """
    return cast(
        Function, register_jitable(error_model="numpy", _nrt=False, no_cfunc_wrapper=True)(function)
    )


class Window(NamedTuple):
    """Arrays by slot. Side 0 is what follows a slot, and side 1 is what precedes it."""

    bigrams: Ints  # [0, a, b] and [1, b, a] both hold N[a,b]
    neighbours: Ints  # [side, a, :degree[side, a]] lists the b with bigrams[side, a, b] > 0
    degree: Ints
    peak: Ints  # [side, a] is at least the largest of bigrams[side, a]
    size: Ints  # n; 0 where the slot holds no cluster
    log_size: Floats
    ends: Ints  # m
    gain: Floats  # gain(a,b) is [a, b] + [b, a], so that an update runs along one row
    floor: Floats  # no pair loses less than the mean of its two floors
    table: Floats  # f of the small counts


def empty_window(clusters: int) -> Window:
    """Return a window with room for one more than `clusters`."""
    slots = FIRST + clusters + 1
    counts = np.arange(TABLE_SIZE)
    return Window(
        bigrams=np.zeros((2, slots, slots), np.uint32),
        neighbours=np.zeros((2, slots, slots), np.uint16),
        degree=np.zeros((2, slots), np.int64),
        peak=np.zeros((2, slots), np.int64),
        size=np.zeros(slots, np.int64),
        log_size=np.zeros(slots),
        ends=np.zeros(slots, np.int64),
        gain=np.zeros((slots, slots)),
        floor=np.zeros(slots),
        table=counts * np.log(np.maximum(counts, 1)),
    )


@subkernel
def f(table, x):
    return table[np.uint64(x)] if x < TABLE_SIZE else x * np.log(x)


@subkernel
def g(table, x, y):
    return f(table, x + y) - f(table, x) - f(table, y)


@subkernel
def block(table, aa, ab, ba, bb):
    aa, ab, ba, bb = np.int64(aa), np.int64(ab), np.int64(ba), np.int64(bb)
    return g(table, aa + ab, ba + bb) - g(table, aa, ba) - g(table, ab, bb)


@subkernel
def tally(w, side, a, b, x):
    old = w.bigrams[side, a, b]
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


@subkernel
def regain(w, side, a, context, old, new):
    table, gain = w.table, w.gain[a]
    counts, others = w.bigrams[1 - side, context], w.neighbours[1 - side, context]
    alone = f(table, new) - f(table, old)
    for i in range(w.degree[1 - side, context]):
        b = others[i]
        gain[b] += f(table, new + counts[b]) - f(table, old + counts[b]) - alone
    peak = w.peak[1 - side, context]
    w.floor[a] -= 2 * max(f(table, new + peak) - f(table, old + peak) - alone, 0.0)


@subkernel
def count(w, a, b, x):
    n, table = w.bigrams, w.table
    old = np.int64(n[0, a, b])
    if w.size[a]:
        regain(w, 0, a, b, old, old + x)
    if w.size[b]:
        regain(w, 1, b, a, old, old + x)
    rise = 0.0
    if a == b:
        for c in range(FIRST, len(w.size)):
            if c != a:
                ac, ca, cc = n[0, a, c], n[1, a, c], n[0, c, c]
                change = block(table, old + x, ac, ca, cc) - block(table, old, ac, ca, cc)
                w.gain[a, c] += change
                rise = max(rise, change)
    else:
        aa, ba, bb = n[0, a, a], n[1, a, b], n[0, b, b]
        change = block(table, aa, old + x, ba, bb) - block(table, aa, old, ba, bb)
        w.gain[a, b] += change
        rise = max(rise, change)
    w.floor[a] -= 2 * rise
    tally(w, 0, a, b, x)
    tally(w, 1, b, a, x)


@subkernel
def loss(w, a, b):
    both = w.size[a] + w.size[b]
    log_both = f(w.table, both) / both
    spread = w.ends[a] * (log_both - w.log_size[a]) + w.ends[b] * (log_both - w.log_size[b])
    return spread - w.gain[a, b] - w.gain[b, a]


@subkernel
def best_pair(w, limit):
    pair = NEW, NEW
    for a in range(FIRST, len(w.size)):
        if w.floor[a] < limit and w.size[a]:
            least = np.inf
            for b in range(FIRST, len(w.size)):
                if w.size[b] and b != a:
                    lost = loss(w, a, b)
                    w.floor[b] = min(w.floor[b], lost)
                    least = min(least, lost)
                    if lost < limit:
                        limit, pair = lost, (a, b)
            w.floor[a] = least
    return pair


@subkernel
def best_home(w):
    n, table, gain = w.bigrams, w.table, w.gain[NEW]
    gain[:] = 0
    for side in range(2):
        for i in range(w.degree[side, NEW]):
            context = np.int64(w.neighbours[side, NEW, i])
            if context != NEW:
                regain(w, side, NEW, context, 0, np.int64(n[side, NEW, context]))
    home, least = NEW, np.inf
    aa = np.int64(n[0, NEW, NEW])
    log_new = np.log(w.size[NEW])
    for b in range(FIRST, len(w.size)):
        if w.size[b]:
            ab, ba = np.int64(n[0, NEW, b]), np.int64(n[1, NEW, b])
            both = w.size[NEW] + w.size[b]
            log_both = f(table, both) / both
            lost = w.ends[NEW] * (log_both - log_new) - gain[b]
            lost += (w.ends[b] + ab + ba) * (log_both - w.log_size[b])
            if aa or (ab and ba):
                lost -= block(table, aa, ab, ba, n[0, b, b]) + g(table, aa, ab) + g(table, aa, ba)
            if lost < least:
                home, least = b, lost
    return home, least


@subkernel
def settle(w, a):
    log_size = np.log(w.size[a] + w.size[NEW])
    w.floor[a] -= 2 * w.ends[a] * (log_size - w.log_size[a]) if w.size[a] else np.inf
    w.size[a] += w.size[NEW]
    w.log_size[a] = log_size
    for side in range(2):
        while w.degree[side, NEW]:
            b = np.int64(w.neighbours[side, NEW, w.degree[side, NEW] - 1])
            x = np.int64(w.bigrams[side, NEW, b])
            tally(w, side, NEW, b, -x)
            if side == 0:
                count(w, a, a if b == NEW else b, x)
            elif b != NEW:
                count(w, b, a, x)


@subkernel
def merge(w, a, b):
    w.size[NEW], w.size[b] = w.size[b], 0
    for side in range(2):
        while w.degree[side, b]:
            c = np.int64(w.neighbours[side, b, w.degree[side, b] - 1])
            x = np.int64(w.bigrams[side, b, c])
            tally(w, side, NEW, NEW if c == b else c, x)
            count(w, c if side else b, b if side else c, -x)
        w.peak[side, b] = 0
    w.gain[b, :] = 0
    w.gain[:, b] = 0
    settle(w, a)
