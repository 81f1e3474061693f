import json

import numpy as np
import pytest
from sklearn import metrics

import lexacq
from lexacq import Entry, InputError, Lexicon

TAGS = ["A", "B", "C", "D"]


def test_lexicon_scores_agree_with_scikit_learn():
    random = np.random.default_rng(0)
    text = [(f"w{n % 90}", random.choice(TAGS).item()) for n in random.zipf(1.3, 900)]
    counts = {word: sum(w == word for w, _ in text) for word, _ in text}
    found = {w: random.choice(TAGS, random.integers(1, 4), replace=False).tolist() for w in counts}
    seed = list(counts)[:10]
    lexicon = {w: Entry(tuple(found[w]), "seed" if w in seed else "inferred") for w in counts}
    scores = lexacq.evaluate(Lexicon(lexicon), [text])

    def table(words):
        gold = np.array([[(word, tag) in text for tag in TAGS] for word in words])
        return gold, np.array([[tag in found[word] for tag in TAGS] for word in words])

    def check(row, gold, guess, tokens, average):
        rates = metrics.precision_recall_fscore_support(gold, guess, average=average)[:3]
        assert (row.precision, row.recall, row.f1) == pytest.approx(rates)
        assert row.hamming_loss == pytest.approx(metrics.hamming_loss(gold, guess))
        assert row.coverage == pytest.approx(np.mean([tag in found[w] for w, tag in tokens]))

    words = [word for word in counts if word not in seed]
    rare = [word for word in words if 2 <= counts[word] <= 4]
    for row, group in (scores.overall, words), (scores.by_frequency["2-4"], rare):
        check(row, *table(group), [token for token in text if token[0] in group], "micro")
        assert (row.words, row.accuracy) == (len(group), metrics.accuracy_score(*table(group)))
    gold, guess = table(words)
    for place, tag in enumerate(TAGS):
        tokens = [token for token in text if token[0] in words and token[1] == tag]
        check(scores.by_tag[tag], gold[:, place], guess[:, place], tokens, "binary")
        have = gold[:, place]
        assert scores.by_tag[tag].accuracy == metrics.accuracy_score(gold[have], guess[have])
    assert sum(row.words for row in scores.by_frequency.values()) == len(words)


def test_a_plain_dictionary_is_scored_outside_the_seed_and_a_missing_word_is_wrong(caplog):
    gold = {"a": "DET", "dog": "NOUN VERB", "ran": "VERB", "far": "ADV"}
    scores = lexacq.evaluate({"a": "DET", "dog": "NOUN", "ran": "VERB"}, gold, seed={"a": "DET"})
    assert (scores.overall.words, scores.missing_words) == (3, 1)
    assert (scores.overall.accuracy, scores.overall.coverage) == (1 / 3, 0.5)
    assert not scores.coverage_is_exact
    assert "“far”" in caplog.text


def test_guesses_are_no_gold():
    lexicon = Lexicon({"a": Entry(("DET",)), "dog": Entry(("NOUN",), "inferred")})
    with pytest.raises(InputError, match="Every gold word is a seed word"):
        lexacq.evaluate(lexicon, lexicon)


def test_another_tag_set_needs_a_map():
    with pytest.raises(InputError, match="--tag-map"):
        lexacq.evaluate({"dog": "NOUN"}, {"dog": "NN"})
    for gold in {"dog": "NN NNS"}, [[("dog", "NN"), ("dog", "NNS")]]:
        scores = lexacq.evaluate({"dog": "NOUN"}, gold, tag_map={"NN": "NOUN", "NNS": "NOUN"})
        assert scores.overall.accuracy == 1


@pytest.fixture
def score_text(run, tmp_path):
    def score(text, *options, status=0):
        (tmp_path / "gold.tsv").write_text("a\tDET\nrun\tNOUN\n\ndogs\tNOUN\nrun\tVERB\n", "utf-8")
        (tmp_path / "out.txt").write_text(text, "utf-8")
        return run("evaluate", "--tagged=out.txt", "--gold=gold.tsv", *options, status=status)

    return score


def test_tagged_text(score_text, tmp_path):
    text = "a/DET run/VERB dogs/NOUN run/VERB\n"
    (tmp_path / "seed.tsv").write_text("a\tDET\n", "utf-8")
    scores = json.loads(score_text(text, "--json", "--lexicon=seed.tsv").stdout)
    assert scores["overall"] == {"tokens": 4, "accuracy": 0.75}
    noun = {"tokens": 2, "found": 1, "precision": 1, "recall": 0.5, "f1": 2 / 3}
    assert scores["by_tag"]["NOUN"] == noun
    assert scores["by_frequency"]["2-4"] == {"tokens": 2, "accuracy": 0.5}
    assert scores["by_source"]["unknown"] == {"tokens": 3, "accuracy": 2 / 3}
    printed = score_text(text).stdout
    assert printed.startswith("75.0% of 4 tokens")
    assert "NOUN as VERB (1)" in printed


@pytest.mark.parametrize(
    ("found", "gold", "accuracy"), [("NOUN", "noun", 1), ("Noun.", "NOUN", 1), ("nc", "Nc", 0.5)]
)
def test_letter_case_tells_apart_only_tags_that_are_not_universal(found, gold, accuracy):
    tagged, right = ([[("a", "DET"), ("dog", tag)]] for tag in (found, gold))
    assert lexacq.evaluate(tagged=tagged, gold=right).overall.accuracy == accuracy


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "a/X run/X\ndog/X z/X",
            "out.txt, line 2: 'z' stands where gold.tsv, line 4, has 'dogs run'",
        ),
        ("a/X run/X\n", "gold.tsv, line 4: The tagged text has ended"),
        ("a/X run/X dogs/X run/X\n./X\n", "out.txt, line 2: The gold text has ended"),
    ],
)
def test_other_text_is_refused(score_text, text, message):
    assert message in score_text(text, status=2).stderr


@pytest.mark.parametrize("options", [[], ["--gold=gold.tsv"], ["--sample=sample.tsv"]])
def test_options_that_name_no_job(run, options):
    assert "Give --lexicon and --gold" in run("evaluate", *options, status=2).stderr
