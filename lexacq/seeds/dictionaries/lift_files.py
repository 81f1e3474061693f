"""A LIFT dictionary as FieldWorks exports it: in a file, a folder or a zip, in writing systems."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path, PurePath
from typing import Any

from lexacq.corpus.archives import Archive, is_archive
from lexacq.corpus.decoding import read_bytes
from lexacq.corpus.fieldworks import main_writing_system
from lexacq.corpus.safe_xml import elements
from lexacq.errors import InputError, StrPath
from lexacq.support.wording import some

logger = logging.getLogger(__name__)


def _only_lift(names: Sequence[str], path: StrPath) -> str:
    """The .lift nearest the top: deeper ones are backups."""
    found = [name for name in map(PurePath, names) if name.match("[!.]*.[Ll][Ii][Ff][Tt]")]
    if not found:
        raise InputError("There is no .lift file here.", "Name the seed's own file.", path)
    depth = min(len(name.parts) for name in found)
    top = sorted(name.as_posix() for name in found if len(name.parts) == depth)
    if len(top) > 1:
        problem = f"There are several dictionaries here: {some(top)}."
        raise InputError(problem, "Name the file that is wanted.", path)
    return top[0]


def lift_entries(path: StrPath) -> Iterator[Any]:
    """Yield each <entry> of a LIFT file, or of the one in a folder or zip."""
    if is_archive(path):
        with Archive(path) as archive:
            yield from elements(
                archive.read(_only_lift(archive.members, path)), path, "lift", ["entry"]
            )
        return
    if (folder := Path(path)).is_dir():
        files = [*folder.glob("*"), *folder.glob("*/*")]
        path = folder / _only_lift([str(file.relative_to(folder)) for file in files], path)
    yield from elements(read_bytes(path), path, "lift", ["entry"])


def choose_writing_system(uses: Mapping[str, int], asked: str | None, path: StrPath) -> str:
    """The one asked for, or else the main one."""
    written = [lang for lang in uses if main_writing_system({lang: 1})]
    if asked:
        if found := [lang for lang in written if lang.lower() == asked.lower()]:
            return found[0]
        problem = f"No word is written in the writing system “{asked}”."
        raise InputError(problem, f"Choose among {', '.join(written)}.", path)
    main = main_writing_system(uses)
    if len(written) > 1:
        notice = "%s: of the writing systems %s, read “%s”. --writing-system chooses another."
        logger.warning(notice, path, some(written), main)
    return main
