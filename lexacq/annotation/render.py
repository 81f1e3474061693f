"""The page: one HTML file that holds its own data, style and script."""

import hashlib
import json
from base64 import b64encode
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

_STYLES = "style.css", "views.css", "card.css"
_START = 'import "lexacq/main.js";'


def _import_map() -> str:
    """Hold each module in a data: address, since a local file may not load its neighbours."""
    imports = {}
    for file in sorted(files(__package__).joinpath("page").iterdir(), key=lambda one: one.name):
        if file.name.endswith(".js"):
            source = file.read_text("utf-8").replace(' "./', ' "lexacq/')
            source += f"//# sourceURL=lexacq/{file.name}\n"
            address = f"data:text/javascript;base64,{b64encode(source.encode()).decode()}"
            imports[f"lexacq/{file.name}"] = address
    return json.dumps({"imports": imports})


def _allowed(script: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


def render_page(contents: dict[str, Any], *, name: str, live: bool = False) -> str:
    """Return the page for a lexicon called `name`. Only a `live` one may ask a server anything."""
    environment = Environment(
        loader=PackageLoader(__package__, "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    imports, folder = _import_map(), files(__package__).joinpath("page")
    policy = [
        "default-src 'none'; base-uri 'none'; img-src data:; style-src 'unsafe-inline'",
        f"script-src data: {_allowed(imports)} {_allowed(_START)}",
        *["connect-src 'self'"] * live,
    ]
    return environment.get_template("page.html").render(
        name=name,
        live=live,
        contents=contents | {"name": name, "live": live},
        policy="; ".join(policy),
        style="".join(folder.joinpath(style).read_text("utf-8") for style in _STYLES),
        imports=imports,
        start=_START,
    )
