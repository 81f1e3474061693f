"""Progress, notices and errors on standard error."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress

import typer

from lexacq.errors import InputError
from lexacq.support.progress import Progress, silent

BAD_INPUT = 2


class _Notices(logging.Handler):
    """Prints each notice once, though a file that is read twice gives its notices twice."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (notice := record.getMessage()) not in self._shown:
            self._shown.add(notice)
            # Looked up each time, because a progress display redirects standard error.
            print(f"Note: {notice}", file=sys.stderr)


@contextmanager
def _bars() -> Iterator[Progress]:
    from rich import progress as rich
    from rich.console import Console

    columns = rich.TextColumn("{task.description}"), rich.BarColumn(), rich.TimeElapsedColumn()
    console = Console(stderr=True, soft_wrap=True)
    with rich.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bars:
        tasks: dict[str, rich.TaskID] = {}

        def show(stage: str, done: int, total: int | None) -> None:
            if stage not in tasks:
                for earlier in tasks.values():
                    bars.update(earlier, total=1, completed=1)
                tasks[stage] = bars.add_task(stage, total=total)
            bars.update(tasks[stage], completed=done, total=total)

        yield show


def _message(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "There is not enough memory. Close other programs, or give less input."
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}."
    return str(error)


@contextmanager
def writing() -> Iterator[None]:
    """End with one message if standard output cannot take what is printed, as on a full disk."""
    try:
        try:
            yield
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        if not isinstance(error.__context__, typer.Exit) or not error.__context__.exit_code:
            print(f"Error: {_message(error)}", file=sys.stderr)
        # Python flushes once more on leaving, and would change the exit status when that fails.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise typer.Exit(BAD_INPUT) from error


def showing_progress(wanted: bool) -> AbstractContextManager[Progress]:
    return _bars() if wanted and sys.stderr.isatty() else nullcontext(silent)


@contextmanager
def running(*, quiet: bool = False, bars: bool = True) -> Iterator[Progress]:
    """Run a command's work: show its progress and notices, and end bad input with one message.

    Work that prints must do without `bars`, which take the last lines with them as they clear.
    """
    logger, notices = logging.getLogger("lexacq"), _Notices()
    logger.setLevel(logging.WARNING if quiet else logging.INFO)
    logger.addHandler(notices)
    try:
        with showing_progress(bars and not quiet) as progress:
            yield progress
    except BrokenPipeError:
        raise  # the reader has seen enough, and typer ends quietly
    except (InputError, OSError, MemoryError) as error:
        print(f"Error: {_message(error)}", file=sys.stderr)
        raise typer.Exit(BAD_INPUT) from error
    finally:
        logger.removeHandler(notices)
