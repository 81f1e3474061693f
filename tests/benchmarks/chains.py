"""Measure lexacq.chains on four multi-label text collections, and print Markdown tables.

peer     fitting time and loss, beside scikit-learn's ClassifierChain (the default)
times    every estimator's fitting time, beside the paper's
quality  the loss tables of Li et al., "Multi-label Text Categorization with Joint Learning
         Predictions-as-Features Method", beside the paper's figures
plain    the same for the paper's five methods, with unscaled features and empty sets allowed
"""

import argparse
from functools import partial

import numpy as np
from locations import add_data_option
from measuring import cpu_time, header, row
from scipy import sparse, stats
from sklearn.datasets import load_svmlight_file
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, hamming_loss, zero_one_loss
from sklearn.model_selection import GridSearchCV, KFold, ShuffleSplit
from sklearn.multioutput import ClassifierChain
from sklearn.preprocessing import MultiLabelBinarizer, normalize
from threadpoolctl import threadpool_limits

from lexacq.chains import CC, ESTIMATORS, JCC

LABELS = {"slashdot": 22, "medical": 45, "enron": 53, "tmc2007": 22}
FOLDS = KFold(5, shuffle=True, random_state=0)
INNER = ShuffleSplit(1, test_size=0.2, random_state=0)
# Rows of unit length are shorter than the originals, so they need a larger C.
GRID, PLAIN_GRID = [1, 4, 16, 64], [0.25, 1, 4]
SIGNIFICANCE = 0.05
REPEATS = 3

METRICS = {
    "Hamming loss": hamming_loss,
    "0/1 loss": zero_one_loss,
    "Macro F": lambda Y, predicted: f1_score(Y, predicted, average="macro", zero_division=0),
}
PAPER_METHODS = ["BR", "CC", "LEAD", "JCC", "JLEAD"]
METHODS = [*PAPER_METHODS, "PCC", "ECC"]
PAPER = {
    "Hamming loss": {
        "slashdot": [0.046, 0.043, 0.045, 0.043, 0.043],
        "medical": [0.013, 0.013, 0.012, 0.011, 0.010],
        "enron": [0.052, 0.053, 0.052, 0.049, 0.049],
        "tmc2007": [0.063, 0.058, 0.058, 0.057, 0.057],
    },
    "0/1 loss": {
        "slashdot": [0.645, 0.637, 0.631, 0.610, 0.614],
        "medical": [0.398, 0.377, 0.379, 0.353, 0.345],
        "enron": [0.856, 0.848, 0.853, 0.848, 0.850],
        "tmc2007": [0.698, 0.686, 0.689, 0.684, 0.681],
    },
    "Macro F": {
        "slashdot": [0.345, 0.354, 0.364, 0.385, 0.383],
        "medical": [0.403, 0.416, 0.426, 0.444, 0.446],
        "enron": [0.222, 0.224, 0.225, 0.223, 0.222],
        "tmc2007": [0.524, 0.531, 0.508, 0.547, 0.546],
    },
}
PAPER_SECONDS = {
    "slashdot": [None, 63.85, 52.17, 85.63, 73.85],
    "medical": [None, 134.11, 115.33, 142.51, 128.78],
    "enron": [None, 234.28, 196.87, 257.89, 218.95],
    "tmc2007": [None, 153.70, 145.80, 169.52, 158.56],
}
PAPER_JCC_DEVIATION = {"slashdot": 0.014, "medical": 0.030, "enron": 0.018, "tmc2007": 0.006}
PAPER_WINS = {
    ("JCC", "CC"): ["2/2/0", "2/2/0", "3/1/0"],
    ("JLEAD", "LEAD"): ["3/1/0", "2/2/0", "3/1/0"],
}


def load(folder, name):
    path = folder / "multilabel" / f"{name}.svm.gz"
    X, label_sets = load_svmlight_file(path, multilabel=True, zero_based=True)
    X.indices, X.indptr = X.indices.astype(np.int32), X.indptr.astype(np.int32)  # for liblinear
    return X, MultiLabelBinarizer(classes=range(LABELS[name])).fit_transform(label_sets)


def print_table(title, columns, rows):
    print(f"\n### {title}")
    header(*columns)
    for cells in rows:
        row(*cells, *[""] * (len(columns) - len(cells)))


def paper_row(figures, digits):
    return ["*paper*", *("" if figure is None else f"*{figure:.{digits}f}*" for figure in figures)]


def cross_validate(X, Y, methods, plain):
    """Return method -> measure -> its value in each fold."""
    results = {method: {measure: [] for measure in PAPER} for method in methods}
    for train, test in FOLDS.split(X):
        chosen = {}
        for method in methods:
            model = ESTIMATORS[method.lower()](allow_empty=plain)
            if method in PAPER_METHODS:
                grid = {"C": PLAIN_GRID if plain else GRID}
                search = GridSearchCV(model, grid, cv=INNER, refit=False, error_score="raise")
                chosen[method] = search.fit(X[train], Y[train]).best_params_
            # ECC and PCC are made of the same chains as CC, and take its C.
            model.set_params(**chosen.get(method) or chosen["CC"])
            predicted = model.fit(X[train], Y[train]).predict(X[test])
            for measure, metric in METRICS.items():
                results[method][measure].append(metric(Y[test], predicted))
    return results


