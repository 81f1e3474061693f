import pickle
import re
from pathlib import Path

import pytest
from nltk.tag import BigramTagger, TaggerI, UnigramTagger

import lexacq

TAGS = {"the": "D", "we": "P", "dog": "N", "café": "N", "sing": "V", "walk": "N V", "oh": "I"}
TAGS |= dict.fromkeys(["&", "<", '"', "|", "ẹ́"], "S")
TEXT = 'the dog\nwe sing\nwe walk\nthe walk\nthe café & < " | ẹ́\n' * 3
SENTENCES = [line.split() for line in TEXT.splitlines()]


def test_the_tagger_has_nltks_interface():
    tagger = lexacq.Tagger(TAGS, SENTENCES)
    assert isinstance(tagger, TaggerI)
    assert tagger.tag(iter(["we", "cafe\u0301"])) == [("we", "P"), ("cafe\u0301", "N")]
    assert tagger.accuracy([[("we", "P"), ("walk", "V")], [("the", "D"), ("walk", "V")]]) == 0.75
    with pytest.raises(lexacq.InputError, match="list of strings"):
        tagger.tag("we walk")


def test_a_tagger_can_be_pickled_as_nltks_are():
    tagger = lexacq.Tagger(TAGS, SENTENCES)
    sentence = ["we", "walk", "the", "unheard-of", "dog"]
    assert pickle.loads(pickle.dumps(tagger)).tag(sentence) == tagger.tag(sentence)


@pytest.mark.filterwarnings("ignore:overflow encountered in cast")  # NLTK's log of 0 is -1e300
def test_the_manuals_recipe_trains_nltks_baum_welch_within_the_lexicon(tmp_path, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs/tagging.md").read_text("utf-8")
    [recipe] = [c for c in re.findall(r"```python\n(.*?)```", manual, re.S) if "to_nltk" in c]
    monkeypatch.chdir(tmp_path)
    Path("raw.txt").write_text(TEXT, "utf-8")
    Path("lexicon.tsv").write_text("".join(f"{w}\t{t}\n" for w, t in TAGS.items()), "utf-8")
    names = {}
    exec(recipe, names)
    trained = names["trained"]
    assert trained.tag(["we", "walk"]) == [("we", "P"), ("walk", "V")]
    assert trained.tag(["the", "walk"]) == [("the", "D"), ("walk", "N")]
    assert [tag for _, tag in trained.tag(["oh", "we", "sing", "blick", "the", "dog"])][1::3] == [
        "P",
        "D",
    ]
    assert trained.tag(["oh", "the", "dog"]) == [("oh", "I"), ("the", "D"), ("dog", "N")]
    for word in set(TEXT.split()):
        emitting = {tag for tag in trained._states if trained._outputs[tag].prob(word) > 0}
        assert emitting == set(TAGS[word].split())


def test_it_is_a_backoff_that_sees_the_whole_sentence():
    tagger = lexacq.Tagger(TAGS, SENTENCES)
    unigrams = UnigramTagger([[("sing", "SONG"), ("the", "D")]], backoff=tagger)
    chain = BigramTagger([[("dog", "PET")]], backoff=unigrams)
    assert chain.tag(["we", "walk"]) == [("we", "P"), ("walk", "V")]
    assert chain.tag(["the", "walk", "sing"]) == [("the", "D"), ("walk", "N"), ("sing", "SONG")]
    assert unigrams.backoff is tagger


def test_it_has_nltks_scores_and_no_other_strange_names():
    tagger, gold = lexacq.Tagger(TAGS, SENTENCES), [[("we", "P"), ("dog", "V")]]
    assert tagger.confusion(gold)["V", "N"] == 1
    assert tagger.recall(gold)["P"] == 1
    assert not hasattr(tagger, "parse")
