"""Damage small valid files at random and give them to every reader. Any traceback is a fault.

    python tests/benchmarks/fuzz.py [--rounds 2000] [--seed 0] [--only seed lexicon]

A reader may return or raise InputError. Files that do otherwise are kept, and the exit status is 1.
"""

import argparse
import gzip
import io
import logging
import random
import re
import runpy
import shutil
import tempfile
import textwrap
import traceback
import zipfile
from collections import Counter
from pathlib import Path

import docx

import lexacq
from lexacq import InputError
from lexacq.clustering.stored import read_tree, stored_tokenizer
from lexacq.corpus import read_corpus, read_written, tokenizer_settings
from lexacq.seeds.matching import match_seed
from lexacq.seeds.merging import read_seed
from lexacq.seeds.sample import read_sample
from lexacq.seeds.tag_map import read_tag_map
from lexacq.seeds.tagged import is_tagged_text, read_tagged
from lexacq.storage.lexicons import save

TEXT = "Xale bi dem na. Kër gi, “baax” na!\nXale yi dem nañu ci kër gi.\nIl-kelb 'r a-b 3.5 na\n"
SAMPLES = {
    "raw.txt": TEXT,
    "bible.usfm": "\\id GEN\n\\c 1\n\\v 1 Xale bi \\f + \\ft dem\\f* \\w na|lemma=x\\w*.\n",
    "seed.tsv": "Xale\tNOUN\ndem\tVERB\nbi\tDET\nna\tAUX PART\n,\t,\n",
    "seed.csv": 'My words\n\ngloss;tags;word\n"go; leave";VERB;dem\nchild;NOUN, ADJ;xale\n',
    "spaces.txt": "# notes\ndem  VERB\nxale NOUN/ADJ\nbi DET\n",
    "pairs.txt": "dem|VERB xale|NOUN\nbi|DET\n",
    "toolbox.db": "\\_sh v3.0\n\\lx bidz\n\\lc bidza\n\\ps v\n\\se bidzo\n\\ps n\n\n\\lx -ni\n",
    "typed.txt": "Words\n\ndem - V\nxale - (NOUN, ADJ)\nbi - ['DET']\nci - ADP or ADV\nna - ?\n",
    "seed.json": '{"dem": ["VERB"], "xale": "NOUN ADJ"}',
    "map.csv": 'Tags\nnew,old,notes\n"common noun",NOUN,\nv,VERB,"go, do"\n',
    "columns.csv": 'A text\nword,tag\nXale,NOUN\n",",PUNCT\n,\ndem,VERB\n',
    "review.csv": "word,tags,confirmed,correction,source,probabilities,notes\n"
    "dem,VERB,yes,,inferred,VERB=1.0000,\nbi,DET,,NOUN/VERB,inferred,DET=0.9000 X=0.100,odd\n",
    "map.tsv": "NOUN\tcommon noun\nVERB -> v\n",
    "columns.tsv": "Xale\tNOUN\nbi\tDET\n\ndem\tVERB\n",
    "slashes.txt": "Xale/NOUN bi/DET\ndem/VERB na/AUX\n",
    "text.conllu": "# text = Xale bi\n1-2\tXalebi" + "\t_" * 8 + "\n"
    "1\tXale\t_\tNOUN\tn\t_\t0\troot\t_\t_\n2\tbi\t_\tDET\td\t_\t1\tdet\t_\t_\n\n",
    "sample.tsv": "word\ttags\tcount\tchosen\ndem\tVERB\t2\tat random\nci\t\t1\tat random\n",
}
# The text formats' own samples, which the tests read undamaged.
TEXTS = runpy.run_path(Path(__file__).parents[1] / "corpus/samples.py")["TEXTS"]
PIECES = [
    *(bytes([byte]) for byte in b"\0\t\n\r \"',;:|/\\#=<>&[]{}-._019\x1c\x85\xff"),
    *(text.encode() for text in ("\ufeff", "\u0301", "\u200b", "\u2028", "\u00a0", "²", "٣", "😀")),
    *(b"\xff\xfe", b"\xed\xa0\x80", b"\\ud800", b"\n\n", b"word", b"tags", b"source", b"inferred"),
    *(b"null", b"true", b"[]", b"{}", b'""', b"NaN", b"-1", b"1e999", b"9" * 5000, b"#NAME?"),
    *(b"&e;", b"<!DOCTYPE a>", b"<entry/>", b"<!-- -->", b"\\lx ", b"[" * 2000),
]


def damaged(data, chance):
    if data.startswith(b"PK") and chance.random() < 0.8:
        return damaged_inside(data, chance)
    for _ in range(chance.choice([1, 1, 2, 3, 8])):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice([0, 0, 1, 2, 10, 50, len(data)])
        values = [found.span() for found in re.finditer(rb'"[^"\n]*"|[\w.]+', data)]
        if values and chance.random() < 0.5:
            start, end = chance.choice(values)
        other = chance.randrange(len(data) + 1)
        piece = chance.choice([b"", chance.randbytes(1), data[other : other + 30], *[None] * 4])
        data = data[:start] + (chance.choice(PIECES) if piece is None else piece) + data[end:]
    return data


