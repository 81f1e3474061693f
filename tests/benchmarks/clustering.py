"""Time `lexacq cluster` as a whole process, and print Markdown tables. It needs GNU time.

python tests/benchmarks/clustering.py peers --wcluster PROGRAM --clustercat PROGRAM
python tests/benchmarks/clustering.py scale --tokens 1000000 10000000 100000000
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
from locations import add_data_option, corpus_file
from measuring import LEXACQ, Cost, header, measure, median_cost, row
from texts import tagged_words, write_zipfian

ROUNDS = 5  # of lexacq, whose median counts; a peer takes long enough to be timed once
THREADS = 2


def read_clusters(file, *, word, cluster):
    rows = (line.split("\t") for line in file.read_text(encoding="utf-8").splitlines())
    return {cells[word]: cells[cluster] for cells in rows}


def read_paths(folder):
    return read_clusters(folder / "paths", word=1, cluster=0)


def lexacq_command(text, clusters):
    options = "--corpus", text, "--clusters", clusters, "--tokenizer", "whitespace"
    return *LEXACQ, "cluster", *options, "--output", "ours"


def warm_up(folder):
    """Compile, if that is still to do."""
    (folder / "tiny.txt").write_text("a b c\n")
    measure(folder, *lexacq_command("tiny.txt", 2))


def run_lexacq(text, clusters):
    warm_up(text.parent)
    cost = median_cost(ROUNDS, text.parent, *lexacq_command(text, clusters), "--stream")
    return cost, read_paths(text.parent / "ours")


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
    brown = corpus_file(arguments.data, "english/brown.tsv.gz")
    sentences = tagged_words(brown)[: arguments.sentences]
    prose = "".join(" ".join(sentence) + "\n" for sentence in sentences)
    tokens = prose.split()
    earlier = {
        int(clusters): (Cost(float(cpu) // THREADS, float(cpu), None), read_paths(Path(folder)))
        for clusters, folder, cpu in arguments.wcluster_ran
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
            seconds, megabytes = f"{cost.seconds:,g}", cost.megabytes or ""
            row(clusters, name, seconds, f"{ratio:,.1f}", megabytes, f"{bits:.4f}")


def scale(arguments):
    header("Tokens", "Words", "Clusters", "Seconds", "CPU seconds", "Peak MB")
    with tempfile.TemporaryDirectory() as folder:
        text, clusters = Path(folder, "zipfian.txt"), arguments.clusters[0]
        warm_up(text.parent)
        for tokens in arguments.tokens:
            words = len(write_zipfian(text, tokens))
            cost = measure(text.parent, *lexacq_command(text, clusters))
            times = f"{cost.seconds:.1f}", f"{cost.cpu_seconds:.1f}"
            row(f"{tokens:,}", f"{words:,}", clusters, *times, f"{cost.megabytes:,}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=["peers", "scale"])
    add_data_option(parser)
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
