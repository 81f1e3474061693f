"""Tagged text as a seed: words' tags with their counts, lemmas and features, and its splits."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from lexacq.options import TagColumn
from lexacq.seeds.listing import Listing
from lexacq.seeds.seed import Analysis
from lexacq.seeds.tagged import read_file
from lexacq.seeds.tagged_blocks import TokenTable, as_sentences
from lexacq.seeds.tagged_sentence import TaggedSentence


def read(listing: Listing) -> None:
    how = listing.format, listing.writing_system
    found = read_file(listing.path, TokenTable(), listing.column, listing.encoding, True, *how)
    add_sentences(as_sentences(found), listing)


def add_sentences(sentences: Iterable[TaggedSentence], listing: Listing) -> None:
    tokens = Counter[tuple[str, str, str, str]]()
    splits = Counter[tuple[str, ...]]()
    columns = Counter[TagColumn]()
    lines: dict[str, int] = {}
    for sentence in sentences:
        tokens.update(sentence.analyses())
        splits.update((form, *sentence.words[start:stop]) for start, stop, form in sentence.ranges)
        if sentence.column and any(sentence.tags):
            columns[sentence.column] += 1
        lines |= dict.fromkeys(set(sentence.words).difference(lines), sentence.line)
    analyses: defaultdict[str, Counter[Analysis]] = defaultdict(Counter)
    for (word, tag, lemma, features), count in tokens.items():
        analyses[word][Analysis(tag, lemma, features)] = count
    for word, counts in analyses.items():
        if any(one.tag for one in counts) or any(map(str.isalpha, word)):  # else needs no notice
            add_counts(word, counts, listing, lines[word])
    if columns:
        listing.origin = replace(listing.origin, column=columns.most_common(1)[0][0])
    if splits:
        seen = Counter({word: counts.total() for word, counts in analyses.items()})
        listing.origin = replace(listing.origin, splits=_usual_splits(splits, seen))


def add_counts(word: str, counts: Counter[Analysis], listing: Listing, line: int = 0) -> None:
    """Add a word that was seen so often with each analysis, and may have others too."""
    uses = Counter[str]()
    for analysis, count in counts.items():
        if analysis.tag:
            uses[analysis.tag] += count
    found = tuple(one for one, _ in counts.most_common() if one.tag and (one.lemma or one.features))
    ranked = dict(uses.most_common())
    listing.add_categories(word, ranked, line=line, uses=ranked, analyses=found, listed=False)


def _usual_splits(
    splits: Counter[tuple[str, ...]], seen: Mapping[str, int]
) -> tuple[tuple[str, ...], ...]:
    """The commonest split of each form that is split more often than it stands whole."""
    commonest: dict[str, tuple[str, ...]] = {}
    margin = Counter[str]()
    for split, count in splits.most_common():
        form, *words = split
        if len(words) > 1:
            commonest.setdefault(form, split)
            margin[form] += count * (1 + words.count(form))  # `seen` counts a split's words too
    return tuple(sorted(split for form, split in commonest.items() if margin[form] > seen[form]))
