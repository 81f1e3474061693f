"""Word lists for spelling checkers, with the real Hunspell."""

from unicodedata import normalize

import lexacq
from lexacq import Entry, Lexicon
from tests.exports.programs import call, needs

WORDS = ["the", "Paris", "ng'ombe", "menya-menya", "ọ̀rẹ́", "kër", "ma1", "می‌روم", "हिन्दी", "a/b"]
LEXICON = Lexicon(
    {word: Entry(("X",)) for word in [*WORDS, "The", "THE", "PARIS", ",", "12"]}
    | {"dogs": Entry(("NOUN",), "inferred", lemma="dog")}
)


def test_a_plain_list_has_each_word_once(tmp_path):
    lexacq.export(LEXICON, format="wordlist", output=tmp_path / "words.txt")
    assert (tmp_path / "words.txt").read_text("utf-8").split() == sorted([*WORDS, "dogs"])


@needs("hunspell", "hunspell")
def test_hunspell_takes_the_words_and_no_others(tmp_path):
    def hunspell(option, *words):
        return call(
            "hunspell", "-i", "UTF-8", "-d", tmp_path / "xx", option, text=" ".join(words) + "\n"
        )

    lexacq.export(LEXICON, format="hunspell", output=tmp_path / "xx.dic")
    right = [*WORDS[:-1], "The", "THE", "PARIS", "ng’ombe", normalize("NFD", "Kër"), "dogs,", "12"]
    wrong = ["teh", "paris", "ker", "ng'omba", "ọrẹ", "ma2", "हिन्दू", "a"]
    assert hunspell("-l", *right, *wrong).split() == wrong
    assert ": kër" in hunspell("-a", "ker")
    assert hunspell("-m", "dogs").split() == ["dogs", "st:dog", "po:NOUN"]
