"""Texts that are cut otherwise, and lemmas and features.

tests/benchmarks/evaluation_alignment.py compares with the CoNLL 2018 scorer itself.
"""

import pytest

import lexacq
from lexacq import Entry, Lexicon


def conllu(path, text):
    """Sentences end at `|`, and `del=de+el` is a range."""
    lines = []
    for sentence in text.split("|"):
        place = 0
        for form, _, parts in (token.partition("=") for token in sentence.split()):
            words = parts.split("+") if parts else [form]
            lines += [f"{place + 1}-{place + len(words)}\t{form}" + "\t_" * 8] * bool(parts)
            lines += [f"{place + n}\t{w}\t_\tX" + "\t_" * 6 for n, w in enumerate(words, 1)]
            place += len(words)
        lines.append("")
    path.write_text("\n".join(lines), "utf-8")
    return path


@pytest.mark.parametrize(
    ("found", "gold", "counts"),
    [
        ("a b | c", "a | b c", (3, 3, 3)),
        ("Dr . | Berg kom", "Dr. Berg kom", (2, 4, 3)),
        ("New York is", "New_York is", (1, 3, 2)),
        ("a del b", "a del=de+el b", (2, 3, 4)),
        ("Del=De+lo b", "Del=de+el b", (2, 3, 3)),
        ("do n't go.", "don't=do+n't go .", (2, 3, 4)),
        ("de el | b", "del=de+el b", (3, 3, 3)),
    ],
)
def test_words_are_aligned_by_their_characters(tmp_path, found, gold, counts):
    tagged, right = conllu(tmp_path / "found", found), conllu(tmp_path / "gold", gold)
    scores = lexacq.evaluate(tagged=tagged, gold=right)
    for layer in scores.by_layer.values():
        assert (layer.right, layer.found, layer.gold) == counts
    assert (scores.overall.tokens, scores.overall.accuracy) == (counts[2], counts[0] / counts[2])


GOLD = [
    [("ran", "V", "run", "Mood=Ind|Tense=Past"), ("Saw", "V", "see", "Own=Yes")],
    [("Saw", "V", "see", ""), ("Saw", "N", "saw", "Number=Sing"), ("x", "N", "", "")],
]


def test_lemmas_and_features_of_tagged_text():
    found = [
        [("ran", "V", "run", "Tense=Past|Mood=Ind"), ("Saw", "V", "saw", "")],
        [("Saw", "V"), ("Saw", "N"), ("x", "N")],
    ]
    layers = lexacq.evaluate(tagged=found, gold=GOLD).by_layer
    assert {name: (row.right, row.gold) for name, row in layers.items()} == {
        "words": (5, 5),
        "tags": (5, 5),
        "lemmas": (1, 4),
        "features": (3, 5),
        "universal features": (4, 5),
    }


def test_lemmas_and_features_of_a_lexicon():
    entries = {
        "ran": Entry(("V",), "inferred", lemma="ran", features="Tense=Past,Pres"),
        "Saw": Entry(("N",), "inferred", lemma="Saw", features="Number=Sing"),
    }
    layers = lexacq.evaluate(Lexicon(entries), GOLD).by_layer
    counts = {name: (row.right, row.found, row.gold) for name, row in layers.items()}
    assert counts == {"lemmas": (1, 2, 2), "features": (2, 3, 4)}
