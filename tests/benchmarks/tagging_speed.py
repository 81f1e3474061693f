"""Time the tagger beside CRFsuite and UDPipe in one run, each trained on 15,000 tagged tokens.

The text to tag is kept out of lexacq's raw text, so that it has unknown words, as new text does.
Run it on a quiet machine. UDPipe's training takes about a minute.
"""

import argparse
import gc
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from locations import add_data_option, corpus_file
from measuring import LEXACQ, header, median_cost, row
from scorecard import plain_text, read_tagged
from taggers import conllu, split
from tagging_peers import PEERS

import lexacq

ROUNDS = 3
# In a new process, until the first word has its tag.
LOADING = "import lexacq; lexacq.Tagger.load('model').tag(['Unheard-of'])"


def seconds(work):
    gc.collect()  # of what earlier work left
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def rate(tag_all, text):
    """Return tokens a second, in the middle one of several passes."""
    return sum(map(len, text)) / sorted(seconds(tag_all) for _ in range(ROUNDS))[ROUNDS // 2]


def time_lexacq(folder, raw, taught, text):
    (folder / "raw.txt").write_text(plain_text(raw), "utf-8")
    (folder / "seed.conllu").write_text(conllu(taught), "utf-8")
    corpus = "--corpus=raw.txt", "--tokenizer=whitespace"
    commands = [
        ("build", *corpus, "--seed=seed.conllu"),
        ("train", *corpus, "--lexicon=lexicon.tsv", "--tagged=seed.conllu", "--output=model"),
    ]
    training = sum(median_cost(ROUNDS, folder, *LEXACQ, *command).seconds for command in commands)
    loading = median_cost(ROUNDS, folder, sys.executable, "-c", LOADING).seconds
    # A tagger remembers the words that it has guessed, so each pass gets its own.
    taggers = [lexacq.Tagger.load(folder / "model") for _ in range(2 * ROUNDS)]
    for tagger in taggers:
        tagger.tag(["Unheard-of"])  # which is part of loading, as timed above
    together = rate(lambda: taggers.pop().tag_sents(text), text)
    return training, loading, together, rate(lambda: list(map(taggers.pop().tag, text)), text)


def time_peer(name, folder, taught, text):
    train, load = PEERS[name]
    training = seconds(lambda: train(taught, folder / name))
    tag = load(folder / name)
    return training, rate(lambda: list(map(tag, text)), text)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", default="scottish_gaelic")
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=list(PEERS))
    add_data_option(parser)
    options = parser.parse_args()
    gold = read_tagged(corpus_file(options.data, f"languages/{options.language}.tsv.gz"))
    taught, rest = split(gold, 15_000, 0)
    text = [[word for word, _ in sentence] for sentence in rest[::2]]
    with TemporaryDirectory() as name:
        folder = Path(name)
        training, loading, together, singly = time_lexacq(folder, taught + rest[1::2], taught, text)
        header("Tagger", "Training", "Tokens a second", "lexacq is faster by")
        row("lexacq, `tag_sents`", f"{training:.1f} s", f"{together:,.0f}", "")
        row("lexacq, `tag` on each sentence", "", f"{singly:,.0f}", "")
        for peer in options.peers:
            taken, tokens = time_peer(peer, folder, taught, text)
            row(peer, f"{taken:.1f} s", f"{tokens:,.0f}", f"{together / tokens:.1f}×")
    print(f"\nStarting Python, loading the model and tagging a word take {loading:.2f} s.")


if __name__ == "__main__":
    main()
