"""A sitting of `annotate`: decisions go to the log at once, and new guesses follow them."""

import hashlib
import logging
import secrets
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np

from lexacq.annotation.choosing import questions
from lexacq.annotation.contents import ALIKE, shared_contents
from lexacq.annotation.guesses import describe_build
from lexacq.annotation.similar import alike_to
from lexacq.annotation.suggestions import draw_at_random, rejected_words
from lexacq.annotation.tagsets import offered_tags
from lexacq.errors import InputError
from lexacq.evidence import AT_RANDOM, Decision, timestamp
from lexacq.features.text import Text, Vectors
from lexacq.lexicon import Lexicon
from lexacq.seeds.decision_files import append_decisions, cells_of
from lexacq.seeds.labels import label
from lexacq.seeds.seed import seed_of
from lexacq.storage.files import target_of
from lexacq.support.progress import Progress, silent

logger = logging.getLogger(__name__)

QUESTIONS = 30  # enough to go on with while a large text is refitted
HEAD_START = 0.01  # seconds for a decision's receipt to leave, before the refit competes with it
PAUSE, LONGEST_UNSAVED = 1.0, 20.0  # seconds: the lexicon is written at a pause, or else so often

# Reads the seed and the log as they are now. With no word tagged, the lexicon is empty.
Build = Callable[[Progress], tuple[Lexicon, Text]]


@dataclass(frozen=True)
class Seen:
    """How much of a sitting a page has been told."""

    run: str = ""
    version: int = -1
    fit: int = -1
    decisions: int = 0


class _Fit(NamedTuple):
    lexicon: Lexicon
    text: Text
    vectors: Vectors
    decisions: int  # how many of this run's it has learnt from
    described: msgspec.Raw


def as_sent(decision: Decision) -> dict[str, object]:
    """A decision as the page holds it."""
    return {**cells_of(decision), "tags": decision.tags, "was": decision.was}


