"""Score a saved tagger, through the command line alone, or a peer on the same sentences.

    taggers.py --command lexacq usual 500 2000 15000
    taggers.py --peer CRFsuite 500 2000 15000

`usual` is the 500 most frequent words, each with its usual tag marked. A number is so many tagged
tokens, in whole sentences. The raw text is always the whole corpus. The numbered suites share one
test text, which is among the raw text. The figure is the percentage of its tokens tagged right.
"""

import argparse
import hashlib
import json
import shlex
import tempfile
import time
from collections import Counter
from itertools import accumulate, chain
from pathlib import Path
from statistics import fmean

from locations import add_data_option, corpus_files
from scorecard import Sentence, call, draw_seed, plain_text, read_tagged, report, score_tagging
from tagging_peers import PEERS

SUITES = "usual", "500", "2000", "15000"


def split(gold: list[Sentence], tokens: int, draw: int) -> tuple[list[Sentence], list[Sentence]]:
    """Return the first `tokens` of the shuffled text, and what follows the largest such part."""
    shuffled = sorted(gold, key=lambda s: hashlib.sha256(f"{draw}:{s}".encode()).digest())
    ends = list(accumulate(map(len, shuffled)))
    taught, largest = (1 + sum(end < size for end in ends) for size in (tokens, int(SUITES[-1])))
    return shuffled[:taught], shuffled[largest:]


def conllu(sentences: list[Sentence]) -> str:
    blank = "\t_" * 6
    rows = ((f"{i}\t{w}\t_\t{t}{blank}\n" for i, (w, t) in enumerate(s, 1)) for s in sentences)
    return "".join("".join(sentence) + "\n" for sentence in rows)


def usual_seed(gold: list[Sentence], draw: int) -> str:
    uses = Counter(token for sentence in gold for token in sentence)
    seed = {word: sorted(tags) for word, tags in draw_seed(gold, 500, draw, frequent=True).items()}
    rows = (
        f"{w}\t{' '.join(t)}\t{max(t, key=lambda tag: uses[w, tag])}\n" for w, t in seed.items()
    )
    return "word\ttags\tusual\n" + "".join(rows)


def run(
    suite: str, gold: list[Sentence], draw: int, command: list[str], more: list[str]
) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        raw, text, lexicon, model = (folder / n for n in ("raw.txt", "text.txt", "l.tsv", "tagger"))
        if suite == "usual":
            seed, test, sentences = folder / "seed.tsv", gold, []
            seed.write_text(usual_seed(gold, draw), "utf-8")
        else:
            seed, (taught, test) = folder / "seed.conllu", split(gold, int(suite), draw)
            seed.write_text(conllu(taught), "utf-8")
            sentences = ["--tagged", seed]
        raw.write_text(plain_text(gold), "utf-8")
        text.write_text(plain_text(test), "utf-8")
        corpus = "--corpus", raw, "--tokenizer", "whitespace"
        start = time.perf_counter()
        call(command, "build", *corpus, "--seed", seed, "--output", lexicon, *more)
        call(command, "train", *corpus, "--lexicon", lexicon, *sentences, "--output", model, *more)
        for used in (raw, seed, lexicon):  # the model must stand alone
            used.unlink()
        call(command, "tag", "--model", model, "--input", text, "--output", folder / "t.conllu")
        return score_tagging(test, folder / "t.conllu") | {"seconds": time.perf_counter() - start}


def run_peer(peer: str, suite: str, gold: list[Sentence], draw: int) -> dict[str, float]:
    train, load = PEERS[peer]
    taught, test = split(gold, int(suite), draw)
    start = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        train(taught, Path(folder, "model"))
        tag = load(Path(folder, "model"))
        found = [tag([word for word, _ in sentence]) for sentence in test]
    right = [a == b for a, (_, b) in zip(chain(*found), chain(*test), strict=True)]
    return {"tokens": 100 * fmean(right), "seconds": time.perf_counter() - start}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("suites", nargs="+", choices=SUITES)
    parser.add_argument("--command", type=shlex.split, default=["lexacq"])
    parser.add_argument("--args", type=shlex.split, default=[], help="for both build and train")
    parser.add_argument("--peer", choices=PEERS, help="score this instead")
    parser.add_argument("--json", type=Path, help="also write every figure here")
    add_data_option(parser)
    parser.add_argument("--draw", type=int, default=0)
    args = parser.parse_args()
    if args.peer and "usual" in args.suites:
        parser.error("a peer needs tagged sentences, so it has no `usual`")

    def score(suite: str, path: Path) -> dict[str, float]:
        task = suite, read_tagged(path), args.draw
        return run_peer(args.peer, *task) if args.peer else run(*task, args.command, args.args)

    paths = corpus_files(args.data, "languages/*.tsv.gz")
    results = {
        suite: report(suite, ((p.name.removesuffix(".tsv.gz"), score(suite, p)) for p in paths))
        for suite in args.suites
    }
    if args.json:
        args.json.write_text(json.dumps(results, indent=1))


if __name__ == "__main__":
    main()
