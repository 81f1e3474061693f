"""One server's sole use of a log, and what it leaves there for the next."""

import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from lexacq.errors import InputError
from lexacq.storage.files import target_of

LOOPBACK = "127.0.0.1"


@dataclass
class Memo:
    """Kept beside the log. It holds no decision, so a damaged one is simply replaced."""

    # A browser keeps unsent decisions by port, so the next run takes the same one.
    port: int = 0
    # Only a server that was killed leaves its key, so that its page carries on with the next.
    key: str = ""
    history: list[tuple[int, float]] = field(default_factory=list)  # known words, accuracy


@dataclass
class Lease:
    """The log's lock is held, and the port is open."""

    listener: socket.socket
    memo: Memo
    path: Path

    @property
    def address(self) -> str:
        return f"http://{LOOPBACK}:{self.memo.port}/{self.memo.key}/"

    def remember(self) -> None:
        """Write the memo, which only its owner may read."""
        with suppress(OSError):
            self.path.touch(mode=0o600)
            self.path.write_bytes(msgspec.json.encode(self.memo))


def _listen(wanted: int | None, last: int) -> socket.socket:
    if wanted is None:
        with suppress(OSError, OverflowError):
            return socket.create_server((LOOPBACK, last))
    try:
        return socket.create_server((LOOPBACK, wanted or 0))
    except (OSError, OverflowError):
        raise InputError(f"Port {wanted} cannot be used.", "Leave out --port.") from None


@contextmanager
def leasing(log: Path, port: int | None) -> Iterator[Lease]:
    """Lock the log against a second server, and open a port. A killed process holds no lock."""
    target = target_of(log)
    path, lock = (target.with_name(f".{target.name}.{end}") for end in ("sitting", "lock"))
    try:
        held = FileLock(lock).acquire(blocking=False)
    except Timeout:
        problem = "Another `lexacq annotate` is writing to this file."
        remedy = "Use its page, or stop it, or name another file with --decisions."
        raise InputError(problem, remedy, log) from None
    memo = Memo()
    with suppress(OSError, msgspec.DecodeError):
        memo = msgspec.json.decode(path.read_bytes(), type=Memo)
    with held, _listen(port, memo.port) as listener:
        # Without this, the body of each answer would wait 40 ms for its header's receipt.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        last, memo.port = memo.port, listener.getsockname()[1]
        memo.key = (memo.key if memo.port == last else "") or secrets.token_urlsafe(24)
        lease = Lease(listener, memo, path)
        lease.remember()
        try:
            yield lease
        finally:
            memo.key = ""
            lease.remember()
