"""Time builds with lemmas and features beside plain ones from the same words, by CPU time.

`most forms` analyses all but a tenth of the forms. Lithuanian has nearly 900 combinations of a tag
and features, and a made-up feature of three values takes that past 1,200.
"""

import argparse
import tempfile
from pathlib import Path

from locations import add_data_option, corpus_file
from measuring import LEXACQ, header, measure, row
from morphology import analyses_of, chance
from scorecard import plain_text, read_rows


def seeds(text):
    gold = analyses_of(text)
    words = sorted(gold, key=lambda word: chance(word, 0))
    title = "word", "tags", "lemma", "features"
    yield "1,000 forms", [title, *((w, *one) for w in words[:1000] for one in sorted(gold[w]))]
    many = [
        (w, tag, lemma, f"{features}|Made={len(lemma) % 3}".removeprefix("_|"))
        for w in words[: len(words) * 9 // 10]
        for tag, lemma, features in sorted(gold[w])
    ]
    yield "most forms", [title, *many]
    entries = sorted({(lemma, tag) for own in gold.values() for tag, lemma, _ in own})
    yield "dictionary", [("headword", "tags"), *(e for e in entries if chance(e[0], 0) < 0.5)]


def cost(folder, rows, rounds):
    Path(folder, "seed.tsv").write_text("".join("\t".join(one) + "\n" for one in rows), "utf-8")
    files = "--corpus=raw.txt", "--seed=seed.tsv", "--output=l.tsv", "--force"
    command = *LEXACQ, "build", "--tokenizer=whitespace", "--jobs=1", *files
    return min(measure(folder, *command).cpu_seconds for _ in range(rounds))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", default=["lithuanian", "wolof"])
    parser.add_argument("--rounds", type=int, default=3)
    add_data_option(parser)
    args = parser.parse_args()
    header("Language", "Seed", "Combinations", "Plain, CPU s", "With morphology", "Ratio")
    for language in args.languages:
        text = read_rows(corpus_file(args.data, f"morphology/{language}.tsv.gz"))
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "raw.txt").write_text(plain_text(text), "utf-8")
            for name, rows in seeds(text):
                full = cost(folder, rows, args.rounds)
                plain = cost(
                    folder, [("word", "tags"), *(one[:2] for one in rows[1:])], args.rounds
                )
                kinds = len({one[1::2] for one in rows[1:]})
                row(language, name, kinds, f"{plain:.1f}", f"{full:.1f}", f"{full / plain:.1f}")


if __name__ == "__main__":
    main()
