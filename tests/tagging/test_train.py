import pickle
import subprocess
import sys
from pathlib import Path
from zlib import crc32

import conllu
import msgspec
import numpy as np
import pytest

import lexacq
from lexacq.tagging import supervised
from tests.conftest import ROOT

LINES = ["the/D dog/N runs/V", "the/D cat/N sleeps/V", "we/P sing/V", "we/P eat/V", "the/D walk/N"]
TAGGED = [[tuple(token.split("/")) for token in line.split()] for line in LINES]
TEXT = [[word for word, _ in sentence] for sentence in TAGGED] * 9 + [["we", "walk"]] * 9
TAGS = {word: tag for sentence in TAGGED for word, tag in sentence}
STORED = ROOT / "tests/formats/version-2/tagger.model"


def tags(tagger, text):
    return " ".join(tag for _, tag in tagger.tag(text.split()))


@pytest.fixture(scope="module")
def tagger():
    return lexacq.train(TAGS | {"walk": "N V"}, TEXT, tagged=TAGGED)


def test_sentences_teach_what_raw_text_cannot():
    text = [["a", "x"], ["b", "x"]] * 30
    taught = [[("a", "A"), ("x", "N")], [("b", "A"), ("x", "V")]] * 20
    tagger = lexacq.train({"a": "A", "b": "A", "x": "N V"}, text, tagged=taught)
    assert [tags(tagger, "a x"), tags(tagger, "b x")] == ["A N", "A V"]


def test_two_words_may_answer_one_context_in_opposite_ways():
    taught = [
        [(before, before.upper()), (word, tag)]
        for before, word, tag in ["axN", "bxV", "ayV", "byN"]
    ] * 30
    text = [[word for word, _ in sentence] for sentence in taught]
    tagger = lexacq.train({"a": "A", "b": "B", "x": "N V", "y": "N V"}, text, tagged=taught)
    assert tagger.tag_sents(text) == taught


def test_a_long_treebank_is_sampled_for_weights(monkeypatch):
    monkeypatch.setattr(supervised, "MOST_CELLS", 100)
    assert tags(lexacq.train(TAGS, TEXT, tagged=TAGGED * 9), "we sing") == "P V"


def test_a_word_that_was_only_seen_may_get_another_tag():
    seen = lexacq.Entry(("N",), probabilities={"N": 0.6, "V": 0.4}, listed=False)
    lexicon = lexacq.Lexicon({**lexacq.load(TAGS), "walk": seen})
    assert tags(lexacq.train(lexicon, TEXT), "we walk") == "P V"
    assert tags(lexacq.train(lexicon, TEXT, tagged=TAGGED[:4] * 20), "we walk") == "P V"


def test_a_listed_set_binds_whatever_the_sentences_say():
    tagger = lexacq.train(TAGS, TEXT, tagged=[*TAGGED, *[[("we", "P"), ("walk", "V")]] * 20])
    assert tags(tagger, "we walk") == "P N"


def test_a_closed_tag_stays_closed():
    lexicon = lexacq.build([*TEXT, ["blick", "dog", "runs"]], TAGS, closed_tags="D")
    model = lexacq.train(lexicon, TEXT, tagged=TAGGED).model
    assert model.shares[model.words.index("blick"), model.tags.index("D")] == 0


def test_sentences_may_bring_words_tags_and_gaps(caplog):
    more = [[("oh", "I"), ("the", ""), ("dog", "N")]] * 5
    assert tags(lexacq.train(TAGS, TEXT, tagged=TAGGED + more), "oh the dog") == "I D N"
    assert "lexicon lacks “I”" in caplog.text


def test_sentences_in_another_tag_set_are_refused_or_renamed():
    other = [[(word, tag * 2) for word, tag in sentence] for sentence in TAGGED]
    with pytest.raises(lexacq.InputError, match="--column or a --tag-map"):
        lexacq.train(TAGS, TEXT, tagged=other)
    renamed = lexacq.train(TAGS, TEXT, tagged=other, tag_map={t * 2: t for t in "DNPV"})
    assert renamed.tags == tuple("DNPV")


def test_a_saved_tagger_gives_the_same_confidences(tagger, tmp_path):
    tagger.save(tmp_path / "m")
    sentences = [*TEXT, ["We", "blick", "walk"]]
    loaded = lexacq.Tagger.load(tmp_path / "m")
    assert loaded.tag_sents(sentences, confidence=True) == tagger.tag_sents(
        sentences, confidence=True
    )


