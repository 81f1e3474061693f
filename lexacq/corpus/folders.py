"""Which of the files in a folder or an archive may be text."""

import os
import re
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePath

from lexacq.errors import StrPath

# What systems and editors leave in a folder unasked.
_LITTER = re.compile(
    r"\..*|~\$.*|.*~|.*\.bak|.*\.eaf\.\d+|thumbs\.db|desktop\.ini|__macosx", re.IGNORECASE
)
# What is kept beside texts: notes, licences, scripts, and the settings of web pages, Paratext,
# FieldWorks, ELAN and Toolbox.
_NOT_PROSE = re.compile(
    r"(?:readme|licen[cs]e|copying|copr|copyright|.*_about)(?:\..*)?|hyphenatedwords\.txt|unique\.id"
    r"|.*\.(?:css|js|asc|sig|sql|bib"
    r"|py|sh|ini|cfg|toml|ya?ml|ldml|lds|sty|vrs|ssf|lift-ranges|pfsx?|typ|lng|prj|run\.json)",
    re.IGNORECASE,
)

Identity = tuple[int, int] | str


def is_litter(path: PurePath) -> bool:
    return any(map(_LITTER.fullmatch, path.parts))


def named_as_others(paths: Collection[PurePath]) -> set[PurePath]:
    """Return the files whose names say that they are no part of the text."""
    others = {path for path in paths if _NOT_PROSE.fullmatch(path.name)}
    # The web pages that come with a Bible are about it, or are a copy of it.
    if any(path.suffix.lower() in (".usfm", ".sfm", ".usx") for path in paths):
        others.update(path for path in paths if path.suffix.lower() in (".htm", ".html"))
    return others


def identity(path: StrPath) -> Identity:
    """What a file has in common with every link to it and spelling of its path."""
    with suppress(OSError, ValueError):
        # Some network drives number no files.
        if (status := os.stat(path)).st_ino:  # noqa: PTH116
            return status.st_dev, status.st_ino
    return os.path.normcase(os.path.realpath(path))


def redirected_output() -> set[Identity]:
    """The files that this process's output is being written to."""
    found: set[Identity] = set()
    for stream in sys.stdout, sys.stderr:
        with suppress(AttributeError, OSError, ValueError):  # it is closed, or in memory
            status = os.fstat(stream.fileno())
            found.add((status.st_dev, status.st_ino))
    return found


def walk(folder: Path) -> Iterator[Path]:
    """Yield what is under `folder`, through links too, in order of name.

    A broken link and a folder that cannot be listed are yielded, so that they can be named.
    """
    seen: set[Identity] = set()
    waiting = [folder]
    while waiting:
        path = waiting.pop()
        try:
            if not path.is_dir():
                yield path
            elif identity(path) not in seen:
                seen.add(identity(path))
                waiting += sorted(_without_litter(path.iterdir()), key=str, reverse=True)
        except OSError:
            yield path


def _without_litter(paths: Iterable[Path]) -> Iterator[Path]:
    return (path for path in paths if not _LITTER.fullmatch(path.name))
