"""`lexacq.suggest`: raw text and what is known so far in, the words to tag next out."""

import logging

import numpy as np

from lexacq.annotation.choosing import choose_words, doubt
from lexacq.annotation.sheet import check_sheet_name, write_suggestions
from lexacq.annotation.suggestions import Suggestion, draw_at_random, illustrate
from lexacq.corpus import Corpus, Source, corpus_files, lexicon_tokenizer, read_corpus
from lexacq.errors import InputError, StrPath
from lexacq.features.text import Text
from lexacq.lexicon import Lexicon
from lexacq.options import TokenizerKind
from lexacq.pipeline import acquire
from lexacq.seeds.labels import label
from lexacq.seeds.matching import match_seed
from lexacq.seeds.merging import SeedSource, read_seed, seed_files
from lexacq.seeds.readers import LexiconSource
from lexacq.seeds.stored import lexicon_files, load
from lexacq.seeds.tag_map import TagMap
from lexacq.storage.files import check_output, paths_listed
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
    tokenizer: TokenizerKind | None = None,
    word_chars: str = "",
    encoding: str | None = None,
    tag_map: TagMap | None = None,
    force: bool = False,
    jobs: int | None = None,
    progress: Progress = silent,
) -> list[Suggestion]:
    """Return the words most worth tagging next, and write them to `output` if that is given.

    No word of `seed`, or of the seed of `lexicon`, is among them. `random` draws a uniform sample.
    """
    if not 1 <= words <= MOST_WORDS:
        raise InputError(f"--words cannot be {words}.", f"Give from 1 to {MOST_WORDS:,}.")
    corpus, seed = paths_listed(corpus), paths_listed(seed)
    if output is not None:
        check_sheet_name(output)
        inputs = [*corpus_files(corpus), *seed_files(seed), *lexicon_files(lexicon), tag_map]
        check_output(output, inputs=inputs, force=force)
    built = Lexicon({}) if lexicon is None else load(lexicon, encoding=encoding)
    tagged = {word: entry for word, entry in built.items() if entry.source == "seed"}
    if seed:
        tagged |= read_seed(seed, encoding=encoding, tag_map=tag_map)
    settings = lexicon_tokenizer(built, tokenizer, word_chars, seed_words=tagged)

    with threads.limit(jobs):
        text = read_corpus(corpus, tokenizer=settings, encoding=encoding, progress=progress)
        known = match_seed(Lexicon(tagged), text) if tagged else Lexicon({})
        if all(word in known for word in text.words):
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
    corpus: Corpus, known: Lexicon, built: Lexicon, words: int, progress: Progress
) -> dict[int, str]:
    """Choose by the doubts of the `built` lexicon, or of a new one if that has no guesses."""
    if not known and not built and words > LONG_FIRST_LIST:
        logger.info("You can do better: tag the first 100, then run this again with --seed.")
    text = Text.of_lexicon(built, corpus, progress)
    if known and all(entry.source == "seed" for entry in built.values()):
        built = acquire(text, known, progress=progress)
    progress("Comparing words", 0, None)
    labels = label(corpus.words, corpus.counts, known)
    doubts = np.array([doubt(built.get(word)) for word in labels.words])
    return choose_words(text.features(labels.words).matrix, labels, doubts, words, progress)
