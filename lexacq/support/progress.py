"""How a stage reports its progress without knowing of the terminal."""

from collections.abc import Callable

# Called with the stage's name, the work done, and the total if that is known.
Progress = Callable[[str, int, int | None], None]


def silent(stage: str, done: int, total: int | None) -> None:
    """Report nothing."""
