"""Phrases for messages."""


def counted(number: int, noun: str) -> str:
    """A number and its noun, such as "1 word" or "1,200 words"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
