"""Print the table of a related language's gains in docs/figures/encoder.md.

python tests/benchmarks/related_languages.py
"""

import argparse

import numpy as np
import scorecard
from encoders import cell, f1
from locations import add_data_option, corpus_file
from measuring import header, row
from tasks import prepare

from lexacq.features.related import Related
from lexacq.lexicon import Entry, Lexicon
from lexacq.refinement import first_guess

PAIRS = (
    ("scottish_gaelic", "irish"),
    ("manx", "irish"),
    ("scottish_gaelic", "indonesian"),
)
SEED_SIZE = 100


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draws", type=int, default=3)
    add_data_option(parser)
    args = parser.parse_args()

    def cases(name, draws):
        gold = scorecard.read_tagged(corpus_file(args.data, f"**/languages/{name}.tsv.gz"))
        seeds = (scorecard.draw_seed(gold, SEED_SIZE, draw) for draw in range(draws))
        return gold, [prepare("tiny", scorecard.Task(name, gold, seed)) for seed in seeds]

    header("Language", "From", "Alone", "With its lexicon", "And its text")
    for name, other in PAIRS:
        (_, own), (gold, [theirs]) = cases(name, args.draws), cases(other, 1)
        sets = scorecard.tag_sets(gold)
        lexicon = Lexicon({word: Entry(tuple(sorted(tags))) for word, tags in sets.items()})
        text, found = own[0].text, [[f1(case) for case in own]]
        for corpus in None, theirs.text.corpus:
            source = Related(lexicon, corpus).source(
                text.corpus, lambda t=text: t.tree, first_guess
            )
            found.append([f1(case, source) for case in own])
        row(name, other, *map(cell, np.array(found)))


if __name__ == "__main__":
    main()
