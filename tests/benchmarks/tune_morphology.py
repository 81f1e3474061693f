"""Fit the weights in lexacq/morphology/weights.tsv, on treebanks with lemmas and features.

    tune_morphology.py [STAGE ...]    refit these stages (by default all), in order, and save them
    tune_morphology.py --score        score the saved weights on morphology/, in one process

The weights are fitted on tuning/languages alone, to the words outside each seed.
"""

import argparse
import math
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from locations import add_data_option, corpus_files
from morphology import NOT_IN_DICTIONARIES, analyses_of, attributes, chance
from scorecard import calibration_error, f1, read_rows, report

from lexacq.clustering import brown_tree
from lexacq.corpus import read_corpus
from lexacq.features.text import Text
from lexacq.morphology import lemmas, linking
from lexacq.morphology.bundles import split_features
from lexacq.morphology.choosing import TUNED, Chooser, share_out
from lexacq.morphology.learning import learn
from lexacq.morphology.listing import Listing
from lexacq.options import DEFAULT_CLUSTERS, TokenizerSettings
from lexacq.refinement import logit, refine
from lexacq.seeds.labels import label
from lexacq.seeds.seed import Analysis, Seed, SeedEntry
from lexacq.selection import select
from lexacq.support import threads

# Each stage, with the kinds of seed that it is fitted on.
STAGES = {
    "links": ("analysed", "few", "dictionary", "small dictionary"),
    "lemmas alone": ("analysed", "few", "dictionary", "small dictionary"),
    "lemmas": ("analysed", "few", "dictionary", "small dictionary"),
    "tags": ("dictionary", "both", "small dictionary"),
    "headwords": ("untagged",),
    "values": ("analysed", "few"),
    "values again": ("analysed", "few"),
}
ROUNDS = {"links": linking.ROUNDS, "lemmas": lemmas.ROUNDS}
CASE_WEIGHT = 3000  # every language and seed counts as so many choices
L2_STRENGTH = 3.0
L2_OF_DIFFERENCES = 100.0  # for the weights that hold in a dictionary alone


