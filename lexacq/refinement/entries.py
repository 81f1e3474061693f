"""From a prediction's arrays to a lexicon's entries."""

from collections.abc import Mapping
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
    # Entries share their strings and tag sets, which would otherwise be a third of their size.
    names, tag_sets = np.array(labels.tags, object), dict[tuple[str, ...], tuple[str, ...]]()
    listed = zip(names[tags[order]].tolist(), shares[order].tolist(), strict=True)

    tree = text.tree
    clusters = [tree.paths[leaf] for leaf in tree.leaf_of.tolist()]
    clusters += [""] * (len(labels.words) - len(clusters))
    columns = (
        np.bincount(rows),
        chosen.sum(axis=1),
        np.array(["inferred", "seed"], object)[is_seed.astype(int)],
        labels.counts,
        np.where(is_seed, 1.0, prediction.confidence),
    )
    found = {}
    for word, cluster, length, size, source, count, confidence in zip(
        labels.words, clusters, *(column.tolist() for column in columns), strict=True
    ):
        probabilities = dict(islice(listed, length))
        tag_set = tuple(islice(probabilities, size))
        tag_set = tag_sets.setdefault(tag_set, tag_set)
        found[word] = Entry(tag_set, source, count, confidence, probabilities, cluster)
    for place, said in zip(labels.seed_ids.tolist(), labels.entries, strict=True):
        word = labels.words[place]
        if not said.listed:  # it may have other tags too, as the words like it do
            guess = prediction.shares[place]
            likely = np.flatnonzero(guess >= LEAST_SHARE).tolist()
            estimate = {labels.tags[tag]: float(guess[tag]) for tag in likely}
            found[word] = _as_said(found[word], estimate, said)
        elif len(said.tags) > 1:
            found[word] = _as_said(found[word], found[word].probabilities, said)
    return found


def _as_said(entry: Entry, estimate: Mapping[str, float], said: SeedEntry) -> Entry:
    """Revise a seed word's entry by all that the seed says besides its tags."""
    shares = revised(estimate, said)
    ranked = sorted(shares, key=lambda tag: (tag not in said.tags, -shares[tag]))
    kept = [tag for tag in ranked if tag in said.tags or shares[tag] >= LEAST_SHARE]
    total = sum(shares[tag] for tag in kept)
    probabilities = {tag: shares[tag] / total for tag in kept}
    tags = tuple(kept[: len(said.tags)])
    return replace(entry, tags=tags, probabilities=probabilities, listed=said.listed)
