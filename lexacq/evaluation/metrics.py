"""What the scores of lexicons and of tagged text have in common."""

from bisect import bisect_right
from dataclasses import dataclass

# Each band's lowest count. They widen because most words are rare.
_BANDS = {0: "unknown", 1: "1", 2: "2-4", 5: "5-19", 20: "20-99", 100: "100+"}
_LOWEST = tuple(_BANDS)
BANDS = tuple(_BANDS.values())


@dataclass(frozen=True)
class Matches:
    """How many of the things found are among the gold's."""

    right: int
    found: int
    gold: int
    precision: float
    recall: float
    f1: float


def matches(right: int, found: int, gold: int) -> Matches:
    return Matches(right, found, gold, *precision_recall_f1(right, found, gold))


def feature_set(features: str) -> frozenset[str]:
    """The features in UD's syntax, in any order, with one `Name=Value` for each value."""
    named = (feature.partition("=") for feature in features.split("|") if feature)
    return frozenset(f"{name}={one}" for name, _, values in named for one in values.split(","))


def band(count: int) -> str:
    """The name of the frequency band of a word that occurs `count` times."""
    return BANDS[bisect_right(_LOWEST, count) - 1]


def share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def precision_recall_f1(shared: int, found: int, gold: int) -> tuple[float, float, float]:
    return share(shared, found), share(shared, gold), share(2 * shared, found + gold)
