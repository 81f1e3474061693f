"""From the features of words and a seed to each word's tag set."""

from lexacq.refinement.refining import Refinement, first_guess, refine

__all__ = ["Refinement", "first_guess", "refine"]
