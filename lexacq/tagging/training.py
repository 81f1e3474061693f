"""From a lexicon, raw text and any tagged sentences to a model."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np

from lexacq.corpus import Corpus
from lexacq.errors import InputError
from lexacq.features.text import Text
from lexacq.lexicon import UNIVERSAL_TAGS, Lexicon
from lexacq.morphology.analyser import Analyser
from lexacq.options import TagColumn
from lexacq.refinement.shares import estimate_shares
from lexacq.seeds.tagged_sentence import TaggedSentence
from lexacq.support.arrays import Sparse
from lexacq.support.progress import Progress, silent
from lexacq.support.rows import from_mappings, with_rows
from lexacq.support.wording import some
from lexacq.tagging import em, hmm, supervised
from lexacq.tagging.encoded import Encoder, Standardised
from lexacq.tagging.evidence import UNTAGGED, Tagged
from lexacq.tagging.index import spelt
from lexacq.tagging.lookup import Found, look_up
from lexacq.tagging.model import Model

logger = logging.getLogger(__name__)

MOSTLY_GUESSED = 0.6  # of the tokens; a few hundred frequent words leave less in most languages


def train(
    lexicon: Lexicon,
    corpus: Corpus,
    sentences: Sequence[TaggedSentence] = (),
    *,
    column: TagColumn | None = None,
    encoder: Encoder | None = None,
    progress: Progress = silent,
) -> Model:
    """Train a tagger. `column` is the one of CoNLL-U that the lexicon was built from, if any."""
    progress("Training the tagger", 0, None)
    spellings = {
        word: spelt(word, corpus.tokenizer)
        for word in dict.fromkeys(chain.from_iterable(one.words for one in sentences))
    }
    words = list(dict.fromkeys(chain(corpus.words, lexicon, spellings.values())))
    found = look_up(words, lexicon, corpus, _check_tags(lexicon, sentences))
    _check_coverage(corpus, found)
    found = found._replace(shares=_starting_shares(corpus, found))
    projection = None
    if sentences:
        vectors = encoder and Standardised(encoder, [sentence.words for sentence in sentences])
        tagged = _numbered(sentences, spellings, words, found.tags)
        if vectors:
            tagged = tagged._replace(vectors=vectors.features)
        counted = _counted(words, found.tags, lexicon)
        weights, of_vectors = supervised.fit(corpus, words, found, counted, tagged)
        if vectors and of_vectors.any():
            projection = vectors.projection(of_vectors)
        elif vectors:
            logger.warning("The encoder did not help with the tagged sentences, so it is left out.")
    else:
        if encoder:
            logger.warning("With no --tagged, the encoder serves `build` alone, and is left out.")
        weights = em.fit(corpus, found.shares, found.guessed)
    counts = np.pad(corpus.counts, (0, len(words) - corpus.boundary))
    column = column or ("upos" if UNIVERSAL_TAGS.issuperset(found.tags) else "xpos")
    analyser = Analyser.fit(lexicon, lexicon.seed_entries(), map(_analysed, sentences))
    weights = _as_stored(weights)
    return Model(found.tags, words, counts, weights, corpus.tokenizer, column, analyser, projection)


def _numbered(
    sentences: Sequence[TaggedSentence],
    spellings: Mapping[str, str],
    words: Sequence[str],
    tags: Sequence[str],
) -> Tagged:
    ids = {word: place for place, word in enumerate(words)}
    states = {tag: place for place, tag in enumerate(tags)} | {"": UNTAGGED}
    rows = []
    for sentence in sentences:
        pairs = zip(sentence.words, sentence.tags, strict=True)
        rows += [(ids[spellings[word]], states[tag]) for word, tag in pairs]
        rows.append((len(words), len(tags)))
    numbers = np.array(rows)
    return Tagged(numbers[:, 0], numbers[:, 1], np.empty((len(rows), 0), np.float32))


def _analysed(sentence: TaggedSentence) -> list[tuple[str, ...]]:
    blank = [""] * len(sentence.words)
    columns = sentence.words, sentence.tags, sentence.lemmas or blank, sentence.features or blank
    return list(zip(*columns, strict=True))


def _check_tags(lexicon: Lexicon, sentences: Sequence[TaggedSentence]) -> list[str]:
    """Return the tags of the sentences that the lexicon lacks, if they are the lesser part."""
    used = Counter(tag for sentence in sentences for tag in sentence.tags if tag)
    new = sorted(used.keys() - lexicon.tags)
    if 2 * sum(used[tag] for tag in new) > used.total():
        raise InputError(
            f"Most tokens of --tagged have tags that the lexicon lacks, such as {some(new)}.",
            "Try another --column or a --tag-map, or add the file to the build's --seed.",
        )
    if new:
        logger.warning(
            "The lexicon lacks %s of --tagged. Add the file to the build's --seed, so that other "
            "words can get such a tag too.",
            some(new),
        )
    return new


def _check_coverage(corpus: Corpus, found: Found) -> None:
    remedy = "Check that they are in the same language and spelling."
    guessed = found.guessed[: corpus.boundary]
    if guessed.all():
        raise InputError("No word of the corpus is in the lexicon.", remedy)
    if (lacking := corpus.counts[guessed].sum() / corpus.counts.sum()) > MOSTLY_GUESSED:
        logger.warning(
            "The lexicon lacks %d%% of the corpus's tokens, so their tags are guesses. %s "
            "`lexacq build` extends a lexicon to a text.",
            100 * lacking,
            remedy,
        )


def _starting_shares(corpus: Corpus, found: Found) -> Sparse:
    """Estimate the shares that the lexicon does not give, learning from all its seed words."""
    plain, seeds = (np.flatnonzero(of[: corpus.boundary]) for of in (found.plain, found.seeds))
    if not len(plain):
        return found.shares
    estimates = estimate_shares(Text(corpus).features(), found.shares[: corpus.boundary], seeds)
    return with_rows(found.shares, plain, estimates[plain])


def _counted(words: list[str], tags: Sequence[str], lexicon: Lexicon) -> Sparse:
    """Return words × tags: the tagged tokens that the lexicon's shares rest on."""
    uses = [
        {tag: said.uses.get(tag, 0) for tag in lexicon[word].tags}
        if (said := lexicon.evidence.get(word)) and word in lexicon
        else {}
        for word in words
    ]
    return from_mappings(uses, tags)


def _as_stored(weights: hmm.Hmm) -> hmm.Hmm:
    """Round to the file's precision, so that saving changes no tag."""
    return hmm.Hmm.of(
        *(
            array.clip(1e-30, 1e30).astype(np.float32) if array.dtype.kind == "f" else array
            for array in weights.arrays
        )
    )