class Sitting:
    """Shared by the server's threads, and by one that runs `keep_fitting`.

    `write` puts a lexicon, which may be empty, in the file called `name`.
    """

    def __init__(
        self,
        build: Build,
        log: Path,
        write: Callable[[Lexicon], None],
        *,
        name: str,
        tags: Mapping[str, str],
        history: list[tuple[int, float]],
        progress: Progress = silent,
    ) -> None:
        self._build, self._log, self._write, self._history = build, log, write, history
        self._writing, self._changed = threading.Lock(), threading.Condition()
        self._run, self._version = secrets.token_hex(4), 0
        self._made: list[Decision] = []
        self._tried, self._saved, self._saved_at = 0, -1, time.monotonic()
        self._problems = {"fit": "", "save": ""}
        self._name, self._closed = name, False

        lexicon, text = build(progress)
        words = list(dict.fromkeys([*text.corpus.words, *lexicon]))
        self.contents = shared_contents(lexicon, text, words, progress)
        tree, rows = text.tree, self.contents["words"]
        clusters = dict(zip(text.corpus.words, tree.leaf_of.tolist(), strict=True))
        for row in rows:
            row[2] = tree.paths[clusters[row[0]]] if row[0] in clusters else ""
        self._words = [word for word, *_ in rows]
        self._logged: set[Decision] = set()
        self._fit = self._described(lexicon, text, 0)
        self._choose_questions()
        self.contents |= {
            "identity": _digest("\n".join(self._words)),
            "log": log.name,
            "logIdentity": _digest(str(target_of(log))),
            "tags": list(offered_tags(tags, lexicon.tags).items()),
            "fit": describe_build(Lexicon({}), ()),
        }

    @property
    def lexicon(self) -> Lexicon:
        """The latest build."""
        return self._fit.lexicon

    def record(self, decisions: Sequence[Decision]) -> int:
        """Put decisions on the disk, each once, and return how many this run has had."""
        with self._writing:
            if fresh := [one for one in dict.fromkeys(decisions) if one not in self._logged]:
                append_decisions(self._log, fresh)
                self._logged.update(fresh)
                with self._changed:
                    self._made += fresh
                    self._tell()
            return len(self._made)

    def _tell(self) -> None:
        self._version += 1
        self._changed.notify_all()

    def news(self, seen: Seen, timeout: float) -> bytes:
        """Wait until there is something that a page has not `seen`, and return it as JSON."""
        seen = seen if seen.run == self._run else Seen()
        with self._changed:
            self._changed.wait_for(lambda: self._closed or self._version != seen.version, timeout)
            fit, made = self._fit, self._made[seen.decisions :]
            news = {
                "identity": self.contents["identity"],
                "seen": Seen(self._run, self._version, fit.decisions, len(self._made)),
                "decisions": [as_sent(one) for one in made],
                "fit": None if seen.fit == fit.decisions else fit.described,
                "questions": self._questions,
                "problem": " ".join(filter(None, self._problems.values())),
            }
        return msgspec.json.encode(news)

    def current(self) -> Lexicon:
        """Wait for a build that has learnt from every decision so far."""
        with self._changed:
            wanted = len(self._made)
            self._changed.wait_for(lambda: self._closed or self._tried >= wanted)
            if self._fit.decisions < wanted or not self._fit.lexicon:
                raise InputError(self._problems["fit"] or "No word has been tagged yet.")
            return self._fit.lexicon

    def draw(self, number: int) -> list[Decision]:
        """Draw guessed words uniformly. All are logged now, so none can be quietly dropped."""
        lexicon, corpus, now = self.current(), self._fit.text.corpus, timestamp()
        drawn = [
            Decision(corpus.words[word], (), "skipped", time=now, chosen=AT_RANDOM)
            for word in draw_at_random(corpus, seed_of(lexicon), number)
        ]
        self.record(drawn)
        return drawn

    def alike(self, word: str) -> list[str]:
        """The known words that are most like `word`."""
        lexicon, text, vectors, *_ = self._fit
        words = text.corpus.words
        if word not in words or not lexicon:
            return []
        known = np.flatnonzero([one in lexicon.evidence and one != word for one in words])
        found = alike_to(vectors, words.index(word), known, each=ALIKE)
        return [words[one] for one in found]

    def _described(self, lexicon: Lexicon, text: Text, decisions: int) -> _Fit:
        described: dict[str, Any] = describe_build(lexicon, self._words)
        # After an undo, the curve goes back too.
        for point in described["history"]:
            self._history[:] = [*(one for one in self._history if one[0] < point[0]), tuple(point)]
        described["history"] = self._history
        words = label(text.corpus.words, text.corpus.counts, seed_of(lexicon)).words
        as_json = msgspec.Raw(msgspec.json.encode(described))
        return _Fit(lexicon, text, text.vectors(words), decisions, as_json)

    def _choose_questions(self) -> None:
        lexicon, text, *_ = self._fit
        passed = {one.word for one in lexicon.origin.decisions if one.decision == "skipped"}
        passed |= rejected_words(lexicon)
        ids = questions(text, seed_of(lexicon), lexicon, QUESTIONS, passed_over=passed)
        self._questions = [text.corpus.words[place] for place in ids]

    def _attempt(self, step: str, work: Callable[[], None], failure: str) -> None:
        """A step that fails must not stop the logging of decisions, so the page is only told."""
        problem = ""
        try:
            work()
        except Exception as error:
            problem = f"Your decisions are saved, but {failure}. {error}"
            if problem != self._problems[step]:
                logger.error(problem, exc_info=not isinstance(error, InputError | OSError))
        with self._changed:
            if problem != self._problems[step]:
                self._problems[step] = problem
                self._tell()

    def _refit(self, decisions: int) -> None:
        fit = self._described(*self._build(silent), decisions)
        with self._changed:  # the guesses need not wait for the questions
            self._fit = fit
            self._tell()
        self._choose_questions()

    def _save(self) -> None:
        self._saved, self._saved_at = self._fit.decisions, time.monotonic()
        self._write(self.lexicon)

    def keep_fitting(self, saved: Callable[[], None]) -> None:
        """Refit after each decision and write the lexicon as it changes, until `close`."""

        def is_behind() -> bool:
            return self._closed or self._tried < len(self._made)

        while not self._closed:
            is_unsaved = self._saved != self._fit.decisions
            with self._changed:
                behind = self._changed.wait_for(is_behind, PAUSE if is_unsaved else None)
                made = len(self._made)
            if behind and not self._closed:
                time.sleep(HEAD_START)
                self._attempt("fit", partial(self._refit, made), "the guesses cannot follow them")
                with self._changed:
                    self._tried = made
                    self._tell()
            if not behind or time.monotonic() - self._saved_at > LONGEST_UNSAVED:
                self._attempt("save", self._save, f"{self._name} cannot be written")
                saved()

    def close(self) -> None:
        """Release all who wait."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
