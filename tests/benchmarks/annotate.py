"""Measure `annotate`: how soon it answers, and what 500 of its questions teach."""

import argparse
import logging
import shutil
import sys
import tempfile
from collections import Counter
from io import BytesIO
from itertools import chain
from pathlib import Path

import numpy as np
from locations import ROOT, add_data_option, corpus_file, corpus_files
from measuring import header, row
from PIL import Image
from playwright.sync_api import sync_playwright
from suggest import SEED_SIZE, suggested_seed

import lexacq
from lexacq.annotation.choosing import questions
from lexacq.api.build import Builder
from lexacq.api.reading import Reader
from lexacq.evaluation import draw_seed, gold_lexicon
from lexacq.seeds.seed import Seed, SeedEntry
from lexacq.seeds.tagged import read_tagged
from lexacq.support import threads

sys.path.append(str(ROOT))
from tests.annotation.pages import Server, visit, word

DECISIONS = 30
# Presses A. Returns the milliseconds until the page shows "Saved", and until it has the guesses.
DECIDE = """async () => {
    const { isBehind } = await import("lexacq/server-store.js");
    const until = (test) => new Promise((done) => addEventListener("changed", function look() {
        if (!test()) return;
        removeEventListener("changed", look);
        done(performance.now() - start);
    }));
    const start = performance.now();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "a", bubbles: true }));
    const saved = until(() => document.getElementById("saved").textContent === "Saved");
    const guessed = until(() => !isBehind());
    return [await saved, waits && await guessed];
}"""


def read(path, tokens=None):
    tagged = [sentence.pairs for sentence in read_tagged(path)]
    if tokens:
        tagged = tagged[: np.searchsorted(np.cumsum([*map(len, tagged)]), tokens) + 1]
    raw = [[form for form, _ in sentence] for sentence in tagged]
    return tagged, raw, gold_lexicon(Counter(chain(*tagged)))


def browser_page(playwright):
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    return browser.new_page(viewport={"width": 1200, "height": 700})


def latencies(raw, gold):
    """Time decisions that each wait for new guesses, and then some made during refits."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        seed = draw_seed(gold, SEED_SIZE, frequent=True)
        Path(folder, "raw.txt").write_text("".join(" ".join(s) + "\n" for s in raw), "utf-8")
        rows = (f"{form}\t{' '.join(gold[form].tags)}\n" for form in seed)
        Path(folder, "seed.tsv").write_text("".join(rows), "utf-8")
        files = "--corpus", "raw.txt", "--seed", "seed.tsv", "--tokenizer", "whitespace"
        with Server(folder, *files) as server:
            visit(page := browser_page(playwright), server.address)
            page.evaluate("window.waits = true")
            calm = np.array([page.evaluate(DECIDE) for _ in range(DECISIONS)])
            page.evaluate("window.waits = false")
            busy = [page.wait_for_timeout(130) or page.evaluate(DECIDE)[0] for _ in calm]
    return calm[:, 0], np.array(busy), calm[:, 1]


def speed(data):
    header("Text", "Saved", "Saved during a refit", "New guesses")
    for name, tokens in ("50,000 tokens of Brown", 50_000), ("Brown", None):
        _, raw, gold = read(corpus_file(data, "english/brown.tsv.gz"), tokens)
        row(name, *(f"{np.median(ms):.0f} ({ms.max():.0f}) ms" for ms in latencies(raw, gold)))


def live_lexicon(raw, gold, step):
    """Answer with each word's gold tags and its commonest, and refit after every `step`."""
    builder, said = Builder(raw, Reader(tokenizer="whitespace")), {}
    text, lexicon = builder.text(Seed({})), lexacq.Lexicon({})
    while len(said) < SEED_SIZE:
        number = min(step, len(said) // 4 + 1, SEED_SIZE - len(said))
        for place in questions(text, Seed(said), lexicon, number):
            tags = gold[form := text.corpus.words[place]].tags
            # Sorted, so that only the usual tag says which is likeliest.
            said[form] = SeedEntry(tuple(sorted(tags)), usual=tags[0] * (len(tags) > 1))
        lexicon = builder.lexicon(Seed(dict(said)))
    return lexicon


def learning(paths, step):
    kinds = "rounds", "live"
    header("Language", *(f"{score}: {kind}" for score in ("Tagging", "Lexicon") for kind in kinds))
    table = []
    for path in paths:
        tagged, raw, gold = read(path)
        with threads.limit(1):
            live = live_lexicon(raw, gold, step)
        rounds = lexacq.build(raw, suggested_seed(raw, gold, 5), tokenizer="whitespace")
        unseen = [w for w in gold if live[w].source == rounds[w].source == "inferred"]
        tokens = [lexacq.Tagger(found, raw).accuracy(tagged) for found in (rounds, live)]
        types = [np.mean([{*f[w].tags} == {*gold[w].tags} for w in unseen]) for f in (rounds, live)]
        table.append(100 * np.array([*tokens, *types]))
        name = path.name.removesuffix(".tsv.gz").replace("_", " ").title()
        row(name, *(f"{score:.1f}" for score in table[-1]))
    row("**Mean**", *(f"**{mean:.1f}**" for mean in np.mean(table, axis=0)))


def screenshot(picture):
    """Answer some questions on the sample from its own seed, and picture the next."""
    known = lexacq.load(ROOT / "lexicons/sample-seed.tsv")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        with Server(folder, "--corpus", ROOT / "corpora/sample.txt") as server:
            visit(page := browser_page(playwright), server.address)
            for _ in range(100):
                entry = known.get(word(page))
                page.keyboard.type(f"c{' '.join(entry.tags)}\n" if entry else "s")
                page.wait_for_timeout(300)
            shot = Image.open(BytesIO(page.screenshot()))
        shot.quantize(method=Image.Quantize.FASTOCTREE).save(picture)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_data_option(parser)
    parser.add_argument("--only", choices=("speed", "learning"))
    parser.add_argument("--languages", nargs="+", default=["*"])
    parser.add_argument("--step", type=int, default=1, help="answers between refits")
    parser.add_argument("--screenshot", type=Path, help="only save a picture of the sample's page")
    options = parser.parse_args()
    logging.disable()
    if options.screenshot:
        screenshot(options.screenshot)
        return
    if options.only != "learning":
        speed(options.data)
    if options.only != "speed":
        patterns = (f"languages/{name}.tsv.gz" for name in options.languages)
        learning([p for one in patterns for p in corpus_files(options.data, one)], options.step)


if __name__ == "__main__":
    main()
