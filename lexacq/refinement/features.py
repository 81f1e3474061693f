"""All that the raw text says of each word, in named blocks of features."""

import re
import unicodedata
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

import numpy as np
from scipy import sparse

from lexacq.clustering import ClusterTree
from lexacq.corpus import Corpus
from lexacq.refinement.casing import casing
from lexacq.refinement.embedding import affix_average, average, embed
from lexacq.refinement.morphology import LONGEST_AFFIX, Relatives, Spellings
from lexacq.seeds.labels import Labels
from lexacq.support.arrays import Bools, Floats, Ints, Sparse
from lexacq.support.matrices import by_rarity, incidence, one_hot, scale_rows, soft_bins, unit_rows
from lexacq.support.spelling import fold, shape
from lexacq.support.threads import parallel_map, parallel_values

COARSE_CLUSTERS = 40
_LETTER_CLASSES = {"Lu": "A", "Lt": "A", "Ll": "a", "Lo": "a", "Lm": "a", "Nd": "0"}
_LETTER_CLASSES |= {"Mn": "", "Mc": "", "Cf": "", "Pi": '"', "Pf": '"'}

Block: TypeAlias = Sparse | Floats


@dataclass(frozen=True, eq=False)
class Features:
    """Each array has a row for each of `Labels.words`."""

    blocks: dict[str, Block]
    neighbours: dict[str, Sparse]  # by side: counts of the corpus's words, then of the boundary
    relatives: dict[str, Relatives]  # by the kind of affix; these are of forms, not words
    form_of: Ints  # words that differ only in letter case or apostrophe have one form
    own_capital: Floats  # the chance that the word has a capital wherever it stands
    letterless: Bools  # punctuation and symbols, but not numbers
    log_count: Floats  # 0 for a word that the text lacks, as for one that it has once
    in_text: int  # the words that the text has come first, and are so many


def describe(corpus: Corpus, tree: ClusterTree, labels: Labels) -> Features:
    """Work out the features of every word. No tag is looked at."""
    ids: dict[str, int] = {}
    form_of = np.array([ids.setdefault(fold(word), len(ids)) for word in labels.words])
    forms = list(ids)
    neighbours = {"left": corpus.bigrams.T.tocsr(), "right": corpus.bigrams}
    for side, counts in neighbours.items():
        neighbours[side] = counts[:-1].astype(np.float32)
        neighbours[side].resize(len(form_of), corpus.boundary + 1)
    shapes = np.array([shape(word) for word in labels.words])
    case, own_capital = casing(shapes, form_of, neighbours["left"])

    # Spelling and context belong to the form, so that its spellings pool their evidence.
    members = one_hot(form_of).T.tocsr()
    spellings = {"suffix": Spellings(forms), "prefix": Spellings([form[::-1] for form in forms])}
    relatives = parallel_values(Spellings.relatives, spellings)
    pooled = parallel_values(lambda counts: members @ counts, neighbours)
    cuts = {
        "cluster": tree.leaf_of,
        "coarse cluster": tree.cut(min(COARSE_CLUSTERS, tree.leaves))[tree.leaf_of],
    }
    blocks = _spelling(forms, spellings) | _contexts(pooled, {"word": form_of, **cuts})
    blocks["frequency"] = soft_bins(np.log(members @ labels.counts + 0.5), 0.8)
    blocks |= _embeddings(blocks, pooled, spellings, relatives, form_of, members @ own_capital)
    blocks = parallel_values(lambda block: block[form_of], blocks)

    blocks |= _shapes(labels, own_capital)
    blocks |= {"form": members.T.tocsr(), "case": one_hot(case)}
    blocks["own capital"] = soft_bins(own_capital, 0.25)
    for name, cluster_of in cuts.items():
        membership = incidence(np.arange(len(cluster_of)), cluster_of, len(form_of))
        # A word seen once is in its cluster half by chance.
        blocks[name] = scale_rows(membership, labels.counts / (labels.counts + 1))
    log_count = np.log(labels.counts.clip(1), dtype=np.float32)
    return Features(
        blocks,
        neighbours,
        relatives,
        form_of,
        own_capital,
        shapes == "other",
        log_count,
        corpus.boundary,
    )


