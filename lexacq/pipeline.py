"""From a counted text and a seed to a full lexicon. A build has three steps:

1. `select` divides the words into groups, under a bound on the error.
2. `guess_entries` tags the words one by one, and finds lemmas and features if the seed has some.
3. `guarantee` bounds the lexicon's own error, if the seed holds a random sample of the words.
   It needs a second lexicon, which is guessed without some of that sample.
"""

import logging
from collections.abc import Sequence
from functools import partial

from lexacq import __version__
from lexacq.features.text import Text
from lexacq.guarantee.draws import find_draw, seen_by
from lexacq.guarantee.holdout import guarantee, training_seed
from lexacq.guessing import Guesses, guess_entries, guess_tag_sets, side_by_side
from lexacq.lexicon import Lexicon
from lexacq.options import Method, Refine
from lexacq.record import Hypothesis, Input, RunRecord, Settings
from lexacq.seeds.labels import label
from lexacq.seeds.seed import Seed, lexicon_of
from lexacq.selection import select
from lexacq.support.progress import Progress, silent

logger = logging.getLogger(__name__)

_COPIED = (
    "The --prior-from lexicon repeats most of the seed. If it was built from that, the summary "
    "overstates the accuracy. Give a lexicon of this same language as a --seed."
)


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
    corpus = text.corpus
    labels = label(corpus.words, corpus.counts, seed)
    if refine != "none":
        text.prepare(labels.words)

    def guess() -> tuple[Hypothesis, Guesses]:
        selection = select(
            labels,
            text.tree,
            method=method,
            tagset=tagset,
            prior_from=prior_from,
            seed_changed_tokens=bool(corpus.tokenizer.clitics),
            progress=progress,
        )
        return selection.hypothesis, guess_entries(
            text, seed, labels, selection, method=refine, closed_tags=closed_tags, progress=progress
        )

    draw = find_draw(corpus, seed) if refine == "auto" else None
    if draw and not seen_by(prior_from, draw.words, seed):
        training = training_seed(seed, draw)
        check = partial(guess_tag_sets, text, training, closed_tags, progress)
        first, second = side_by_side(text, (seed, training), guess, check)
        hypothesis, guesses = first
        bound = guarantee(corpus, seed, draw, guesses.entries, second)
    else:
        (hypothesis, guesses), bound = guess(), None

    for notice in guesses.notices:
        logger.warning("%s", notice)
    if refine == "auto" and seen_by(prior_from, seed, seed):
        logger.warning(_COPIED)
    given = method, refine, tuple(closed_tags), tuple(tagset or ()), encoder
    settings = Settings(corpus.tokenizer, text.tree.leaves, *given)
    found = hypothesis, guesses.refined, guesses.quality, bound, guesses.aids
    record = RunRecord(__version__, settings, tuple(inputs), *found)
    return lexicon_of(guesses.entries, record, seed)
