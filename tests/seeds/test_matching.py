import pytest

from lexacq.corpus import read_corpus
from lexacq.options import TokenizerSettings
from lexacq.seeds.matching import match_seed
from lexacq.seeds.merging import read_seed


def matched(seed, *words):
    return match_seed(read_seed(seed), read_corpus([list(words)], tokenizer=TokenizerSettings()))


def test_the_report_is_brief_and_names_slips(caplog):
    nouns = {f"w{letter}": "NOUN" for letter in "abcdefghij"}
    matched(nouns | {"kër": "NUON", "dem": "VERB", "ci biir": "ADP"}, "wa", "kër", "dem")
    never, lacks, slips = caplog.messages
    assert "“ci biir”" in never
    assert "9 of the 13" in lacks
    assert lacks.endswith("“wf” and 4 more.")
    assert slips.endswith("NUON (of “kër”) for NOUN.")


@pytest.mark.parametrize(
    ("common", "rare", "is_slip"),
    [
        ("NN NNS NNP", "NNPS", False),
        ("Ncmsn Ncfsn", "Ncmsa", False),
        ("NOUN ADJ", "NOUN_PROP", False),
        ("NOUN ADJ", "ADJP", False),
        ("NOUN ADJ", "NOUNS", True),
        ("Nome Verbo", "Vebro", True),
    ],
)
def test_a_fine_tag_is_no_slip(caplog, common, rare, is_slip):
    seed = {f"w{n}": common for n in range(3)} | {"x": rare}
    matched(seed, *seed, ".", "12")
    assert ["slips" in message for message in caplog.messages] == [True] * is_slip


def test_a_word_with_a_space_meets_a_ready_token():
    assert list(matched({"gia đình": "NOUN"}, "gia đình")) == ["gia_đình"]


def test_a_word_meets_its_look_alike_and_keeps_its_spelling(caplog):
    assert list(matched({"bə": "ADJ"}, "bǝ", "lo")) == ["bə"]
    (notice,) = caplog.messages
    assert "U+0259" in notice
    assert "U+01DD" in notice
