"""From a counted text and a seed to a full lexicon."""

import logging
from collections.abc import Sequence
from functools import partial
from itertools import islice

from lexacq import __version__, refinement
from lexacq.dictionary import untagged_headwords
from lexacq.features.text import Text
from lexacq.features.weighing import weigh
from lexacq.guarantee.draws import find_draw, seen_by
from lexacq.guarantee.holdout import guarantee
from lexacq.lexicon import Lexicon
from lexacq.options import Method, Refine
from lexacq.record import Aid, Input, RunRecord, Settings
from lexacq.refinement.entries import entries
from lexacq.refinement.marks import Marks
from lexacq.refinement.skew import Skew
from lexacq.seeds.labels import Labels, label
from lexacq.seeds.seed import Seed, lexicon_of
from lexacq.selection import select
from lexacq.support.progress import Progress, silent

logger = logging.getLogger(__name__)


def acquire(
    text: Text,
    seed: Seed,
    *,
    method: Method = "tree",
    refine: Refine = "auto",
    tagset: Sequence[str] | None = None,
    prior_from: Lexicon | None = None,
    closed_tags: Sequence[str] = (),
    encoder: str = "",
    inputs: Sequence[Input] = (),
    progress: Progress = silent,
) -> Lexicon:
    """Give every word of `text` a tag set. `seed` must share a word with it."""
    corpus, tree = text.corpus, text.tree
    labels = label(corpus.words, corpus.counts, seed)
    selection = select(
        labels,
        tree,
        method=method,
        tagset=tagset,
        prior_from=prior_from,
        seed_changed_tokens=bool(corpus.tokenizer.clitics),
        progress=progress,
    )
    result = refinement.refine(
        text, labels, selection, method=refine, closed_tags=closed_tags, progress=progress
    )
    for notice in result.notices:
        logger.warning("%s", notice)
    if refine == "auto" and seen_by(prior_from, seed, seed):
        logger.warning(
            "The --prior-from lexicon repeats most of the seed. If it was built from that, the "
            "summary overstates the accuracy. Give a lexicon of this same language as a --seed."
        )
    settings = Settings(
        corpus.tokenizer,
        tree.leaves,
        method,
        refine,
        tuple(closed_tags),
        tuple(tagset or ()),
        encoder,
    )
    if any(entry.headword or entry.analyses for entry in seed.values()):
        from lexacq.morphology.learning import learn  # a seed of tags alone needs none of it

        untagged = untagged_headwords(seed.origin.dictionaries)
        learnt = learn(text, result, untagged=untagged, closed_tags=closed_tags, progress=progress)
        result = learnt.refinement
        found = learnt.added_to(entries(text, result.labels, result.prediction))
    else:
        found = entries(text, result.labels, result.prediction)
    bound = None
    if (
        refine == "auto"
        and (draw := find_draw(corpus, seed))
        and not seen_by(prior_from, draw.words, seed)
    ):
        progress("Checking against the sample", 0, None)
        bound = guarantee(corpus, seed, draw, found, partial(_tag_sets, text, closed_tags))
    aids = _aids(text, result.labels) if refine == "auto" and result.refined else ()
    facts = tuple(inputs), selection.hypothesis, result.refined, result.quality, bound, aids
    return lexicon_of(found, RunRecord(__version__, settings, *facts), seed)


def _aids(text: Text, labels: Labels) -> tuple[Aid, ...]:
    weights, gains = weigh(text.features(labels.words), labels, Skew.of(labels).relevance)
    return tuple(Aid(kind, weight, round(gains[kind], 3)) for kind, weight in weights.items())


def _tag_sets(text: Text, closed_tags: Sequence[str], seed: Seed) -> dict[str, frozenset[str]]:
    labels = label(text.corpus.words, text.corpus.counts, seed)
    chosen = refinement.first_guess(text, labels, closed_tags).chosen
    tags = map(Marks.of(labels).labels.tags.__getitem__, chosen.nonzero()[1].tolist())
    sizes = zip(labels.words, chosen.sum(axis=1).tolist(), strict=True)
    return {word: frozenset(islice(tags, size)) for word, size in sizes}
