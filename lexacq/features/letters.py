"""Sources: each form's character n-grams, affixes and length, and its stem's other affixes."""

import numpy as np

from lexacq.features.affixes import LONGEST_AFFIX, Spellings
from lexacq.features.vocabulary import Vocabulary
from lexacq.support.arrays import Blocks
from lexacq.support.matrices import by_rarity, incidence, soft_bins, unit_rows
from lexacq.support.threads import parallel_values


def letters(vocabulary: Vocabulary, _: object) -> Blocks:
    edged, spellings = Spellings([f" {form} " for form in vocabulary.forms]), vocabulary.spellings
    runs = {"short runs": range(2, 4), "long runs": range(4, 6)}
    return {
        **parallel_values(lambda sizes: unit_rows(by_rarity(edged.stretches(sizes))), runs),
        **parallel_values(lambda ends: ends.endings(range(2, LONGEST_AFFIX + 1)), spellings),
        "first letter": spellings["prefix"].endings(range(1, 2)),
        "length": soft_bins(np.log(spellings["suffix"].lengths), 0.3),
    }


def alternations(vocabulary: Vocabulary, _: object) -> Blocks:
    blocks, forms = {}, len(vocabulary.forms)
    for kind, pairs in vocabulary.relatives.items():
        blocks[f"{kind} alternatives"] = incidence(pairs.words, pairs.other_affixes, forms).sign()
        blocks[f"{kind} rules"] = incidence(pairs.words, pairs.rules, forms)
    return parallel_values(lambda block: unit_rows(block, damping=1), blocks)
