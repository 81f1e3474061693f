"""Improve on the selected hypothesis, word by word."""

from lexacq.refinement.refining import Refinement, refine

__all__ = ["Refinement", "refine"]
