"""Finding the merge that loses least, and making it."""

import numpy as np

from lexacq.clustering.window import (
    FIRST,
    NEW,
    Window,
    count,
    f,
    g,
    overlap,
    regain,
    signed,
    tally,
)
from lexacq.support.compiling import compiled


@compiled
def _is_cluster(w: Window, a: int) -> bool:
    # Loops start at 0 and ask this, because numba then drops its tests for negative indices.
    return a >= FIRST and bool(w.size[a])


@compiled
def loss(w: Window, a: int, b: int) -> float:
    """The mutual information lost by merging two clusters, in nats times bigrams."""
    both = w.size[a] + w.size[b]
    log_both = f(w.table, both) / both
    spread = w.ends[a] * (log_both - w.log_size[a]) + w.ends[b] * (log_both - w.log_size[b])
    return float(spread - w.gain[a, b] - w.gain[b, a])


@compiled
def best_pair(w: Window, limit: float) -> tuple[int, int]:
    """Return the two clusters that lose least, or NEW twice if none loses less than `limit`."""
    pair = NEW, NEW
    for a in range(len(w.size)):
        # A pair below the limit has a floor below it, so most rows need no look.
        if w.floor[a] < limit and _is_cluster(w, a):
            least = np.inf
            for b in range(len(w.size)):
                if _is_cluster(w, b) and b != a:
                    lost = loss(w, a, b)
                    w.floor[b] = min(w.floor[b], lost)
                    least = min(least, lost)
                    if lost < limit:
                        limit, pair = lost, (a, b)
            w.floor[a] = least
    return pair


@compiled
def best_home(w: Window) -> tuple[int, float]:
    """Return the cluster whose merge with NEW loses least, and that loss."""
    n, table, gain = w.bigrams, w.table, w.gain[NEW]
    slots = range(len(w.size))
    ends, log_new = w.ends[NEW], w.log_size[NEW]
    # NEW's row of gains is worked out afresh, less the other terms of the loss.
    for b in slots:
        log_both = w.log_with_new[b]
        gain[b] = ends * (log_new - log_both) + w.ends[b] * (w.log_size[b] - log_both)
    aa = signed(n[0, NEW, NEW])
    for side in range(2):
        for i in range(w.degree[side, NEW]):
            b = signed(w.neighbours[side, NEW, i])
            if b != NEW:
                x = signed(n[side, NEW, b])
                regain(w, side, NEW, b, 0, x)
                # b has yet to count these ends, or to see NEW as a context that both share.
                gain[b] += x * (w.log_size[b] - w.log_with_new[b]) + g(table, aa, x)
    # Unless NEW follows itself, it has an overlap only with clusters on both sides of it.
    for i in range(len(w.size) if aa else w.degree[0, NEW]):
        b = i if aa else signed(w.neighbours[0, NEW, i])
        ab, ba, bb = signed(n[0, NEW, b]), signed(n[1, NEW, b]), signed(n[0, b, b])
        gain[b] += overlap(table, aa, ab, ba, bb)
    home, most = NEW, -np.inf
    for b in slots:
        if gain[b] > most and _is_cluster(w, b):
            home, most = b, gain[b]
    return home, -most


@compiled
def start_new(w: Window, size: int) -> None:
    """Give NEW, which is empty, the size of what is about to enter it."""
    if size != w.size[NEW]:
        w.size[NEW], w.log_size[NEW] = size, np.log(size)
        for b in range(FIRST, len(w.size)):
            w.log_with_new[b] = np.log(w.size[b] + size)


@compiled
def _resize(w: Window, a: int, size: int) -> None:
    w.size[a], w.log_size[a] = size, np.log(max(size, 1))
    w.log_with_new[a] = np.log(size + w.size[NEW])


@compiled
def _lower_floors(w: Window, a: int, lost: float) -> None:
    """Keep the floors true through a merge of NEW into a that loses at most `lost`.

    That loss is a sum over contexts. By the log-sum inequality, the loss of two other clusters
    falls by at most their two shares of it, and the loss of a pair with a by at most all of it.
    """
    own = w.floor[a] - 2 * lost
    per_old, per_new = w.log_with_new[a] - w.log_size[a], w.log_with_new[a] - w.log_size[NEW]
    for side in range(2):
        counts = w.bigrams[side, a]
        for c in w.neighbours[side, a, : w.degree[side, a]]:
            w.floor[c] -= 2 * per_old * counts[c]
        for c in w.neighbours[side, NEW, : w.degree[side, NEW]]:
            x = signed(w.bigrams[side, NEW, c])
            w.floor[c] -= 2 * (per_new * x - g(w.table, signed(counts[c]), x))
    w.floor[a] = own


@compiled
def settle(w: Window, a: int, lost: float) -> None:
    """Empty NEW into slot a. `lost` is what that loses, or infinity if that is unknown."""
    _lower_floors(w, a, lost)
    _resize(w, a, w.size[a] + w.size[NEW])
    for side in range(2):
        while w.degree[side, NEW]:
            b = signed(w.neighbours[side, NEW, w.degree[side, NEW] - 1])
            x = signed(w.bigrams[side, NEW, b])
            tally(w, side, NEW, b, -x)
            if side == 0 or b != NEW:  # both sides hold NEW's one count with itself
                b = a if b == NEW else b
                count(w, b if side else a, a if side else b, x)


@compiled
def settle_alone(w: Window) -> int:
    """Make NEW a cluster of its own, and return its slot."""
    free = FIRST
    while w.size[free]:
        free += 1
    settle(w, free, np.inf)
    return free


@compiled
def merge(w: Window, a: int, b: int) -> None:
    """Move cluster b, by way of NEW, into a. The work follows the neighbours of b."""
    start_new(w, w.size[b])
    _resize(w, b, 0)
    for side in range(2):
        while w.degree[side, b]:
            c = signed(w.neighbours[side, b, w.degree[side, b] - 1])
            x = signed(w.bigrams[side, b, c])
            tally(w, side, NEW, NEW if c == b else c, x)
            count(w, c if side else b, b if side else c, -x)
        w.peak[side, b] = 0
    for c in range(len(w.size)):
        w.gain[b, c] = w.gain[c, b] = 0
    settle(w, a, np.inf)
