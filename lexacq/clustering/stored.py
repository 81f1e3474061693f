"""A folder of clusters: wcluster's `paths`, and beside it what `paths` cannot hold."""

import hashlib
import json
import logging
import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from lexacq.clustering import MAX_CLUSTERS, ClusterTree, forks_between, given_tree
from lexacq.corpus.corpus import Corpus
from lexacq.corpus.decoding import read_lines, read_text
from lexacq.errors import InputError, StrPath
from lexacq.lexicon import nested_paths
from lexacq.options import TokenizerSettings
from lexacq.storage.files import atomic
from lexacq.storage.versioned import refusing_damage, revive

PATHS = "paths"
DETAILS = "tree.json"
PENDING = ".tree.json.next"
FORMAT_VERSION = 1

_ROW = re.compile(r" *([01]+) *\t([^\t]+)\t *(\d{1,18})\s*")
_START_AGAIN = f"Run `lexacq cluster` again, or delete {DETAILS} to use {PATHS} as it is."

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Details:
    format_version: int
    tokenizer: TokenizerSettings
    checksum: str
    merge_order: tuple[str, ...]  # the bits that lead to each inner node


def tree_files(folder: StrPath) -> list[Path]:
    """Name the two files of a tree, given its folder or its `paths` file."""
    given = Path(folder)
    if not given.is_file():
        return [given / PATHS, given / DETAILS]
    if given.name in (PATHS, DETAILS):
        return [given.with_name(PATHS), given.with_name(DETAILS)]
    return [given]


def write_tree(folder: StrPath, tree: ClusterTree, corpus: Corpus) -> None:
    """Write `paths` and its details. However this ends, `read_tree` finds a matching pair."""
    order = np.argsort(tree.leaf_of, kind="stable")
    bits = [tree.paths[leaf] for leaf in tree.leaf_of[order].tolist()]
    words = [corpus.words[word] for word in order.tolist()]
    rows = zip(bits, words, corpus.counts[order].tolist(), strict=True)
    checksum = _checksum(zip(words, bits, strict=True))
    details = _Details(FORMAT_VERSION, corpus.tokenizer, checksum, tuple(tree.forks()))
    text = json.dumps(asdict(details), ensure_ascii=False, indent=1) + "\n"
    # Two files cannot be replaced in one step, so a copy of the details stands in between steps.
    with atomic(Path(folder, PATHS)) as file:
        file.write("".join([f"{path}\t{word}\t{count}\n" for path, word, count in rows]))
        file.flush()
        with atomic(Path(folder, PENDING)) as pending:
            pending.write(text)
    with atomic(Path(folder, DETAILS)) as file:
        file.write(text)
    Path(folder, PENDING).unlink(missing_ok=True)


def stored_tokenizer(folder: StrPath) -> TokenizerSettings | None:
    """Return the settings that a tree was made with, or None for a tree of wcluster's."""
    details = _read_details(folder)
    return details.tokenizer if details else None


def read_tree(folder: StrPath, corpus: Corpus) -> ClusterTree:
    """Read a tree, ours or wcluster's, for the words of `corpus`."""
    paths_file = tree_files(folder)[0]
    details, path_of = _read_details(folder), _read_paths(paths_file)
    paths = sorted(set(path_of.values()))
    _check_leaves(paths, paths_file)
    if details and not (
        details.checksum == _checksum(path_of.items()) and _is_order(details.merge_order, paths)
    ):
        raise InputError(f"This does not match the {DETAILS} beside it.", _START_AGAIN, paths_file)
    bits = [path_of.get(word) for word in corpus.words]
    lacking = bits.count(None)
    if lacking == len(bits):
        problem = "This tree has none of the corpus's words."
        raise InputError(problem, "Give a tree of this text, or leave out --tree.", paths_file)
    if lacking:
        logger.warning(
            f"The tree lacks {lacking:,} of the corpus's {len(bits):,} words, such as "
            f"{corpus.words[bits.index(None)]!r}. Each joins the cluster that fits it best."
            + ("" if details else " wcluster cuts words as --tokenizer whitespace does.")
        )
    return given_tree(corpus, bits, details.merge_order if details else None)


def _checksum(places: Iterable[tuple[str, str]]) -> str:
    """Digest which word is where, so that the order and the ends of the lines do not matter."""
    rows = sorted([f"{path}\t{word}" for word, path in places])
    return hashlib.sha256("\n".join(rows).encode()).hexdigest()


def _read_paths(file: Path) -> dict[str, str]:
    if not file.is_file():
        remedy = "Give --tree a folder that `lexacq cluster` or wcluster wrote."
        raise InputError("There is no such file.", remedy, file)
    path_of: dict[str, str] = {}
    most: dict[str, int] = {}
    for number, line in enumerate(read_lines(file), 1):
        if row := _ROW.fullmatch(line):
            # Spellings that wcluster kept apart may be one in NFC. The commoner decides.
            word, count = row[2].strip(" "), int(row[3])
            if count > most.get(word, -1):
                path_of[word], most[word] = row[1], count
        elif line.strip():
            remedy = "Each line needs a string of 0s and 1s, a word and a count, with tabs between."
            raise InputError("This is not a line of a cluster tree.", remedy, file, number)
    return path_of


def _check_leaves(paths: list[str], file: Path) -> None:
    if len(paths) > MAX_CLUSTERS:
        raise InputError(f"This tree has over {MAX_CLUSTERS:,} clusters.", "Use fewer.", file)
    if nested := nested_paths(paths):
        raise InputError(
            f"The bit string {nested[0]} is the start of {nested[1]}, so these are not a tree.",
            "A spreadsheet drops leading zeros: use the file as it was first written.",
            file,
        )


def _is_order(forks: Sequence[str], paths: list[str]) -> bool:
    """Whether `forks` are those of `paths`, with each before any that lies above it."""
    if sorted(forks) != sorted(forks_between(paths)):
        return False
    turn = {fork: i for i, fork in enumerate(forks)}
    return all(turn.get(fork[:-1], i) >= i for fork, i in turn.items())


def _read_details(folder: StrPath) -> _Details | None:
    paths_file = tree_files(folder)[0]
    if paths_file.name != PATHS or not paths_file.exists():
        return None
    pending = _parse_details(paths_file.with_name(PENDING))
    if pending and pending.checksum == _checksum(_read_paths(paths_file).items()):
        return pending
    return _parse_details(paths_file.with_name(DETAILS))


def _parse_details(file: Path) -> _Details | None:
    if not file.exists():
        return None
    with refusing_damage("This file is damaged.", _START_AGAIN, file):
        return revive(json.loads(read_text(file)), _Details, FORMAT_VERSION, file)
