"""Features in UD's syntax. A bundle is all the features of one analysis."""

from collections import defaultdict
from collections.abc import Iterable


def split_features(bundle: str) -> list[str]:
    """Return each value with its name: Case=Acc,Nom gives Case=Acc and Case=Nom."""
    parts = (part.partition("=") for part in bundle.split("|") if part not in ("", "_"))
    return [name + sign + value for name, sign, values in parts for value in values.split(",")]


def name_of(value: str) -> str:
    """Return Case for Case=Acc. A bare symbol, such as Apertium's, is its own name."""
    return value.partition("=")[0]


def join_features(values: Iterable[str]) -> str:
    """Undo `split_features`, in UD's order."""
    named: dict[str, list[str]] = defaultdict(list)
    for name, sign, value in sorted({value.partition("=") for value in values}, key=_order):
        named[name + sign].append(value)
    return "|".join(name + ",".join(own) for name, own in named.items())


def _order(parts: tuple[str, str, str]) -> tuple[str, ...]:
    return (*map(str.lower, parts), *parts)
