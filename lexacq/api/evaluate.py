"""`lexacq.evaluate`: score a lexicon or tagged text, or certify a lexicon."""

import logging
import os
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeGuard

from lexacq.errors import InputError, StrPath
from lexacq.evaluation import (
    Certificate,
    LexiconScores,
    Outcomes,
    TaggingScores,
    Tally,
    aligned_tokens,
    certify,
    count_outcomes,
    score_lexicon,
    score_tagging,
)
from lexacq.lexicon import Entry, Lexicon
from lexacq.options import TagColumn
from lexacq.seeds.in_memory import is_frame
from lexacq.seeds.merging import SeedSource, read_seed
from lexacq.seeds.readers import LexiconSource, load
from lexacq.seeds.sample import FRESH_SAMPLE, read_sample
from lexacq.seeds.tag_cells import tag_of_name
from lexacq.seeds.tag_map import TagMap, read_tag_map, rename_tags, unify_case
from lexacq.seeds.tagged import TaggedSource, is_tagged_text, read_tagged_blocks
from lexacq.seeds.tagged_blocks import Block, TokenTable
from lexacq.storage.files import checksum
from lexacq.support.wording import some

logger = logging.getLogger(__name__)

_USAGE = (
    "Give --lexicon and --gold to score a lexicon, --tagged and --gold to score tagged text, "
    "or --lexicon and --sample for a guarantee."
)


def evaluate(
    lexicon: LexiconSource | None = None,
    gold: LexiconSource | TaggedSource | None = None,
    *,
    tagged: TaggedSource | None = None,
    sample: StrPath | None = None,
    seed: SeedSource | None = None,
    column: TagColumn | None = None,
    tag_map: TagMap | None = None,
    encoding: str | None = None,
) -> LexiconScores | TaggingScores | Certificate:
    """Score a lexicon or tagged text, or certify a lexicon.

    Args:
        lexicon: With `gold`, gives `LexiconScores` on the words outside its seed and `seed`.
        gold: The right answers: a lexicon, or tagged text.
        tagged: With `gold`, gives `TaggingScores`. Files, or sentences of (word, tag), which a
            lemma and features may follow. Its tokens may be cut otherwise than the gold's.
        sample: With `lexicon`, gives a `Certificate`. A filled-in sheet of `suggest --random`.
        column: "upos" or "xpos", in CoNLL-U.
        tag_map: Renames the tags of the gold or the sample. `encoding` is as in `build`.

    Example:
        >>> accuracy = lexacq.evaluate("lexicon.tsv", "gold.tsv").overall.accuracy
    """
    if _is_given(seed) and (tagged is not None or sample is not None):
        raise InputError("--seed serves only to score a lexicon against --gold.", "Leave it out.")
    names = {} if tag_map is None else read_tag_map(tag_map, encoding=encoding)
    reader = _Reader(column, encoding, names)
    found = None if lexicon is None else load(lexicon, encoding=encoding)
    if gold is not None and sample is None:
        if tagged is not None:
            return _score_text(tagged, gold, found, reader)
        if found:
            revealed = read_seed(seed, encoding=encoding) if _is_given(seed) else ()
            return _score_lexicon(found, *reader.gold_lexicon(gold), revealed)
    if found and sample is not None and gold is None and tagged is None:
        return _certify(found, sample, reader)
    raise InputError("These options do not say what to evaluate.", _USAGE)


@dataclass(frozen=True)
class _Reader:
    column: TagColumn | None
    encoding: str | None
    names: Mapping[str, str]

    @property
    def new_tags(self) -> dict[str, str]:
        return {old: tag_of_name(name) for old, name in self.names.items()}

    def blocks(self, source: Any, table: TokenTable) -> Iterator[Block]:
        return read_tagged_blocks(source, table, column=self.column, encoding=self.encoding)

    def gold_lexicon(self, source: Any) -> tuple[Lexicon, dict[str, list[str]]]:
        """The right answers, and all the lemmas that each word has in tagged text."""
        is_path = isinstance(source, str | os.PathLike)
        if (
            isinstance(source, Mapping)
            or is_frame(source)
            or (is_path and not is_tagged_text(source, self.encoding))
        ):
            listed = _without_guesses(load(source, encoding=self.encoding))
            return rename_tags(listed, self.names), {}
        tally = Tally(self.blocks(source, TokenTable()), self.new_tags)
        return unify_case(tally.lexicon()), tally.lemmas()


