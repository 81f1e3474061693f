import io
import json
from pathlib import Path

import pytest

import lexacq
from lexacq.storage.files import checksum
from tests.conftest import ROOT

SAMPLE = ROOT / "corpora" / "sample.txt"
SAMPLE_SEED = ROOT / "lexicons" / "sample-seed.tsv"

CLASSES = {
    "DET": ["the", "a", "this"],
    "NOUN": ["cat", "dog", "hen", "fox", "cow", "pig", "owl", "ram"],
    "VERB": ["sat", "ran", "fell", "slept", "hid", "ate", "woke", "left"],
}
SENTENCES = [[d, n, v] for d in CLASSES["DET"] for n in CLASSES["NOUN"] for v in CLASSES["VERB"]]
TEXT = "".join(" ".join(sentence) + "\n" for sentence in SENTENCES)
GOLD = {word: (tag,) for tag, words in CLASSES.items() for word in words}
SEED = {word: tag for tag, words in CLASSES.items() for word in words[:-1]}


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("raw.txt").write_text(TEXT, "utf-8")
    Path("seed.tsv").write_text("".join(f"{word}\t{tag}\n" for word, tag in SEED.items()), "utf-8")


@pytest.fixture(scope="module")
def sample():
    return lexacq.build(SAMPLE, SAMPLE_SEED)


def tags_of(lexicon):
    return {word: entry.tags for word, entry in lexicon.items()}


def test_words_take_the_tags_of_those_that_are_used_like_them():
    lexicon = lexacq.build(SENTENCES, SEED, clusters=3)
    assert tags_of(lexicon) == GOLD
    assert {word for word in lexicon if lexicon[word].source == "seed"} == SEED.keys()
    assert sorted(path.name for path in Path().iterdir()) == ["raw.txt", "seed.tsv"]


@pytest.mark.parametrize(
    "corpus",
    [
        lambda: SENTENCES,
        lambda: iter(SENTENCES),
        lambda: map(tuple, SENTENCES),
        lambda: io.StringIO(TEXT),
        lambda: [Path("raw.txt")],
        lambda: Path().glob("*.txt"),
    ],
)
@pytest.mark.parametrize(
    "seed", [lambda: {word: {tag} for word, tag in SEED.items()}, lambda: Path().glob("seed.*")]
)
def test_values_in_memory_give_what_paths_give(corpus, seed):
    expected = lexacq.build("raw.txt", "seed.tsv", refine="none")
    assert lexacq.build(corpus(), seed(), refine="none") == expected


def test_every_word_has_an_entry_and_seed_words_keep_their_tags(sample):
    tokens = [token for sentence in lexacq.tokenize(SAMPLE) for token in sentence]
    counts = [entry.count for entry in sample.values()]
    assert sample.keys() == set(tokens)
    assert sum(counts) == len(tokens)
    assert counts == sorted(counts, reverse=True)
    for word, entry in lexacq.load(SAMPLE_SEED).items():
        assert (set(sample[word].tags), sample[word].confidence) == (set(entry.tags), 1)
    for entry in sample.values():
        assert set() < set(entry.tags) <= entry.probabilities.keys()
        assert 0 <= entry.confidence <= 1
    quality = sample.record.quality
    assert 0 < quality.low < quality.accuracy < quality.high < 1


def test_the_sample_s_plain_words_come_out_right(sample):
    plain = {"sheep": "NOUN", "bridge": "NOUN", "turned": "VERB", "take": "VERB", "six": "NUM"}
    assert {word: (sample[word].source, *sample[word].tags) for word in plain} == {
        word: ("inferred", tag) for word, tag in plain.items()
    }


def test_the_output_loads_as_it_was_built_and_its_record_names_the_inputs():
    built = lexacq.build("raw.txt", "seed.tsv", output="out.tsv", closed_tags="DET", clusters=4)
    loaded = lexacq.load("out.tsv")
    assert (tags_of(loaded), loaded.record) == (tags_of(built), built.record)
    record = json.loads(Path("out.run.json").read_text("utf-8"))
    assert record["lexicon_sha256"] == checksum("out.tsv")
    assert (record["settings"]["clusters"], record["settings"]["closed_tags"]) == (4, ["DET"])
    assert record["inputs"] == [
        {"role": "corpus", "name": "raw.txt", "sha256": checksum("raw.txt")},
        {"role": "seed", "name": "seed.tsv", "sha256": checksum("seed.tsv")},
    ]


def test_a_stored_tree_gives_the_same_lexicon(sample):
    lexacq.cluster(SAMPLE, output="tree")
    stages = set()
    reused = lexacq.build(SAMPLE, SAMPLE_SEED, tree="tree", progress=lambda s, *_: stages.add(s))
    assert reused == sample
    assert stages
    assert not any("Cluster" in stage for stage in stages)


def test_a_tree_brings_its_tokenizer():
    Path("raw.txt").write_text(TEXT + "the cat sat.\n", "utf-8")
    lexacq.cluster("raw.txt", output="tree", tokenizer="whitespace")
    assert "sat." in lexacq.build("raw.txt", SEED, tree="tree")
    assert "sat." not in lexacq.build("raw.txt", SEED)


def test_fewer_words_than_clusters_have_one_each():
    lexicon = lexacq.build(SENTENCES, SEED, clusters=500)
    assert len({entry.cluster for entry in lexicon.values()}) == len(GOLD)
    assert lexicon.record.settings.clusters == len(GOLD)


@pytest.mark.parametrize("refine", ["auto", "none", "cc"])
@pytest.mark.parametrize("closed", ["DET", ["DET"]])
def test_a_closed_tag_goes_to_no_other_word(refine, closed):
    lexicon = lexacq.build(SENTENCES, SEED, clusters=3, closed_tags=closed, refine=refine)
    assert {word for word in lexicon if "DET" in lexicon[word].tags} == {"the", "a"}


def test_a_seed_word_that_the_text_lacks_is_kept():
    entry = lexacq.build(SENTENCES, SEED | {"yak": "NOUN"})["yak"]
    assert (entry.tags, entry.source, entry.count, entry.cluster) == (("NOUN",), "seed", 0, "")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"corpus": []}, "no words"),
        ({"corpus": [[]]}, "no words"),
        ({"seed": {"yak": "NOUN"}}, "No seed word is in the corpus"),
        ({"method": "best"}, "--method cannot be 'best'. Use tree, "),
        ({"refine": None}, "--refine cannot be None. Use auto, "),
        ({"tree": "tree", "clusters": 3}, "Leave out --clusters"),
    ],
)
def test_bad_input_raises_one_kind_of_error(arguments, message):
    with pytest.raises(lexacq.InputError, match=message):
        lexacq.build(**{"corpus": SENTENCES, "seed": SEED} | arguments)


def test_an_input_from_an_iterator_is_never_replaced():
    with pytest.raises(lexacq.InputError, match="one of the inputs"):
        lexacq.build(Path().glob("*.txt"), SEED, output="raw.txt", force=True)
