"""`lexacq.build`: raw text and a seed in, a full lexicon out."""

import logging
import os
from collections.abc import Iterable
from functools import partial
from itertools import chain
from typing import Unpack

from lexacq.api.reading import Reader, SeedOptions
from lexacq.clustering import brown_tree, check_clusters
from lexacq.clustering.stored import read_tree, stored_tokenizer, tree_files
from lexacq.corpus import Source, corpus_files
from lexacq.errors import InputError, StrPath
from lexacq.features.text import Text
from lexacq.lexicon import Lexicon
from lexacq.options import DEFAULT_CLUSTERS, Method, Refine, require_choice
from lexacq.pipeline import acquire
from lexacq.record import Input
from lexacq.seeds.matching import match_seed
from lexacq.seeds.merging import SeedSource, seed_files
from lexacq.seeds.readers import LexiconSource
from lexacq.seeds.seed import Seed
from lexacq.seeds.tag_cells import split_tags
from lexacq.storage.files import checksum, is_stream, paths_listed
from lexacq.storage.lexicons import check_lexicon_output, lexicon_files, save
from lexacq.support import threads
from lexacq.support.progress import Progress, silent
from lexacq.support.wording import some

logger = logging.getLogger(__name__)


def build(
    corpus: Source,
    seed: SeedSource,
    *,
    output: StrPath | None = None,
    clusters: int | None = None,
    tree: StrPath | None = None,
    method: Method = "tree",
    refine: Refine = "auto",
    tagset: str | Iterable[str] | None = None,
    closed_tags: str | Iterable[str] = (),
    prior_from: LexiconSource | None = None,
    force: bool = False,
    jobs: int | None = None,
    progress: Progress = silent,
    **options: Unpack[SeedOptions],
) -> Lexicon:
    """Give every word of a raw text a tag set, and return the `Lexicon`.

    Args:
        corpus: Files or folders of text, an `io.StringIO`, or sentences as lists of tokens.
        seed: Files of words and tags, or a mapping such as {"run": "NOUN VERB"}. The later wins.
        output: Where to write the lexicon; `force` replaces a file that may hold edits.
        clusters: How many Brown clusters to make. Or `tree` names a folder from `cluster`.
        method, refine: How the bound chooses a hypothesis, and how its guesses are improved.
        tagset, prior_from: All possible tags, and a related lexicon, for the bound's prior.
        closed_tags: Tags that the seed lists in full, and no other word gets.
        jobs, progress: The most threads to use, and a callback of (stage, done, total).
        options: How the files are read, as in `SeedOptions`.

    Example:
        >>> lexicon = lexacq.build("raw.txt", "seed.tsv", output="lexicon.tsv")
    """
    require_choice("--method", method, Method)
    require_choice("--refine", refine, Refine)
    if not isinstance(tree, str | os.PathLike | None):
        raise InputError("A tree is given by its folder.", "Write one with cluster(output=...).")
    if tree is not None and clusters is not None:
        raise InputError("A tree has its number of clusters already.", "Leave out --clusters.")
    size = DEFAULT_CLUSTERS if clusters is None else clusters
    check_clusters(size)
    reader = Reader(**options)
    corpus, seed = paths_listed(corpus), paths_listed(seed)
    files = {
        "corpus": corpus_files(corpus),
        "seed": seed_files(seed),
        "tree": [] if tree is None else tree_files(tree),
        "prior-from": lexicon_files(prior_from),
        "tag-map": lexicon_files(reader.tag_map),
    }
    if output is not None:
        check_lexicon_output(output, inputs=chain(*files.values()), force=force)

    known = reader.seed(seed)
    related = None if prior_from is None else reader.lexicon(prior_from)
    inventory = None if tagset is None else _tag_list(tagset, known)
    closed = _closed_tags(_tag_list(closed_tags, known), known)
    settings = reader.settings(None if tree is None else stored_tokenizer(tree), known)
    with threads.limit(jobs):
        text = reader.count(corpus, settings, progress)
        known = match_seed(known, text, next(iter(files["seed"]), None))
        if len(known.tags) == 1:
            logger.warning(
                "The seed's only tag is %s, so every word gets it. Add words of other classes.",
                *known.tags,
            )
        new_tree = partial(brown_tree, text, size, progress=progress)
        lexicon = acquire(
            Text(text, partial(read_tree, tree, text) if tree else new_tree),
            known,
            method=method,
            refine=refine,
            tagset=inventory,
            prior_from=related,
            closed_tags=closed,
            inputs=[
                Input(role, path.name, checksum(path))
                for role, paths in files.items()
                for path in paths
                if path.exists() and not is_stream(path)
            ],
            progress=progress,
        )
    if output is not None:
        save(lexicon, output)
    return lexicon


def _tag_list(tags: str | Iterable[str], seed: Seed) -> tuple[str, ...]:
    """The tags of an option. One of the seed's own is no list, though it be `PN|DEF`."""
    if isinstance(tags, str):
        pieces = ((piece,) if piece in seed.tags else split_tags(piece) for piece in tags.split())
        tags = chain.from_iterable(pieces)
    return tuple(dict.fromkeys(tags))


def _closed_tags(closed: tuple[str, ...], seed: Seed) -> tuple[str, ...]:
    if unknown := [tag for tag in closed if tag not in seed.tags]:
        problem = f"--closed-tags names {some(unknown)}, which no seed word has."
        raise InputError(problem, f"The seed's tags are {' '.join(seed.tags)}.")
    if len(closed) == len(seed.tags):
        problem = "--closed-tags names every tag, which leaves none for other words."
        raise InputError(problem, "Leave out the open classes, such as nouns.")
    return closed
