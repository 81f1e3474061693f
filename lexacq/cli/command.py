"""What makes a function a command: the shared options, and the call to its Python twin."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import Parameter, Signature, signature
from typing import Any

import lexacq
from lexacq.cli.options import SHARED
from lexacq.cli.terminal import running

_OF_THE_TERMINAL = {"quiet", "json"}


@dataclass(frozen=True)
class Call:
    """Runs the function of the command's name, with the options that were given or `changed`."""

    name: str
    options: dict[str, Any]

    @property
    def quiet(self) -> bool:
        return bool(self.options["quiet"])

    def __call__(
        self, *, bars: bool = True, then: Callable[[Any], Any] = lambda x: x, **changed: Any
    ) -> Any:
        """Return `then` of the result. Its errors too end in one message."""
        arguments = {k: v for k, v in self.options.items() if k not in _OF_THE_TERMINAL} | changed
        with running(quiet=self.quiet, bars=bars) as progress:
            function = getattr(lexacq, self.name)
            if "progress" in signature(function).parameters:
                arguments.setdefault("progress", progress)
            return then(function(**arguments))


def command(*shared: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Add the named `SHARED` options to a function's own, which follow its `Call`."""

    def decorate(function: Callable[..., None]) -> Callable[..., None]:
        _, *own = signature(function).parameters.values()

        def run(**options: Any) -> None:
            function(Call(function.__name__, options), *(options[option.name] for option in own))

        every = own + [
            Parameter(name, Parameter.KEYWORD_ONLY, annotation=kind, default=default)
            for name in (*shared, "quiet")
            for kind, default in [SHARED[name]]
        ]
        run.__name__, run.__doc__ = function.__name__, function.__doc__
        run.__annotations__ = {option.name: option.annotation for option in every}
        vars(run)["__signature__"] = Signature(every)
        return run

    return decorate
