"""The review page: one HTML file that holds its own data, style and script."""

from importlib.resources import files
from math import log10

from jinja2 import Environment, PackageLoader, StrictUndefined

from lexacq.annotation.contents import page_contents
from lexacq.corpus import Corpus
from lexacq.lexicon import Lexicon
from lexacq.support.progress import Progress, silent

# They share one scope, and run in this order.
_SCRIPTS = ("data", "decisions", "seed-file", "detail", "list", "editor", "overviews", "main")


def _asset(name: str) -> str:
    return files(__package__).joinpath("page", name).read_text("utf-8")


def review_page(lexicon: Lexicon, corpus: Corpus, *, name: str, progress: Progress = silent) -> str:
    """Return the page for checking `lexicon`, which it calls `name`, against `corpus`."""
    environment = Environment(
        loader=PackageLoader(__package__, "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters["thousands"] = "{:,}".format
    environment.filters["percent"] = "{:.0%}".format
    environment.filters["log10"] = log10
    return environment.get_template("page.html").render(
        name=name,
        contents=page_contents(lexicon, corpus, progress) | {"name": name},
        total=len(lexicon),
        seeds=sum(entry.source == "seed" for entry in lexicon.values()),
        record=lexicon.record,
        style=_asset("style.css"),
        script="\n".join(_asset(f"{script}.js") for script in _SCRIPTS),
    )
