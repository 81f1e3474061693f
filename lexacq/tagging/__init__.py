"""A tagger: a lexicon, and a hidden Markov model trained on raw text."""

from lexacq.tagging.model import Model, train

__all__ = ["Model", "train"]
