"""The guaranteed accuracy beside the true one, for seeds of 500 random words.

python tests/benchmarks/guarantee.py --draws 4
"""

import argparse
from statistics import fmean

import scorecard
from locations import add_data_option

from lexacq.api.build import Builder
from lexacq.api.reading import Reader
from lexacq.support import threads


def trials(data, draws):
    for task in scorecard.tasks("random", data, 0):
        builder = Builder(
            [[word for word, _ in sentence] for sentence in task.gold], Reader("whitespace")
        )
        gold = scorecard.tag_sets(task.gold)
        for draw in range(draws):
            seed = builder.reader.seed(scorecard.draw_seed(task.gold, 500, draw))
            lexicon = builder.lexicon(seed)
            true = fmean(set(lexicon[w].tags) == tags for w, tags in gold.items() if w not in seed)
            yield (found.accuracy if (found := lexicon.record.guarantee) else 0), true


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--draws", type=int, default=4)
    add_data_option(parser)
    arguments = parser.parse_args()
    with threads.limit(None):
        rows = list(trials(arguments.data, arguments.draws))
    least, true = (100 * fmean(column) for column in zip(*rows, strict=True))
    print(f"{len(rows)} builds: guaranteed {least:.1f}, true {true:.1f}")
    print(
        f"{sum(a > b for a, b in rows)} failed, and {sum(not a for a, _ in rows)} claimed nothing"
    )
