"""Grow a small seed lexicon into a full word-to-tags lexicon from raw text."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Loaded on first use, so that importing lexacq costs no numpy or numba.
_HOMES = {
    "Entry": "lexicon",
    "InputError": "errors",
    "Lexicon": "lexicon",
    "Tagger": "api.tagger",
    "build": "api.build",
    "cluster": "api.cluster",
    "evaluate": "api.evaluate",
    "export": "api.export",
    "load": "formats.stored",
    "review": "api.review",
    "split": "api.split",
    "suggest": "api.suggest",
    "tag": "api.tag",
    "tokenize": "api.tokenize",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
