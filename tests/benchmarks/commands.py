"""Time every command and its Python call as whole processes, and print Markdown tables.

python tests/benchmarks/commands.py [start] [commands] [seeds] [--data FOLDER] [--cpu]
"""

import argparse
import random
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

from locations import DATA, ROOT, add_data_option, corpus_file
from measuring import LEXACQ, header, measure, median_cost, row
from texts import write_zipfian

import lexacq

SMALL, LARGE = 1_200_000, 12_000_000  # tokens of made-up text
SMALL_SEED, LARGE_SEED, PAPER_SEED = 500, 5000, 40_000  # words
START_ROUNDS = 9
LEXICON, CORPUS, SEED = {"lexicon": "lexicon.tsv"}, {"corpus": "raw.txt"}, {"seed": "seed.tsv"}
# Each job's options, in an order that writes a file before it is read.
JOBS = {
    "tokenize": CORPUS,
    "cluster": CORPUS | {"output": "clusters"},
    "build": CORPUS | SEED | {"output": "lexicon.tsv"},
    "suggest": CORPUS | LEXICON | {"output": "todo.tsv"},
    "review": CORPUS | LEXICON | {"output": "review.html"},
    "tag": CORPUS | LEXICON | {"output": "tagged.conllu"},
    "split": {"tagged": "tagged.conllu", "seed_size": 100, "output": "task"},
    "evaluate a lexicon": LEXICON | {"gold": "task/gold.tsv"},
    "evaluate tagged text": {"tagged": "tagged.conllu", "gold": "task/gold.conllu"},
    "export opennlp": LEXICON | {"format": "opennlp", "output": "opennlp.xml"},
    "export xlsx": LEXICON | {"format": "xlsx", "output": "lexicon.xlsx"},
}


def command_line(job, options):
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    return [*LEXACQ, job.split()[0], *flags, *["--force"] * ("output" in options)]


def python_call(job, options):
    call = f"lexacq.{job.split()[0]}(**{options}{', force=True' * ('output' in options)})"
    code = f"for _ in {call}: pass" if job == "tokenize" else call  # it alone is lazy
    return [sys.executable, "-c", f"import lexacq\n{code}"]


def write_seed(folder, pairs):
    (folder / "seed.tsv").write_text("".join(f"{word}\t{tags}\n" for word, tags in pairs), "utf-8")


# Each of these writes raw.txt and seed.tsv, and returns the options that building from them needs.
def sample(folder):
    shutil.copy(ROOT / "corpora/sample.txt", folder / "raw.txt")
    shutil.copy(ROOT / "lexicons/sample-seed.tsv", folder / "seed.tsv")
    return {}


def untagged(path, seed_size, folder):
    lexacq.split(path, seed_size=seed_size, output=folder, force=True)
    return {"tokenizer": "whitespace"}


def made_up(tokens, folder):
    tag_of = write_zipfian(folder / "raw.txt", tokens)
    write_seed(folder, random.Random(0).sample(list(tag_of.items()), LARGE_SEED))
    return {}


def texts(data):
    return {
        "Sample": sample,
        "Welsh": partial(untagged, data / "languages/welsh.tsv.gz", SMALL_SEED),
        "Brown": partial(untagged, data / "english/brown.tsv.gz", LARGE_SEED),
        "1.2M": partial(made_up, SMALL),
        "12M": partial(made_up, LARGE),
    }


def run(job, door, folder, cutting, **variables):
    options = JOBS[job] | (cutting if "corpus" in JOBS[job] else {})
    return measure(folder, *door(job, options), **variables)


def start(arguments, folder):
    header("Step", "Seconds", "Peak MB")
    for name, command in {
        "`python -c pass`, for comparison": (sys.executable, "-c", "pass"),
        "`import lexacq`": (sys.executable, "-c", "import lexacq"),
        "`lexacq --help`": (*LEXACQ, "--help"),
    }.items():
        cost = median_cost(START_ROUNDS, folder, *command)
        row(name, f"{arguments.clock(cost):.2f}", cost.megabytes)
    cutting = sample(folder)
    with tempfile.TemporaryDirectory() as empty:
        for name in "The first `build`, of the sample, with its compiling", "The second":
            cost = run("build", command_line, folder, cutting, NUMBA_CACHE_DIR=empty)
            row(name, f"{arguments.clock(cost):.2f}", cost.megabytes)


