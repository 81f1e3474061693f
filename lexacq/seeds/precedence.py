"""The rule by which several sources become one seed. tests/cases/merging.json has its cases.

1. Of a word's verdicts the latest counts, whatever the order of the sources.
2. No carried row undoes it, nor tagged text, nor a row whose tags some verdict has replaced.
3. Otherwise the later source wins.
4. Each disagreement is named.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import chain
from pathlib import PurePath

from lexacq.corpus import clean_word
from lexacq.evidence import Analysis, Decision, Provenance, SeedEntry, timestamp
from lexacq.options import TokenizerSettings
from lexacq.seeds.history import NOTHING, Standing, in_order, standings
from lexacq.seeds.seed import Seed

TICK = timedelta(milliseconds=1)
_PLAIN = TokenizerSettings("unicode")


@dataclass(frozen=True)
class Part:
    """What one source says."""

    name: str
    seed: Seed  # its rows; its origin has the decisions that it records
    carried: Set[str] = frozenset()  # the words whose rows lexacq copied from an earlier seed
    edits: Sequence[Decision] = ()  # made by hand, so their time is when the file was saved


@dataclass(frozen=True)
class Merged:
    entries: dict[str, SeedEntry]
    decisions: tuple[Decision, ...]
    disagreements: tuple[str, ...]
    counted: tuple[str, ...]


Said = tuple[int, SeedEntry]  # a row, and the place of its part


def merge(parts: Sequence[Part]) -> Merged:
    """Settle every word of `parts`, which are in the order that the user gave."""
    held = _histories(parts)
    holders = defaultdict(set)
    for place, decisions in enumerate(held):
        for one in decisions:
            holders[one].add(place)
    history = in_order(holders)
    decided = standings(history)
    rows, counted = _rows(parts)
    settler = _Settler(parts, holders)
    entries = {}
    for word in dict.fromkeys(chain(rows, decided)):
        said = rows.get(word, [])
        # A direction mark or a soft hyphen in a seed's spelling must not defeat a decision.
        standing = decided.get(word) or (decided.get(clean_word(word, _PLAIN)) if decided else None)
        if standing is None and len(said) == 1:
            entries[word] = said[0][1]
        elif entry := settler.settle(word, said, standing or Standing()):
            entries[word] = entry
    whole = in_order([*history, *settler.overrulings])
    return Merged(entries, whole, tuple(dict.fromkeys(settler.disagreements)), counted)


def _histories(parts: Sequence[Part]) -> list[list[Decision]]:
    """Each part's decisions, with a time for its edits."""
    recorded: dict[Decision, list[Decision]] = defaultdict(list)
    if any(part.edits for part in parts):
        for one in in_order(one for part in parts for one in part.seed.origin.decisions):
            recorded[replace(one, time="")].append(one)
    histories = []
    for part in parts:
        own = list(part.seed.origin.decisions)
        seen = {one.word: one.moment for one in in_order(own)} if part.edits else {}
        for edit in part.edits:
            after = seen.get(edit.word)
            # Saving or copying a file again does not make its old edits new.
            same = [
                one for one in recorded[replace(edit, time="")] if not after or one.moment > after
            ]
            moment = max(edit.moment, after + TICK) if after else edit.moment
            own.append(same[0] if same else replace(edit, time=timestamp(moment)))
        histories.append(own)
    return histories


def _rows(parts: Sequence[Part]) -> tuple[dict[str, list[Said]], tuple[str, ...]]:
    """Each word's rows, and the tagged texts that they count. None of those is counted twice."""
    counted = dict.fromkeys(mark for part in parts for mark in part.seed.origin.counted)
    rows: dict[str, list[Said]] = defaultdict(list)
    spellings: dict[str, set[str]] = defaultdict(set)
    for place, part in enumerate(parts):
        entries = dict(part.seed.entries)
        for word, standing in standings(in_order(part.seed.origin.decisions)).items():
            if standing.examples and word in part.carried:
                entries[word] = _without(entries[word], standing.uses)
        if new := {w: e for w, e in entries.items() if e.uses and w not in part.carried}:
            if (mark := _fingerprint(new)) in counted:
                entries |= {word: replace(entry, uses={}) for word, entry in new.items()}
            counted[mark] = None
        for word, entry in entries.items():
            if entry.tags:
                rows[word].append((place, entry))
            if len(parts) > 1 and entry.tags:
                twins = spellings[clean_word(word, _PLAIN)]
                for twin in twins.difference(entries):
                    rows[twin].append((place, SeedEntry(entry.tags, listed=entry.listed)))
                twins.add(word)
    return rows, tuple(counted)


def _without(entry: SeedEntry, examples: Counter[str]) -> SeedEntry:
    """A carried entry without its examples, which travel as decisions and may be taken back."""
    uses = Counter(entry.uses) - examples
    tags = tuple(tag for tag in entry.tags if entry.listed or uses[tag] or not examples[tag])
    return replace(entry, tags=tags, uses=dict(uses))