def _spelling(forms: list[str], spellings: dict[str, Spellings]) -> dict[str, Block]:
    edged = Spellings([f" {form} " for form in forms])
    runs = {"short runs": range(2, 4), "long runs": range(4, 6)}
    blocks = parallel_values(lambda sizes: unit_rows(by_rarity(edged.stretches(sizes))), runs)
    blocks |= {
        "first letter": spellings["prefix"].endings(range(1, 2)),
        "length": soft_bins(np.log(spellings["suffix"].lengths), 0.3),
    }
    return blocks | parallel_values(lambda s: s.endings(range(2, LONGEST_AFFIX + 1)), spellings)


def _shapes(labels: Labels, own_capital: Floats) -> dict[str, Block]:
    """Describe words by patterns such as `Aa-0`, without a capital that only starts a sentence."""
    letters = set("".join(labels.words))
    classes = {ord(c): _LETTER_CLASSES.get(unicodedata.category(c), c) for c in letters}
    once_each = partial(re.compile(r"(.)\1+").sub, r"\1")
    patterns = [word.translate(classes) for word in labels.words]
    for word in np.flatnonzero((own_capital > 0) & (own_capital < 0.5)):
        patterns[word] = patterns[word].replace("A", "a", 1)
    shortened = {pattern: once_each(pattern) for pattern in set(patterns)}
    distinct, pattern_of = np.unique([shortened[p] for p in patterns], return_inverse=True)
    kinds = Spellings(distinct.tolist()).stretches(range(1, 2)).sign()
    return {"pattern": one_hot(pattern_of), "kinds of letter": unit_rows(kinds)[pattern_of]}


def _contexts(neighbours: dict[str, Sparse], groupings: dict[str, Ints]) -> dict[str, Block]:
    pairs = {
        f"{side} {name}": (counts, group_of)
        for side, counts in neighbours.items()
        for name, group_of in groupings.items()
    }
    return parallel_values(lambda pair: grouped(*pair), pairs)


def grouped(neighbours: Sparse, group_of: Ints) -> Sparse:
    """Describe words by the groups that their neighbours are in. The boundary is a group too."""
    groups = one_hot(np.r_[group_of[: neighbours.shape[1] - 1], -1])
    return unit_rows((neighbours @ groups).sqrt(), damping=1)


def _embeddings(
    blocks: dict[str, Block],
    neighbours: dict[str, Sparse],
    spellings: dict[str, Spellings],
    relatives: dict[str, Relatives],
    form_of: Ints,
    capitals: Floats,
) -> dict[str, Block]:
    contexts = [blocks[f"{side} {name}"] for side in neighbours for name in ("word", "cluster")]
    affixes = {
        kind: [spelling.endings(range(size, size + 1)) for size in range(1, LONGEST_AFFIX)]
        for kind, spelling in spellings.items()
    }
    short = [affix * 0.58 for sizes in affixes.values() for affix in sizes[:3]]
    capital = sparse.csr_array(np.minimum(capitals, 1)[:, None], dtype=np.float32)
    whole, use = parallel_map(embed, [[*contexts, *short, capital], contexts])
    found = {"embedding": whole, "use": use}
    use = use - use.mean(axis=0)
    vectors = np.pad(whole[form_of[: neighbours["left"].shape[1] - 1]], ((0, 1), (0, 0)))
    sides = {f"{side} embedding": counts for side, counts in neighbours.items()}
    found |= parallel_values(lambda counts: average(counts.sqrt(), vectors, damping=0.5), sides)
    for kin in parallel_map(lambda kind: _kin(kind, affixes[kind], relatives[kind], use), affixes):
        found |= kin
    return found


def _kin(kind: str, affixes: list[Sparse], pairs: Relatives, use: Floats) -> dict[str, Block]:
    """Describe words by the others that share their affixes of one `kind`, or their stems."""
    strengths = pairs.strengths * np.log(np.bincount(pairs.rules)[pairs.rules]) / 12
    links = sparse.csr_array((strengths, (pairs.words, pairs.others)), shape=(len(use),) * 2)
    alternatives = incidence(pairs.words, pairs.other_affixes, len(use)).sign()
    return {
        f"{kind} use": affix_average(affixes, use),
        f"{kind} relatives' use": average(links, use, damping=1),
        f"{kind} alternatives": unit_rows(alternatives, damping=1),
        f"{kind} rules": unit_rows(incidence(pairs.words, pairs.rules, len(use)), damping=1),
    }
