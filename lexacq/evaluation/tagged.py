"""Score tagged text against the same text with gold tags."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from lexacq.errors import InputError
from lexacq.evaluation.metrics import BANDS, band, precision_recall_f1
from lexacq.lexicon import Lexicon
from lexacq.seeds.tagged import Token

Outcomes = Counter[tuple[str, str, str]]  # the tokens of each (word, tag found, gold tag)

_CONFUSIONS_SHOWN = 10
_SAME_TOKENS = (
    "Both must hold the same tokens: tag the gold CoNLL-U file itself, "
    "or the raw.txt of `lexacq split` with --tokenizer whitespace."
)


@dataclass(frozen=True)
class TokenScores:
    tokens: int
    accuracy: float


@dataclass(frozen=True)
class TagScores:
    tokens: int  # that have the tag in the gold
    found: int  # that were given it
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Confusion:
    gold: str
    found: str
    tokens: int


@dataclass(frozen=True)
class TaggingScores:
    overall: TokenScores
    by_tag: dict[str, TagScores]
    by_frequency: dict[str, TokenScores]  # of the word in this text
    by_source: dict[str, TokenScores]  # seed, inferred or unknown; empty without a lexicon
    confusions: tuple[Confusion, ...]  # the commonest


def align(found: Iterable[Token], gold: Iterable[Token]) -> Outcomes:
    """Lay two taggings of one text side by side. Sentence boundaries need not agree."""
    return Counter(_pair(*tokens) for tokens in zip_longest(found, gold))


def score_tagging(outcomes: Outcomes, *, lexicon: Lexicon | None = None) -> TaggingScores:
    """Score the tokens that have a gold tag."""
    seen, right = Counter[str](), Counter[str]()
    found_tags, gold_tags, hits = Counter[str](), Counter[str](), Counter[str]()
    confusions = Counter[tuple[str, str]]()
    for (word, found_tag, gold_tag), count in outcomes.items():
        if not gold_tag:
            continue
        seen[word] += count
        found_tags[found_tag] += count
        gold_tags[gold_tag] += count
        if found_tag == gold_tag:
            right[word] += count
            hits[gold_tag] += count
        else:
            confusions[gold_tag, found_tag] += count

    def score(words: Sequence[str]) -> TokenScores:
        tokens = sum(seen[word] for word in words)
        return TokenScores(tokens, sum(right[word] for word in words) / tokens)

    def by(group_of: Callable[[str], str], names: Iterable[str]) -> dict[str, TokenScores]:
        groups = defaultdict(list)
        for word in seen:
            groups[group_of(word)].append(word)
        return {name: score(groups[name]) for name in names if name in groups}

    def source(word: str) -> str:
        return lexicon[word].source if lexicon and word in lexicon else "unknown"

    def score_tag(tag: str) -> TagScores:
        rates = precision_recall_f1(hits[tag], found_tags[tag], gold_tags[tag])
        return TagScores(gold_tags[tag], found_tags[tag], *rates)

    return TaggingScores(
        score(list(seen)),
        {tag: score_tag(tag) for tag in sorted({*gold_tags, *found_tags}) if tag},
        by(lambda word: band(seen[word]), BANDS),
        by(source, ("seed", "inferred", "unknown")) if lexicon else {},
        tuple(Confusion(*tags, count) for tags, count in confusions.most_common(_CONFUSIONS_SHOWN)),
    )


def _pair(found: Token | None, gold: Token | None) -> tuple[str, str, str]:
    if found and gold:
        if found.word == gold.word:
            return gold.word, found.tag, gold.tag
        problem = f"{found.word!r} stands where {gold.source}, line {gold.line}, has {gold.word!r}."
        raise InputError(problem, _SAME_TOKENS, found.source, found.line)
    extra = found or gold
    assert extra
    problem = f"The {'gold' if found else 'tagged'} text has ended before this {extra.word!r}."
    raise InputError(problem, _SAME_TOKENS, extra.source, extra.line)
