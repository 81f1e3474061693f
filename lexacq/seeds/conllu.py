"""A treebank as a seed: each word's tags, with their counts, lemmas and features."""

from collections import Counter, defaultdict
from itertools import chain

from lexacq.seeds.listing import Listing
from lexacq.seeds.seed import Analysis
from lexacq.seeds.tagged import read_tagged


def read(listing: Listing) -> None:
    tokens: defaultdict[str, Counter[tuple[str, str, str]]] = defaultdict(Counter)
    lines: dict[str, int] = {}
    for token in chain.from_iterable(read_tagged(listing.path, encoding=listing.encoding)):
        tokens[token.word][token.tag, token.lemma, token.features] += 1
        lines.setdefault(token.word, token.line)
    for word, counts in tokens.items():
        uses = Counter[str]()
        for (tag, *_), count in counts.items():
            uses[tag] += count
        del uses[""]
        analyses = tuple(Analysis(*one) for one, _ in counts.most_common() if any(one[1:]))
        listing.add_categories(
            word, uses, line=lines[word], uses=dict(uses), analyses=analyses, listed=False
        )
