"""A model as one file: a line that names the format, a checksum, and then MessagePack.

Nothing in it is code, and every array is checked before the compiled decoder trusts it.
"""

import re
from pathlib import Path
from zlib import crc32

import msgspec
import numpy as np

from lexacq.errors import InputError, StrPath
from lexacq.morphology.analyser import Analyser
from lexacq.options import TagColumn, TokenizerSettings
from lexacq.storage.versioned import refusing_damage
from lexacq.tagging import hmm
from lexacq.tagging.encoded import Projection
from lexacq.tagging.model import Model

FORMAT_VERSION = 2  # as for the other files of the first release that had models
_HEADER = re.compile(rb"lexacq tagger, format version (\d{1,9})\n")
_RETRAIN = "Copy it again as a binary file, or make it anew with `lexacq train`."


class _Encoded(msgspec.Struct):
    name: str
    mean: bytes
    weights: bytes


class _Fields(msgspec.Struct):
    """Arrays are little-endian: counts as 64-bit integers, and all else in 32 bits."""

    tags: tuple[str, ...]
    words: list[str]
    tokenizer: TokenizerSettings
    column: TagColumn
    counts: bytes
    transitions: bytes
    starts: bytes
    states: bytes
    weights: bytes
    cues: bytes
    kinds: bytes
    habits: bytes
    slots: bytes
    classes: bytes
    analyser: Analyser | None
    encoder: _Encoded | None = None


def to_bytes(model: Model) -> bytes:
    arrays = {
        name: array.astype("<i4" if array.dtype.kind == "i" else "<f4").tobytes()
        for name, array in model.weights.arrays._asdict().items()
    }
    counts = model.counts.astype("<i8").tobytes()
    fields = _Fields(
        model.tags,
        list(model.words),
        model.tokenizer,
        model.column,
        counts,
        **arrays,
        analyser=model.analyser,
    )
    if projection := model.projection:
        tables = (table.astype("<f4").tobytes() for table in (projection.mean, projection.weights))
        fields.encoder = _Encoded(projection.encoder.name, *tables)
    body = msgspec.msgpack.encode(fields)
    return b"lexacq tagger, format version %d\n%08x\n%b" % (FORMAT_VERSION, crc32(body), body)


def load(path: StrPath) -> Model:
    """Read a model's file."""
    try:
        with Path(path).open("rb") as file:
            _check_header(header := file.readline(60), path)  # before reading a corpus whole
            return from_bytes(header + file.read(), path)
    except OSError as error:
        problem = f"This model cannot be read: {error.strerror}."
        raise InputError(problem, "Give a file that `lexacq train` wrote.", path) from None


def from_bytes(stored: bytes, path: StrPath = "model") -> Model:
    _check_header(stored, path)
    with refusing_damage("This model is damaged ({}).", _RETRAIN, path):
        _, checksum, body = stored.split(b"\n", 2)
        _require(checksum == b"%08x" % crc32(body), "it was cut short or changed")
        return _model(msgspec.msgpack.decode(body, type=_Fields))


def _check_header(stored: bytes, path: StrPath) -> None:
    if not (header := _HEADER.match(stored)):
        raise InputError("This is not a lexacq model, or it is damaged.", _RETRAIN, path)
    if (version := int(header[1])) > FORMAT_VERSION:
        problem = f"This is format version {version}, from a later lexacq;"
        raise InputError(f"{problem} this one reads {FORMAT_VERSION}.", "Upgrade lexacq.", path)


def _model(fields: _Fields) -> Model:
    size, width = len(fields.words) + 1, len(fields.tags) + 1
    counts = np.frombuffer(fields.counts, "<i8").reshape(size - 1)
    starts = np.frombuffer(fields.starts, "<i4").reshape(size + 1).copy()
    kinds = np.frombuffer(fields.kinds, "<i4").reshape(size).copy()
    states = np.frombuffer(fields.states, "<i4").copy()
    weights = np.frombuffer(fields.weights, "<f4").reshape(states.shape)
    transitions = np.frombuffer(fields.transitions, "<f4").reshape(width, width)
    cues = np.frombuffer(fields.cues, "<f4").reshape(2, -1, width)
    slots = np.frombuffer(fields.slots, "<i4").reshape(size).copy()
    classes = np.frombuffer(fields.classes, "<i4").reshape(cues.shape[1]).copy()
    habits = np.frombuffer(fields.habits, "<f4").reshape(-1, 2, int(classes.max()) + 1, width)
    widths = np.diff(starts.astype(np.int64))
    _require(size > 1 and width > 1 and counts.min() >= 0, "it has no words")
    _require(starts[0] == 0 and starts[-1] == len(states), "its rows do not fit")
    _require(widths.min() > 0 and widths.max() < width and widths[-1] == 1, "a row is misshapen")
    _require(states.min() >= 0 and states[:-1].max() < width - 1 == states[-1], "a tag is unknown")
    _require(kinds.min() >= 0 and kinds.max() < cues.shape[1] >= width, "a word has no cues")
    _require(min(slots.min(), classes.min()) >= 0 and slots.max() < len(habits), "a habit is lost")
    for table in weights, transitions, cues, habits:
        _require(np.isfinite(table).all() and table.min() > 0, "a weight is not positive")
    chain = hmm.Hmm.of(transitions, starts, states, weights, cues, kinds, habits, slots, classes)
    projection = _projection(fields.encoder, width) if fields.encoder else None
    return Model(
        fields.tags,
        fields.words,
        counts,
        chain,
        fields.tokenizer,
        fields.column,
        fields.analyser,
        projection,
    )


def _projection(stored: _Encoded, width: int) -> Projection:
    from lexacq.features.encoder import Encoder

    mean = np.frombuffer(stored.mean, "<f4")
    weights = np.frombuffer(stored.weights, "<f4").reshape(len(mean), width)
    _require(np.isfinite(mean).all() and np.isfinite(weights).all(), "a weight is no number")
    return Projection(Encoder(stored.name), mean, weights)


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)
