"""`lexacq.suggest`: raw text and what is known so far in, the words to tag next out."""

import logging
from typing import Unpack

from lexacq.annotation.choosing import questions
from lexacq.annotation.sheet import check_sheet_name, write_suggestions
from lexacq.annotation.suggestions import Suggestion, draw_at_random, illustrate, rejected_words
from lexacq.api.memory import require_memory
from lexacq.api.reading import Reader, SeedOptions
from lexacq.corpus import Corpus, Source, corpus_files
from lexacq.errors import InputError, StrPath
from lexacq.features.text import Text
from lexacq.lexicon import Lexicon
from lexacq.pipeline import acquire
from lexacq.seeds import in_memory
from lexacq.seeds.matching import match_seed
from lexacq.seeds.merging import SeedSource, seed_files
from lexacq.seeds.readers import LexiconSource
from lexacq.seeds.seed import Seed, seed_of
from lexacq.storage.files import check_output, paths_listed
from lexacq.storage.lexicons import lexicon_files
from lexacq.support import threads
from lexacq.support.progress import Progress, silent

logger = logging.getLogger(__name__)

MOST_WORDS = 20_000  # weeks of work
LONG_FIRST_LIST = 200  # past this, a second round would choose much better


def suggest(
    corpus: Source,
    *,
    words: int = 100,
    seed: SeedSource | None = None,
    lexicon: LexiconSource | None = None,
    random: bool = False,
    output: StrPath | None = None,
    force: bool = False,
    jobs: int | None = None,
    progress: Progress = silent,
    **options: Unpack[SeedOptions],
) -> list[Suggestion]:
    """Return the words most worth tagging next, and write them to `output` if that is given.

    Args:
        words: How many to list. Each is a `Suggestion`, with its count, examples and reason.
        seed, lexicon: What is known so far. No seed word of either is listed.
        random: Draw a uniform sample, to certify a lexicon by. The rest are as in `build`.
    """
    if not 1 <= words <= MOST_WORDS:
        raise InputError(f"--words cannot be {words}.", f"Give from 1 to {MOST_WORDS:,}.")
    reader = Reader(**options)
    corpus, seed = paths_listed(corpus), paths_listed(seed)
    if output is not None:
        check_sheet_name(output)
        inputs = [*corpus_files(corpus), *seed_files(seed), *lexicon_files(lexicon)]
        check_output(output, inputs=[*inputs, reader.tag_map], force=force)
    built = reader.lexicon(lexicon)
    sources = [seed_of(built), *in_memory.sources(seed or ())]
    tagged = reader.seed(sources, allow_empty=True) if seed else seed_of(built)
    settings = reader.settings(built, tagged)

    with threads.limit(jobs):
        text = reader.count(corpus, settings, progress)
        known = match_seed(tagged, text) if tagged else tagged
        settled = {*known, *rejected_words(known)}
        if all(word in settled for word in text.words):
            raise InputError("Every word of the corpus is in the seed already.", "Add more text.")
        if random:
            reasons = draw_at_random(text, known, words)
        else:
            reasons = _choose(text, known, built, words, progress)
        suggestions = illustrate(text, reasons)
    if len(suggestions) < words:
        logger.warning(f"The list ends at {len(suggestions):,}: the corpus has no more new words.")
    if output is not None:
        write_suggestions(suggestions, output)
    return suggestions


def _choose(
    corpus: Corpus, known: Seed, built: Lexicon, words: int, progress: Progress
) -> dict[int, str]:
    """Choose by the doubts of the `built` lexicon, or of a new one if that has no guesses."""
    if not known and not built and words > LONG_FIRST_LIST:
        logger.info("You can do better: tag the first 100, then run this again with --seed.")
    require_memory(corpus, known)
    text = Text.of_lexicon(built, corpus, progress)
    if known and all(entry.source == "seed" for entry in built.values()):
        built = acquire(text, known, progress=progress)
    progress("Comparing words", 0, None)
    rejected = rejected_words(known)
    return questions(text, known, built, words, passed_over=rejected, progress=progress)
