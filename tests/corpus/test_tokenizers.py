import io
import random
import re
from unicodedata import normalize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexacq import InputError
from lexacq.corpus import (
    Layout,
    can_be_token,
    clean_word,
    documents,
    read_sentences,
    read_written,
    tokenizer_settings,
)
from lexacq.corpus.shortcut import cut_quickly
from lexacq.corpus.tokenizers import make_tokenizer
from tests.conftest import read_cases

SEED = ["il-", "l-", "ta'", "'r", "'ya", "'yan", "il-lum", "‘o", "-", "'", "New York-", "b.", "a:b"]
PLAIN = Layout("text", unwrap=False)
AWKWARD = [
    *"abIlré1%s;.,!?'’‘ʻ-_@:/()»\" \n\t\r\x0b\x1c\x85\xa0\u0301\u200c\u200d\xad\u200b።।😀",
    *("il-", "'r", "ta'", "www.", "U.S.", "...", "፡", "፡፡", "है", "|"),
]
TEXTS = st.lists(st.sampled_from(AWKWARD), max_size=40).map("".join) | st.text(max_size=30)


def sentences(text, kind=None, word_chars="", seed=()):
    cut = tokenizer_settings(kind, word_chars, seed_words=seed)
    return list(read_sentences(io.StringIO(text), tokenizer=cut, layout=PLAIN))


def tokens(text, **options):
    return [token for sentence in sentences(text, **options) for token in sentence]


@pytest.mark.parametrize("case", read_cases("tokenize.json"))
def test_cases(case):
    assert tokens(case["text"]) == case["tokens"]


@pytest.mark.parametrize(
    "word",
    [
        "ẹ̀kọ́",  # marks with no composed form
        "தமிழ்",  # a virama
        "ʻōlelo",
        "Hawai‘i",
        "ch'aska",
        "orang-orang",
        "ǂKhomani",
        "ˉgbɛ˗",  # spacing tone marks
        "qʷəlʼ",
        "نامه\u200cها",
        "ක්\u200dය",
        "𞤆𞤵𞤤𞤢𞥄𞤪",  # Adlam, beyond 16 bits
        "a\uf218b",  # a private-use letter
        "IŞIK",
        "12,000.50",
    ],
    ids=ascii,
)
def test_a_word_stays_whole(word):
    assert tokens(f"{word} ({word}), {word}.") == [word, "(", word, ")", ",", word, "."]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a b. c d! e", "a b . | c d ! | e"),
        ("a\nb\r\n\n c\u2028d", "a | b | c | d"),
        ("“Go.” (Yes.) Why?! No", "“ Go . ” | ( Yes . ) | Why ? ! | No"),
        ("« Oui ! » Non", "« Oui ! » | Non"),
        ("a.\n» b", "a . | » b"),
        ("so... on--no", "so ... on -- no"),
        ("the U.S. and J. Lee, etc., e.g. me", "the U.S. and J . Lee , etc . , e.g. me"),
        ("है।वह ሰው።ልጅ", "है । | वह ሰው ። | ልጅ"),
        ("(https://a.org/b?c=d), a.b@c.org.", "( https://a.org/b?c=d ) , a.b@c.org ."),
        ("at 3:30, $5 or 50%", "at 3:30 , $ 5 or 50 %"),
        ("col·legi juma´a a_b a/b 'a'", "col·legi juma´a a_b a / b ' a '"),
        ("nin\u0303o ko\xadko\u200e a\xa0b\u200bc፡d", "niño koko a b c d"),
        ("a \x1b[01;31m\x1b[Kred\x1b[m\x1b[Kder, b", "a redder , b"),
        ("a👩\u200d🌾b", "a 👩\u200d🌾 b"),
        ("\u200cخانه\u200c \u200f \ufeffa\x1a", "خانه a"),
        ("ልጁ፡ሄደ፡፡እናቱ ፡፡ መጣች:: ሄደ :: ሰው", "ልጁ ሄደ ፡፡ | እናቱ ፡፡ | መጣች :: | ሄደ :: | ሰው"),
        ("Նա եկավ: Մենք : say: a | b::c", "Նա եկավ : | Մենք : | say : a | b :: c"),
        ("वह है| यह है || वह", "वह है | | यह है || | वह"),
        ("Πού είναι; Εδώ; a; b", "Πού είναι ; | Εδώ ; | a ; b"),
        ("یہ ہے- وہ", "یہ ہے - | وہ"),
        ("(data:image/png;base64,iV+/B==)", "( data:image/png;base64,iV+/B== )"),
        ("བཀྲ་ཤིས་ བདེ་ལེགས། ང", "བཀྲ་ཤིས་ བདེ་ལེགས ། | ང"),
    ],
)
def test_tokens_and_sentences(text, expected):
    assert " | ".join(map(" ".join, sentences(text))) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("il-ktieb L-Ewropa il-5 il- anak-anak", "il- ktieb L- Ewropa il- 5 il- anak-anak"),
        ("ta' Malta, ta’xi", "ta' Malta , ta’ xi"),
        ("o'r Mae’r i‘r aʼr ng'ombe", "o 'r Mae ’r i ‘r a ʼr ng'ombe"),
        ("'run' 'il-ktieb' o'r' a- -- b", "' run ' ' il- ktieb ' o 'r ' a - -- b"),
        ("‘Yan 'yan' 'yan-uwa 'ya'ya", "‘Yan 'yan ' 'yan-uwa 'ya'ya"),
        ("il-lum Il-lum", "il-lum Il-lum"),
        ("‘O kāko‘o kākoʻo", "‘O kāko‘o kākoʻo"),
        ("www.a.mt/ta'il-b", "www.a.mt/ta'il-b"),
    ],
)
def test_seed_forms_are_tokens(text, expected):
    assert tokens(text, seed=SEED) == expected.split()


