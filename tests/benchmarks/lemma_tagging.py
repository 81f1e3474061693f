"""Score the lemmas and features of tagged text, from lexacq or UDPipe, on the same sentences.

    lemma_tagging.py --command lexacq
    lemma_tagging.py --udpipe

Both learn from 2,000 tagged tokens in whole sentences. lexacq also has the whole text, raw. The
figures are the percentages of test tokens with the right tag, the right lemma (letter case
included), exactly the right features, and all three.
"""

import argparse
import hashlib
import shlex
import tempfile
from itertools import accumulate, chain
from pathlib import Path
from statistics import fmean

from locations import add_data_option, corpus_files
from scorecard import call, plain_text, read_rows, report

FIELDS = "tags", "lemmas", "features"


def split(text, tokens, draw):
    shuffled = sorted(text, key=lambda s: hashlib.sha256(f"{draw}:{s}".encode()).digest())
    taught = 1 + sum(end < tokens for end in accumulate(map(len, shuffled)))
    return shuffled[:taught], shuffled[taught:]


def conllu(sentences):
    line = "{0}\t{1}\t{3}\t{2}\t_\t{4}\t_\t_\t_\t_\n".format
    return "".join("".join(line(i, *t) for i, t in enumerate(s, 1)) + "\n" for s in sentences)


def by_lexacq(command, taught, test):
    with tempfile.TemporaryDirectory() as name:
        names = "raw.txt", "text.txt", "seed.conllu", "l.tsv", "tagger", "tagged.conllu"
        raw, text, seed, lexicon, model, tagged = (Path(name, one) for one in names)
        raw.write_text(plain_text(taught + test), "utf-8")
        text.write_text(plain_text(test), "utf-8")
        seed.write_text(conllu(taught), "utf-8")
        corpus = "--corpus", raw, "--tokenizer", "whitespace"
        call(command, "build", *corpus, "--seed", seed, "--output", lexicon)
        call(command, "train", *corpus, "--lexicon", lexicon, "--tagged", seed, "--output", model)
        call(command, "tag", "--model", model, "--input", text, "--output", tagged)
        rows = [line.split("\t") for line in tagged.read_text("utf-8").split("\n")]
    return [(row[3], row[2], row[5]) for row in rows if row[0].isdigit()]


def by_udpipe(taught, test):
    from ufal import udpipe

    def sentence(tokens, *, analysed):
        made = udpipe.Sentence()
        for form, tag, lemma, features in tokens:
            word = made.addWord(form)
            if analysed:
                word.upostag, word.lemma, word.feats = tag, lemma, features.strip("_")
        return made

    sentences, error, trainer = udpipe.Sentences(), udpipe.ProcessingError(), udpipe.Trainer
    for tokens in taught:
        sentences.push_back(sentence(tokens, analysed=True))
    stages = trainer.NONE, trainer.DEFAULT, trainer.NONE  # tokenizer, tagger, parser
    trained = trainer.train("morphodita_parsito", sentences, udpipe.Sentences(), *stages, error)
    if error.occurred():
        raise SystemExit(error.message)
    with tempfile.TemporaryDirectory() as name:
        Path(name, "model").write_bytes(trained)
        model = udpipe.Model.load(str(Path(name, "model")))
    found = []
    for tokens in test:
        made = sentence(tokens, analysed=False)
        model.tag(made, model.DEFAULT)
        found += [(word.upostag, word.lemma, word.feats or "_") for word in made.words][1:]
    return found


def score(found, test):
    def plain(tag, lemma, features):
        return tag, lemma, set(features.split("|"))

    pairs = [(plain(*a), plain(*b[1:])) for a, b in zip(found, chain(*test), strict=True)]
    figures = {name: fmean(a[i] == b[i] for a, b in pairs) for i, name in enumerate(FIELDS)}
    figures["all"] = fmean(a == b for a, b in pairs)
    return {name: 100 * figure for name, figure in figures.items()}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--command", type=shlex.split, default=["lexacq"])
    parser.add_argument("--udpipe", action="store_true", help="score UDPipe 1 instead")
    parser.add_argument("--tokens", type=int, default=2000)
    parser.add_argument("--draw", type=int, default=0)
    add_data_option(parser)
    args = parser.parse_args()

    def run(path):
        parts = split(read_rows(path), args.tokens, args.draw)
        found = by_udpipe(*parts) if args.udpipe else by_lexacq(args.command, *parts)
        return path.name.removesuffix(".tsv.gz"), score(found, parts[1])

    paths = corpus_files(args.data, "morphology/*.tsv.gz")
    report("UDPipe" if args.udpipe else "lexacq", map(run, paths))


if __name__ == "__main__":
    main()
