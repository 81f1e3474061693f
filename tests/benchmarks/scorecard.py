"""Score a lexicon builder on public tagged corpora, through its command line alone.

    scorecard.py --command lexacq random frequent
    scorecard.py --command "python tests/benchmarks/baseline.py" extra --only wolof
    scorecard.py --command lexacq wsj --build-args "--refine none --method multi"

Each task strips the tags from a corpus, reveals the tag sets of a few word types as the
seed, runs `build`, and scores the other word types. docs/figures/accuracy.md defines the figures.
"""

import argparse
import gzip
import hashlib
import json
import re
import shlex
import subprocess
import tempfile
import time
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from pathlib import Path
from statistics import fmean

from locations import add_data_option, corpus_file, corpus_files

SUITES = ("random", "frequent", "tiny", "first", "extra", "headwords", "wsj", "tagging", "malagasy")

Sentence = list[tuple[str, str]]
TagSets = dict[str, set[str]]


@dataclass
class Task:
    name: str
    gold: list[Sentence]
    seed: TagSets
    extra_text: str = ""
    tagging: bool = False


def read_text(path: Path) -> str:
    text = gzip.decompress(path.read_bytes()).decode().replace("\ufeff", "")
    return unicodedata.normalize("NFC", text)


def read_rows(path: Path) -> list[list[list[str]]]:
    blocks = read_text(path).strip("\n").split("\n\n")
    return [[line.split("\t") for line in block.split("\n")] for block in blocks]


@cache
def read_tagged(path: Path) -> list[Sentence]:
    return [[(word, tag) for word, tag, *_ in sentence] for sentence in read_rows(path)]


def plain_text(sentences: Iterable[Iterable[Sequence[str]]]) -> str:
    return "".join(" ".join(token[0] for token in sentence) + "\n" for sentence in sentences)


def tag_sets(sentences: list[Sentence]) -> TagSets:
    found: TagSets = defaultdict(set)
    for sentence in sentences:
        for word, tag in sentence:
            found[word].add(tag)
    return dict(found)


def draw_seed(gold: list[Sentence], size: int, draw: int, *, frequent: bool = False) -> TagSets:
    counts = Counter(word for sentence in gold for word, _ in sentence)

    def rank(word: str) -> tuple[int, bytes]:
        return -counts[word] * frequent, hashlib.sha256(f"{draw}:{word}".encode()).digest()

    sets = tag_sets(gold)
    return {word: sets[word] for word in sorted(counts, key=rank)[:size]}


def split_punctuation(text: str) -> str:
    return re.sub(r'([.,;:!?"“”«»()\[\]])', r" \1 ", text)


def tasks(suite: str, data: Path, draw: int) -> Iterator[Task]:
    if suite == "wsj":
        gold = read_tagged(corpus_file(data, "english/wsj.tsv.gz"))
        yield Task("wsj", gold, draw_seed(gold, 5000, draw))
        return
    if suite == "malagasy":
        gold = read_tagged(corpus_file(data, "malagasy/test.tsv.gz"))
        for hours in (2, 4):
            pairs = corpus_file(data, f"malagasy/seed-{hours}h.txt").read_text("utf-8").split()
            seed = tag_sets([[pair.rpartition("|")[::2] for pair in pairs]])
            yield Task(
                f"{hours}h", gold, seed, read_text(corpus_file(data, "malagasy/raw.txt.gz")), True
            )
        return
    if suite in ("extra", "headwords"):  # some languages lack these, but not all may
        corpus_files(data, "raw/*.txt.gz" if suite == "extra" else "headwords/*.tsv")
    for path in corpus_files(data, "languages/*.tsv.gz"):
        name, gold = path.name.removesuffix(".tsv.gz"), read_tagged(path)
        size = 100 if suite in ("tiny", "first") else 500
        seed = draw_seed(gold, size, draw, frequent=suite in ("frequent", "first", "tagging"))
        raw = data / f"raw/{name}.txt.gz"
        headwords = data / f"headwords/{name}.tsv"
        if suite == "extra" and raw.exists():
            yield Task(name, gold, seed, split_punctuation(read_text(raw)))
        elif suite == "headwords" and headwords.exists():
            rows = (line.split("\t") for line in headwords.read_text("utf-8").splitlines())
            yield Task(name, gold, {word: set(tags.split()) for word, tags in rows})
        elif suite not in ("extra", "headwords"):
            yield Task(name, gold, seed, tagging=suite == "tagging")


