"""A tagger: a lexicon, and a hidden Markov model trained on raw text."""

from lexacq.tagging.model import Model, train
from lexacq.tagging.shares import estimate_shares

__all__ = ["Model", "estimate_shares", "train"]
