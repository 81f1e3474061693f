import io
from itertools import product

import pytest

from lexacq.corpus import read_corpus, tokenizer_settings
from lexacq.corpus.lookalikes import Spelling
from tests.conftest import files_in

STEMS = ["".join(letters) for letters in product("bdfgkm", "aoe", "nrs")]


def spelling(words, counts=None):
    return Spelling(words, counts or [1] * len(words))


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("کمی", "كمي"),
        ("تھا", "تها"),
        ("یہ", "يه"),
        ("کمی", "ﻛﻤـﻲ"),
        ("bǝ", "bə"),
        ("Ɔkɔ", "Ↄkↄ"),
        ("yɛ́", "yέ"),
        ("Ɖe", "Ðe"),
        ("ọjọ́", "o̩jó̩"),
        ("și", "şi"),
        ("ɡal", "gal"),
        ("вода", "вoдa"),
        ("fig", "ﬁg"),
        ("ng'a", "ng’a"),
    ],
    ids=ascii,
)
def test_a_word_from_another_keyboard_meets_the_texts(text, typed):
    found = spelling([text, "ہے", "ہم"] if text == "تھا" else [text])
    assert found.plain(typed) == found.plain(text) == text


@pytest.mark.parametrize(("usual", "stray"), ["ǝə", "ɛε", "ɔↄ", "ɩι", "ŋη", "ɡg", "șş"])
def test_twins_in_one_text_are_pooled_and_named(usual, stray, caplog):
    caplog.set_level("INFO")
    words = [stem.replace("g", "t") + usual for stem in STEMS] + [
        f"b{v}{c}{stray}" for v in "aoe" for c in "nrs"
    ]
    corpus = read_corpus(io.StringIO(" ".join(words)), tokenizer=tokenizer_settings())
    assert corpus.spelling.fold(f"Ban{stray}") == f"ban{usual}"
    assert f"ban{stray}" in corpus.words
    assert caplog.text.count("U+") == 2


@pytest.mark.parametrize("pair", ["iı", "iɩ", "yɣ", "uʋ", "aɑ", "lǀ", "ىي", "ہھ", "əǝ"])
def test_letters_that_a_language_tells_apart_stay_apart(pair):
    one, other = pair
    stems = [s.translate(dict(zip(b"bdfgkmaoenrs", "بدفغقمتثجنرس", strict=True))) for s in STEMS]
    stems = stems if one > "\u0600" else STEMS
    # Two minimal pairs, among words that have no twin.
    found = spelling([s + one for s in stems[:35]] + [s + other for s in stems[33:]])
    assert found.fold(stems[34] + one) != found.fold(stems[34] + other)


def test_one_minimal_pair_or_a_symbol_proves_nothing():
    assert not spelling(["kir", "kır", "bir", "a", "α", "á", "à", "bá", "bà"]).pooled


def test_a_capital_i_follows_the_language():
    turkish = spelling(["aktı", "ılık", "iki", "ise"])
    assert [turkish.fold(w) for w in ("Irmak", "İki", "Ise")] == ["ırmak", "iki", "ise"]
    assert spelling(["it", "is"]).fold("Irmak") == "irmak"


def test_real_texts_pool_only_true_twins(corpora):
    pooled = {
        path.name: read_corpus(path, tokenizer=tokenizer_settings()).spelling.pooled
        for pattern in ("languages/uyghur*", "tuning/languages/[be]*", "scripts/[pty]*", "raw/y*")
        for path in files_in(corpora, pattern)
    }
    assert {n: pairs for n, pairs in pooled.items() if pairs} == {
        "yoruba.txt.gz": {"\u0329": "\u0323"}
    }