def damaged_inside(data, chance):
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(result, "w") as archive:
        victim = chance.choice(
            [*source.namelist(), *["xl/worksheets/sheet1.xml", "word/document.xml"] * 10]
        )
        for name in source.namelist():
            part = source.read(name)
            archive.writestr(name, damaged(part, chance) if name == victim else part)
    return result.getvalue()


def make_samples(folder):
    for name, text in SAMPLES.items():
        (folder / name).write_text(text, "utf-8")
    (folder / "texts").mkdir()
    with zipfile.ZipFile(folder / "texts.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in TEXTS.items():
            (folder / "texts" / name).write_text(text, "utf-8")
            archive.writestr(name, text)
    (document := docx.Document()).add_paragraph(TEXT)
    document.save(folder / "story.docx")
    (folder / "wrapped.txt").write_text(textwrap.fill(" ".join([TEXT] * 9), 40), "utf-8")
    (folder / "raw.txt.gz").write_bytes(gzip.compress(TEXT.encode(), mtime=0))
    (folder / "utf16.txt").write_text(TEXT, "utf-16")
    raw, lexicon = folder / "raw.txt", folder / "lexicon.tsv"
    lexacq.cluster(raw, clusters=4, output=folder)
    lexacq.build(raw, folder / "seed.tsv", output=lexicon, refine="none")
    lexacq.export(lexicon, format="xlsx", output=folder / "review.xlsx")
    lexacq.export(lexicon, format="lift", output=folder / "words.lift", lang="wo")
    lexacq.export(lexicon, format="json", output=folder / "words.json")


def readers(folder):
    """Each reader's name, the files that it is given, and how it is used."""
    tokenizers = [tokenizer_settings(kind) for kind in ("unicode", "whitespace")]
    corpus = read_corpus(folder / "raw.txt", tokenizer=tokenizers[0])

    def seed(path):
        match_seed(read_seed([path, {"dem": "VERB"}]), corpus)

    def lexicon(path):
        loaded = lexacq.load(folder / "lexicon.tsv" if path.name.endswith("run.json") else path)
        save(loaded, folder / "again.tsv")
        lexacq.load(folder / "again.tsv")

    def text(path):
        for tokenizer in tokenizers:
            list(read_written(path, tokenizer=tokenizer))
            list(read_corpus(path, tokenizer=tokenizer).replay())

    def tree(_):
        stored_tokenizer(folder)
        read_tree(folder, corpus).cut(1)

    def tagged(path):
        is_tagged_text(path)
        list(read_tagged(path))

    seeds = "seed.tsv seed.csv spaces.txt typed.txt pairs.txt review.csv lexicon.tsv"
    return {
        "seed": (seeds, seed),
        "dictionary": ("toolbox.db words.lift text.conllu seed.json", seed),
        "lexicon": ("lexicon.tsv lexicon.run.json words.json review.csv", lexicon),
        "xlsx": ("review.xlsx", lexicon),
        "tag-map": ("map.tsv map.csv", read_tag_map),
        "sample": ("sample.tsv", read_sample),
        "corpus": ("raw.txt raw.txt.gz utf16.txt bible.usfm text.conllu wrapped.txt", text),
        "text-formats": (" ".join(f"texts/{name}" for name in TEXTS), text),
        "archives": ("texts.zip story.docx", text),
        "tagged": ("columns.tsv columns.csv slashes.txt pairs.txt text.conllu", tagged),
        "tree": ("paths tree.json", tree),
    }


def fuzz(read, paths, rounds, chance, kept):
    outcomes, seen = Counter(), set()
    for path in paths:
        read(path)  # undamaged, it must pass
    for number in range(rounds):
        path = paths[number % len(paths)]
        whole = path.read_bytes()
        path.write_bytes(damaged(whole, chance))
        try:
            read(path)
            outcomes["read"] += 1
        except InputError:
            outcomes["refused"] += 1
        except Exception as error:
            outcomes["traceback"] += 1
            if (place := str(traceback.extract_tb(error.__traceback__)[-1])) not in seen:
                seen.add(place)
                kept.mkdir(exist_ok=True)
                print(shutil.copy(path, kept / f"{number}-{path.name}"))
                traceback.print_exc(limit=-3)
        path.write_bytes(whole)
    return outcomes


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=2000, help="for each reader")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", nargs="+", help="names of readers")
    parser.add_argument("--keep", type=Path, default=Path("fuzz-faults"), help="for faulty files")
    args = parser.parse_args()
    logging.getLogger("lexacq").setLevel(logging.ERROR)
    faults = 0
    with tempfile.TemporaryDirectory() as name:
        make_samples(folder := Path(name))
        print("| Reader | Read | Refused | Tracebacks |\n|---|--:|--:|--:|")
        for reader, (names, read) in readers(folder).items():
            if not args.only or reader in args.only:
                paths = [folder / name for name in names.split()]
                chance = random.Random(f"{args.seed} {reader}")
                found = fuzz(read, paths, args.rounds, chance, args.keep)
                print(f"| {reader} | {found['read']} | {found['refused']} | {found['traceback']} |")
                faults += found["traceback"]
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
