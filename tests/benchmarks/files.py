"""Time the commands that do little but read and write, on lexicons of two sizes.

python tests/benchmarks/files.py [--words 56000 500000] [--only load save]
"""

import argparse
import gc
import logging
import random
import tempfile
import time
from pathlib import Path

import lexacq
from lexacq import Entry, Lexicon
from lexacq.formats.seeds import read_seed
from lexacq.formats.stored import save
from lexacq.lexicon import UNIVERSAL_TAGS

TAGS = sorted(UNIVERSAL_TAGS)
SEED_EVERY = 100


def made_up_lexicon(words):
    """Rows like a build's: one or two tags, and the shares of up to five."""
    chance, entries = random.Random(0), {}
    for rank in range(1, words + 1):
        weights = sorted((chance.random() ** 3 for _ in range(chance.randint(1, 5))), reverse=True)
        tags = chance.sample(TAGS, len(weights))
        shares = {tag: weight / sum(weights) for tag, weight in zip(tags, weights, strict=True)}
        source = "inferred" if rank % SEED_EVERY else "seed"
        chosen, cluster = tuple(tags[: 1 + (rank % 7 == 0)]), f"{chance.randrange(256):09b}"
        entry = Entry(chosen, source, words // rank, chance.random(), shares, cluster)
        entries[f"wörd{rank:x}"] = entry
    return Lexicon(entries)


def jobs(lexicon, folder):
    """Each job, in an order that writes a file before it is read."""
    path, plain, sheet = folder / "lexicon.tsv", folder / "plain.tsv", folder / "xlsx"
    save(lexicon, path)
    plain.write_text("".join(f"{w}\t{' '.join(e.tags)}\n" for w, e in lexicon.items()), "utf-8")

    def export(name):
        return lambda: lexacq.export(path, format=name, output=folder / name, lang="wo")

    return {
        "save": lambda: save(lexicon, path),
        "load": lambda: lexacq.load(path),
        "read as a seed": lambda: read_seed(path),
        "read a plain word list": lambda: read_seed(plain),
        "evaluate": lambda: lexacq.evaluate(path, plain),
        **{f"export {name}": export(name) for name in ("opennlp", "json", "lift", "xlsx")},
        "read the XLSX": lambda: lexacq.load(sheet),
    }


def cpu_seconds(job):
    start = time.process_time()
    job()
    return time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--words", type=int, nargs="+", default=[56_000, 500_000])
    parser.add_argument("--only", nargs="+", help="names of jobs")
    args = parser.parse_args()
    logging.getLogger("lexacq").setLevel(logging.ERROR)
    gc.set_threshold(1_000_000)  # as the command line does
    seconds = {}
    for words in args.words:
        with tempfile.TemporaryDirectory() as folder:
            for name, job in jobs(made_up_lexicon(words), Path(folder)).items():
                if not args.only or name in args.only:
                    seconds.setdefault(name, []).append(f"{cpu_seconds(job):.2f}")
    print("| CPU seconds to |", " | ".join(f"{words:,} words" for words in args.words), "|")
    print("|---|" + "--:|" * len(args.words))
    for name, row in seconds.items():
        print(f"| {name} |", " | ".join(row), "|")


if __name__ == "__main__":
    main()
