"""From a prediction's arrays to a lexicon's entries."""

from dataclasses import replace
from itertools import islice

import numpy as np
from scipy import sparse

from lexacq.features.text import Text
from lexacq.lexicon import Entry
from lexacq.refinement.shares import estimate_shares, revised
from lexacq.seeds.labels import Labels, Prediction
from lexacq.seeds.seed import SeedEntry

# A tag with a smaller share is not listed, and one in the word's set has at least this.
LEAST_SHARE = 0.005


def entries(text: Text, labels: Labels, prediction: Prediction) -> dict[str, Entry]:
    """Return an entry for each word. Seed words keep exactly their seed tags."""
    is_seed = np.zeros(len(labels.words), dtype=bool)
    is_seed[labels.seed_ids] = True
    chosen = prediction.chosen.copy()
    chosen[labels.seed_ids] = labels.targets
    plausible = (prediction.shares >= LEAST_SHARE) & ~is_seed[:, None]
    rows, tags = np.nonzero(chosen | plausible)
    shares = np.where(is_seed[rows], 1, prediction.shares[rows, tags].clip(LEAST_SHARE))
    table = sparse.csr_array((shares / np.bincount(rows, shares)[rows], (rows, tags)), chosen.shape)
    # A seed lists a word's tags, but only the text can say which is the usual one.
    size, features = text.corpus.boundary, text.features(labels.words)
    in_text = estimate_shares(features, table[:size], np.flatnonzero(is_seed[:size]))
    shares = sparse.vstack([in_text, table[size:]], format="csr")[rows, tags].clip(LEAST_SHARE)
    shares /= np.bincount(rows, shares)[rows]
    order = np.lexsort((-shares, ~chosen[rows, tags], rows))
    listed = zip(np.array(labels.tags)[tags[order]].tolist(), shares[order].tolist(), strict=True)

    tree = text.tree
    clusters = [tree.paths[leaf] for leaf in tree.leaf_of.tolist()]
    clusters += [""] * (len(labels.words) - len(clusters))
    columns = (
        np.bincount(rows),
        chosen.sum(axis=1),
        np.where(is_seed, "seed", "inferred"),
        labels.counts,
        np.where(is_seed, 1.0, prediction.confidence),
    )
    found = {}
    for word, cluster, length, size, source, count, confidence in zip(
        labels.words, clusters, *(column.tolist() for column in columns), strict=True
    ):
        probabilities = dict(islice(listed, length))
        tag_set = tuple(islice(probabilities, size))
        found[word] = Entry(tag_set, source, count, confidence, probabilities, cluster)
    for place, said in zip(labels.seed_ids.tolist(), labels.entries, strict=True):
        word = labels.words[place]
        found[word] = _as_said(found[word], said)
    return found


def _as_said(entry: Entry, said: SeedEntry) -> Entry:
    """Revise a seed word's entry by all that the seed says besides its tags."""
    if len(entry.tags) == 1:
        return entry if said.listed else replace(entry, listed=False)
    shares = revised(entry.probabilities, said)
    tags = tuple(sorted(shares, key=lambda tag: -shares[tag]))
    probabilities = {tag: shares[tag] for tag in tags}
    return replace(entry, tags=tags, probabilities=probabilities, listed=said.listed)
