"""Go past each limit from the command line, under a 2 GB cap, and see how soon it is refused.

python tests/benchmarks/limits.py [--only XLSX] [--messages]
"""

import argparse
import gzip
import io
import os
import re
import resource
import subprocess
import sys
import tempfile
import zipfile
from functools import partial
from itertools import chain, repeat
from pathlib import Path

from lexacq.clustering import MAX_CLUSTERS
from lexacq.corpus.archives import MAX_MEMBERS, MAX_UNPACKED
from lexacq.corpus.limits import MAX_CHARACTERS, MAX_WORDS
from lexacq.corpus.workbook import MAX_UNPACKED_MB, MAX_UNSTREAMED_MB
from lexacq.seeds.limits import MAX_TAGS
from lexacq.storage.sheets import write_sheet

MEMORY_CAP = 2 * 10**9  # bytes of address space
MB = 10**6
# Nine levels of ten make a thousand million words.
ENTITIES = '<!DOCTYPE a [<!ENTITY e0 "word">{}]>'.format(
    "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
)


def text(pieces, path):
    with path.open("w", encoding="utf-8") as file:
        file.writelines(pieces)


def packed(pieces, path):
    with gzip.open(path, "wt", compresslevel=1) as file:
        file.writelines(pieces)


def workbook(name, rewrite, path):
    """A seed of one word, with the part called `name` rewritten in pieces."""
    write_sheet(small := io.BytesIO(), ["word", "tags"], [["dem", "VERB"]])
    with zipfile.ZipFile(small) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        for found in old.namelist():
            with new.open(found, "w") as part:
                xml = old.read(found).decode()
                part.writelines(map(str.encode, rewrite(xml) if name in found else [xml]))


def archive(members, path):
    """Each member is a name and its text in pieces."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new:
        for name, pieces in members:
            with new.open(name, "w", force_zip64=True) as part:
                part.writelines(map(str.encode, pieces))


def prose(megabytes, before=""):
    return chain([before], repeat("a b " * (MB // 4), megabytes))


def padded(megabytes):
    return lambda xml: chain([xml], repeat(" " * MB, megabytes))


def with_entities(xml):
    # A document type may not come before the XML declaration.
    return [xml.replace("<worksheet", f"{ENTITIES}<worksheet").replace("dem", "&e9;")]


def rows(pattern, count):
    return map(pattern.format, range(count + 1))


CORPUS = "cluster --corpus FILE --output out"
SEED = "build --corpus raw.txt --seed FILE --output out"
LEXICON = "export --lexicon FILE --format hunpos --output out"
# What is given, the command, and how its file is made.
CASES = {
    "One token of 100 MB": (CORPUS, partial(text, repeat("x" * MB, 100))),
    "Too many words in a corpus": (CORPUS, partial(text, rows("w{:x} ", MAX_WORDS))),
    "Too many characters": (CORPUS, partial(text, rows("{:x>1000} ", MAX_CHARACTERS // 1000))),
    "A JSON document of 2 GB": (CORPUS, partial(packed, prose(2000, '[\n{"text": "'))),
    "A line of JSON Lines of 100 MB": (
        CORPUS,
        partial(text, prose(100, '{"text": "a"}\n{"text": "')),
    ),
    "A cell of 100 MB": (CORPUS, partial(text, chain(['id,text\n1,"'], repeat("a b\n" * MB, 25)))),
    "An XML paragraph of 100 MB": (
        CORPUS,
        partial(text, chain(["<usx><para>"], repeat("<char>a</char>" * MB, 7))),
    ),
    "Subtitles of 100 MB": (CORPUS, partial(text, prose(100, "WEBVTT\n"))),
    "A zip of too many bytes": (
        CORPUS,
        partial(archive, [("a.txt", prose(MAX_UNPACKED // MB + 1))]),
    ),
    "A Word file of too many bytes": (
        CORPUS,
        partial(archive, [("word/document.xml", prose(MAX_UNPACKED // MB, "<document>"))]),
    ),
    "A zip of too many files": (CORPUS, partial(archive, zip(rows("{}", MAX_MEMBERS), repeat("")))),
    "An ELAN file with entities": (
        CORPUS,
        partial(text, [ENTITIES, "<ANNOTATION_DOCUMENT>&e9;</ANNOTATION_DOCUMENT>"]),
    ),
    "Too many clusters": (f"{CORPUS} --clusters {MAX_CLUSTERS + 1}", partial(text, ["a b"])),
    "Too many tags": (SEED, partial(text, rows("w{0}\tT{0}\n", MAX_TAGS))),
    "Too many words in a seed": (SEED, partial(text, rows("w{:x}\tNOUN\n", MAX_WORDS))),
    "Too many words in a lexicon": (
        LEXICON,
        partial(text, chain(["word\ttags\tsource\n"], rows("w{:x}\tN\tinferred\n", MAX_WORDS))),
    ),
    "A seed that unpacks to 2 GB": (SEED, partial(packed, repeat("x" * MB, 2000))),
    "Tagged text with a line of 100 MB": (
        "split --tagged FILE --seed-size 1 --output out",
        partial(text, repeat("word/NOUN " * MB, 10)),
    ),
    "An XLSX of too many cells": (SEED, partial(workbook, "sheet1", padded(MAX_UNPACKED_MB))),
    "An XLSX of too many styles": (SEED, partial(workbook, "styles", padded(MAX_UNSTREAMED_MB))),
    "An XLSX with entities": (SEED, partial(workbook, "sheet1", with_entities)),
    "A LIFT file with entities": (SEED, partial(text, [ENTITIES, "<lift>&e9;</lift>"])),
}


def refusal(command, folder):
    """The message of a command that must be refused, and its CPU seconds."""
    cap = partial(resource.setrlimit, resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    arguments = [sys.executable, "-m", "lexacq", *command.split()]
    before = os.times()
    ended = subprocess.run(arguments, cwd=folder, preexec_fn=cap, capture_output=True, text=True)
    after = os.times()
    assert ended.returncode == 2, ended.stderr
    assert re.search("limit|--clusters cannot|entit", ended.stderr), ended.stderr
    user = after.children_user - before.children_user
    return ended.stderr, user + after.children_system - before.children_system


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", default="", help="part of the names of the cases")
    parser.add_argument("--messages", action="store_true", help="show the refusals too")
    args = parser.parse_args()
    print("| Input | CPU seconds to refusal |\n|---|--:|")
    with tempfile.TemporaryDirectory() as folder:
        text(["xale bi dem na\n"], Path(folder, "raw.txt"))
        for name, (command, make) in CASES.items():
            if args.only in name:
                make(Path(folder, "FILE"))
                message, seconds = refusal(command, folder)
                print(f"| {name} | {seconds:.1f} |", flush=True)
                if args.messages:
                    print(message)


if __name__ == "__main__":
    main()
