"""Hide a tenth of a LIFT dictionary's categories, and score the guesses that its export fills in.

    python tests/benchmarks/dictionaries.py [--data FOLDER] [--tenths 10]

The text is the dictionary's own examples. Each tenth of the entries is hidden in turn.
"""

import argparse
import logging
import random
import tempfile
from collections import Counter
from pathlib import Path

from locations import add_data_option, corpus_file
from lxml import etree

import lexacq

WORDS = "entry[.//grammatical-info/@value != ''][not(trait[contains(@value, 'fix')])]"


def categories(entry):
    return {" ".join(name.split()) for name in entry.xpath(".//grammatical-info/@value")} - {""}


def score_tenth(dictionary, tenth, folder):
    """Count the hidden entries, those filled in, those right, and those of the commonest kind."""
    tree = etree.parse(dictionary)
    entries = tree.xpath(WORDS)
    random.Random(0).shuffle(entries)
    truth = {entry.get("guid"): categories(entry) for entry in entries[tenth::10]}
    for entry in entries[tenth::10]:
        etree.strip_elements(entry, "grammatical-info")
    ((commonest, _),) = Counter(name for e in entries for name in categories(e)).most_common(1)
    tree.write(seed := folder / "seed.lift", encoding="utf-8")
    lexacq.export(lexacq.build(dictionary, seed, jobs=1), format="lift", output=folder / "out.lift")
    filled = {e.get("guid"): categories(e) for e in etree.parse(folder / "out.lift").iter("entry")}
    return Counter(
        hidden=len(truth),
        filled=sum(guid in filled for guid in truth),
        right=sum(guid in filled and filled[guid] <= names for guid, names in truth.items()),
        commonest=sum(commonest in names for names in truth.values()),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add_data_option(parser)
    parser.add_argument("--tenths", type=int, default=10, help="how many to hide in turn")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    sena = corpus_file(options.data, "formats/Sena.lift")
    with tempfile.TemporaryDirectory() as folder:
        tenths = [score_tenth(sena, tenth, Path(folder)) for tenth in range(options.tenths)]
    total = sum(tenths, Counter())
    print(f"{total['hidden']:,} entries hidden")
    for name in "filled", "right", "commonest":
        shares = [tenth[name] / tenth["hidden"] for tenth in tenths]
        mean = total[name] / total["hidden"]
        print(f"{name:10}{mean:7.1%}  ({min(shares):.1%} to {max(shares):.1%})")


if __name__ == "__main__":
    main()
