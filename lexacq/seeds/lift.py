"""Moved to `dictionaries`."""

from lexacq.seeds.dictionaries.lift import read as read
