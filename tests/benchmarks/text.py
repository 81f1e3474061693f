"""Measure reading, counting and tokenising, and print Markdown tables.

python tests/benchmarks/text.py [speed] [clitics] [memory] [--data FOLDER] [--tokens N]
"""

import argparse
import gzip
import io
import logging
import random
import subprocess
import sys
import tempfile
from collections import Counter
from functools import partial
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from locations import add_data_option, corpus_file, corpus_files
from measuring import cpu_time, header, row
from texts import tagged_words, write_zipfian

from lexacq.corpus import read_corpus, read_sentences, tokenizer_settings
from lexacq.corpus.clitics import MARKS

ROUNDS = 5
KINDS = ("whitespace", "unicode")
# VmHWM is the child's own peak, where getrusage would start from its parent's.
COUNT = """
import re, sys, time
from lexacq.corpus import read_corpus, tokenizer_settings
start = time.process_time()
corpus = read_corpus(sys.argv[1], tokenizer=tokenizer_settings())
peak = int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) // 1024
print(f"{corpus.counts.sum():,} | {len(corpus.words):,} | {corpus.bigrams.nnz:,} | "
      f"{time.process_time() - start:.1f} | {peak}")
"""


def join_up(sentence):
    """Write tokens as prose, with no space beside a clitic or on the inner side of punctuation."""
    text, quoted, glued = "", False, True
    for token in sentence:
        is_word = any(map(str.isalpha, token))
        quoted ^= token == '"'
        closes = token in set(".,;:!?)]”»") or (token == '"' and not quoted)
        opens = token in set("([“«") or (token == '"' and quoted)
        # After a consonant, 'na and 'di are words of their own, as are ta' and ma' before a word.
        enclitic = is_word and token[0] in MARKS and text[-1:].lower() in set("aeiouwyâêîôûŵŷ")
        text += token if glued or closes or enclitic else f" {token}"
        glued = opens or (
            is_word and (token[-1] == "-" or (token[-1] in MARKS and len(token) == 2))
        )
    return text


def speed(arguments, folder):
    from nltk import word_tokenize

    path = folder / "text.txt"

    def counter():
        words = path.read_text("utf-8").split()
        return Counter(words), Counter(pairwise(words))

    def nltk():
        with path.open(encoding="utf-8") as lines:
            return sum(len(word_tokenize(line, preserve_line=True)) for line in lines)

    def count(kind):
        return read_corpus(path, tokenizer=tokenizer_settings(kind))

    def tokenize():
        return sum(map(len, read_sentences(path, tokenizer=tokenizer_settings())))

    brown = tagged_words(corpus_file(arguments.data, "english/brown.tsv.gz"))
    texts = {"Brown, as prose": "\n".join(map(join_up, brown)).encode()}
    del brown
    texts["Malagasy"] = gzip.decompress(
        corpus_file(arguments.data, "malagasy/raw.txt.gz").read_bytes()
    )
    for packed in corpus_files(arguments.data, "raw/*.txt.gz"):
        name = packed.name.removesuffix(".txt.gz").replace("_", " ").title()
        texts[name] = gzip.decompress(packed.read_bytes())
    header("Text", "`Counter`", "Count, `whitespace`", "Count, `unicode`", "NLTK", "Tokenise")
    works = [counter, *(partial(count, kind) for kind in KINDS), tokenize]
    for name, text in texts.items():
        path.write_bytes(text)
        # By turns, so that a busy moment slows each of them alike.
        rounds = [list(map(cpu_time, works)) for _ in range(ROUNDS)]
        counter_time, *counting, tokenizing = np.min(rounds, axis=0)
        nltk_time = cpu_time(nltk)
        row(
            name,
            f"{counter_time:.2f} s",
            *(f"{counter_time / seconds:.1f}×" for seconds in counting),
            f"{nltk_time:.2f} s",
            f"{nltk_time / tokenizing:.0f}×",
        )


def spans(tokens):
    return set(pairwise(accumulate(map(len, tokens), initial=0)))


def clitics(arguments, _):
    header("Language", "Seed", "Token F1", "Clitic tokens found")
    for language in ("maltese", "welsh"):
        sentences = tagged_words(corpus_file(arguments.data, f"languages/{language}.tsv.gz"))
        tokens = [token for sentence in sentences for token in sentence]
        prose = "\n".join(map(join_up, sentences))
        words = [word for word, _ in Counter(tokens).most_common()]
        gold = dict(zip(sorted(spans(tokens)), tokens, strict=True))
        marked = {span for span, word in gold.items() if word.strip(MARKS) not in ("", word)}
        seeds = {
            "none": [],
            "500 random words": random.Random(0).sample(words, 500),
            "500 most frequent": words[:500],
            "every word": words,
        }
        for name, seed in seeds.items():
            cut = read_sentences(io.StringIO(prose), tokenizer=tokenizer_settings(seed_words=seed))
            found_tokens = [token for sentence in cut for token in sentence]
            assert sum(map(len, found_tokens)) == sum(map(len, tokens)), "spans would not align"
            found = spans(found_tokens)
            f1 = 200 * len(found & gold.keys()) / (len(found) + len(gold))
            recall = f"{100 * len(found & marked) / len(marked):.1f}% of {len(marked):,}"
            row(language.title(), name, f"{f1:.1f}", recall)


def count_apart(name, path):
    row(name, subprocess.check_output([sys.executable, "-c", COUNT, path], text=True).strip())


def memory(arguments, folder):
    header("Text", "Tokens", "Words", "Bigrams", "Seconds", "Peak MB")
    text = gzip.decompress(corpus_file(arguments.data, "raw/swahili.txt.gz").read_bytes())
    path = folder / "text.txt"
    for name, piece in ("many lines", text), ("one line", text.replace(b"\n", b" ")):
        path.write_bytes(piece * (10**8 // len(text) + 1))
        count_apart(f"Swahili repeated to 100 MB, {name}", path)

    for tokens in arguments.tokens // 10, arguments.tokens:
        write_zipfian(path, tokens)
        count_apart("Made-up language", path)


def main():
    parts = {part.__name__: part for part in (speed, clitics, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), metavar="|".join(parts))
    add_data_option(parser)
    parser.add_argument("--tokens", type=int, default=10**8, help="the most that `memory` counts")
    arguments = parser.parse_args()
    logging.disable()
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.parts:
            parts[name](arguments, Path(folder))


if __name__ == "__main__":
    main()
