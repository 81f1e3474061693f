"""Phrases for messages."""

from collections.abc import Collection
from itertools import islice

EXAMPLES = 5  # words shown in a notice
EXAMPLE_LENGTH = 40


def counted(number: int, noun: str) -> str:
    """A number and its noun, such as "1 word" or "1,200 words"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some(items: Collection[str]) -> str:
    """The first few items, for a message."""
    shown = ", ".join(f"“{item[:EXAMPLE_LENGTH]}”" for item in islice(items, EXAMPLES))
    return shown + (f" and {len(items) - EXAMPLES:,} more" if len(items) > EXAMPLES else "")