def test_saving_spares_a_file_that_is_not_lexacqs(tagger, tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(lexacq.InputError, match="--force"):
        tagger.save(tmp_path / "notes")


def test_a_model_of_format_version_2_still_opens():
    assert tags(lexacq.Tagger.load(STORED), "The walk sleeps") == "D N V"


def changed(stored, **fields):
    header, _, body = stored.split(b"\n", 2)
    old = msgspec.msgpack.decode(body)
    body = msgspec.msgpack.encode(
        old | {name: change(old[name]) for name, change in fields.items()}
    )
    return b"%b\n%08x\n%b" % (header, crc32(body), body)


def first_is(value):
    return lambda array: value.tobytes() + array[4:]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda good: b"", "not a lexacq model"),
        (lambda good: pickle.dumps({}), "not a lexacq model"),
        (lambda good: good.replace(b"\n", b"\r\n"), "binary"),
        (lambda good: good[:-9], "damaged"),
        (lambda good: good[:35], "damaged"),
        (lambda good: good.replace(b"walk", b"talk"), "damaged"),
        (lambda good: good.replace(b"version 2", b"version 3"), "Upgrade"),
        (lambda good: changed(good, words=lambda words: words[1:]), "damaged"),
        (lambda good: changed(good, states=first_is(np.int32(99))), "damaged"),
        (lambda good: changed(good, starts=first_is(np.int32(-1))), "damaged"),
        (lambda good: changed(good, kinds=first_is(np.int32(9999))), "damaged"),
        (lambda good: changed(good, weights=first_is(np.float32("nan"))), "damaged"),
    ],
)
def test_a_damaged_model_is_refused(tmp_path, damage, message):
    (tmp_path / "m").write_bytes(damage(STORED.read_bytes()))
    with pytest.raises(lexacq.InputError, match=message):
        lexacq.Tagger.load(tmp_path / "m")


def test_loading_waits_for_no_learner():
    slow = {"nltk", "sklearn", "scipy.optimize", "lexacq.refinement", "lexacq.seeds.readers"}
    load = f"lexacq.Tagger.load({str(STORED)!r})"
    check = f"import lexacq, sys; {load}; sys.exit(bool({slow} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


SPANISH = """\
1\tvengo\t_\tVERB\t_\t_\t_\t_\t_\t_
2-3\tdel\t_\t_\t_\t_\t_\t_\t_\t_
2\tde\t_\tADP\t_\t_\t_\t_\t_\t_
3\tel\t_\tDET\t_\t_\t_\t_\t_\t_
4\tmar\t_\tNOUN\t_\t_\t_\t_\t_\t_
5\t.\t_\tPUNCT\t_\t_\t_\t_\t_\t_

"""


@pytest.fixture
def spanish(run):
    Path("raw.txt").write_text("vengo del mar.\nvengo del sur.\n" * 5)
    Path("seed.conllu").write_text(SPANISH * 3)
    run("build", "--corpus=raw.txt", "--seed=seed.conllu")
    run("train", "--corpus=raw.txt", "--lexicon=lexicon.tsv", "--tagged=seed.conllu", "--output=m")
    return run


def test_a_model_stands_alone_and_splits_words_as_its_seed_did(spanish):
    for name in "raw.txt", "seed.conllu", "lexicon.tsv", "lexicon.run.json":
        Path(name).unlink()
    [sentence] = conllu.parse(spanish("tag", "--model=m", "--input=-", input="del mar del.").stdout)
    assert [row["form"] for row in sentence] == ["del", "de", "el", "mar", "del", "de", "el", "."]
    assert [row["upos"] for row in sentence][:4] == ["_", "ADP", "DET", "NOUN"]
    assert (sentence[4]["id"], sentence[4]["misc"]) == ((4, "-", 5), {"SpaceAfter": "No"})
    assert sentence.metadata["text"] == "del mar del."


def test_lemmas_and_features_are_filled_and_marked_if_the_seed_had_them(spanish):
    assert "guessed_lemma" not in spanish("tag", "--model=m", "--input=raw.txt").stdout
    Path("seed.conllu").write_text(SPANISH.replace("_\tVERB\t_\t_", "venir\tVERB\t_\tPerson=1") * 3)
    spanish("build", "--corpus=raw.txt", "--seed=seed.conllu", "--output=rich.tsv")
    spanish("train", "--corpus=raw.txt", "--lexicon=rich.tsv", "--tagged=seed.conllu", "--output=m")
    sentence = conllu.parse(spanish("tag", "--model=m", "--input=raw.txt").stdout)[0]
    assert (sentence[0]["lemma"], sentence[0]["feats"]) == ("venir", {"Person": "1"})
    assert {"guessed_lemma", "guessed_feats"} <= sentence.metadata.keys()
    assert lexacq.Tagger.load("m").analyse(["vengo"]) == [("vengo", "VERB", "venir", "Person=1")]


def test_the_taggers_own_guesses_teach_it_nothing(spanish):
    spanish("tag", "--model=m", "--input=raw.txt", "--output=out.conllu")
    again = "train", "--corpus=raw.txt", "--lexicon=lexicon.tsv", "--tagged=seed.conllu"
    spanish(*again, "--tagged=out.conllu", "--output=again")
    assert Path("again").read_bytes() == Path("m").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--model=m"], "either --model and --input"),
        (["--model=m", "--input=raw.txt", "--lexicon=lexicon.tsv"], "either --model and --input"),
        (["--model=lexicon.tsv", "--input=raw.txt"], "not a lexacq model"),
        (["--model=gone", "--input=raw.txt"], "cannot be read"),
        (["--model=m", "--input=raw.txt", "--output=m"], "one of the inputs"),
        (["--model=m", "--input=raw.txt", "--tokenizer=whitespace"], "other words"),
    ],
)
def test_a_wrong_call_says_what_to_do(spanish, arguments, message):
    assert message in spanish("tag", *arguments, status=2).stderr
