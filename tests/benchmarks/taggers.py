"""Score a saved tagger, through the command line alone, beside CRFsuite.

    taggers.py --command lexacq usual 500 2000 15000
    taggers.py --peer 500 2000 15000      (needs python-crfsuite)

`usual` is the 500 most frequent words, each with its usual tag marked. A number is so many tagged
tokens, in whole sentences. The raw text is always the whole corpus. The numbered suites share one
test text, which is among the raw text. The figure is the percentage of its tokens tagged right.
"""

import argparse
import hashlib
import shlex
import tempfile
import time
from collections import Counter
from itertools import accumulate
from pathlib import Path
from statistics import fmean

from locations import add_data_option, corpus_files
from scorecard import Sentence, call, draw_seed, plain_text, read_tagged, report, score_tagging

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


def crf_features(sentence: Sentence) -> list[list[str]]:
    near = ["<s>", "<s>", *(word.lower() for word, _ in sentence), "</s>", "</s>"]
    return [
        [
            f"shape={word[0].isupper(), i == 0, word[0].isdigit(), word.isalpha()}",
            *(f"word{step}={near[i + 2 + step]}" for step in range(-2, 3)),
            *(f"suffix{n}={word.lower()[-n:]}" for n in range(1, 5)),
            *(f"prefix{n}={word.lower()[:n]}" for n in range(1, 4)),
        ]
        for i, (word, _) in enumerate(sentence)
    ]


def run_peer(suite: str, gold: list[Sentence], draw: int) -> dict[str, float]:
    import pycrfsuite

    taught, test = split(gold, int(suite), draw)
    start = time.perf_counter()
    trainer = pycrfsuite.Trainer(params={"c2": 0.1, "max_iterations": 60}, verbose=False)
    for sentence in taught:
        trainer.append(crf_features(sentence), [tag for _, tag in sentence])
    with tempfile.NamedTemporaryFile() as model:
        trainer.train(model.name)
        tagger = pycrfsuite.Tagger()
        tagger.open(model.name)
        right = [
            a == b for s in test for a, (_, b) in zip(tagger.tag(crf_features(s)), s, strict=True)
        ]
    return {"tokens": 100 * fmean(right), "seconds": time.perf_counter() - start}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("suites", nargs="+", choices=SUITES)
    parser.add_argument("--command", type=shlex.split, default=["lexacq"])
    parser.add_argument("--args", type=shlex.split, default=[], help="for both build and train")
    parser.add_argument("--peer", action="store_true", help="score CRFsuite instead")
    add_data_option(parser)
    parser.add_argument("--draw", type=int, default=0)
    args = parser.parse_args()
    if args.peer and "usual" in args.suites:
        parser.error("CRFsuite needs tagged sentences, so it has no `usual`")

    def score(suite: str, path: Path) -> dict[str, float]:
        task = suite, read_tagged(path), args.draw
        return run_peer(*task) if args.peer else run(*task, args.command, args.args)

    paths = corpus_files(args.data, "languages/*.tsv.gz")
    for suite in args.suites:
        report(suite, ((path.name.removesuffix(".tsv.gz"), score(suite, path)) for path in paths))


if __name__ == "__main__":
    main()
