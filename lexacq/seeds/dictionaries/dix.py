"""Apertium's .dix, whose paradigms the real lt-expand spells out."""

import shutil
import subprocess
import tempfile
from collections.abc import Generator
from contextlib import closing
from pathlib import Path

from lexacq.corpus.decoding import read_bytes
from lexacq.corpus.safe_xml import elements
from lexacq.errors import InputError, StrPath
from lexacq.seeds.dictionaries.apertium import add_pairs
from lexacq.seeds.dictionaries.articles import plain
from lexacq.seeds.listing import Listing


def _expand(path: StrPath) -> Generator[str, None, None]:
    """Run lt-expand on a copy, which is unpacked and has passed the checks for all XML."""
    if not (program := shutil.which("lt-expand")):
        remedy = "Install lttoolbox, or give the output of `lt-expand FILE.dix` as the seed."
        raise InputError("Reading a .dix needs the program lt-expand.", remedy, path)
    for _ in elements(read_bytes(path), path, "dictionary", ["e"]):
        pass
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as errors:
        with (copy := Path(folder, "seed.dix")).open("wb") as file:
            file.writelines(read_bytes(path))
        with subprocess.Popen(
            [program, copy], stdout=subprocess.PIPE, stderr=errors, encoding="utf-8"
        ) as process:
            try:
                yield from (line.rstrip("\n") for line in process.stdout or ())
            except GeneratorExit:  # paradigms can multiply far past the limit
                process.kill()
                raise
        if process.returncode:
            errors.seek(0)
            why = plain(errors.read(300).decode(errors="replace"))
            raise InputError(f"lt-expand failed: {why}", "Mend the dictionary.", path)


def read(listing: Listing) -> None:
    with closing(_expand(listing.path)) as lines:
        add_pairs(listing, lines)
