"""Print the Markdown tables of docs/figures/memory.md. It needs Linux.

python tests/benchmarks/memory.py peaks --words 600000 --tags 15 --cap 2
python tests/benchmarks/memory.py accuracy
"""

import argparse
import resource
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

import scorecard
from agglutinative import language, random_seed
from locations import add_data_option, corpus_file
from measuring import header, row

JOBS = {
    "build": "build --seed seed.tsv --force",
    "suggest": "suggest --seed seed.tsv --output next.tsv --force",
    "review": "review --lexicon lexicon.tsv --output review.html --force",
    "annotate": "annotate --seed seed.tsv --output live.tsv --no-browser --force",
}
# Runs a command, and then prints its peaks of address space and of resident memory, in kB.
WATCHED = """
import atexit, re
from lexacq.cli import main
status = open("/proc/self/status")
atexit.register(lambda: print(*re.findall(r"Vm(?:Peak|HWM):\\s*(\\d+)", status.read())))
main()
"""


def write_task(folder, words, tags):
    sentences, gold = language(words, tags)
    (folder / "raw.txt").write_text("".join(" ".join(one) + "\n" for one in sentences))
    rows = (f"{word}\t{' '.join(own)}\n" for word, own in random_seed(gold).items())
    (folder / "seed.tsv").write_text("".join(rows))


def peak(job, folder, cap):
    """Return a job's peaks in GB. `annotate` is left once it serves, and then builds again."""
    options = "--corpus", "raw.txt", "--no-unwrap", "--jobs", "2"
    with subprocess.Popen(
        [sys.executable, "-c", WATCHED, *JOBS[job].split(), *options],
        cwd=folder,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (int(cap * 1e9),) * 2),
    ) as process:
        for line in process.stdout:
            if line.startswith("Press Ctrl-C"):
                process.send_signal(signal.SIGINT)
    if process.returncode:
        sys.exit(f"{job} failed under a cap of {cap} GB.")
    return [f"{int(kilobytes) * 1024 / 1e9:.2f}" for kilobytes in reversed(line.split())]


def peaks(arguments):
    header("Command", "Words", "Tags", "Cap", "Resident", "Address space")
    with tempfile.TemporaryDirectory() as name:
        write_task(Path(name), arguments.words, arguments.tags)
        for job in arguments.jobs:
            size = f"{arguments.words:,}", arguments.tags, arguments.cap
            row(f"`{job}`", *size, *peak(job, name, arguments.cap))


def accuracy_tasks(data):
    """Yield each task's name, sentences, seed and gold tag sets."""
    brown = scorecard.read_tagged(corpus_file(data, "english/brown.tsv.gz"))
    tasks = [*scorecard.tasks("extra", data, 0), *scorecard.tasks("wsj", data, 0)]
    for task in *tasks, scorecard.Task("brown", brown, scorecard.draw_seed(brown, 5000, 0)):
        lines = (scorecard.plain_text(task.gold) + task.extra_text).splitlines()
        yield task.name, [line.split() for line in lines], task.seed, scorecard.tag_sets(task.gold)
    sentences, gold = language(80_000)
    yield "made up", sentences, random_seed(gold), gold


def accuracy(arguments):
    from lexacq.corpus import read_corpus
    from lexacq.features import parts
    from lexacq.features.text import Text
    from lexacq.guessing import guess_tag_sets
    from lexacq.options import TokenizerSettings
    from lexacq.seeds.seed import Seed, SeedEntry

    header("Text", "Words", "In a part", "At once", "In parts")
    for name, sentences, given, gold in accuracy_tasks(arguments.data):
        if arguments.only and name not in arguments.only:
            continue
        text = Text(read_corpus(sentences, tokenizer=TokenizerSettings("whitespace")))
        seed = Seed({word: SeedEntry(tuple(sorted(tags))) for word, tags in given.items()})
        words, scores = text.corpus.boundary, []
        for bound in words, min(words // 2, parts.PART_WORDS):
            with patch.multiple(parts, MOST_WORDS=bound, PART_WORDS=bound):
                found = guess_tag_sets(text, seed)
            right = [found[word] == set(gold[word]) for word in gold if word not in seed]
            scores.append(f"{100 * sum(right) / len(right):.2f}")
        row(name.replace("_", " ").title(), f"{words:,}", f"{bound:,}", *scores)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("table", choices=["peaks", "accuracy"])
    parser.add_argument("--words", type=int, default=600_000)
    parser.add_argument("--tags", type=int, default=15)
    parser.add_argument("--cap", type=float, default=2, help="on address space, in GB")
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=list(JOBS))
    parser.add_argument("--only", nargs="+", metavar="TEXT", help="of the accuracy table")
    add_data_option(parser)
    arguments = parser.parse_args()
    {"peaks": peaks, "accuracy": accuracy}[arguments.table](arguments)
