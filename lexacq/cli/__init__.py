"""The command line: parse, call, print."""

import atexit
import gc
import os
from importlib import import_module

import typer

from lexacq import __version__

COMMANDS = (
    "build",
    "suggest",
    "review",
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
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for name in COMMANDS:
    app.command()(getattr(import_module(f"{__name__}.{name}"), name))


def _show_version(wanted: bool) -> None:
    if wanted:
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
    # BLAS would start a pool on import that lexacq.threads never lets it use.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # Commands make few cycles, and searching numba's modules for them takes a fifth of a short run.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    app(prog_name="lexacq")