def _is_given(seed: SeedSource | None) -> TypeGuard[SeedSource]:
    return bool(seed) if isinstance(seed, list | tuple | Mapping) else seed is not None


def _without_guesses(gold: Lexicon) -> Lexicon:
    """In a lexicon or a review sheet, only what a person gave or checked is a right answer."""
    given = {word: entry for word, entry in gold.items() if entry.source == "seed"}
    if len(given) < len(gold):
        logger.warning("Ignored the %s guesses in the gold.", f"{len(gold) - len(given):,}")
    return Lexicon(given)


def _score_lexicon(
    lexicon: Lexicon, gold: Lexicon, lemmas: Mapping[str, list[str]], revealed: Collection[str]
) -> LexiconScores:
    _compare_tags(lexicon.tags, gold.tags)
    seed = {word for word, entry in lexicon.items() if entry.source == "seed"}
    if len(seed) == len(lexicon) and not lexicon.record:  # a plain dictionary marks no seed
        seed = set()
        if not revealed:
            logger.warning("The lexicon marks no guesses, so all words are scored. See --seed.")
    scores = score_lexicon(lexicon, gold, seed=seed.union(revealed), lemmas=lemmas)
    if scores.missing_words:
        logger.warning(
            "Gold words that the lexicon lacks count as wrong: %s. For text that is tokenised "
            "already, build with --tokenizer whitespace.",
            some([word for word in gold if word not in lexicon and word not in revealed]),
        )
    return scores


def _score_text(
    tagged: TaggedSource, gold: Any, lexicon: Lexicon | None, reader: _Reader
) -> TaggingScores:
    table = TokenTable()
    pairs = aligned_tokens(reader.blocks(tagged, table), reader.blocks(gold, table), table)
    outcomes = count_outcomes(pairs, reader.new_tags)
    scores = score_tagging(_with_one_spelling(outcomes), lexicon=lexicon)
    found = [tag for tag, row in scores.by_tag.items() if row.found]
    _compare_tags(found, [tag for tag, row in scores.by_tag.items() if row.tokens])
    return scores


def _with_one_spelling(outcomes: Outcomes) -> Outcomes:
    """Read a `noun` among `NOUN`s as the slip that it is in a lexicon too."""
    used = {tag for _, found, gold in outcomes.tags for tag in (found, gold) if tag}
    unified = unify_case(Lexicon({tag: Entry((tag,)) for tag in used}))
    spelling: dict[str | None, str] = {t: e.tags[0] for t, e in unified.items() if e.tags[0] != t}
    if not spelling:
        return outcomes
    respelt = Outcomes(lemmas=outcomes.lemmas, features=outcomes.features)
    for (word, found, gold), tokens in outcomes.tags.items():
        respelt.tags[word, spelling.get(found, found), spelling.get(gold, gold)] += tokens
    return respelt


def _certify(lexicon: Lexicon, path: StrPath, reader: _Reader) -> Certificate:
    sample = read_sample(path, encoding=reader.encoding, tag_map=reader.names)
    inputs = lexicon.record.inputs if lexicon.record else ()
    if Path(path).is_file() and checksum(path) in {given.sha256 for given in inputs}:
        problem = "The lexicon was built from this sample, so it cannot be tested by it."
        raise InputError(problem, FRESH_SAMPLE, path)
    _compare_tags(lexicon.tags, sorted({tag for tags in sample.tags.values() for tag in tags}))
    return certify(lexicon, sample.tags, counts=sample.counts)


def _compare_tags(found: Collection[str], gold: Collection[str]) -> None:
    """Tags from two different sets would be scored as so many mistakes."""
    foreign = [tag for tag in gold if tag not in found]
    problem = f"The right answers have tags that are never guessed: {some(foreign)}."
    remedy = "If they are of another tag set, give --tag-map, or --column for CoNLL-U."
    if len(foreign) == len(gold):
        raise InputError(f"{problem} The guesses have {some(found)}.", remedy)
    if len(foreign) > len(gold) / 2:
        logger.warning("%s %s", problem, remedy)
