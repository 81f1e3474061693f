"""The local server of a sitting, which answers only its own page."""

import secrets
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Annotated, TypeVar
from urllib.parse import quote

import msgspec
import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lexacq.annotation.lease import LOOPBACK
from lexacq.annotation.sitting import Seen, Sitting, as_sent
from lexacq.errors import InputError
from lexacq.evidence import Decision
from lexacq.lexicon import Lexicon
from lexacq.seeds.decision_files import cells_of
from lexacq.storage.lexicon_rows import parse_shares

LONGEST_WAIT = 20.0  # seconds that a page's request for news is held open
MOST_BYTES = 16_000_000  # of one request
# A refit holds the interpreter so long at most before a decision's thread gets its turn.
SWITCH_INTERVAL = 0.0005
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

T = TypeVar("T")
# From a lexicon, a format and a writing system, to a file's name, its bytes and a remark.
Export = Callable[[Lexicon, str, str], tuple[str, bytes, str]]


class _Draw(msgspec.Struct):
    words: Annotated[int, msgspec.Meta(ge=1, le=1000)]


class _Wanted(msgspec.Struct):
    format: str
    lang: str = ""


def _guarded(app: ASGIApp, port: int, key: str) -> ASGIApp:
    """Refuse a request with no key, or for another host name, or from another site's page."""
    hosts = {f"{name}:{port}" for name in (LOOPBACK, "localhost")}

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers = Headers(scope=scope)
        given = scope["path"].removeprefix("/").partition("/")[0]
        own = f"http://{headers.get('host')}"
        allowed = (
            secrets.compare_digest(given.encode(errors="replace"), key.encode())
            and headers.get("host") in hosts
            and headers.get("origin", own) == own
        )
        refusal = PlainTextResponse("Open the address that lexacq annotate printed.", 403)
        await (app if allowed else refusal)(scope, receive, send_with_headers)

    return guard


async def _read(request: Request, kind: type[T]) -> T:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MOST_BYTES:
            raise HTTPException(413, "This request is too large.")
    return msgspec.json.decode(body, type=kind)


def _checked(sent: list[dict[str, object]]) -> list[Decision]:
    """Take only what the log can hold and give back as it was sent."""
    decisions = []
    for fields in sent:
        shares = tuple(parse_shares(str(fields.pop("shares", ""))).items())
        one = msgspec.convert(fields | {"shares": shares}, Decision)
        needs_tags = one.decision in ("accepted", "corrected")
        is_whole = cells_of(one)["word"] and one.time and (one.tags or not needs_tags)
        if not is_whole or one.decision == "carried" or any([t] != t.split() for t in one.tags):
            raise InputError("A decision needs its word, its time and its tags.")
        decisions.append(one)
    return decisions


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, OSError):
        return PlainTextResponse(f"{error.filename or 'The log'}: {error.strerror}.", 507)
    return PlainTextResponse(str(error), 400)


def make_app(sitting: Sitting, page: str, export: Export, *, port: int, key: str) -> ASGIApp:
    """Return the application, whose every path starts with the key."""

    def as_json(value: object) -> Response:
        return Response(msgspec.json.encode(value), media_type="application/json")

    def news(request: Request) -> Response:
        seen = msgspec.convert(dict(request.query_params), Seen, strict=False)
        return Response(sitting.news(seen, LONGEST_WAIT), media_type="application/json")

    async def decisions(request: Request) -> Response:
        sent = _checked(await _read(request, list[dict[str, object]]))
        return as_json(await run_in_threadpool(sitting.record, sent))

    async def draw(request: Request) -> Response:
        drawn = await run_in_threadpool(sitting.draw, (await _read(request, _Draw)).words)
        return as_json([as_sent(one) for one in drawn])

    async def download(request: Request) -> Response:
        wanted = await _read(request, _Wanted)
        lexicon = await run_in_threadpool(sitting.current)
        name, data, note = await run_in_threadpool(export, lexicon, wanted.format, wanted.lang)
        headers = {"Lexacq-Name": quote(name), "Lexacq-Note": quote(note)}
        return Response(data, headers=headers, media_type="application/octet-stream")

    routes = [
        Route("/", lambda _: HTMLResponse(page)),
        Route("/news", news),
        Route(
            "/alike", lambda request: as_json(sitting.alike(request.query_params.get("word", "")))
        ),
        Route("/decisions", decisions, methods=["POST"]),
        Route("/draw", draw, methods=["POST"]),
        Route("/export", download, methods=["POST"]),
    ]
    handlers = dict.fromkeys((ValueError, msgspec.MsgspecError, OSError), _refuse)
    app = Starlette(routes=[Mount(f"/{key}", routes=routes)], exception_handlers=handlers)
    return _guarded(app, port, key)


def serve(
    app: ASGIApp,
    listener: socket.socket,
    *,
    started: Callable[[], None],
    closing: Callable[[], None],
) -> None:
    """Serve until Ctrl-C, or until the system asks the process to end."""
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=3,
    )
    server, ended = uvicorn.Server(config), threading.Event()

    def run() -> None:
        try:
            server.run([listener])
        finally:
            ended.set()

    # In a thread of its own uvicorn leaves signals alone, so they end the wait below on any system.
    threading.Thread(target=run, name="lexacq-server", daemon=True).start()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(SWITCH_INTERVAL)
    try:
        with suppress(KeyboardInterrupt), _ending_as_interrupt():
            started()
            while not ended.is_set():
                time.sleep(0.2)  # which, unlike a wait for an event, Ctrl-C breaks on Windows
    finally:
        sys.setswitchinterval(interval)
        server.should_exit = True
        closing()
        ended.wait()


@contextmanager
def _ending_as_interrupt() -> Iterator[None]:
    """Leave as tidily when the terminal is closed, or the process is asked to end."""
    is_main = threading.current_thread() is threading.main_thread()
    names = ("SIGTERM", "SIGHUP", "SIGBREAK") if is_main else ()
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    # Under nohup a signal is ignored, and stays so.
    taken = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in taken:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
