import gzip
import io
import random
import tracemalloc
from collections import Counter
from itertools import pairwise
from unicodedata import normalize

import numpy as np
import pytest

from lexacq import InputError
from lexacq.corpus import counting, documents, limits, read_corpus, tokenizer_settings, word_ids
from tests.conftest import files_in

UNICODE, WHITESPACE = tokenizer_settings(), tokenizer_settings("whitespace")
KHMER = "ខ្ញុំ ចង់ ទៅ ផ្សារ ជាមួយ ម្តាយ របស់ ខ្ញុំ នៅ ថ្ងៃ ស្អែក\n"
CHINESE = "我们 明天 早上 一起 去 市场 买 水果 。\n"


def count(text, tokenizer=UNICODE, **options):
    return read_corpus(io.StringIO(text), tokenizer=tokenizer, **options)


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("block_size", [3, 100, 10**6])
def test_counts_match_counter_however_the_text_is_cut(monkeypatch, block_size, stream):
    monkeypatch.setattr(documents, "BLOCK_SIZE", block_size)
    monkeypatch.setattr(counting, "_REPLAY_BYTES", 64)
    monkeypatch.setattr(counting, "_SMALLEST_BATCH", 50)
    monkeypatch.setattr(counting, "_SPOOL_IN_MEMORY", 500)
    draw = random.Random(0)
    words = ["".join(draw.choices("abé𐐀,", k=draw.randint(1, 4))) for _ in range(300)]
    lines = [draw.choices(words, k=draw.randint(0, 12)) for _ in range(200)]
    corpus = count("\n".join(map("  ".join, lines)), WHITESPACE, stream=stream)

    tokens = [token for line in lines for token in line]
    bounded = [token for line in lines if line for token in (*line, None)]
    names = [*corpus.words, None]
    assert list(zip(corpus.words, corpus.counts, strict=True)) == Counter(tokens).most_common()
    bigrams = {(names[a], names[b]): n for (a, b), n in corpus.bigrams.todok().items()}
    assert bigrams == Counter(pairwise(tokens if stream else [None, *bounded]))
    assert [names[i] for block in corpus.replay() for i in block] == bounded
    assert {block[-1] for block in corpus.replay()} == {corpus.boundary}


def test_forgetting_chunks_changes_nothing(monkeypatch):
    text = "a b. (a) b, a! « b » a,b b;a. " * 5
    expected = np.concatenate(list(count(text).replay()))
    monkeypatch.setattr(word_ids, "_REMEMBERED", 5)
    monkeypatch.setattr(documents, "BLOCK_SIZE", 7)
    assert np.array_equal(np.concatenate(list(count(text).replay())), expected)


def test_one_long_line_needs_no_more_memory_than_many(tmp_path, monkeypatch):
    monkeypatch.setattr(counting, "_SPOOL_IN_MEMORY", 1)
    monkeypatch.setattr(counting, "_SMALLEST_BATCH", 1000)

    def peak(piece, times):
        (tmp_path / "text").write_text(piece * times, "utf-8")
        tracemalloc.start()
        corpus = read_corpus(tmp_path / "text", tokenizer=WHITESPACE)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert corpus.counts.sum() == 4 * times
        return most

    count("Load the kernels first.")
    assert peak("one two three four ", 10**6) < 1.2 * peak("one two three four\n", 2 * 10**5)


@pytest.mark.parametrize("text", ["", " \n\n", "\u200f\u200b"])
def test_an_empty_corpus_is_refused(text):
    with pytest.raises(InputError, match="holds no words"):
        count(text)


@pytest.mark.parametrize("letter", "x𐐀")
@pytest.mark.parametrize("excess", [1, 10**6])
def test_a_stretch_too_long_for_a_token_is_skipped(letter, excess, caplog):
    longest = letter * limits.MAX_TOKEN_LENGTH
    assert longest in count(f"a {longest} b").words
    assert count(f"a\nb\nc {longest}{'x' * excess} d").words == ["a", "b", "c", "d"]
    assert "in line 3. It runs past the limit" in caplog.text


