"""Score lemmas, features and dictionary seeds, through the command line alone.

    morphology.py --command lexacq analysed dictionary

analysed    The seed is 1,000 random forms, with a row for each analysis. Of the other words:
  attributes   micro F1 over a word and a tag or a feature's value
  lemma        those whose lemma is one of their true ones
dictionary  The seed is half of the lemmas, the common ones more often. Of the other words that a
            dictionary could own, so without names, figures and punctuation:
  accuracy     those whose tag set is exactly right
  links        F1 of giving a word its headword as its lemma
  calibration  the expected calibration error of `confidence`
  forms, both  accuracy from 150 random forms, and from those with the dictionary
"""

import argparse
import hashlib
import math
import shlex
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean

from locations import add_data_option, corpus_files
from scorecard import calibration_error, call, f1, plain_text, read_lexicon, read_rows, report

NOT_IN_DICTIONARIES = {"PROPN", "PUNCT", "SYM", "X"}

Text = list[list[list[str]]]  # sentences of word, tag, lemma and features
Rows = dict[str, dict[str, str]]


def chance(word: str, draw: int) -> float:
    return (int.from_bytes(hashlib.sha256(f"{draw}:{word}".encode()).digest()[:6]) + 1) / 2**48


def attributes(tags: str, features: str) -> set[str]:
    pairs = (feature.partition("=") for feature in features.split("|") if "=" in feature)
    return {*tags.split(), *(f"{name}={v}" for name, _, values in pairs for v in values.split(","))}


def build(command: list[str], text: Text, *seeds: list[tuple[str, ...]]) -> Rows:
    with tempfile.TemporaryDirectory() as name:
        raw, lexicon = Path(name, "raw.txt"), Path(name, "l.tsv")
        raw.write_text(plain_text(text), "utf-8")
        paths = [Path(name, f"seed{number}.tsv") for number in range(len(seeds))]
        for path, rows in zip(paths, seeds, strict=True):
            path.write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")
        call(
            command,
            "build",
            "--corpus",
            raw,
            "--tokenizer",
            "whitespace",
            "--output",
            lexicon,
            "--seed",
            *paths,
        )
        return read_lexicon(lexicon)


def analyses_of(text: Text) -> dict[str, set[tuple[str, ...]]]:
    found = defaultdict(set)
    for sentence in text:
        for word, *analysis in sentence:
            found[word].add(tuple(analysis))
    return dict(found)


def analysed(command: list[str], text: Text, draw: int) -> dict[str, float]:
    gold = analyses_of(text)
    words = sorted(gold, key=lambda word: chance(word, draw))
    seed = [(word, *analysis) for word in words[:1000] for analysis in sorted(gold[word])]
    rows, rest = build(command, text, [("word", "tags", "lemma", "features"), *seed]), words[1000:]
    found = {w: attributes(rows[w]["tags"], rows[w].get("features", "")) for w in rest}
    true = {
        w: set().union(*(attributes(tag, features) for tag, _, features in gold[w])) for w in rest
    }
    return {
        "attributes": f1(found, true),
        "lemma": 100
        * fmean(rows[w].get("lemma", "").lower() in {a[1].lower() for a in gold[w]} for w in rest),
    }


def dictionary(command: list[str], text: Text, draw: int) -> dict[str, float]:
    gold = analyses_of(text)
    tags = {word: {tag for tag, _, _ in analyses} for word, analyses in gold.items()}
    tokens = [token for sentence in text for token in sentence]
    listed = [(lemma, tag) for _, tag, lemma, _ in tokens if tag not in NOT_IN_DICTIONARIES]
    counts = Counter(lemma for lemma, _ in listed if any(map(str.isalpha, lemma)))
    ranked = sorted(counts, key=lambda lemma: -math.log(chance(lemma, draw)) / counts[lemma])
    heads = set(ranked[: len(ranked) // 2])
    entries = [("headword", "tags"), *sorted({entry for entry in listed if entry[0] in heads})]
    forms = sorted(gold, key=lambda word: chance(word, draw + 1))[:150]
    typed = [("word", "tags"), *((word, " ".join(sorted(tags[word]))) for word in forms)]
    rest = [
        w
        for w in gold.keys() - heads - {*forms}
        if any(map(str.isalpha, w)) and not tags[w] & NOT_IN_DICTIONARIES
    ]

    def judge(rows: Rows) -> list[tuple[float, bool]]:
        return [
            (float(rows[w]["confidence"]), set(rows[w]["tags"].split()) == tags[w]) for w in rest
        ]

    def accuracy(rows: Rows) -> float:
        return 100 * fmean(right for _, right in judge(rows))

    rows = build(command, text, entries)
    links = {w: {rows[w].get("lemma", "")} & heads for w in rest}
    owners = {w: {lemma for _, lemma, _ in gold[w]} & heads for w in rest}
    right = sum(bool(links[w] & owners[w]) for w in rest)
    return {
        "accuracy": accuracy(rows),
        "links": 200 * right / sum(bool(links[w]) + bool(owners[w]) for w in rest),
        "calibration": 100 * calibration_error(judge(rows)),
        "forms": accuracy(build(command, text, typed)),
        "both": accuracy(build(command, text, entries, typed)),
    }


SUITES = {"analysed": analysed, "dictionary": dictionary}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("suites", nargs="+", choices=SUITES)
    parser.add_argument("--command", type=shlex.split, default=["lexacq"])
    add_data_option(parser)
    parser.add_argument("--files", type=Path, nargs="+", help="instead of those in morphology/")
    parser.add_argument("--draw", type=int, default=0)
    args = parser.parse_args()
    paths = args.files or corpus_files(args.data, "morphology/*.tsv.gz")
    for suite in args.suites:
        texts = ((path.name.removesuffix(".tsv.gz"), read_rows(path)) for path in paths)
        report(
            suite, ((name, SUITES[suite](args.command, text, args.draw)) for name, text in texts)
        )


if __name__ == "__main__":
    main()
