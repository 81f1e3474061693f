"""`lexacq.cluster`: raw text in, Brown clusters out."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Unpack

from lexacq.api.reading import Reader, TextOptions
from lexacq.clustering import ClusterTree, brown_tree, check_clusters
from lexacq.clustering.stored import DETAILS, PATHS, write_tree
from lexacq.corpus import Source, corpus_files
from lexacq.errors import StrPath
from lexacq.options import DEFAULT_CLUSTERS
from lexacq.seeds.merging import SeedSource, seed_files
from lexacq.storage.files import check_folder, paths_listed
from lexacq.support import threads
from lexacq.support.progress import Progress, silent

logger = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class WordClusters:
    """The Brown clusters of a text's words, most frequent word first."""

    words: Sequence[str] = field(repr=False)
    tree: ClusterTree = field(repr=False)

    @cached_property
    def paths(self) -> dict[str, str]:
        """Each word's bit string."""
        leaves = zip(self.words, self.tree.leaf_of.tolist(), strict=True)
        return {word: self.tree.paths[leaf] for word, leaf in leaves}

    def cut(self, k: int) -> dict[str, int]:
        """Return each word's cluster, from 0, once the leaves have merged into `k`."""
        return dict(zip(self.words, self.tree.cut(k)[self.tree.leaf_of].tolist(), strict=True))


def cluster(
    corpus: Source,
    *,
    clusters: int = DEFAULT_CLUSTERS,
    output: StrPath | None = None,
    stream: bool = False,
    seed: SeedSource | None = None,
    force: bool = False,
    jobs: int | None = None,
    progress: Progress = silent,
    **options: Unpack[TextOptions],
) -> WordClusters:
    """Group a text's words into Brown clusters, and return their `WordClusters`.

    Args:
        clusters: How many leaves the tree has.
        output: A folder to write the tree to, for `build(tree=...)`.
        stream: Whether to ignore sentence boundaries.
        seed: Only tells the tokenizer of its clitics. The other arguments are as in `build`.

    Example:
        >>> bits = lexacq.cluster("raw.txt", clusters=50).paths["the"]
    """
    check_clusters(clusters)
    reader = Reader(**options)
    corpus, seed = paths_listed(corpus), paths_listed(seed)
    if output is not None:
        inputs = [*corpus_files(corpus), *seed_files(seed)]
        check_folder(output, (PATHS, DETAILS), inputs=inputs, force=force)
    settings = reader.settings(seed=reader.seed(seed))
    with threads.limit(jobs):
        counted = reader.count(corpus, settings, progress, stream)
        if len(counted.words) < clusters:
            logger.info(f"There are fewer words than {clusters:,} clusters, so each has its own.")
        tree = brown_tree(counted, clusters, progress=progress)
    if output is not None:
        write_tree(output, tree, counted)
    return WordClusters(counted.words, tree)
