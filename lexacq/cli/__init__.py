"""The command line: parse, call, print."""

import os
from importlib import import_module
from importlib.util import find_spec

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
    if find_spec(f"{__name__}.{name}"):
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
    app(prog_name="lexacq")
