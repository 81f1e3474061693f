"""What a capable user would write instead: scikit-learn on affixes, shape and neighbours.

Speaks enough of lexacq's `build` and `tag` for scorecard.py to run it side by side.
"""

import argparse
import unicodedata
from collections import Counter
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

CONTEXT_WORDS = 500


def lines(path: Path) -> list[str]:
    return [line for line in path.read_text("utf-8").split("\n") if line.strip()]


def spelling(word: str) -> dict[str, int]:
    lower = word.lower()
    first = unicodedata.category(word[0])
    rest = "".join(sorted({"U" if c.isupper() else unicodedata.category(c)[0] for c in word[1:]}))
    suffixes = [f"-{lower[-n:]}" for n in range(1, 5) if n < len(lower)]
    prefixes = [f"{lower[:n]}-" for n in range(1, 4) if n < len(lower)]
    return dict.fromkeys([*suffixes, *prefixes, f"shape {first}", f"shape {first} {rest}"], 1)


def build(args: argparse.Namespace) -> None:
    seed = dict(line.split("\t") for line in lines(args.seed))
    tokens = [token for line in lines(args.corpus) for token in [*line.split(), "\n"]]
    words = list(dict.fromkeys([*(word for word, _ in Counter(tokens).most_common()), *seed]))
    index = {word: i for i, word in enumerate(words)}
    ids = np.array([index[token] for token in tokens])
    pairs = sparse.csr_matrix((np.ones(len(ids) - 1), (ids[:-1], ids[1:])), shape=(len(words),) * 2)
    contexts = [normalize(side[:, :CONTEXT_WORDS].sqrt()) for side in (pairs, pairs.T.tocsr())]
    features = sparse.hstack(
        [DictVectorizer().fit_transform(map(spelling, words)), *contexts]
    ).tocsr()
    model = LogisticRegression(C=3, max_iter=300).fit(
        features[[index[w] for w in seed]], list(seed.values())
    )
    chances = model.predict_proba(features)
    rows = [
        f"{word}\t{seed.get(word, model.classes_[p.argmax()])}\t{p.max():.3f}\n"
        for word, p in zip(words, chances, strict=True)
        if word != "\n"
    ]
    args.output.write_text("word\ttags\tconfidence\n" + "".join(rows), "utf-8")


def tag(args: argparse.Namespace) -> None:
    """Give each word the one of its tags that most word types in the lexicon have alone."""
    lexicon = {
        row[0]: row[1].split() for row in (line.split("\t") for line in lines(args.lexicon)[1:])
    }
    common = Counter(tags[0] for tags in lexicon.values() if len(tags) == 1)
    with args.output.open("w", encoding="utf-8") as out:
        for line in lines(args.input):
            for i, word in enumerate(line.split(), 1):
                best = max(lexicon[word], key=common.__getitem__)
                out.write(f"{i}\t{word}\t_\t_\t{best}\t_\t_\t_\t_\t_\n")
            out.write("\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("verb", choices=["build", "tag"])
    parser.add_argument("--tokenizer", choices=["whitespace"])
    for option in ("corpus", "seed", "lexicon", "input", "output"):
        parser.add_argument(f"--{option}", type=Path)
    parsed = parser.parse_args()
    {"build": build, "tag": tag}[parsed.verb](parsed)