def read_lexicon(path: Path) -> dict[str, dict[str, str]]:
    header, *rows = (line.split("\t") for line in path.read_text("utf-8").rstrip("\n").split("\n"))
    entries = (dict(zip(header, row, strict=True)) for row in rows)
    lexicon = {entry["word"]: entry for entry in entries}
    if len(lexicon) < len(rows):
        raise SystemExit(f"{path.name}: a word has more than one row")
    return lexicon


def check_lexicon(task: Task, counts: Counter[str], lexicon: dict[str, dict[str, str]]) -> None:
    """Stop unless the lexicon keeps its contract. The baseline has no count or probabilities."""

    def require(words: Iterable[str], holds: Callable[[str], bool], fault: str) -> None:
        if bad := [word for word in words if not holds(word)]:
            raise SystemExit(f"{task.name}: {len(bad)} words {fault}, e.g. {bad[:3]}")

    def is_chance(text: str) -> bool:
        return bool(re.fullmatch(r"0(\.\d+)?|1(\.0+)?", text))

    def has_chances(entry: dict[str, str]) -> bool:
        chances = dict(item.rpartition("=")[::2] for item in entry["probabilities"].split())
        return all(map(is_chance, chances.values())) and set(entry["tags"].split()) <= set(chances)

    require(
        [*counts, *task.seed], lambda w: w in lexicon and bool(lexicon[w]["tags"]), "have no tags"
    )
    require(
        task.seed, lambda w: set(lexicon[w]["tags"].split()) == task.seed[w], "lost their seed tags"
    )
    require(counts, lambda w: is_chance(lexicon[w]["confidence"]), "have a bad confidence")
    require(
        counts, lambda w: int(lexicon[w].get("count", counts[w])) == counts[w], "are miscounted"
    )
    require(
        counts,
        lambda w: "probabilities" not in lexicon[w] or has_chances(lexicon[w]),
        "have bad probabilities",
    )


def calibration_error(judged: list[tuple[float, bool]]) -> float:
    bins: dict[int, float] = defaultdict(float)
    for confidence, right in judged:
        bins[min(int(confidence * 10), 9)] += confidence - right
    return sum(map(abs, bins.values())) / len(judged)


def f1(found: dict[str, set], gold: dict[str, set]) -> float:
    shared = sum(len(found[word] & gold[word]) for word in gold)
    return 200 * shared / max(1, sum(len(found[word]) + len(gold[word]) for word in gold))


def tag_pairs(sets: TagSets) -> dict[str, set[tuple[str, str]]]:
    return {word: set(combinations(sorted(tags), 2)) for word, tags in sets.items()}


