"""Apertium's grammatical symbols as features in the syntax of Universal Dependencies, and back.

Each symbol is one feature, so that nothing is lost on the way back. One that UD divides, such as
`pri` for the present indicative, keeps its own name as the value. Any other is `Symbol=Yes`.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise, product

# In the order in which Apertium's dictionaries usually give them. A value is its symbol
# capitalised, unless it follows a colon.
_ATTRIBUTES = {
    "PronType": "dem rel itg:Int pers:Prs",
    "Definite": "def ind",
    "Degree": "pst:Pos comp:Cmp sup",
    "Aspect": "perf impf:Imp",
    "Voice": "actv:Act pasv:Pass midv:Mid",
    "VerbForm": "inf ger pp:Part pprs supn:Sup",
    "Mood": "imp cni:Cnd",
    "Tense": "pres past fut pri pii ifi fti prs pis fts aor",
    "Polarity": "neg aff:Pos",
    "Person": "p1:1 p2:2 p3:3",
    "Gender": "m:Masc f:Fem nt:Neut ut:Com mf mfn",
    "Animacy": "aa:Anim nn:Inan",
    "Number": "sg:Sing pl:Plur du:Dual sp",
    "Case": "nom acc gen dat ins loc abl voc erg abs ess par ill ine ela all ade com obl",
}
FEATURES = {
    symbol: (attribute, value or symbol.capitalize())
    for attribute, listed in _ATTRIBUTES.items()
    for symbol, _, value in (one.partition(":") for one in listed.split())
}
_SYMBOLS = {feature: symbol for symbol, feature in FEATURES.items()}
_RANKS = {attribute: rank for rank, attribute in enumerate(_ATTRIBUTES)}


def _flag(symbol: str) -> tuple[str, str]:
    """Letter case tells some symbols apart, so only a plain one is capitalised."""
    if symbol.isalnum() and symbol.islower():
        return symbol.capitalize(), "Yes"
    return "Sym" + "".join(c if c.isalnum() else f"{ord(c):X}" for c in symbol), "Yes"


@lru_cache(maxsize=4096)
def features_of(symbols: tuple[str, ...]) -> str:
    """As `Gender=Fem|Number=Plur` for ("f", "pl")."""
    found: dict[str, str] = {}
    for symbol in symbols:
        feature = FEATURES.get(symbol)
        # Two values of one attribute would be read as a choice between them.
        attribute, value = feature if feature and feature[0] not in found else _flag(symbol)
        found[attribute] = value
    return "|".join(f"{name}={found[name]}" for name in sorted(found, key=str.lower))


def symbol_order(sequences: Iterable[Sequence[str]]) -> tuple[str, ...]:
    """The symbols in an order that the sequences keep, as far as they agree."""
    before: dict[str, dict[str, None]] = {}
    for sequence in sequences:
        for symbol in sequence:
            before.setdefault(symbol, {})
        for first, second in pairwise(sequence):
            before[second][first] = None
    while True:
        try:
            return tuple(TopologicalSorter(before).static_order())
        except CycleError as cycle:
            first, second = cycle.args[1][:2]
            del before[second][first]


@lru_cache(maxsize=4096)
def symbols_of(features: str, order: tuple[str, ...] = ()) -> list[tuple[str, ...]]:
    """A sequence of symbols for each choice among the values, in a dictionary's own `order`."""
    names = _SYMBOLS | {_flag(symbol): symbol for symbol in order}
    places = defaultdict(lambda: len(order), {symbol: i for i, symbol in enumerate(order)})

    def choices() -> Iterator[list[str]]:
        pairs = (feature.partition("=")[::2] for feature in features.split("|") if feature)
        for name, values in sorted(pairs, key=lambda pair: _RANKS.get(pair[0], -1)):
            yield [names.get((name, one)) or _coined(name, one) for one in values.split(",")]

    return [tuple(sorted(one, key=places.__getitem__)) for one in product(*choices())]


def _coined(attribute: str, value: str) -> str:
    """A symbol for a feature that Apertium has no name for, such as `mood_ind`."""
    name = attribute if value == "Yes" else f"{attribute}_{value}"
    return "".join(c if c.isalnum() else "_" for c in name.replace("]", "")).lower()