@pytest.mark.parametrize(
    ("seed", "text", "expected"),
    [
        (
            "Dr. 3.",
            "(Dr. Berg) kom 3. mai. Dr.Berg 3.5",
            "( Dr. Berg ) kom 3. mai . | Dr . Berg 3.5",
        ),
        ("ca. No.", "Ca. 5, ca., no. «No.» x", "Ca. 5 , ca. , no . | « No. » x"),
        ("EU:n km/h C++", "EU:n. USA:n km/h, C++", "EU:n . | USA : n km/h , C++"),
        ("EU:n USA:n", "YK:n sa: se", "YK:n sa : se"),
        ("ba: kima:", "ta: ka:ta, :)", "ta: ka:ta , : )"),
        ("!Xóõ !ami", "!ora ǂa! b", "!ora ǂa ! | b"),
        ("oh! hey!", "oh! go! now", "oh! | go ! | now"),
        ("kesa' tama'", "bira’ lu' 'a", "bira’ lu' ' a"),
        ("'ana 'iki", "‘olelo ka'", "‘olelo ka '"),
        ("l' d' jusqu'", "l'eau 'bon'", "l' eau ' bon '"),
    ],
)
def test_a_seed_shows_which_marks_are_part_of_words(seed, text, expected):
    # Padding makes the text long enough for the shortcut.
    padding = "".join(f"w{'a' * n} " for n in range(40))
    for more in "", padding:
        found = sentences(f"{more}\n{text}", seed=seed.split())[bool(more) :]
        assert " | ".join(map(" ".join, found)) == expected


def test_a_few_marked_words_in_a_large_seed_make_no_letter():
    seed = [f"w{'a' * n}" for n in range(300)] + ["boys'", "girls'"]
    assert tokens("boys' 'no more'", seed=seed) == ["boys'", "'", "no", "more", "'"]


def test_multiword_tokens_are_split_in_raw_text_alone():
    cut = tokenizer_settings(splits=[("del", "de", "el")])
    source = [io.StringIO("Del mar, DEL (del) delta"), ["del"]]
    found = list(map(" ".join, read_sentences(source, tokenizer=cut)))
    assert found == ["De el mar , DE EL ( de el ) delta", "del"]
    (written,) = read_written(io.StringIO("Del  mar."), tokenizer=cut)
    assert written[1:] == (["De", "el", "mar", "."], ["Del", "mar", "."], ["  ", "", ""], {0: 2})