@dataclass(eq=False)
class Case:
    """A text and a kind of seed."""

    language: str
    kind: str
    rows: list
    text: Text
    draw: int = 0

    @cached_property
    def gold(self):
        return analyses_of(self.rows)

    @cached_property
    def dictionary(self):
        tokens = (token for sentence in self.rows for token in sentence)
        listed = [(lemma, tag) for _, tag, lemma, _ in tokens if tag not in NOT_IN_DICTIONARIES]
        counts = Counter(lemma for lemma, _ in listed if any(map(str.isalpha, lemma)))
        ranked = sorted(counts, key=lambda w: -math.log(chance(w, self.draw)) / counts[w])
        heads = set(ranked[: len(ranked) // (10 if self.kind == "small dictionary" else 2)])
        tags = defaultdict(list)
        for lemma, tag in sorted({entry for entry in listed if entry[0] in heads}):
            tags[lemma].append(tag)
        return {lemma: SeedEntry(tuple(own), headword=True) for lemma, own in tags.items()}

    @cached_property
    def untagged(self):
        hidden = self.dictionary if self.kind == "untagged" else ()
        return {word: () for word in hidden if chance(word, self.draw + 2) < 0.2}

    def typed(self, word):
        return SeedEntry(tuple(sorted({tag for tag, _, _ in self.gold[word]})))

    @cached_property
    def seed(self):
        if self.kind in ("analysed", "few"):
            words = sorted(self.gold, key=partial(chance, draw=self.draw))
            if self.kind == "few":  # as from a few tagged sentences
                words = list(dict.fromkeys(t[0] for sentence in self.rows for t in sentence))[:300]
            return {
                word: replace(self.typed(word), analyses=self.analyses(word))
                for word in words[:1000]
            }
        seed = {word: entry for word, entry in self.dictionary.items() if word not in self.untagged}
        if self.kind == "both":
            for word in sorted(self.gold, key=partial(chance, draw=self.draw + 1))[:150]:
                seed[word] = replace(self.typed(word), headword=word in self.dictionary)
        return seed

    def analyses(self, word):
        return tuple(Analysis(t, m, f.strip("_")) for t, m, f in sorted(self.gold[word]))

    @cached_property
    def rest(self):
        """The words that are scored."""
        return [
            word
            for word, own in self.gold.items()
            if word not in self.seed
            if self.kind in ("analysed", "few")
            or (any(map(str.isalpha, word)) and not {a[0] for a in own} & NOT_IN_DICTIONARIES)
        ]

    @cached_property
    def refined(self):
        labels = label(self.text.corpus.words, self.text.corpus.counts, Seed(self.seed))
        return refine(self.text, labels, select(labels, self.text.tree))

    def learn(self, chooser):
        return learn(self.text, self.refined, untagged=self.untagged, chooser=chooser)

    def outcomes(self, stage, options):
        """Return whether each option is right, and whether it is to be learnt from."""
        labels, fold = self.refined.labels, self.text.corpus.spelling.fold
        if stage == "headwords":
            words, tags = options
            own = (self.dictionary[word].tags for word in words)
            right = [labels.tags[t] in o for o, row in zip(own, tags, strict=True) for t in row]
            return right, [True] * len(right)
        if stage.startswith("values"):
            rows, columns, names = options
            true = {
                w: {v for a in own for v in split_features(a[2])} for w, own in self.gold.items()
            }
            right = [names[c] in true[labels.words[r]] for r, c in zip(rows, columns, strict=True)]
            return right, [True] * len(right)
        if stage == "tags":
            tags, sets = options
            true = [set(self.typed(w).tags) if w in self.gold else set() for w in labels.words]
            named = np.array(labels.tags)[tags].tolist()
            has = np.array([[t in own for t in row] for own, row in zip(true, named, strict=True)])
            whole = has.sum(axis=1) == np.array([len(own) for own in true])
            right = (has[:, None] == sets).all(axis=2) & whole[:, None]
            return right.ravel(), np.isin(labels.words, self.rest).repeat(len(sets))
        listing = Listing.of(self.text.features(labels.words).vocabulary, labels)
        readings, names = (options, listing.lemmas) if stage == "links" else options
        true = {
            (fold(word), fold(lemma), tag if stage == "links" else "")
            for word, own in self.gold.items()
            for tag, lemma, _ in own
        }
        right = [
            (listing.forms[form], names[lemma], labels.tags[tag] if stage == "links" else "")
            in true
            for form, lemma, tag in zip(*(column.tolist() for column in readings), strict=True)
        ]
        return right, ~listing.settled[readings.forms]


class Enough(Exception):  # noqa: N818
    """The stage that is being fitted is over."""


class Recorder(Chooser):
    """Keeps the last choices of one stage. A feature with no weight yet counts for nothing."""

    def __init__(self, stages, case=None, wanted=None):
        vars(self).update(stages=stages, case=case, wanted=wanted, kept=[], rounds=[])

    def chances(self, stage, owners, features, options):
        names, columns = zip(*features, strict=True)
        table = np.column_stack(columns).astype(np.float32)
        if stage == self.wanted:
            self.kept[:] = names, table, owners, options
            self.rounds.append(stage)
            if len(self.rounds) == ROUNDS.get(stage, 1):
                raise Enough
        weights = [self.stages.get(stage, {}).get(name, 0) for name in names]
        return share_out(owners, table @ np.array(weights, np.float32))


def record(stages, case, stage):
    recorder = Recorder(stages, case, stage)
    try:  # noqa: SIM105
        case.learn(recorder)
    except Enough:
        pass
    names, table, owners, options = recorder.kept
    right, wanted = map(np.array, case.outcomes(stage, options))
    owners = np.unique(owners[wanted], return_inverse=True)[1]
    outcomes = right[wanted] / np.bincount(owners, right[wanted]).clip(1)[owners]
    return names, table[wanted], owners, outcomes


def fit(records):
    names = list(dict.fromkeys(name for own, *_ in records for name in own))

    def loss(weights):
        value, gradient, hessian = 0, np.zeros(len(names)), np.zeros((len(names),) * 2)
        for own, table, owners, outcomes in records:
            places, share = [names.index(name) for name in own], CASE_WEIGHT / (owners[-1] + 1)
            scores = table @ weights[places].astype(np.float32)
            chances = share_out(owners, scores).astype(np.float32)
            odds = np.bincount(owners, np.exp(scores.clip(-60, 60), dtype=float))
            value += share * (np.log1p(odds).sum() - outcomes @ scores)
            gradient[places] += share * ((chances - outcomes).astype(np.float32) @ table)
            weighted = table * chances[:, None]
            means = np.add.reduceat(weighted, np.flatnonzero(np.diff(owners, prepend=-1)))
            hessian[np.ix_(places, places)] += share * (weighted.T @ table - means.T @ means)
        return logit.Loss(value, gradient, hessian)

    strengths = [L2_OF_DIFFERENCES if "in a dictionary" in name else L2_STRENGTH for name in names]
    weights = logit.minimise(loss, np.zeros(len(names)), np.array(strengths))
    return dict(zip(names, weights.tolist(), strict=True))


def tune(cases, wanted):
    stages = Chooser.tuned().stages
    for stage in wanted:
        records = [record(stages, case, stage) for case in cases if case.kind in STAGES[stage]]
        stages[stage] = fit(records)
        rows = (f"{s}\t{name}\t{w:.3f}\n" for s in stages for name, w in stages[s].items())
        TUNED.write_text("stage\tfeature\tweight\n" + "".join(rows), "utf-8")


def score(case):
    found, gold, rest = case.learn(Chooser.tuned()), case.gold, case.rest
    labels, prediction = found.refinement.labels, found.refinement.prediction
    if case.kind == "untagged":
        guesses = [(p, tag in case.dictionary[w].tags) for w, (tag, p) in found.headwords.items()]
        nouns = np.mean(["NOUN" in case.dictionary[word].tags for word in found.headwords])
        return _judged("tag", guesses) | {"commonest": 100 * nouns}
    row = {word: place for place, word in enumerate(labels.words)}
    tags = {w: np.array(labels.tags)[prediction.chosen[row[w]]].tolist() for w in rest}
    named = {word: found.lemmas[row[word]] for word in rest}
    right = [(p, m.lower() in {a[1].lower() for a in gold[w]}) for w, (m, p) in named.items()]
    sets = [(prediction.confidence[row[w]], set(tags[w]) == set(case.typed(w).tags)) for w in rest]
    figures = _judged("lemma", right) | _judged("tags", sets)
    if found.features:
        given = {w: attributes(" ".join(tags[w]), found.features[row[w]]) for w in rest}
        true = {w: set().union(*(attributes(t, f) for t, _, f in gold[w])) for w in rest}
        figures["attributes"] = f1(given, true)
    return figures


def _judged(name, guesses):
    accuracy = 100 * np.mean([right for _, right in guesses])
    return {name: accuracy, f"{name} ECE": 100 * calibration_error(guesses)}


def load(paths, kinds, draw=0):
    for path in paths:
        rows = read_rows(path)
        if len(rows[0][0]) == 4:
            sentences = [[token[0] for token in sentence] for sentence in rows]
            corpus = read_corpus(sentences, tokenizer=TokenizerSettings("whitespace"))
            tree = brown_tree(corpus, DEFAULT_CLUSTERS)
            for kind in kinds:
                text = Text(corpus, lambda tree=tree: tree)
                yield Case(path.name.removesuffix(".tsv.gz"), kind, rows, text, draw)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("stages", nargs="*", metavar="STAGE", help=", ".join(STAGES))
    parser.add_argument("--score", nargs="*", metavar="KIND", help="kinds of seed")
    parser.add_argument("--draw", type=int, default=0)
    add_data_option(parser)
    args = parser.parse_args()
    stages = args.stages or list(STAGES)
    kinds = list(dict.fromkeys(kind for stage in stages for kind in STAGES[stage]))
    with threads.limit(1):
        if args.score is None:
            paths = corpus_files(args.data, "tuning/languages/*.tsv.gz")
            tune(list(load(paths, kinds, args.draw)), stages)
            return
        for kind in args.score or kinds:
            cases = load(corpus_files(args.data, "morphology/*.tsv.gz"), [kind], args.draw)
            report(kind, ((case.language, score(case)) for case in cases))


if __name__ == "__main__":
    main()
