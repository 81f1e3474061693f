"""Apertium's monolingual dictionaries, as the pairs that lt-expand makes of one."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from lexacq.corpus.decoding import read_lines
from lexacq.dictionary import Dictionary
from lexacq.seeds.dictionaries.articles import plain
from lexacq.seeds.dictionaries.symbols import features_of, symbol_order
from lexacq.seeds.limits import require_few_rows
from lexacq.seeds.listing import Listing
from lexacq.seeds.seed import Analysis

# form:lemma<category><symbol>, with :>: or :<: for a pair that is only analysed or generated.
# What follows the symbols is a joined word (+) or the rest of a multiword (#).
_PAIR = re.compile(r"((?:\\.|.)(?:\\.|[^:\\])*+)(?::[<>])?:((?:\\.|[^<\\])*+)((?:<[^<>]+>)+)(.*)")
# A pattern, or a form that only begins compounds, in lttoolbox's own notation or the usual stopgap.
_NO_WORD = re.compile("__REGEXP__|<compound-only-L>|NON_ANALYSIS")
_ESCAPE = re.compile(r"\\(.)|~")  # a bare ~ wakes the post-generator


def _unescaped(text: str) -> str:
    return plain(_ESCAPE.sub(r"\1", text))


def add_pairs(listing: Listing, lines: Iterable[str]) -> None:
    analyses: defaultdict[str, dict[Analysis, None]] = defaultdict(dict)
    sequences: defaultdict[str, dict[tuple[str, ...], None]] = defaultdict(dict)
    for number, line in enumerate(lines, 1):
        require_few_rows(number, listing.path)
        if not line.strip() or _NO_WORD.search(line):
            continue
        if not (pair := _PAIR.fullmatch(line.strip())):
            listing.skipped["lines that are no form with its analysis"].append(line)
        elif " " in (word := _unescaped(pair[1])):
            listing.skipped["phrases"].append(word)
        elif word:
            category, *symbols = pair[3][1:-1].split("><")
            tag = listing.category(category)
            sequences[tag][tuple(symbols)] = None
            analyses[word][Analysis(tag, _unescaped(pair[2]), features_of(tuple(symbols)))] = None
    for word, found in analyses.items():
        is_headword = any(one.lemma == word for one in found)
        tags = [one.tag for one in found]
        listing.add_categories(word, tags, headword=is_headword, analyses=tuple(found))
    order = {tag: symbol_order(found) for tag, found in sequences.items()}
    dictionary = Dictionary("apertium", symbols=order)
    listing.origin = replace(listing.origin, dictionaries=(dictionary,))


def read(listing: Listing) -> None:
    """Read lt-expand's pairs. A form's first symbol is its tag, and the others its features."""
    add_pairs(listing, read_lines(listing.path, listing.encoding))
