"""Improve on the selected hypothesis, word by word."""

from lexacq.refinement.refining import Refinement, first_guess, refine

__all__ = ["Refinement", "first_guess", "refine"]
