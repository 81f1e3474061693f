"""Compare `evaluate`'s counts with the CoNLL 2018 scorer's, on texts that are cut at random.

The scorer is evaluation_script/conll18_ud_eval.py in github.com/ufal/conll2018.
"""

import argparse
import random
import runpy
import tempfile
from itertools import pairwise
from pathlib import Path

import lexacq

LAYERS = {"words": "Words", "tags": "UPOS", "lemmas": "Lemmas", "universal features": "UFeats"}
FEATURES = "Case=Nom", "Case=Acc|Number=Sing", "Number=Sing|Case=Acc", "Case=Nom|Own=Yes"


def cut(sequence, chance, draw):
    cuts = [place for place in range(1, len(sequence)) if draw.random() < chance]
    return [sequence[start:end] for start, end in pairwise([0, *cuts, len(sequence)])]


def treebank(text, draw):
    lines = []
    for sentence in cut(cut(text, 0.5, draw), 0.2, draw):
        place = 0
        for token in sentence:
            words = [token]
            if len(pieces := cut(token, 0.5, draw)) > 1:
                words = [draw.choice([piece, piece.upper(), f"{piece}e"]) for piece in pieces]
                lines.append(f"{place + 1}-{place + len(words)}\t{token}" + "\t_" * 8)
            for word in words:
                lemma, tag, features = map(draw.choice, ("xy", ("X", "ADV"), FEATURES))
                lines.append(
                    f"{place + 1}\t{word}\t{lemma}\t{tag}\t_\t{features}\t{place}\tdep\t_\t_"
                )
                place += 1
        lines.append("")
    return "\n".join(lines) + "\n"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scorer", required=True, help="the path of conll18_ud_eval.py")
    parser.add_argument("--texts", type=int, default=2000)
    args = parser.parse_args()
    scorer, differing = runpy.run_path(args.scorer), []
    with tempfile.TemporaryDirectory() as folder:
        gold, found = Path(folder, "gold.conllu"), Path(folder, "found.conllu")
        for number in range(args.texts):
            draw = random.Random(number)
            text = "".join(draw.choices("ab", k=60))
            for path in gold, found:
                path.write_text(treebank(text, draw), "utf-8")
            theirs = scorer["evaluate"](*map(scorer["load_conllu_file"], (gold, found)))
            ours = lexacq.evaluate(tagged=found, gold=gold).by_layer
            if any(
                (a.right, a.found, a.gold) != (b.correct, b.system_total, b.gold_total)
                for a, b in ((ours[layer], theirs[name]) for layer, name in LAYERS.items())
            ):
                differing.append(number)
    print(f"{len(differing)} of {args.texts} texts are scored otherwise: {differing[:10]}")


if __name__ == "__main__":
    main()
