"""The one error that a user's input can cause."""

from os import PathLike

StrPath = str | PathLike[str]


class InputError(ValueError):
    """Input that lexacq cannot use. The message says where, what is wrong and what to do."""

    def __init__(
        self, problem: str, remedy: str = "", path: StrPath | None = None, line: int | None = None
    ) -> None:
        place = "" if path is None else f"{path}: " if line is None else f"{path}, line {line}: "
        super().__init__(f"{place}{problem} {remedy}".rstrip())
        self.path = path
        self.line = line