def commands(arguments, folder):
    jobs = [job for job in JOBS if job.split()[0] in arguments.only]
    for job in JOBS:  # compile, if that is still to do
        if "corpus" in JOBS[job]:
            run(job, command_line, folder, sample(folder))
    costs = {command_line: {}, python_call: {}}
    header("Text", "Tokens", "Words", "Seed words")
    for text in arguments.texts:
        (place := folder / text).mkdir(exist_ok=True)
        cutting = texts(arguments.data)[text](place)
        for job in jobs:
            for door, found in costs.items():
                found[job, text] = run(job, door, place, cutting)
        entries = lexacq.load(place / "lexicon.tsv").values()
        tokens, seeded = sum(e.count for e in entries), sum(e.source == "seed" for e in entries)
        row(text, f"{tokens:,}", f"{len(entries):,}", f"{seeded:,}")
    for door, title in (command_line, "Command"), (python_call, "Python call"):
        cost_table(title, costs[door], jobs, arguments)


def cost_table(title, costs, jobs, arguments):
    seconds = {key: arguments.clock(cost) for key, cost in costs.items()}
    has_both = {"1.2M", "12M"} <= set(arguments.texts)
    header(title, *arguments.texts, *["12M ÷ 1.2M"] * has_both)
    for job in jobs:
        cells = [
            f"{seconds[job, t]:.1f} s, {costs[job, t].megabytes:,} MB" for t in arguments.texts
        ]
        growth = [f"{seconds[job, '12M'] / seconds[job, '1.2M']:.1f}"] if has_both else []
        row(job, *cells, *growth)


def with_every_tag(folder, size):
    """Swap words of the rarest tags into the seed, since memory follows the number of tags."""
    gold = lexacq.load(folder / "gold.tsv")
    examples = {tag: word for word, entry in gold.items() for tag in entry.tags}
    words = list(dict.fromkeys([*examples.values(), *lexacq.load(folder / "seed.tsv")]))[:size]
    write_seed(folder, [(word, " ".join(gold[word].tags)) for word in words])


def seeds(arguments, folder):
    header("Seed words", "Tags", "Seconds", "Peak MB")
    for size in LARGE_SEED, PAPER_SEED:
        cutting = untagged(corpus_file(arguments.data, "english/brown.tsv.gz"), size, folder)
        with_every_tag(folder, size)
        cost = run("build", command_line, folder, cutting)
        tags = len(lexacq.load(folder / "lexicon.tsv").tags)
        row(f"{size:,}", tags, f"{arguments.clock(cost):.1f}", f"{cost.megabytes:,}")


def main():
    parts = {part.__name__: part for part in (start, commands, seeds)}
    names = [job.split()[0] for job in JOBS]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", default=list(parts), metavar="|".join(parts))
    add_data_option(parser)
    parser.add_argument("--texts", nargs="+", choices=texts(DATA), default=list(texts(DATA)))
    parser.add_argument("--keep", type=Path, metavar="DIR", help="work here, and keep the files")
    parser.add_argument("--only", nargs="+", default=names, help="commands, with a kept DIR")
    parser.add_argument("--cpu", action="store_true", help="give CPU seconds, on a busy machine")
    arguments = parser.parse_args()
    arguments.clock = lambda cost: cost.cpu_seconds if arguments.cpu else cost.seconds
    with tempfile.TemporaryDirectory() as temporary:
        folder = arguments.keep or Path(temporary)
        folder.mkdir(exist_ok=True)
        for name in arguments.parts:
            parts[name](arguments, folder)


if __name__ == "__main__":
    main()