def score_lexicon(task: Task, lexicon: dict[str, dict[str, str]]) -> dict[str, float]:
    gold = {word: tags for word, tags in tag_sets(task.gold).items() if word not in task.seed}
    found = {word: set(entry["tags"].split()) for word, entry in lexicon.items()}
    tokens = [(w, tag) for sentence in task.gold for w, tag in sentence if w in gold]
    judged = [(float(lexicon[w]["confidence"]), found[w] == gold[w]) for w in gold]
    surer_half = sorted(judged, key=lambda pair: -pair[0])[: len(judged) // 2]
    return {
        "accuracy": 100 * fmean(right for _, right in judged),
        "f1": f1(found, gold),
        "pairs": f1(tag_pairs(found), tag_pairs(gold)),
        "coverage": 100 * fmean(tag in found[w] for w, tag in tokens),
        "tags/word": fmean(len(found[w]) for w in gold),
        "sure": 100 * fmean(right for _, right in surer_half),
        "calibration": 100 * calibration_error(judged),
    }


def score_estimate(record: Path, accuracy: float) -> dict[str, float]:
    """How far the summary's estimate is from the truth. The baseline makes none."""
    if not record.exists():
        return {}
    quality = json.loads(record.read_text("utf-8"))["quality"]
    inside = quality["low"] <= accuracy / 100 <= quality["high"]
    return {"miss": abs(100 * quality["accuracy"] - accuracy), "inside": 100.0 * inside}


def score_tagging(sentences: list[Sentence], conllu: Path) -> dict[str, float]:
    rows = [line.split("\t") for line in conllu.read_text("utf-8").split("\n")]
    found = [(row[1], row[3] if row[4] == "_" else row[4]) for row in rows if row[0].isdigit()]
    gold = [token for sentence in sentences for token in sentence]
    return {"tokens": 100 * fmean(a == b for a, b in zip(found, gold, strict=True))}


def call(command: list[str], verb: str, *args: str | Path) -> None:
    done = subprocess.run([*command, verb, *args], capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(f"`{verb}` failed: {done.stderr.strip()[-600:]}")


def run(task: Task, command: list[str], build_args: list[str]) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        raw, text, seed, lexicon, tagged = (
            Path(folder, name) for name in ("raw.txt", "text.txt", "seed.tsv", "l.tsv", "t.conllu")
        )
        plain = plain_text(task.gold)
        text.write_text(plain, "utf-8")
        raw.write_text(plain + task.extra_text, "utf-8")
        seed.write_text(
            "".join(f"{w}\t{' '.join(sorted(t))}\n" for w, t in task.seed.items()), "utf-8"
        )
        corpus = "--corpus", raw, "--tokenizer", "whitespace"
        start = time.perf_counter()
        call(command, "build", *corpus, "--seed", seed, "--output", lexicon, *build_args)
        if task.tagging:
            call(command, "tag", *corpus, "--lexicon", lexicon, "--input", text, "--output", tagged)
        seconds = time.perf_counter() - start
        entries = read_lexicon(lexicon)
        check_lexicon(task, Counter((plain + task.extra_text).split()), entries)
        if task.tagging:
            return score_tagging(task.gold, tagged) | {"seconds": seconds}
        scores = score_lexicon(task, entries)
        scores |= score_estimate(lexicon.with_suffix(".run.json"), scores["accuracy"])
        return scores | {"seconds": seconds}


def report(suite: str, rows: Iterable[tuple[str, dict[str, float]]]) -> dict[str, dict[str, float]]:
    """Print each task's figures as they come, and then their means."""

    def show(name: str, scores: dict[str, float]) -> None:
        print(
            f"{suite:12}{name:16}",
            *(f"{key} {value:.2f} " for key, value in scores.items()),
            flush=True,
        )

    found = {}
    for name, scores in rows:
        found[name] = scores
        show(name, scores)
    if not found:
        raise SystemExit(f"{suite}: no task matches")
    found["mean"] = {key: fmean(row[key] for row in found.values()) for key in scores}
    show("mean", found["mean"])
    return found


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("suites", nargs="+", choices=SUITES)
    parser.add_argument("--command", type=shlex.split, default=["lexacq"])
    parser.add_argument("--build-args", type=shlex.split, default=[])
    add_data_option(parser)
    parser.add_argument("--draw", type=int, default=0, help="which random seed lexicon to draw")
    parser.add_argument("--only", nargs="*", help="task names")
    parser.add_argument("--json", type=Path, help="also write every figure here")
    args = parser.parse_args()

    results = {}
    for suite in args.suites:
        chosen = (
            t for t in tasks(suite, args.data, args.draw) if not args.only or t.name in args.only
        )
        results[suite] = report(
            suite, ((t.name, run(t, args.command, args.build_args)) for t in chosen)
        )
    if args.json:
        args.json.write_text(json.dumps(results, indent=1))


if __name__ == "__main__":
    main()
