"""Write docs/api.md from the docstrings of lexacq's public names."""

import inspect
import re
from pathlib import Path
from textwrap import dedent

import lexacq
from lexacq.api.reading import SeedOptions, TextOptions

PAGE = Path(__file__).resolve().parents[2] / "docs" / "api.md"
INTRODUCTION = """# API reference

<!-- Made from the docstrings by tests/manual/reference.py. -->

[Python](python.md) introduces these names, and [chains](chains.md) has `lexacq.chains`."""


def call(name, function):
    """The call with its defaults, but without the types, which an editor shows."""
    signature = inspect.signature(function)
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in signature.parameters.values()
        if parameter.name != "self"
    ]
    return name + re.sub(r"<function (\w+) at \w+>", r"\1", str(inspect.Signature(parameters)))


def markdown(docstring):
    """Yield the paragraphs of a docstring in Google's style."""
    for paragraph in docstring.split("\n\n"):
        heading, _, body = paragraph.partition(":\n")
        if heading == "Example":
            yield "```pycon\n" + re.sub(r" +# doctest.*", "", dedent(body)) + "\n```"
        elif heading in {"Args", "Attributes"}:
            yield re.sub(r"^(\w[\w, ]*):", r"- `\1`:", dedent(body), flags=re.MULTILINE)
        else:
            yield paragraph


def members(cls):
    """Yield a line for each documented method and property that the class itself defines."""
    for name in vars(cls):
        member = getattr(cls, name)
        if name.startswith("_") or not (inspect.isroutine(member) or isinstance(member, property)):
            continue
        if member.__doc__:
            shown = call(name, member) if callable(member) else name
            yield f"- `{shown}`: {inspect.getdoc(member).splitlines()[0]}"


def section(thing):
    yield f"## {thing.__name__}"
    if inspect.isfunction(thing):
        yield f"`{call(f'lexacq.{thing.__name__}', thing)}`"
    yield from markdown(inspect.getdoc(thing))
    if inspect.isclass(thing) and (lines := list(members(thing))):
        yield "\n".join(lines)


def reference():
    public = [getattr(lexacq, name) for name in sorted(lexacq.__all__, key=str.swapcase)]
    parts = [part for thing in (*public, TextOptions, SeedOptions) for part in section(thing)]
    return "\n\n".join([INTRODUCTION, *parts]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8", newline="\n")