def test_a_long_stretch_of_unspaced_text_is_not_merely_skipped():
    with pytest.raises(InputError, match="no spaces between its words"):
        count(f"A title\n{CHINESE.replace(' ', '').strip() * 2000}")


def test_the_vocabulary_is_limited(monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORDS", 3)
    assert len(count("a b c a").words) == 3
    with pytest.raises(InputError, match="more than 3 different words"):
        count("a b c d")
    monkeypatch.setattr(limits, "MAX_CHARACTERS", 6)
    assert count("one two one").words == ["one", "two"]
    with pytest.raises(InputError, match="more than 6 characters"):
        count("one four")


@pytest.mark.parametrize("tokenizer", [UNICODE, WHITESPACE])
@pytest.mark.parametrize("spaced", [KHMER, CHINESE])
def test_unspaced_text_is_refused_until_it_is_segmented(spaced, tokenizer):
    unspaced = spaced.replace(" ", "")
    with pytest.raises(InputError, match="no spaces between its words"):
        count(unspaced * 50, tokenizer)
    assert set(count(spaced * 50, tokenizer).words) == set(spaced.split())
    assert (
        "quotes" in count(f"{'A text that quotes a little. ' * 9}{unspaced}" * 9, tokenizer).words
    )


def test_zero_width_spaces_divide_words_only_for_the_unicode_tokenizer():
    text = KHMER.replace(" ", "\u200b") * 5
    assert set(count(text).words) == set(KHMER.split())
    with pytest.raises(InputError, match="no spaces"):
        count(text, WHITESPACE)


def test_an_okina_taken_for_a_quotation_mark_is_reported(caplog):
    count("he said ‘yes’ " * 50)
    assert not caplog.text
    count("ka ‘āina " * 50)
    assert "--word-chars" in caplog.text


def test_clitics_that_the_seed_lacks_are_named(caplog):
    caplog.set_level("INFO")
    text = " ".join(f"host{n} tal-host{n} host{n}'r well-known" for n in range(12))
    count(text)
    assert "joined to tal-, 'r." in caplog.text
    caplog.clear()
    count(text, tokenizer_settings(seed_words=["tal-", "'r"]))
    assert not caplog.text


def test_an_empty_file_among_others_is_named(tmp_path, caplog):
    for name, text in ("a", "words"), ("b", ""), ("c", "\n"):
        (tmp_path / name).write_text(text, "utf-8")
    assert read_corpus(tmp_path, tokenizer=UNICODE).words == ["words"]
    assert f"no words in {tmp_path / 'b'} and 1 more." in caplog.text


def test_real_scripts(corpora):
    for path in files_in(corpora, "scripts/*.txt"):
        if path.stem in ("bod", "khm"):
            with pytest.raises(InputError, match="no spaces"):
                read_corpus(path, tokenizer=UNICODE)
            continue
        corpus = read_corpus(path, tokenizer=UNICODE)
        letters = [sum(map(str.isalpha, word)) for word in corpus.words]
        text = path.read_text("utf-8")
        assert corpus.counts @ letters == sum(map(str.isalpha, text)), path.name
        assert corpus.counts[np.nonzero(letters)].sum() <= 1.02 * len(
            text.replace("፡", " ").split()
        )


def test_real_text_is_counted_as_str_split_does(corpora):
    for path in [*files_in(corpora, "raw/*.gz"), corpora / "malagasy/raw.txt.gz"]:
        text = normalize("NFC", gzip.decompress(path.read_bytes()).decode("utf-8-sig"))
        corpus = read_corpus(path, tokenizer=WHITESPACE)
        assert dict(zip(corpus.words, corpus.counts.tolist(), strict=True)) == Counter(text.split())
