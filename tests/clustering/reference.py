"""Brown clustering as the textbook has it, and texts to try it on."""

from collections import Counter
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from lexacq.corpus import Corpus
from lexacq.options import TokenizerSettings


def corpus_of(sentences, *, stream=False, scale=1):
    """Count `sentences` as though each occurred `scale` times."""
    tokens = [token for sentence in sentences for token in sentence]
    words, counts = zip(*Counter(tokens).most_common(), strict=True)
    bigrams = np.zeros((len(words) + 1,) * 2, np.int64)
    for sentence in [tokens] if stream else sentences:
        ids = [words.index(token) for token in sentence]
        for pair in pairwise(ids if stream else [len(words), *ids, len(words)]):
            bigrams[pair] += scale
    words = list(map(str, words))
    return Corpus(words, scale * np.array(counts), csr_array(bigrams), TokenizerSettings(), None)


def generated(seed, *, words=40, sentences=60):
    """A Zipfian text with word classes, many ties, and words that follow themselves."""
    random = np.random.default_rng(seed)
    affinity = random.dirichlet(np.full(5, 0.3), 5)[np.ix_(*[np.arange(words) % 5] * 2)] + 0.01
    chances = affinity / np.arange(1, words + 1) ** random.uniform(0, 1.5)
    chances = chances / chances.sum(axis=1, keepdims=True) + random.uniform(0, 0.3) * np.eye(words)
    text = []
    for _ in range(sentences):
        sentence = [random.integers(words)]
        while random.random() < 0.85:
            sentence.append(random.choice(words, p=(row := chances[sentence[-1]]) / row.sum()))
        text.append(sentence)
    return text


def information(corpus, clusters):
    """Σ N ln(N / (n n')) over the bigrams between `clusters`, lists of ids, and the boundary."""
    members = np.zeros((len(clusters) + 1, corpus.boundary + 1))
    for row, cluster in zip(members, [*clusters, [corpus.boundary]], strict=True):
        row[cluster] = 1
    bigrams = members @ corpus.bigrams.toarray() @ members.T
    sizes = members @ np.append(corpus.counts, 1)  # the boundary's size cancels from any loss
    seen = bigrams > 0
    return np.sum(bigrams[seen] * np.log(bigrams[seen] / np.outer(sizes, sizes)[seen]))


def merged(clusters, kept, absorbed):
    """Return a mapping of clusters with two of them made one."""
    rest = {name: words for name, words in clusters.items() if name != absorbed}
    return rest | {kept: clusters[kept] + clusters[absorbed]}


def assert_best(corpus, clusters, chosen, candidates):
    """No candidate merge keeps more information than the chosen one, rounding apart."""
    best, kept = (
        max(information(corpus, list(merged(clusters, *pair).values())) for pair in pairs)
        for pairs in (candidates, [chosen])
    )
    assert kept >= best - 1e-10 * corpus.counts.sum()
