"""Grow a small seed lexicon into a full word-to-tags lexicon from raw text."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # so that editors and type checkers see the same names
    from lexacq import chains as chains
    from lexacq.api.annotate import annotate as annotate
    from lexacq.api.build import build as build
    from lexacq.api.cluster import cluster as cluster
    from lexacq.api.evaluate import evaluate as evaluate
    from lexacq.api.export import export as export
    from lexacq.api.review import review as review
    from lexacq.api.save import save as save
    from lexacq.api.split import split as split
    from lexacq.api.suggest import suggest as suggest
    from lexacq.api.tag import tag as tag
    from lexacq.api.tagger import Tagger as Tagger
    from lexacq.api.tokenize import tokenize as tokenize
    from lexacq.api.train import train as train
    from lexacq.errors import InputError as InputError
    from lexacq.lexicon import Entry as Entry
    from lexacq.lexicon import Lexicon as Lexicon
    from lexacq.seeds.readers import load as load

__version__ = "0.2.0"

# Loaded on first use, so that importing lexacq costs no numpy or numba.
_HOMES = {
    "Entry": "lexicon",
    "InputError": "errors",
    "Lexicon": "lexicon",
    "Tagger": "api.tagger",
    "annotate": "api.annotate",
    "build": "api.build",
    "cluster": "api.cluster",
    "evaluate": "api.evaluate",
    "export": "api.export",
    "load": "seeds.readers",
    "review": "api.review",
    "save": "api.save",
    "split": "api.split",
    "suggest": "api.suggest",
    "tag": "api.tag",
    "tokenize": "api.tokenize",
    "train": "api.train",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name == "chains":
        return import_module(f"{__name__}.chains")
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
