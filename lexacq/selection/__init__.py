"""Choose, by a PAC-Bayes bound, how to group the words and which tags each group has."""

from lexacq.selection.choosing import Selection, select

__all__ = ["Selection", "select"]
