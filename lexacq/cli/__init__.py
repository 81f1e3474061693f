"""The command line: parse, call, print."""

import atexit
import gc
import os
import sys
from importlib import import_module
from io import TextIOWrapper

import typer

from lexacq import __version__
from lexacq.cli.parsing import Command
from lexacq.cli.terminal import writing

COMMANDS = (
    "build",
    "annotate",
    "suggest",
    "review",
    "train",
    "tag",
    "export",
    "evaluate",
    "split",
    "cluster",
    "tokenize",
)

# Plain help, because loading rich would double the time that it takes to appear.
app = typer.Typer(
    no_args_is_help=True,
    epilog="With text and no seed yet, start with `lexacq annotate --corpus FILE`.",
    context_settings={"help_option_names": ["-h", "--help"]},
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for name in COMMANDS:
    command = getattr(import_module(f"{__name__}.{name}"), name)
    # Without `short_help`, the list of commands would cut each description short.
    app.command(cls=Command, short_help=command.__doc__)(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        with writing():
            typer.echo(f"lexacq {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: bool = typer.Option(
        False, "--version", callback=_show_version, is_eager=True, help="Show the version."
    ),
) -> None:
    """Grow a small seed lexicon into a full word-to-tags lexicon from raw text."""


def main() -> None:
    # BLAS would start a pool on import that lexacq.support.threads never lets it use.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # Commands make few cycles, and searching numba's modules for them takes a fifth of a short run.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):
            if not stream.isatty():  # a file or a pipe gets the same bytes on every system
                stream.reconfigure(encoding="utf-8", newline="\n")
            # A tag or a file name that the terminal cannot show must not fail a finished run.
            stream.reconfigure(errors="backslashreplace")
    app(prog_name="lexacq")
