"""Options that take several values, as `--corpus *.txt` needs."""

from typing import Any

from typer.core import TyperCommand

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

    def invoke(self, ctx: Any) -> Any:
        with writing():
            return super().invoke(ctx)
