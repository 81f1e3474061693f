"""The seed: all that people have said of words, and how a lexicon carries it along."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from lexacq.evidence import Analysis, Decision, Provenance, SeedEntry
from lexacq.lexicon import Entry, Lexicon, Origin, TaggedWords
from lexacq.record import RunRecord
from lexacq.seeds.history import NOTHING, Standing, standings

__all__ = ["Analysis", "Decision", "Provenance", "Seed", "SeedEntry"]


@dataclass(frozen=True, eq=False, repr=False)
class Seed(TaggedWords[SeedEntry]):
    """A read-only mapping from words to what people said of them. It holds no guess."""

    entries: Mapping[str, SeedEntry]
    origin: Origin = Origin()  # noqa: RUF009


def seed_entry(entry: Entry | SeedEntry) -> SeedEntry:
    """Take a lexicon's entry as something that a person said."""
    return entry if isinstance(entry, SeedEntry) else SeedEntry(entry.tags, listed=entry.listed)


def seed_of(lexicon: Lexicon) -> Seed:
    """The seed words of a lexicon, with all their evidence, and the decisions on any word."""
    tokenizer = lexicon.record.settings.tokenizer if lexicon.record else lexicon.origin.tokenizer
    return Seed(lexicon.seed_entries(), replace(lexicon.origin, tokenizer=tokenizer))


def lexicon_of(entries: Mapping[str, Entry], record: RunRecord | None, seed: Seed) -> Lexicon:
    """The lexicon that carries `seed`: without rejected words, and with what people amended."""
    kept = dict(entries)
    for word, standing in standings(seed.origin.decisions).items():
        if standing.is_rejected:
            kept.pop(word, None)
        elif word in kept:
            kept[word] = _amended(kept[word], standing)
    return Lexicon(kept, record, seed.origin, seed.entries)


def _amended(entry: Entry, standing: Standing) -> Entry:
    if standing.lemma:
        lemma = "" if standing.lemma == NOTHING else standing.lemma
        entry = replace(entry, lemma=lemma, lemma_confidence=1.0)
    if standing.features:
        entry = replace(entry, features="" if standing.features == NOTHING else standing.features)
    is_seed = entry.source == "seed"
    binds = is_seed and entry.listed
    shares = {tag: share for tag, share in standing.shares if tag in entry.tags or not binds}
    if not any(shares.values()):
        return entry
    shares = dict.fromkeys(entry.tags if is_seed else (), 0.0) | shares
    ranked = sorted(shares, key=lambda tag: -shares[tag])
    tags = tuple(tag for tag in ranked if tag in entry.tags)
    if not is_seed and ranked[0] not in entry.tags:
        tags = (ranked[0],)  # a guess follows the shares that it was given
    total = sum(shares.values())
    return replace(entry, tags=tags, probabilities={t: shares[t] / total for t in (*tags, *ranked)})
