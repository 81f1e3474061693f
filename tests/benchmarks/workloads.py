"""The files that commands.py times lexacq on. Each function here fills a folder."""

import random
import shutil
from functools import partial
from itertools import cycle, islice

from locations import ROOT
from python_calamine import CalamineWorkbook
from texts import write_zipfian
from xlsxwriter import Workbook

import lexacq
from lexacq.seeds.tagged import read_tagged

SMALL, LARGE = 1_200_000, 12_000_000  # tokens
SMALL_SEED, LARGE_SEED, PAPER_SEED = 500, 5000, 40_000  # words
WORKBOOK_ROWS = 56_000
# A file's name, and how it spells a sentence of (word, tag).
LAYOUTS = {
    "two columns": ("text.tsv", lambda pairs: "".join(f"{word}\t{tag}\n" for word, tag in pairs)),
    "word/TAG": ("text.txt", lambda pairs: " ".join(map("/".join, pairs))),
    "CoNLL-U": (
        "text.conllu",
        lambda pairs: "".join(
            f"{n}\t{word}\t{word.lower()}\t_\t{tag}\t_\t{n - 1}\tdep\t_\t_\n"
            for n, (word, tag) in enumerate(pairs, 1)
        ),
    ),
}


def texts(data):
    """Each writes raw.txt and seed.tsv, and returns the options that building from them needs."""
    return {
        "Sample": sample,
        "Welsh": partial(untagged, data / "languages/welsh.tsv.gz", SMALL_SEED),
        "Brown": partial(untagged, data / "english/brown.tsv.gz", LARGE_SEED),
        "1.2M": partial(made_up, SMALL),
        "12M": partial(made_up, LARGE),
    }


def sample(folder):
    shutil.copy(ROOT / "corpora/sample.txt", folder / "raw.txt")
    shutil.copy(ROOT / "lexicons/sample-seed.tsv", folder / "seed.tsv")
    return {}


def untagged(path, seed_size, folder):
    lexacq.split(path, seed_size=seed_size, output=folder, force=True)
    return {"tokenizer": "whitespace"}


def made_up(tokens, folder):
    tag_of = write_zipfian(folder / "raw.txt", tokens)
    _write_seed(folder, random.Random(0).sample(list(tag_of.items()), LARGE_SEED))
    return {}


def with_every_tag(path, size, folder):
    """Swap words of the rarest tags into the seed, since memory follows the number of tags."""
    options = untagged(path, size, folder)
    gold = lexacq.load(folder / "gold.tsv")
    examples = {tag: word for word, entry in gold.items() for tag in entry.tags}
    words = list(dict.fromkeys([*examples.values(), *lexacq.load(folder / "seed.tsv")]))[:size]
    _write_seed(folder, [(word, " ".join(gold[word].tags)) for word in words])
    return options


def tagged_texts(path, tokens, folder):
    """A corpus in each layout, repeated up to so many `tokens`, and a lexicon of its words."""
    sentences = [sentence.pairs for sentence in read_tagged(path)]
    wanted = round(tokens * len(sentences) / sum(map(len, sentences)))
    for name, layout in LAYOUTS.values():
        with (folder / name).open("w", encoding="utf-8") as file:
            file.writelines(islice(cycle(f"{layout(pairs)}\n" for pairs in sentences), wanted))
    _write_lexicon(folder, dict(pair for pairs in sentences for pair in pairs).items())


def workbooks(path, folder):
    """A typed list, a lexicon of guesses to make a review sheet of, and a list of one word."""
    tag_of = dict(pair for sentence in read_tagged(path) for pair in sentence.pairs)
    entries = list(islice(tag_of.items(), WORKBOOK_ROWS))
    _write_workbook(folder / "list.xlsx", [("word", "tags"), *entries])
    _write_lexicon(folder, entries)
    (folder / "small.tsv").write_text("unlisted-word\tNOUN\n", "utf-8")


def confirm_a_row(path):
    """Save a review sheet as a spreadsheet would, with one decision in it."""
    with CalamineWorkbook.from_path(path) as book:
        rows = book.get_sheet_by_index(0).to_python()
    rows[2][next(place for place, name in enumerate(rows[0]) if "confirmed" in name)] = "yes"
    _write_workbook(path, rows)


def _write_workbook(path, rows):
    with Workbook(path) as book:
        sheet = book.add_worksheet()
        for line, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                if cell != "":
                    write = sheet.write_string if isinstance(cell, str) else sheet.write_number
                    write(line, column, cell)


def _write_seed(folder, pairs):
    (folder / "seed.tsv").write_text("".join(f"{word}\t{tags}\n" for word, tags in pairs), "utf-8")


def _write_lexicon(folder, pairs):
    rows = ["word\ttags\tsource\tcount\tconfidence\tprobabilities\tcluster\n"]
    for place, (word, tag) in enumerate(pairs):
        source = "inferred" if place else "seed"
        rows.append(f"{word}\t{tag}\t{source}\t{place % 97 + 1}\t0.9000\t{tag}=0.9000\t0110\n")
    (folder / "lexicon.tsv").write_text("".join(rows), "utf-8")
