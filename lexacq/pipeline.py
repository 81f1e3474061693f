"""From a counted text and a seed to a full lexicon."""

from collections.abc import Sequence

from lexacq import __version__, refinement
from lexacq.features.text import Text
from lexacq.lexicon import Lexicon
from lexacq.options import Method, Refine
from lexacq.record import Input, RunRecord, Settings
from lexacq.refinement.entries import entries
from lexacq.seeds.labels import label
from lexacq.seeds.seed import Seed
from lexacq.selection import select
from lexacq.support.progress import Progress, silent


def acquire(
    text: Text,
    seed: Seed,
    *,
    method: Method = "tree",
    refine: Refine = "auto",
    tagset: Sequence[str] | None = None,
    prior_from: Lexicon | None = None,
    closed_tags: Sequence[str] = (),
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
    settings = Settings(
        corpus.tokenizer, tree.leaves, method, refine, tuple(closed_tags), tuple(tagset or ())
    )
    record = RunRecord(
        __version__, settings, tuple(inputs), selection.hypothesis, result.refined, result.quality
    )
    return Lexicon(entries(text, result.labels, result.prediction), record, seed.origin)
