"""Options that take several values, as `--corpus *.txt` needs, and help in groups."""

from typing import Any

from typer.core import TyperCommand

from lexacq.cli.options import EVERYDAY, GROUPS
from lexacq.cli.terminal import writing


class Command(TyperCommand):
    """A command that reads `--corpus a b` and `--corpus=a b` as `--corpus a --corpus b`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        repeatable = {name for option in self.params if option.multiple for name in option.opts}
        spelt_out: list[str] = []
        for argument in args:
            name, equals, value = argument.partition("=")
            if equals and name in repeatable:
                spelt_out += [name, value]
                continue
            is_value = argument == "-" or not argument.startswith("-")
            if is_value and len(spelt_out) >= 2 and spelt_out[-2] in repeatable:
                spelt_out.append(spelt_out[-2])
            spelt_out.append(argument)
        with writing():  # of --help
            return super().parse_args(ctx, spelt_out)

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """List the options under their headings, which typer itself does only through rich."""
        groups: dict[str, list[Any]] = {heading: [] for heading in GROUPS}
        for option in self.get_params(ctx):
            heading = getattr(option, "rich_help_panel", None) or EVERYDAY
            groups[heading].append(option.get_help_record(ctx))
        for heading, rows in groups.items():
            if rows:
                with formatter.section(heading):
                    formatter.write_dl(rows)

    def invoke(self, ctx: Any) -> Any:
        with writing():
            return super().invoke(ctx)