def _fingerprint(entries: Mapping[str, SeedEntry]) -> str:
    """Name a tagged text by its counts, whatever its tags are called."""
    counts = sorted((word, sum(entry.uses.values())) for word, entry in entries.items())
    return hashlib.sha256(ascii(counts).encode()).hexdigest()[:12]


class _Settler:
    """Settles the words on which more than one thing was said."""

    def __init__(self, parts: Sequence[Part], holders: Mapping[Decision, set[int]]) -> None:
        self.parts, self.holders = parts, holders
        # The run record is shared, so it names a folder only to tell two files apart.
        short = [PurePath(part.name).name for part in parts]
        self.names = short if len(set(short)) == len(short) else [part.name for part in parts]
        self.disagreements: list[str] = []
        self.overrulings: list[Decision] = []  # typed rows that beat a verdict, as verdicts

    def settle(self, word: str, said: list[Said], standing: Standing) -> SeedEntry | None:
        entry, holder, carried, fresh = None, 0, Counter[str](), Counter[str]()
        for place, row in said:
            if word in self.parts[place].carried:
                carried |= Counter(row.uses)
            else:
                fresh += Counter(row.uses)
            if entry and not row.listed:
                entry = entry.joined(row)
                continue
            differs = entry and set(entry.tags) != set(row.tags)
            if entry and differs and not standing.verdicts and not _extends(row, entry):
                self._name(word, self._typed(place, row), self._typed(holder, entry))
            entry, holder = row.replacing(entry) if entry else row, place
        if standing.verdicts:
            verdict = self._verdict(word, said, standing.verdicts)
            given = SeedEntry(verdict.tags, said=Provenance("", 0, verdict.time, verdict.by))
            entry = (given.replacing(entry) if entry else given) if verdict.tags else None
        examples = standing.uses
        if examples and not standing.is_rejected and not (entry and entry.listed):
            seen = SeedEntry(tuple(examples), listed=False)
            entry = entry.joined(seen) if entry else seen
        return entry and _amended(replace(entry, uses=dict(carried + fresh + examples)), standing)

    def _verdict(self, word: str, said: list[Said], verdicts: list[Decision]) -> Decision:
        """The latest verdict, or the typed row that overrules it."""
        latest = verdict = verdicts[-1]
        replaced = {frozenset(one.was) for one in verdicts}
        answers = {frozenset(one.tags) for one in verdicts}
        others: list[str] = [self._decided(one) for one in self._unsettled(verdicts)]
        for place, row in said:
            tags = frozenset(row.tags)
            if tags == set(verdict.tags) or not row.listed:
                continue
            is_later = place > max(self.holders[latest]) and word not in self.parts[place].carried
            if is_later and tags not in replaced:
                others.append(self._decided(verdict))
                name, time = self.names[place], timestamp(verdict.moment + TICK)
                verdict = Decision(latest.word, row.tags, "corrected", verdict.tags, name, time)
                self.overrulings.append(verdict)
            elif is_later or not (tags in replaced or tags in answers):
                others.append(self._typed(place, row))
        for other in others:
            self._name(word, self._decided(verdict), other)
        return verdict

    def _unsettled(self, verdicts: list[Decision]) -> Iterator[Decision]:
        """The verdicts that differ from the latest, unless someone saw and replaced them."""
        for place, one in enumerate(verdicts):
            if one.decision == "withdrawn" or _answer(one) == _answer(verdicts[-1]):
                continue
            if not any(
                self.holders[one] & self.holders[later]
                and (later.by == one.by or set(later.was) == set(one.tags))
                for later in verdicts[place + 1 :]
            ):
                yield one

    def _typed(self, place: int, row: SeedEntry) -> str:
        return f"{' '.join(row.tags)} (in {self.names[place]})"

    def _decided(self, verdict: Decision) -> str:
        who = verdict.by or self.names[min(self.holders.get(verdict, {0}))]
        return f"{' '.join(verdict.tags) or verdict.decision} (by {who})"

    def _name(self, word: str, taken: str, other: str) -> None:
        self.disagreements.append(f"“{word}”: {taken}, not {other}")


def _answer(verdict: Decision) -> frozenset[str] | str:
    return frozenset(verdict.tags) or verdict.decision


def _extends(row: SeedEntry, earlier: SeedEntry) -> bool:
    """Tagged text need not show all of a word's tags, so a list with more agrees with it."""
    return not earlier.listed and set(earlier.tags) <= set(row.tags)


def _amended(entry: SeedEntry, standing: Standing) -> SeedEntry:
    """The entry with the usual tag, the lemma and the features that reviewers gave."""
    kept = "" if standing.usual == NOTHING else entry.usual
    usual = standing.usual if standing.usual in entry.tags else kept
    given = {"lemma": standing.lemma, "features": standing.features}
    changes = {name: "" if text == NOTHING else text for name, text in given.items() if text}
    if not changes:
        return replace(entry, usual=usual)
    analysed = {one.tag for one in entry.analyses}
    analyses = (*entry.analyses, *(Analysis(tag) for tag in entry.tags if tag not in analysed))
    changed = dict.fromkeys(one._replace(**changes) for one in analyses)
    return replace(entry, usual=usual, analyses=tuple(changed))
