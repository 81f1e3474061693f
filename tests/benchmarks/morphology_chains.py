"""Predict features with the chains, beside the regression, from the same description of words.

    morphology_chains.py br cc jcc

The task and the figure are `attributes` of morphology.py's `analysed`. Every method has the same
tags and lemmas. Each gives a value whose chance is over the default's threshold.
"""

import argparse
import time

import numpy as np
from locations import add_data_option, corpus_files
from morphology import attributes
from scipy import sparse
from scorecard import f1, report
from tune_morphology import load

from lexacq.chains import ESTIMATORS
from lexacq.features import ridge
from lexacq.morphology.attributes import THRESHOLD, Examples, describe, predict
from lexacq.morphology.choosing import Chooser
from lexacq.morphology.learning import learn_lemmas
from lexacq.morphology.listing import Listing
from lexacq.refinement.chained import C
from lexacq.support import threads


def compare(case, chains):
    labels, chooser = case.refined.labels, Chooser.tuned()
    features, examples = case.text.features(labels.words), Examples.of(labels)
    listing = Listing.of(features.vocabulary, labels)
    _, lemmas, _ = learn_lemmas(case.text, case.refined, listing, chooser)
    shares = case.refined.prediction.shares.copy()
    shares[labels.seed_ids] = labels.targets / labels.targets.sum(axis=1, keepdims=True)
    matrix = describe(features, shares, lemmas, examples.ids)
    row = {word: place for place, word in enumerate(labels.words)}
    tags = [" ".join(np.array(labels.tags)[own]) for own in case.refined.prediction.chosen]
    true = {w: set().union(*(attributes(t, f) for t, _, f in case.gold[w])) for w in case.rest}

    def joined(chances):
        return ["|".join(np.array(examples.values)[own]) for own in chances > THRESHOLD]

    def regression():
        targets = examples.has.astype(np.float32)
        [duals] = ridge.fit(matrix[examples.ids], targets, [np.array([], int)])
        return joined(matrix.regression(examples.ids, duals)(slice(None)))

    def chain(name):
        X = sparse.hstack([matrix.indicators, matrix.vectors], format="csr")
        return joined(ESTIMATORS[name](C=C).fit(X[examples.ids], examples.has).predict_proba(X))

    methods = {"default": lambda: predict(features, case.refined, lemmas, chooser)}
    methods |= {"regression": regression} | {name: lambda n=name: chain(n) for name in chains}
    figures = {}
    for name, method in methods.items():
        start = time.process_time()
        found = method()
        figures[f"{name} CPU s"] = time.process_time() - start
        figures[name] = f1({w: attributes(tags[row[w]], found[row[w]]) for w in case.rest}, true)
    return figures


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("chains", nargs="+", choices=ESTIMATORS)
    add_data_option(parser)
    args = parser.parse_args()
    with threads.limit(1):
        cases = load(corpus_files(args.data, "morphology/*.tsv.gz"), ["analysed"])
        report("analysed", ((case.language, compare(case, args.chains)) for case in cases))


if __name__ == "__main__":
    main()
