"""Subtitles: SubRip, WebVTT and SubStation Alpha."""

import html
import re
import warnings
from collections.abc import Iterator
from itertools import pairwise

import pysubs2

from lexacq.corpus.documents import Document, Record
from lexacq.errors import InputError

MAX_SUBTITLES_LENGTH = 20_000_000  # a film has 100,000 characters
_NEW_SPEAKER = re.compile(r"\n(?=[-–—])")
# WebVTT's remarks, and a cue's name on the line above its times, which pysubs2 takes for speech.
_NOT_SPEECH = re.compile(r"(?<=\n\n)(?:(?:NOTE|STYLE|REGION)\b(?:.+|\n(?!\n))*+|.+\n(?=.*-->))")
_TIMED_WORD = re.compile(r"<\d[\d:.]*>")


def read(document: Document) -> Iterator[Record]:
    text = document.whole(MAX_SUBTITLES_LENGTH, "Keep each film in a file of its own.").lstrip()
    kind = "vtt" if text[:6] == "WEBVTT" else "ass" if text[:1] == "[" else "srt"
    if kind == "vtt":
        text = _TIMED_WORD.sub("", _NOT_SPEECH.sub("", text))
    try:
        with warnings.catch_warnings(action="ignore"):  # about times and styles
            events = pysubs2.SSAFile.from_string(text, kind).events
            cues = [html.unescape(cue.plaintext) for cue in events if cue.is_text]
    except Exception as error:  # pysubs2 lets those of its parsing through
        problem = f"These subtitles cannot be read ({error})."
        raise InputError(problem, "Save them as SubRip (.srt).", document.name) from None
    for number, (cue, following) in enumerate(pairwise([*cues, ""]), 1):
        turns = (" ".join(turn.split()) for turn in _NEW_SPEAKER.split(cue))
        # A sentence runs on into a cue that begins with a small letter.
        yield Record(str(number), "\n".join(turns), " " if following[:1].islower() else "\n")
