"""Moved to `dictionaries`."""

from lexacq.seeds.dictionaries.toolbox import read as read