@settings(max_examples=300)
@given(TEXTS, st.sampled_from([None, "whitespace"]), st.sampled_from([3, 1000]))
def test_written_sentences_rebuild_the_text(text, kind, size):
    text = f"a {text}".replace("\x1e", " ")
    how = {"tokenizer": tokenizer_settings(kind, seed_words=SEED), "layout": PLAIN}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(documents, "BLOCK_SIZE", size)
        found = list(read_written(io.StringIO(text), **how))
    assert "".join(one.text + one.spaces[-1] for one in found) == normalize("NFC", text)
    assert [one.words for one in found] == sentences(text, kind, seed=SEED)
    for one in found:
        assert [clean_word(form, how["tokenizer"]) for form in one.forms] == [
            clean_word(word, how["tokenizer"]) for word in one.words
        ]


def test_word_chars_become_letters():
    text = "!Xóõ na: ]a^ 'ia a, b. c"
    assert sentences(text, word_chars="! :]^',.") == [text.split()]


def test_stored_settings_win_and_a_contrary_option_is_refused():
    stored = tokenizer_settings("unicode", ":!", seed_words=["il-"])
    assert tokenizer_settings("unicode", "!:", seed_words=["'r"], stored=stored) == stored
    with pytest.raises(InputError, match="made with --tokenizer unicode"):
        tokenizer_settings("whitespace", stored=stored)
    with pytest.raises(InputError, match="made with --word-chars !:"):
        tokenizer_settings(None, "?", stored=stored)
    with pytest.raises(InputError, match="Use unicode, whitespace"):
        tokenizer_settings("words")


def test_seed_words_are_judged_as_the_text_is():
    cut = tokenizer_settings(seed_words=SEED)
    assert clean_word("ca\xadfe\u0301", cut) == "café"
    assert all(can_be_token(word, cut) for word in ("il-", "il-lum", ".", "U.S."))
    assert not any(can_be_token(word, cut) for word in ("a b", "Mr.", "il-ktieb", ""))
    assert can_be_token("Mr.", tokenizer_settings("whitespace"))


@given(TEXTS)
def test_whitespace_is_str_split(text):
    assert tokens(text, kind="whitespace") == normalize("NFC", text).split()


@given(TEXTS, st.sampled_from([(), SEED]))
def test_no_visible_character_is_lost_or_moved(text, seed):
    def visible(text):
        return normalize("NFD", "".join(c for c in text if c.isprintable() and c not in " ፡"))

    assert visible("".join(tokens(text, seed=seed))) == visible(text)


@given(TEXTS, st.sampled_from([(), SEED]))
def test_tokens_are_composed_and_hold_no_space(text, seed):
    for token in tokens(text, seed=seed):
        assert token.split() == [normalize("NFC", token)]


@given(TEXTS)
def test_composition_makes_no_difference(text):
    assert sentences(normalize("NFD", text)) == sentences(text)


@given(TEXTS, TEXTS)
def test_lines_are_independent(first, second):
    assert sentences(f"{first}\n{second}") == sentences(first) + sentences(second)


@given(TEXTS, st.integers(1, 5))
def test_blocks_may_end_anywhere(text, size):
    whole = sentences(text, seed=SEED)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(documents, "BLOCK_SIZE", size)
        assert sentences(text, seed=SEED) == whole


@pytest.mark.parametrize("word_chars", ["", ".,%"])
@pytest.mark.parametrize("seed", [(), SEED])
def test_the_shortcut_cuts_as_the_tokenizer_does(seed, word_chars):
    tokenizer = make_tokenizer(tokenizer_settings(None, word_chars, seed_words=seed))
    pieces = [piece for piece in AWKWARD if piece not in tokenizer.spaces] + [*"aIʼ𐐀"] * 4
    draw = random.Random(0)
    chunks = "".join(
        "".join(draw.choices(pieces, k=draw.randint(1, 4))) + "\n" for _ in range(5000)
    )
    quick, slow = cut_quickly(tokenizer, chunks), tokenizer.cut(chunks)
    assert re.findall(r"\S+|[^ ]", quick) == re.findall(r"\S+|[^ ]", slow)
