"""`lexacq.suggest`: raw text and what is known so far in, the words to tag next out."""

import logging

from lexacq import threads
from lexacq.api.build import match_seed
from lexacq.clustering import brown_tree
from lexacq.corpus import Corpus, Source, corpus_files, read_corpus, tokenizer_settings
from lexacq.errors import InputError, StrPath
from lexacq.files import check_output
from lexacq.formats.dictionary import Dictionary
from lexacq.formats.seeds import SeedSource, read_seed, seed_files
from lexacq.formats.stored import lexicon_files, load
from lexacq.formats.suggestions import check_sheet_name, write_suggestions
from lexacq.formats.tag_map import TagMap
from lexacq.lexicon import Lexicon
from lexacq.options import DEFAULT_CLUSTERS, TokenizerKind
from lexacq.pipeline import acquire
from lexacq.progress import Progress, silent
from lexacq.reviewing.choosing import MOST_WORDS, choose_words, draw_at_random
from lexacq.reviewing.suggestions import Suggestion, illustrate

logger = logging.getLogger(__name__)


def suggest(
    corpus: Source,
    *,
    words: int = 100,
    seed: SeedSource | None = None,
    lexicon: Dictionary | None = None,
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
    if output is not None:
        check_sheet_name(output)
        inputs = [*corpus_files(corpus), *seed_files(seed), *lexicon_files(lexicon), tag_map]
        check_output(output, inputs=inputs, force=force)
    built = Lexicon({}) if lexicon is None else load(lexicon, encoding=encoding)
    tagged = {word: entry for word, entry in built.items() if entry.source == "seed"}
    has_guesses = len(tagged) < len(built)
    if seed:
        tagged |= read_seed(seed, encoding=encoding, tag_map=tag_map)
    stored = built.record.settings.tokenizer if built.record else None
    settings = tokenizer_settings(tokenizer, word_chars, seed_words=tagged, stored=stored)

    with threads.limit(jobs):
        text = read_corpus(corpus, tokenizer=settings, encoding=encoding, progress=progress)
        known = match_seed(Lexicon(tagged), text) if tagged else Lexicon({})
        if all(word in known for word in text.words):
            raise InputError("Every word of the corpus is in the seed already.", "Add more text.")
        if random:
            reasons = draw_at_random(text, known, words)
        else:
            guesses = built if has_guesses else None
            reasons = _choose(text, known, guesses, words, progress)
        suggestions = illustrate(text, reasons)
    if len(suggestions) < words:
        logger.warning(f"The corpus has only {len(suggestions):,} words that are not in the seed.")
    if output is not None:
        write_suggestions(suggestions, output)
    return suggestions


def _choose(
    text: Corpus, known: Lexicon, guesses: Lexicon | None, words: int, progress: Progress
) -> dict[int, str]:
    """Choose by the lexicon's clusters and doubts, making them first if there is no lexicon."""
    if guesses is None:
        tree = brown_tree(text, DEFAULT_CLUSTERS, progress=progress)
        clusters = [tree.paths[leaf] for leaf in tree.leaf_of]
        guesses = acquire(text, tree, known, progress=progress) if known else known
    else:
        clusters = [guesses[word].cluster if word in guesses else "" for word in text.words]
    progress("Choosing words", 0, None)
    return choose_words(text, clusters, known, guesses, words)
