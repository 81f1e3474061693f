"""`split`, and the commands that follow it."""

import json
import shlex
from collections import Counter
from pathlib import Path

import pytest

import lexacq
from lexacq.evaluation import draw_seed, gold_lexicon
from lexacq.seeds.merging import read_seed

ROOT = Path(__file__).parents[2]
SENTENCES = [
    [("the", "DET"), (f"noun{n % 17}", "NOUN"), (f"verb{n % 13}ed", "VERB"), (".", "PUNCT")]
    for n in range(120)
] + [[("noun1", "VERB"), ("#", "SYM"), ('"', "PUNCT"), ("New York", "PROPN")]]


@pytest.fixture
def corpus(tmp_path):
    blocks = ("".join(f"{word}\t{tag}\n" for word, tag in sentence) for sentence in SENTENCES)
    (tmp_path / "corpus.tsv").write_text("\n".join(blocks), "utf-8")
    return "--tagged=corpus.tsv"


def test_the_printed_commands_build_and_score_a_lexicon(run, corpus):
    printed = run("split", corpus, "--seed-size=12", "--output=my task").stdout
    build, evaluate = (shlex.split(line)[1:] for line in printed.splitlines())
    run(*build)
    assert "of 23 words have exactly the right tags" in run(*evaluate).stdout
    from_lexicon, from_text = (
        json.loads(run(*evaluate[:-1], gold, "--json").stdout)
        for gold in ("my task/gold.tsv", "my task/gold.conllu")
    )
    assert from_lexicon["overall"] == pytest.approx(from_text["overall"], abs=1e-4)
    assert from_lexicon["coverage_is_exact"]
    assert not from_lexicon["missing_words"]
    run("tag", "--lexicon=my task/lexicon.tsv", "--corpus=my task/raw.txt", "--output=out.conllu")
    assert "of 484 tokens" in run("evaluate", "--tagged=out.conllu", "--gold=corpus.tsv").stdout


def test_the_files(tmp_path):
    task = lexacq.split(SENTENCES, seed_size=2, frequent=True, output=tmp_path)
    assert task.corpus.read_text("utf-8").splitlines()[-1] == 'noun1 # " New_York'
    assert task.seed.read_text("utf-8") == ".\tPUNCT\nthe\tDET\n"
    gold = lexacq.load(task.gold)
    assert {w: e.count for w, e in gold.items()} == Counter(task.corpus.read_text("utf-8").split())
    assert gold["noun1"].probabilities == {"NOUN": 0.875, "VERB": 0.125}


def test_swapped_columns(tmp_path):
    swapped = [[(tag, word) for word, tag in sentence] for sentence in SENTENCES]
    with pytest.raises(lexacq.InputError, match="35 tags for 6 words"):
        lexacq.split(swapped, seed_size=2, output=tmp_path)


def test_draws_are_uniform_and_nested():
    gold = gold_lexicon(Counter(token for sentence in SENTENCES for token in sentence))
    drawn = Counter(word for draw in range(700) for word in draw_seed(gold, 5, draw=draw))
    assert all(65 < drawn[word] < 135 for word in gold)  # 100 each, with a deviation of 9
    assert set(draw_seed(gold, 5)) < set(draw_seed(gold, 6))


@pytest.mark.parametrize("size", [0, 35])
def test_a_bad_size_leaves_the_earlier_task_whole(run, corpus, tmp_path, size):
    run("split", corpus, "--seed-size=5", "--output=task")
    before = {path: path.read_bytes() for path in (tmp_path / "task").iterdir()}
    result = run("split", corpus, "--seed-size", size, "--output=task", status=2)
    assert "35 different words" in result.stderr
    assert {path: path.read_bytes() for path in (tmp_path / "task").iterdir()} == before


def test_an_edited_seed_is_not_replaced(run, corpus, tmp_path):
    split = ["split", corpus, "--seed-size=5", "--output=task"]
    run(*split)
    run(*split, "--draw=1")
    (tmp_path / "task" / "seed.tsv").write_text("mine\tPRON\n", "utf-8")
    assert "--force" in run(*split, status=2).stderr


def test_a_real_treebank(corpora, tmp_path):
    treebank = corpora / "formats" / "wolof-test.conllu"
    task = lexacq.split(treebank, seed_size=100, output=tmp_path)
    seed, gold = read_seed(task.seed), lexacq.load(task.gold)
    assert len(seed) == 100
    assert all(set(entry.tags) == set(gold[word].tags) for word, entry in seed.items())
    scores = lexacq.evaluate(tagged=task.gold_text, gold=treebank)
    assert (scores.overall.tokens, scores.overall.accuracy) == (task.tokens, 1)


def test_the_sample_and_its_seed():
    text, seed = ROOT / "corpora" / "sample.txt", read_seed(ROOT / "lexicons" / "sample-seed.tsv")
    tokens = [token for sentence in lexacq.tokenize(text) for token in sentence]
    assert sum(map(str.isalpha, tokens)) > 12_000
    assert len(seed) == 400
    assert set(seed) <= set(tokens)