def wins_ties_losses(results, method, rival, measure):
    tally = [0, 0, 0]
    for by_method in results.values():
        test = stats.ttest_rel(by_method[method][measure], by_method[rival][measure])
        better = (test.statistic > 0) == (measure == "Macro F")
        tally[(0 if better else 2) if test.pvalue < SIGNIFICANCE else 1] += 1
    return "/".join(map(str, tally))


def quality(sets, plain):
    methods = PAPER_METHODS if plain else METHODS
    results = {
        name: cross_validate(X if plain else normalize(X), Y, methods, plain)
        for name, (X, Y) in sets.items()
    }
    for measure, paper in PAPER.items():
        rows = []
        for name, by_method in results.items():
            folds = [by_method[method][measure] for method in methods]
            ours = [f"{np.mean(f):.3f} ± {np.std(f, ddof=1):.3f}" for f in folds]
            rows += [[name, *ours], paper_row(paper[name], digits=3)]
        print_table(measure, ["", *methods], rows)

    rows = []
    for pair in [*PAPER_WINS, ("JCC", "BR"), ("JLEAD", "BR")]:
        ours = [wins_ties_losses(results, *pair, measure) for measure in METRICS]
        rows.append([" against ".join(pair), *ours])
        if pair in PAPER_WINS:
            rows.append(["*paper*", *(f"*{tally}*" for tally in PAPER_WINS[pair])])
    print_table("Wins/ties/losses", ["", *METRICS], rows)

    rows = []
    for name, by_method in results.items():
        ours = np.mean(by_method["JCC"]["0/1 loss"])
        bar = PAPER["0/1 loss"][name][PAPER_METHODS.index("JCC")] + PAPER_JCC_DEVIATION[name]
        rows.append([name, f"{ours:.4f}", f"{bar:.3f}", "yes" if ours <= bar else "no"])
    print_table("JCC's 0/1 loss", ["", "Here", "Paper + its deviation", "Within"], rows)


def chain_objective(X, Y, weights, intercepts):
    """What both libraries minimise at C = 1; `weights` is label x (features, then labels)."""
    margins = (2 * Y - 1) * (sparse.hstack([X, Y]) @ weights.T + intercepts)
    return np.logaddexp(0, -margins).sum() + ((weights**2).sum() + intercepts @ intercepts) / 2


def first_fold(X, Y):
    """Return the training and test parts, without the labels that liblinear would refuse."""
    train, test = next(FOLDS.split(X))
    Y = Y[:, Y[train].any(axis=0)]
    return (X[train], Y[train]), (X[test], Y[test])


def liblinear(C):
    return ClassifierChain(LogisticRegression(C=C, solver="liblinear"))


def median_seconds(models, X, Y):
    runs = [[cpu_time(partial(model.fit, X, Y)) for model in models] for _ in range(REPEATS)]
    return np.median(runs, axis=0)


def training_times(sets):
    rows = []
    for name, (X, Y) in sets.items():
        models = [ESTIMATORS[method.lower()]() for method in METHODS]
        seconds = median_seconds(models, *first_fold(X, Y)[0])
        rows += [[name, *(f"{s:.2f}" for s in seconds)], paper_row(PAPER_SECONDS[name], digits=2)]
    print_table("Training time", ["CPU seconds", *METHODS], rows)


def beside_liblinear(sets):
    rows = []
    for features, scale, C in ("as given", sparse.csr_matrix, 1), ("unit rows", normalize, 4):
        for name, (X, Y) in sets.items():
            train, _ = first_fold(scale(X), Y)
            peer, cc, jcc = median_seconds([liblinear(C), CC(C=C), JCC(C=C)], *train)
            cells = [f"{figure:.2f}" for figure in (peer, cc, jcc, peer / cc, jcc / peer)]
            rows.append([f"{name}, {features}, C = {C}", *cells])
    columns = ["CPU seconds", "liblinear", "CC", "JCC", "liblinear ÷ CC", "JCC ÷ liblinear"]
    print_table("Beside liblinear", columns, rows)


def same_loss(sets):
    rows = []
    for name, (X, Y) in sets.items():
        train, (X_test, Y_test) = first_fold(X, Y)
        peer, cc = liblinear(C=1).fit(*train), CC(C=1).fit(*train)
        ours = np.hstack([cc.coef_, cc.parent_coef_])
        theirs = np.zeros_like(ours)
        for weights, unit in zip(theirs, peer.estimators_, strict=True):
            weights[: unit.coef_.size] = unit.coef_[0]
        intercepts = np.concatenate([unit.intercept_ for unit in peer.estimators_])
        objectives = [
            f"{chain_objective(*train, *fitted):.1f}"
            for fitted in [(theirs, intercepts), (ours, cc.intercept_)]
        ]
        errors = [f"{zero_one_loss(Y_test, model.predict(X_test)):.4f}" for model in (peer, cc)]
        rows.append([name, *objectives, *errors])
    columns = ["", "Objective, liblinear", "Objective, CC", "0/1 loss, liblinear", "0/1 loss, CC"]
    print_table("The same loss", columns, rows)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "part", nargs="?", choices=["peer", "times", "quality", "plain"], default="peer"
    )
    add_data_option(parser)
    parser.add_argument("--sets", nargs="+", choices=list(LABELS), default=list(LABELS))
    arguments = parser.parse_args()
    sets = {name: load(arguments.data, name) for name in arguments.sets}
    with threadpool_limits(1):
        if arguments.part == "peer":
            beside_liblinear(sets)
            same_loss(sets)
        elif arguments.part == "times":
            training_times(sets)
        else:
            quality(sets, plain=arguments.part == "plain")


if __name__ == "__main__":
    main()
