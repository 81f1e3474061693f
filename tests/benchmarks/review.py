"""Measure the review page: its size and speed in Chromium, and how often its flags are right."""

import argparse
import logging
import shutil
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from io import BytesIO
from itertools import chain
from pathlib import Path
from statistics import median

import numpy as np
from locations import ROOT, add_data_option, corpus_file, corpus_files
from measuring import header, row
from PIL import Image
from playwright.sync_api import sync_playwright

import lexacq
from lexacq.annotation.contents import offline_contents
from lexacq.corpus import read_corpus
from lexacq.evaluation.tasks import draw_seed, gold_lexicon
from lexacq.seeds.tagged import read_tagged
from lexacq.support.progress import silent

OPENINGS = 3
QUERIES = ("e", "th", "ing", "walk", "zzz", "")
# The time from a change of the query until the new list is laid out.
SEARCH = """query => {
    const start = performance.now(), box = document.querySelector("[name=search]");
    box.value = query;
    box.dispatchEvent(new Event("input", {bubbles: true}));
    document.body.getBoundingClientRect();
    return performance.now() - start;
}"""


def read(path):
    sentences = [sentence.pairs for sentence in read_tagged(path)]
    gold = gold_lexicon(Counter(chain(*sentences)))
    return [[word for word, _ in sentence] for sentence in sentences], gold


@contextmanager
def browser_page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser.new_page(viewport={"width": 1200, "height": 700})


def speed(data, output):
    text, gold = read(corpus_file(data, "english/brown.tsv.gz"))
    lexicon = lexacq.build(text, draw_seed(gold, 5000), tokenizer="whitespace")
    start = time.perf_counter()
    lexacq.review(lexicon, text, output=output)
    writing = time.perf_counter() - start
    openings = []
    with browser_page() as page:
        for _ in range(OPENINGS):
            page.goto("about:blank")
            start = time.perf_counter()
            page.goto(output.as_uri())
            page.wait_for_selector("#option-0")
            openings.append(time.perf_counter() - start)
        search = max(page.evaluate(SEARCH, query) for query in QUERIES)
    header("Words", "Writing", "Size", "Opening", "Slowest search")
    size, opening = output.stat().st_size / 1e6, median(openings)
    row(
        f"{len(lexicon):,}",
        f"{writing:.1f} s",
        f"{size:.1f} MB",
        f"{opening:.2f} s",
        f"{search:.0f} ms",
    )


def flags(data):
    """Give each of the 500 most frequent words only its commonest tag, and see what is flagged."""
    totals = np.zeros(4, dtype=int)
    for path in corpus_files(data, "languages/*.tsv.gz"):
        text, gold = read(path)
        seed = {word: gold[word].tags[:1] for word in draw_seed(gold, 500, frequent=True)}
        lexicon = lexacq.build(text, seed, tokenizer="whitespace")
        corpus = read_corpus(text, tokenizer=lexicon.record.settings.tokenizer)
        found = offline_contents(lexicon, corpus, silent)["flags"]
        flagged = {word: tag for word, tag, _ in found}
        totals += (
            sum(len(gold[word].tags) > 1 for word in seed),
            len(flagged),
            sum(len(gold[word].tags) > 1 for word in flagged),
            sum(tag in gold[word].tags for word, tag in flagged.items()),
        )
    header("Seed words that lack a tag", "Flagged", "and lack a tag", "and lack the tag named")
    row(*totals)


def screenshot(picture, output):
    text = ROOT / "corpora/sample.txt"
    lexacq.review(lexacq.build(text, ROOT / "lexicons/sample-seed.tsv"), text, output=output)
    with browser_page() as page:
        page.goto(output.as_uri())
        page.click("#option-2")
        Image.open(BytesIO(page.screenshot())).quantize(method=Image.Quantize.FASTOCTREE).save(
            picture
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_data_option(parser)
    parser.add_argument("--only", choices=("speed", "flags"))
    parser.add_argument("--screenshot", type=Path, help="only save a picture of the sample's page")
    arguments = parser.parse_args()
    logging.disable()
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "review.html")
        if arguments.screenshot:
            screenshot(arguments.screenshot, output)
            return
        if arguments.only != "flags":
            speed(arguments.data, output)
        if arguments.only != "speed":
            flags(arguments.data)


if __name__ == "__main__":
    main()
