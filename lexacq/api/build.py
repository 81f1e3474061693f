"""`lexacq.build`: raw text and a seed in, a full lexicon out."""

import logging
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import Unpack

from lexacq.api.memory import require_memory
from lexacq.api.reading import Reader, SeedOptions
from lexacq.clustering import brown_tree, check_clusters
from lexacq.clustering.stored import read_tree, stored_tokenizer, tree_files
from lexacq.corpus import Source, corpus_files
from lexacq.errors import InputError, StrPath
from lexacq.exports.examples import with_examples
from lexacq.features.encoder import Encoder
from lexacq.features.related import Related
from lexacq.features.text import Text
from lexacq.lexicon import Lexicon
from lexacq.options import DEFAULT_CLUSTERS, Method, Refine, require_choice
from lexacq.pipeline import acquire
from lexacq.record import Input
from lexacq.refinement import first_guess
from lexacq.seeds.matching import match_seed
from lexacq.seeds.merging import SeedSource, seed_files
from lexacq.seeds.readers import LexiconSource
from lexacq.seeds.seed import Seed
from lexacq.seeds.tag_cells import split_tags
from lexacq.storage.files import checksum, paths_listed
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
    prior_corpus: Source | None = None,
    encoder: StrPath | None = None,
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
        tagset: All possible tags, for the bound's prior.
        prior_from, prior_corpus: A related language's lexicon and its text, to learn from too.
        encoder: A Hugging Face encoder's name or folder. It needs `lexacq[encoder]`.
        closed_tags: Tags that the seed lists in full, and no other word gets.
        jobs, progress: The most threads to use, and a callback of (stage, done, total).
        options: How the files are read, as in `SeedOptions`.

    Example:
        >>> lexicon = lexacq.build("raw.txt", "seed.tsv", output="lexicon.tsv")
    """
    builder = Builder(
        corpus,
        Reader(**options),
        clusters=clusters,
        tree=tree,
        method=method,
        refine=refine,
        tagset=tagset,
        closed_tags=closed_tags,
        prior_from=prior_from,
        prior_corpus=prior_corpus,
        encoder=encoder,
    )
    seed = paths_listed(seed)
    files = builder.files(seed)
    if output is not None:
        check_lexicon_output(output, inputs=chain(*files.values()), force=force)
    known = builder.reader.seed(seed)
    with threads.limit(jobs):
        lexicon = builder.with_examples(builder.lexicon(known, seed, progress), known)
    if output is not None:
        save(lexicon, output)
    return lexicon


@dataclass(eq=False)
class Builder:
    """Builds lexicons from one text, which is described once however often the seed changes.

    The fields are the arguments of `build`. Call its methods within `threads.limit`.
    """

    corpus: Source
    reader: Reader
    clusters: int | None = None
    tree: StrPath | None = None
    method: Method = "tree"
    refine: Refine = "auto"
    tagset: str | Iterable[str] | None = None
    closed_tags: str | Iterable[str] = ()
    prior_from: LexiconSource | None = None
    prior_corpus: Source | None = None
    encoder: StrPath | None = None
    _encoder: Encoder | None = field(default=None, init=False)
    _text: Text | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        require_choice("--method", self.method, Method)
        require_choice("--refine", self.refine, Refine)
        if not isinstance(self.tree, str | os.PathLike | None):
            remedy = "Write one with cluster(output=...)."
            raise InputError("A tree is given by its folder.", remedy)
        if self.tree is not None and self.clusters is not None:
            raise InputError("A tree has its number of clusters already.", "Leave out --clusters.")
        check_clusters(DEFAULT_CLUSTERS if self.clusters is None else self.clusters)
        if self.prior_corpus is not None and self.prior_from is None:
            raise InputError("--prior-corpus needs its language's lexicon.", "Add --prior-from.")
        if self.refine != "auto" and (self.encoder, self.prior_corpus) != (None, None):
            problem = "Only the default refinement learns from --encoder and --prior-corpus."
            raise InputError(problem, "Leave out --refine.")
        self.corpus, self.prior_corpus = paths_listed(self.corpus), paths_listed(self.prior_corpus)
        if self.refine not in ("auto", "none"):
            import_module("sklearn")  # now, so that `threads.limit` sees its pool of threads
        if self.encoder is not None:
            self._encoder = Encoder(self.encoder)

    def files(self, seed: SeedSource | None) -> dict[str, list[Path]]:
        """The files that a build from `seed` reads, by the option that names them."""
        return {
            "corpus": corpus_files(self.corpus),
            "seed": seed_files(seed),
            "tree": [] if self.tree is None else tree_files(self.tree),
            "prior-from": lexicon_files(self.prior_from),
            "prior-corpus": [] if self.prior_corpus is None else corpus_files(self.prior_corpus),
            "tag-map": lexicon_files(self.reader.tag_map),
        }

    def text(self, seed: Seed, progress: Progress = silent) -> Text:
        """The text as `seed`, which may be empty, has it cut. It is read again if that changes."""
        stored = None if self.tree is None else stored_tokenizer(self.tree)
        settings = self.reader.settings(stored, seed)
        if self._text is None or self._text.corpus.tokenizer != settings:
            corpus = self.reader.count(self.corpus, settings, progress)
            require_memory(corpus, seed)
            size = self.clusters or DEFAULT_CLUSTERS
            new = partial(brown_tree, corpus, size, progress=progress)
            tree = cache(partial(read_tree, self.tree, corpus) if self.tree else new)
            outside = [self._encoder.source(corpus, progress)] if self._encoder else []
            if self._related:
                outside.append(self._related.source(corpus, tree, first_guess))
            self._text = Text(corpus, tree, outside)
        return self._text

    def with_examples(self, lexicon: Lexicon, seed: Seed) -> Lexicon:
        """Add the example sentences that exports need, as written if the text is on disk."""
        corpus, on_disk = self.text(seed).corpus, corpus_files(self.corpus)
        written = self.reader.written(self.corpus, corpus.tokenizer) if on_disk else None
        return with_examples(lexicon, corpus, written)

    @cached_property
    def _related(self) -> Related | None:
        if self.prior_from is None:
            return None
        lexicon = self.reader.lexicon(self.prior_from)
        if self.prior_corpus is None:
            return Related(lexicon)
        settings = self.reader.settings(lexicon)
        return Related(lexicon, self.reader.count(self.prior_corpus, settings, silent))

    def lexicon(
        self, seed: Seed, source: SeedSource | None = None, progress: Progress = silent
    ) -> Lexicon:
        """Build from `seed`. Its `source` is named in messages and in the run record."""
        related = self._related
        files = self.files(source) | {"corpus": self.reader.files(self.corpus)}
        inventory = None if self.tagset is None else _tag_list(self.tagset, seed)
        closed = _closed_tags(_tag_list(self.closed_tags, seed), seed)
        text = self.text(seed, progress)
        seed = match_seed(seed, text.corpus, next(iter(files["seed"]), None))
        if len(seed.tags) == 1:
            logger.warning(
                "The seed's only tag is %s, so every word gets it. Add words of other classes.",
                *seed.tags,
            )
        return acquire(
            text,
            seed,
            method=self.method,
            refine=self.refine,
            tagset=inventory,
            prior_from=related.lexicon if related else None,
            encoder=self._encoder.title if self._encoder else "",
            closed_tags=closed,
            inputs=[
                Input(role, path.name, checksum(path))
                for role, paths in files.items()
                for path in paths
                if path.is_file()
            ],
            progress=progress,
        )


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
