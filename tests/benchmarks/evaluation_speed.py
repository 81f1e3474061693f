"""Time `split`, `evaluate` and the reading of a workbook beside another lexacq, in one run.

The text is the Brown corpus, repeated up to --tokens. The workbooks have 56,000 rows. Times are
CPU seconds of whole processes, start-up included.
"""

import argparse
import gzip
import shutil
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

import openpyxl
from locations import add_data_option, corpus_file
from measuring import LEXACQ, header, measure, row

WORKBOOK_ROWS = 56_000
# Each prints nothing, and does little but read the workbook.
READ_SEED = "evaluate --lexicon small.tsv --gold small.tsv --seed"


def write_texts(brown, tokens, folder):
    text = gzip.decompress(brown.read_bytes()).decode()
    sentences = [[line.split("\t") for line in s.split("\n")] for s in text.strip().split("\n\n")]
    wanted = round(tokens * len(sentences) / sum(map(len, sentences)))
    layouts = {
        "text.tsv": lambda s: "".join(f"{word}\t{tag}\n" for word, tag in s),
        "text.txt": lambda s: " ".join(map("/".join, s)),
        "text.conllu": lambda s: "".join(
            f"{n}\t{word}\t{word.lower()}\t_\t{tag}\t_\t{n - 1}\tdep\t_\t_\n"
            for n, (word, tag) in enumerate(s, 1)
        ),
    }
    for name, layout in layouts.items():
        with (folder / name).open("w", encoding="utf-8") as file:
            file.writelines(islice(cycle(f"{layout(s)}\n" for s in sentences), wanted))
    return dict(token for sentence in sentences for token in sentence)


def write_workbooks(tags, folder):
    """A typed list, and a lexicon of guesses to make a review sheet of."""
    entries = list(islice(tags.items(), WORKBOOK_ROWS))
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for entry in [("word", "tags"), *entries]:
        sheet.append(entry)
    book.save(folder / "list.xlsx")
    (folder / "small.tsv").write_text("unlisted-word\tNOUN\n", "utf-8")
    rows = ["word\ttags\tsource\tcount\tconfidence\tprobabilities\tcluster\n"]
    for place, (word, tag) in enumerate(entries):
        source = "inferred" if place else "seed"
        rows.append(f"{word}\t{tag}\t{source}\t{place % 97 + 1}\t0.9000\t{tag}=0.9000\t0110\n")
    (folder / "lexicon.tsv").write_text("".join(rows), "utf-8")


def confirm_a_row(path):
    book = openpyxl.load_workbook(path)
    names = [cell.value for cell in book.active[1]]
    place = next(place for place, name in enumerate(names, 1) if "confirmed" in name)
    book.active.cell(3, place, "yes")
    book.save(path)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--old", required=True, help="the other lexacq command")
    parser.add_argument("--tokens", type=int, default=12_000_000)
    parser.add_argument("--only", default="", help="run the jobs whose names hold this")
    add_data_option(parser)
    args = parser.parse_args()
    old = shutil.which(args.old) or sys.exit(f"There is no command {args.old}.")
    programs = {"old": ([Path(old).absolute()], {"PYTHONPATH": ""}), "new": (LEXACQ, {})}
    jobs = {
        "split, two columns": "split --tagged text.tsv --seed-size 500 --output {} --force",
        "split, CoNLL-U": "split --tagged text.conllu --seed-size 500 --output {} --force",
        "split, word/TAG": "split --tagged text.txt --seed-size 500 --output {} --force",
        "evaluate tags, two columns": "evaluate --tagged text.tsv --gold text.tsv",
        "evaluate tags, CoNLL-U": "evaluate --tagged text.conllu --gold text.conllu",
        "evaluate a lexicon, two columns": "evaluate --lexicon lexicon.tsv --gold text.tsv",
        "evaluate a lexicon, CoNLL-U": "evaluate --lexicon lexicon.tsv --gold text.conllu",
        "workbook, a typed list": f"{READ_SEED} list.xlsx",
        "workbook, a review sheet": f"{READ_SEED} {{}}.xlsx",
    }
    jobs = {name: job for name, job in jobs.items() if args.only in name}
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        brown = corpus_file(args.data, "english/brown.tsv.gz")
        write_workbooks(write_texts(brown, args.tokens, folder), folder)

        def seconds(program, job):
            command, variables = programs[program]
            return measure(folder, *command, *job.format(program).split(), **variables).cpu_seconds

        header("job", "old", "new", "share")
        for name, job in jobs.items():
            for program in programs if "review" in name else ():
                seconds(program, "export --lexicon lexicon.tsv --format xlsx --output {}.xlsx")
                confirm_a_row(folder / f"{program}.xlsx")
            before, after = (seconds(program, job) for program in programs)
            row(name, f"{before:.2f}", f"{after:.2f}", f"{after / before:.2f}")


if __name__ == "__main__":
    main()
