"""Time `lexacq cluster` as a whole process, and print Markdown tables. It needs GNU time.

python tests/benchmarks/clustering.py peers --wcluster PROGRAM --clustercat PROGRAM
python tests/benchmarks/clustering.py scale --tokens 1000000 10000000 100000000
"""

import argparse
import gzip
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np

ROUNDS = 5  # of lexacq, whose median counts; a peer takes long enough to be timed once
THREADS = 2
TOKENS_A_WORD = 99  # so that 100 million tokens draw just over a million words
SENTENCE = 20  # tokens to a generated line


class Cost(NamedTuple):
    seconds: float
    megabytes: int | None = None


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def header(*columns):
    print(f"\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")


def measure(folder, *command):
    report = folder / "cost"
    timed = ["time", "-f", "%e %M", "-o", report, *map(str, command)]
    # An installed package has its bytecode, so let a checkout keep that too.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    finished = subprocess.run(timed, cwd=folder, env=environment, capture_output=True, text=True)
    if finished.returncode:
        sys.exit(f"{command[0]} failed:\n{finished.stderr}")
    seconds, kilobytes = report.read_text().split()
    return Cost(float(seconds), int(kilobytes) // 1024)


def read_clusters(file, *, word, cluster):
    rows = (line.split("\t") for line in file.read_text(encoding="utf-8").splitlines())
    return {cells[word]: cells[cluster] for cells in rows}


def read_paths(folder):
    return read_clusters(folder / "paths", word=1, cluster=0)


def time_lexacq(text, clusters, *options):
    command = [sys.executable, "-m", "lexacq", "cluster", "--corpus", text, "--clusters", clusters]
    return measure(text.parent, *command, "--tokenizer", "whitespace", "--output", "ours", *options)


def warm_up(folder):
    """Compile, if that is still to do."""
    (folder / "tiny.txt").write_text("a b c\n")
    time_lexacq(folder / "tiny.txt", 2)


def run_lexacq(text, clusters):
    warm_up(text.parent)
    costs = sorted(time_lexacq(text, clusters, "--stream") for _ in range(ROUNDS))
    return costs[ROUNDS // 2], read_paths(text.parent / "ours")


def run_wcluster(program, text, clusters):
    options = "--text", text, "--c", clusters, "--threads", THREADS, "--output_dir", "theirs"
    return measure(text.parent, program, *options), read_paths(text.parent / "theirs")


def run_clustercat(program, text, clusters):
    output = text.with_name("classes")
    options = "-j", THREADS, "-c", clusters, "--min-count", 1, "--in", text, "--out", output
    return measure(text.parent, program, *options), read_clusters(output, word=0, cluster=1)


def mutual_information(tokens, cluster_of):
    """Σ p(a,b) log2(p(a,b) / (p(a) p(b))) over the clusters of adjacent tokens."""
    names, ids = np.unique([cluster_of[token] for token in tokens], return_inverse=True)
    joint = np.zeros((len(names), len(names)))
    np.add.at(joint, (ids[:-1], ids[1:]), 1 / (len(ids) - 1))
    seen, independent = joint > 0, np.outer(joint.sum(axis=1), joint.sum(axis=0))
    return np.sum(joint[seen] * np.log2(joint[seen] / independent[seen]))


def peers(arguments):
    tagged = gzip.decompress((arguments.data / "english" / "brown.tsv.gz").read_bytes()).decode()
    blocks = tagged.strip("\n").split("\n\n")
    lines = [" ".join(line.split("\t")[0] for line in block.split("\n")) for block in blocks]
    prose = "\n".join(lines[: arguments.sentences]) + "\n"
    tokens = prose.split()
    earlier = {
        int(clusters): (Cost(round(float(cpu_seconds) / THREADS)), read_paths(Path(folder)))
        for clusters, folder, cpu_seconds in arguments.wcluster_ran
    }
    print(f"\nThe Brown corpus: {len(tokens):,} tokens, {len(set(tokens)):,} words")
    header("Clusters", "Program", "Seconds", "Times lexacq's", "Peak MB", "Mutual information")
    for clusters in arguments.clusters:
        # A new folder each time, because wcluster keeps the parsed text beside it.
        with tempfile.TemporaryDirectory() as folder:
            text = Path(folder, "brown.txt")
            text.write_text(prose, encoding="utf-8")
            results = {"lexacq": run_lexacq(text, clusters)}
            if clusters in earlier:
                results["wcluster, at least"] = earlier[clusters]
            elif arguments.wcluster:
                results["wcluster"] = run_wcluster(arguments.wcluster.resolve(), text, clusters)
            if arguments.clustercat:
                program = arguments.clustercat.resolve()
                results["ClusterCat"] = run_clustercat(program, text, clusters)
        for name, (cost, cluster_of) in results.items():
            ratio = cost.seconds / results["lexacq"][0].seconds
            bits = mutual_information(tokens, cluster_of)
            seconds, megabytes = f"{cost.seconds:,}", cost.megabytes or ""
            row(clusters, name, seconds, f"{ratio:,.1f}", megabytes, f"{bits:.4f}")


def write_zipfian(file, tokens, words):
    """Independent draws, which make more distinct bigrams than real text does."""
    random = np.random.default_rng(0)
    names = np.array([f"w{rank:x}" for rank in range(words)], object)
    shares = np.cumsum(1 / np.arange(1, words + 1))
    with file.open("w") as output:
        for start in range(0, tokens, block := 50_000 * SENTENCE):
            draws = random.uniform(
                0, shares[-1], (min(block, tokens - start) // SENTENCE, SENTENCE)
            )
            sentences = names[np.searchsorted(shares, draws)].tolist()
            output.writelines(" ".join(sentence) + "\n" for sentence in sentences)


def scale(arguments):
    header("Tokens", "Words", "Clusters", "Seconds", "Peak MB")
    with tempfile.TemporaryDirectory() as folder:
        text, clusters = Path(folder, "zipfian.txt"), arguments.clusters[0]
        warm_up(text.parent)
        for tokens in arguments.tokens:
            write_zipfian(text, tokens, tokens // TOKENS_A_WORD)
            cost = time_lexacq(text, clusters)
            row(f"{tokens:,}", f"{len(read_paths(text.parent / 'ours')):,}", clusters, *cost)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=["peers", "scale"])
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument(
        "--clusters", type=int, nargs="+", default=[200, 1000], help="scale takes the first"
    )
    parser.add_argument("--sentences", type=int, help="use only the start of the Brown corpus")
    parser.add_argument("--wcluster", type=Path, metavar="PROGRAM")
    parser.add_argument("--clustercat", type=Path, metavar="PROGRAM")
    parser.add_argument(
        "--wcluster-ran",
        nargs=3,
        action="append",
        default=[],
        metavar=("CLUSTERS", "FOLDER", "CPU_SECONDS"),
        help="score this earlier output of wcluster's, as though it had kept both threads busy",
    )
    parser.add_argument("--tokens", type=int, nargs="+", default=[10**6, 10**7], help="for scale")
    arguments = parser.parse_args()
    {"peers": peers, "scale": scale}[arguments.part](arguments)


if __name__ == "__main__":
    main()
