"""Time lexacq as whole processes, beside an older version if one is named. It needs GNU time.

python tests/benchmarks/commands.py [PART ...] [--old COMMAND] [--data FOLDER] [--cpu]

    start       starting up, and the first run with its compiling
    build       `build` on the sample and on the Brown corpus
    cluster     `cluster` with 1,000 clusters on the Brown corpus
    workbook    reading and writing workbooks of 56,000 rows
    tagged      `split` and `evaluate` on the Brown corpus, repeated up to --tokens, in each layout
    commands    every command and its Python call, on each of --texts
    seeds       `build` with large seeds and every tag of the Brown corpus

Each part prints a Markdown table. The versions take turns, and a figure is the median of its runs.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import NamedTuple

import workloads
from locations import DATA, add_data_option, corpus_file
from measuring import LEXACQ, header, measure, row

LEXICON, CORPUS, SEED = {"lexicon": "lexicon.tsv"}, {"corpus": "raw.txt"}, {"seed": "seed.tsv"}
# Each job's options, in an order that writes a file before it is read.
JOBS = {
    "tokenize": CORPUS,
    "cluster": CORPUS | {"output": "clusters"},
    "build": CORPUS | SEED | {"output": "lexicon.tsv"},
    "suggest": CORPUS | LEXICON | {"output": "todo.tsv"},
    "review": CORPUS | LEXICON | {"output": "review.html"},
    "train": CORPUS | LEXICON | {"output": "tagger.model"},
    "tag --model": {"model": "tagger.model", "input": "raw.txt", "output": "tagged.conllu"},
    "tag, with its training": CORPUS | LEXICON | {"output": "tagged.conllu"},
    "split": {"tagged": "tagged.conllu", "seed_size": 100, "output": "task"},
    "evaluate a lexicon": LEXICON | {"gold": "task/gold.tsv"},
    "evaluate tagged text": {"tagged": "tagged.conllu", "gold": "task/gold.conllu"},
    "export opennlp": LEXICON | {"format": "opennlp", "output": "opennlp.xml"},
    "export xlsx": LEXICON | {"format": "xlsx", "output": "lexicon.xlsx"},
    "export lift": LEXICON | {"format": "lift", "lang": "en", "output": "lexicon.lift"},
}


class Version(NamedTuple):
    """An installed lexacq. It works in a folder of its own, on files of its own making."""

    name: str
    command: tuple
    python: Path | str
    variables: dict

    def run(self, folder, *command, **variables):
        return measure(folder / self.name, *command, **self.variables | variables)

    def can(self, job):
        """Whether it has the command of `job`, and the option if that names one."""
        asking = [*self.command, name_of(job), "--help"]
        shown = subprocess.run(asking, capture_output=True, env=os.environ | self.variables)
        options = [word.encode() for word in job.split() if word.startswith("--")]
        return not shown.returncode and all(option in shown.stdout for option in options)


NEW = Version("new", LEXACQ, sys.executable, {})


def old_version(name):
    command = Path(shutil.which(name) or sys.exit(f"There is no command {name}.")).absolute()
    return Version("old", (command,), command.with_name("python"), {"PYTHONPATH": ""})


def name_of(job):
    return job.split()[0].rstrip(",")


def command_line(version, job, options):
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    return [*version.command, name_of(job), *flags, *["--force"] * ("output" in options)]


def python_call(version, job, options):
    call = f"lexacq.{name_of(job)}(**{options}{', force=True' * ('output' in options)})"
    code = f"for _ in {call}: pass" if job == "tokenize" else call  # it alone is lazy
    return [version.python, "-c", f"import lexacq\n{code}"]


class Bench:
    def __init__(self, arguments, folder):
        self.arguments, self.folder = arguments, folder
        self.versions = [arguments.old, NEW] if arguments.old else [NEW]
        self._warm = set()

    @property
    def brown(self):
        return corpus_file(self.arguments.data, "english/brown.tsv.gz")

    def prepare(self, name, write):
        """Have `write` fill a folder, once, and give each version a copy. Return its options."""
        self.place = self.folder / name
        (first := self.place / NEW.name).mkdir(parents=True, exist_ok=True)
        options = write(first)
        for version in self.versions[:-1]:
            shutil.copytree(first, self.place / version.name, dirs_exist_ok=True)
        return options

    def text(self, name):
        return self.prepare(name, workloads.texts(self.arguments.data)[name])

    def warm_up(self, *jobs):
        """Compile, if that is still to do."""
        self.text("Sample")
        for job in jobs:
            for version in self.versions if job not in self._warm else ():
                if version.can(job):
                    version.run(self.place, *command_line(version, job, JOBS[job]))
            self._warm.add(job)

    def header(self, title):
        old = ["Old seconds", "Old peak MB", "New ÷ old"] * (len(self.versions) - 1)
        header(title, "Seconds", "Peak MB", *old)

    def time(self, title, job, options, rounds=1, door=command_line):
        able = [version for version in self.versions if version is NEW or version.can(job)]
        self.compare(title, {version.name: door(version, job, options) for version in able}, rounds)

    def compare(self, title, commands, rounds, **variables):
        runs = {version.name: [] for version in self.versions if version.name in commands}
        for _ in range(rounds):
            for version in self.versions[-len(runs) :]:
                cost = version.run(self.place, *commands[version.name], **variables)
                seconds = cost.cpu_seconds if self.arguments.cpu else cost.seconds
                runs[version.name].append((seconds, cost.megabytes))
        *old, new = (sorted(costs)[rounds // 2] for costs in runs.values())
        cells = [cell for cost in (new, *old) for cell in (f"{cost[0]:.2f}", f"{cost[1]:,}")]
        cells += [f"{new[0] / cost[0]:.2f}" for cost in old]
        row(title, *cells, *["–"] * 3 * (len(self.versions) - len(runs)))


def start(bench):
    bench.warm_up("build")
    bench.header("Starting")
    for code in "pass", "import lexacq":
        calls = {version.name: (version.python, "-c", code) for version in bench.versions}
        bench.compare(f"`python -c '{code}'`", calls, 9)
    bench.compare("`lexacq --help`", {v.name: (*v.command, "--help") for v in bench.versions}, 9)
    builds = {v.name: command_line(v, "build", JOBS["build"]) for v in bench.versions}
    with tempfile.TemporaryDirectory() as empty:
        for title in "The first `build`, of the sample, with its compiling", "The second":
            bench.compare(title, builds, 1, NUMBA_CACHE_DIR=empty)


def build(bench):
    bench.warm_up("build")
    bench.header("`build`")
    for text, rounds in ("Sample", 5), ("Brown", 1):
        bench.time(text, "build", JOBS["build"] | bench.text(text), rounds)


def cluster(bench):
    bench.warm_up("cluster")
    bench.header("`cluster`")
    options = JOBS["cluster"] | bench.text("Brown") | {"clusters": 1000}
    bench.time("Brown, 1,000 clusters", "cluster", options, 5)


def workbook(bench):
    bench.prepare("workbook", partial(workloads.workbooks, bench.brown))
    bench.header(f"Workbooks of {workloads.WORKBOOK_ROWS:,} rows")
    bench.time("Writing a review sheet", "export", JOBS["export xlsx"])
    for version in bench.versions:
        workloads.confirm_a_row(bench.place / version.name / "lexicon.xlsx")
    # This does little but read its seed.
    reading = {"lexicon": "small.tsv", "gold": "small.tsv"}
    for title, name in ("a typed list", "list.xlsx"), ("a review sheet", "lexicon.xlsx"):
        bench.time(f"Reading {title}", "evaluate", reading | {"seed": name})


def tagged(bench):
    tokens = bench.arguments.tokens
    bench.prepare("tagged", partial(workloads.tagged_texts, bench.brown, tokens))
    bench.header(f"{tokens:,} tagged tokens")
    for layout, (name, _) in workloads.LAYOUTS.items():
        for title, options in {
            "split": JOBS["split"] | {"tagged": name},
            "evaluate a lexicon": LEXICON | {"gold": name},
            "evaluate tagged text": {"tagged": name, "gold": name},
        }.items():
            if name_of(title) in bench.arguments.only:
                bench.time(f"{title}, {layout}", title, options)


def commands(bench):
    bench.warm_up(*JOBS)
    for text in bench.arguments.texts:
        cutting = bench.text(text)
        for door, title in (command_line, "the command line"), (python_call, "Python"):
            bench.header(f"{text}, through {title}")
            for job, options in JOBS.items():
                if name_of(job) in bench.arguments.only:
                    given = options | cutting if "corpus" in options else options
                    bench.time(job, job, given, door=door)


def seeds(bench):
    bench.warm_up("build")
    bench.header("`build` on Brown, with every tag")
    for size in workloads.LARGE_SEED, workloads.PAPER_SEED:
        write = partial(workloads.with_every_tag, bench.brown, size)
        bench.time(f"{size:,} seed words", "build", JOBS["build"] | bench.prepare("seeds", write))


def main():
    parts = {f.__name__: f for f in (start, build, cluster, workbook, tagged, commands, seeds)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", default=list(parts), metavar="PART")
    parser.add_argument("--old", type=old_version, metavar="COMMAND", help="in its own venv")
    add_data_option(parser)
    parser.add_argument("--texts", nargs="+", choices=workloads.texts(DATA))
    parser.add_argument("--tokens", type=int, default=workloads.LARGE, help="for `tagged`")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="work here, and keep the files")
    parser.add_argument("--only", nargs="+", help="these commands; some need a kept DIR's files")
    parser.add_argument("--cpu", action="store_true", help="give CPU seconds, on a busy machine")
    parser.set_defaults(texts=["Sample", "Brown"], only=list(map(name_of, JOBS)))
    arguments = parser.parse_args()
    if unknown := set(arguments.parts).difference(parts):
        parser.error(f"there is no part {min(unknown)}; choose from {', '.join(parts)}")
    with tempfile.TemporaryDirectory() as temporary:
        bench = Bench(arguments, (arguments.keep or Path(temporary)).absolute())
        for name in arguments.parts:
            parts[name](bench)


if __name__ == "__main__":
    main()
