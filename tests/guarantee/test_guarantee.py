from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import lexacq
from lexacq.corpus import read_corpus
from lexacq.evidence import AT_RANDOM, Decision, SeedEntry
from lexacq.guarantee.draws import find_draw, shuffled
from lexacq.guarantee.holdout import guarantee, training_seed
from lexacq.lexicon import Entry, Origin
from lexacq.options import TokenizerSettings
from lexacq.seeds.seed import Seed
from tests.refinement.conftest import Language

WORDS = [f"w{number}" for number in range(600)]


@pytest.fixture(scope="module")
def corpus():
    sentences = [[word] * (1 + 200 // rank) for rank, word in enumerate(WORDS, 1)]
    return read_corpus(sentences, tokenizer=TokenizerSettings("whitespace"))


def seed_of(words, sample=(), later=()):
    asked = (Decision(word, decision="skipped", chosen=AT_RANDOM) for word in sample)
    answers = (Decision(word, ("X",), chosen=AT_RANDOM) for word in sample if word in words)
    origin = Origin(decisions=(*asked, *answers, *later))
    return Seed(dict.fromkeys(words, SeedEntry(("X",))), origin)


def drawn(corpus, known, number):
    return [corpus.words[place] for place in shuffled(corpus, known)[:number]]


def test_the_guarantee_fails_at_most_one_time_in_twenty(corpus):
    """The learner recalls its seed perfectly, so testing it on that would fail every time."""
    random = np.random.default_rng(0)
    gold = {w: ("AB"[(i % 20 < 10) ^ (random.random() < 0.2)],) for i, w in enumerate(WORDS)}
    group = {word: place % 20 for place, word in enumerate(WORDS)}

    def learn(seed):
        votes = Counter((group[word], entry.tags) for word, entry in seed.items())
        best = {g: max([("A",), ("B",)], key=lambda tags: votes[g, tags]) for g in range(20)}
        return {w: frozenset(seed[w].tags if w in seed else best[group[w]]) for w in WORDS}

    slack = []
    for _ in range(300):
        seed = Seed({str(w): SeedEntry(gold[w]) for w in random.choice(WORDS, 250, replace=False)})
        if draw := find_draw(corpus, seed):
            found = {
                w: Entry(tuple(t), "inferred") for w, t in learn(seed).items() if w not in seed
            }
            accuracy = np.mean([entry.tags == gold[word] for word, entry in found.items()])
            second = learn(training_seed(seed, draw))
            slack.append(accuracy - guarantee(corpus, seed, draw, found, second).accuracy)
    assert len(slack) > 285
    assert np.mean(np.array(slack) < 0) <= 0.05
    assert np.median(slack) < 0.17


@pytest.mark.parametrize(
    "words",
    [WORDS[:100], WORDS[-100:], sorted(WORDS)[250:350], WORDS[::30], [*WORDS[::6], "absent"]],
    ids=["frequent", "rare", "alphabetical", "few", "of another text"],
)
def test_a_seed_that_is_no_random_sample_has_no_draw(corpus, words):
    assert find_draw(corpus, seed_of(words)) is None


def test_a_marked_draw_counts_only_whole(corpus):
    sample = drawn(corpus, WORDS[:50], 80)
    draw = find_draw(corpus, seed_of(WORDS[:50] + sample[5:], sample))
    assert (draw.words, list(draw.earlier), draw.verified) == (sample, WORDS[:50], True)
    del sample[60]
    assert find_draw(corpus, seed_of(WORDS[:50] + sample, sample)) is None


def test_decisions_after_a_draw_are_kept_from_the_second_lexicon(corpus):
    sample = drawn(corpus, WORDS[:50], 40)
    later = next(word for word in WORDS[50:] if word not in sample)
    history = [Decision(later, ("X",)), Decision("w0", ("X",), was=("Y",))]
    seed = seed_of([*WORDS[:50], *sample, later], sample, history)
    earlier = find_draw(corpus, seed).earlier
    assert (set(earlier), earlier["w0"].tags) == (set(WORDS[:50]), ("Y",))
    assert find_draw(corpus, replace(seed, entries={**seed, "w599": seed["w0"]})) is None


def test_a_build_guarantees_its_lexicon_from_a_filled_in_sheet(tmp_path):
    language, sheet = Language(), tmp_path / "sample.tsv"
    counts = Counter(word for sentence in language.sentences for word in sentence)
    seed = {word: sorted(language.gold[word]) for word, _ in counts.most_common(60)}
    assert lexacq.build(language.sentences, seed, clusters=20).record.guarantee is None
    lexacq.suggest(language.sentences, seed=seed, random=True, words=100, output=sheet)
    header, *rows = (line.split("\t") for line in sheet.read_text("utf-8").splitlines())
    for row in rows:
        row[header.index("tags")] = " ".join(language.gold[row[0]])
    sheet.write_text("".join("\t".join(row) + "\n" for row in (header, *rows)), "utf-8")
    lexicon = lexacq.build(language.sentences, [seed, sheet], clusters=20)
    assert all(lexicon[row[0]].source == "seed" for row in rows)
    found = lexicon.record.guarantee
    assert (found.sample, found.verified) == (100, True)
    assert 0.7 < found.accuracy < language.accuracy(lexicon)
