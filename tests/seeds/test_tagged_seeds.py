"""Tagged text and Python values as seeds."""

from collections import Counter

import pandas as pd
import pytest

from lexacq import InputError
from lexacq.seeds import in_memory
from lexacq.seeds.flextext_names import spell_out
from lexacq.seeds.formats import read_file
from lexacq.seeds.listing import Listing
from lexacq.seeds.merging import read_seed
from lexacq.seeds.tagged import read_tagged
from lexacq.seeds.tagged_marks import guess_comments, kept_comments

SENTENCES = [
    [("I", "PRON"), ("can", "AUX"), (".", "PUNCT")],
    [("a", "DET"), ("can", "NOUN"), ("can", "AUX"), (".", "PUNCT")],
]
CAN = {"AUX": 2, "NOUN": 1}


def layout(token, between="\n", after="\n\n"):
    return "".join(between.join(token.format(*pair) for pair in s) + after for s in SENTENCES)


def rows(*tokens):
    """CoNLL-U of `form lemma upos xpos`, with ids of its own where a token starts with one."""
    lines, place = [], 0
    for token in tokens:
        cells = token.split()
        if not cells[0][0].isdigit():
            cells.insert(0, str(place := place + 1))
        lines.append("\t".join([*cells, *"_" * 10][:10]) + "\n")
    return "".join(lines) + "\n"


def flextext(*phrases):
    def word(form, category, status="humanApproved"):
        pos = f'<item type="pos" lang="en" analysisStatus="{status}">{category}</item>'
        return f'<word><item type="txt" lang="x">{form}</item>{pos}</word>'

    inner = "".join(
        f"<phrase><words>{''.join(word(*w) for w in words)}</words></phrase>" for words in phrases
    )
    return f"<document><interlinear-text><phrases>{inner}</phrases></interlinear-text></document>"


@pytest.fixture
def saved(tmp_path):
    def save(text, name="seed"):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "text",
    [
        layout("{}\t{}"),
        layout("{} {}"),
        layout("{}\t{}").replace("DET", ""),
        "\ufeffword;tag\r\n" + layout("{};{}", "\r\n", "\r\n;\r\n"),
        layout("{}/{}", " ", "\n"),
        "".join(rows(*(f"{word} _ {tag}" for word, tag in s)) for s in SENTENCES),
        flextext(*SENTENCES, [("can", "VERB", "guessByStatisticalAnalysis")]),
    ],
)
def test_every_layout_gives_counts(saved, text):
    can = read_seed(saved(text))["can"]
    assert (can.tags, can.uses, can.listed) == (("AUX", "NOUN"), CAN, False)


@pytest.mark.parametrize(
    "text",
    [
        "can\tAUX\ncan\tNOUN\ncan\tAUX\ndog\tNOUN\n",
        "dog\tNOUN\ncan\tNOUN\n\ncan\tAUX\nmay\tAUX\n\n.\tPUNCT\n",
        "can|AUX can|NOUN dog|NOUN\n",
        "can/AUX\ncan/NOUN\n",
    ],
)
def test_a_list_gives_none(saved, text):
    can = read_seed(saved(text))["can"]
    assert (set(can.tags), can.uses, can.listed) == ({"AUX", "NOUN"}, {}, True)


@pytest.mark.parametrize(
    "source",
    [
        SENTENCES,
        [SENTENCES[:1], SENTENCES[1:]],
        [{"dog": "NOUN"}, *SENTENCES],
        {"can": CAN, "dog": "NOUN"},
        Counter(pair for sentence in SENTENCES for pair in sentence),
        pd.DataFrame({"word": "can", "tag": list(CAN), "count": list(CAN.values())}),
    ],
)
def test_counts_from_python(source):
    assert read_seed(source)["can"].uses == CAN


@pytest.mark.parametrize(
    "frame",
    [
        pd.DataFrame({"gloss": ["x", None], "POS": ["N V", None], "word": ["run", "dog"]}),
        pd.DataFrame({"tags": [["N", "V"]]}, index=["run"]),
        pd.DataFrame([("run", "N"), ("run", "V")]),
    ],
)
def test_a_frame_is_a_table(frame):
    assert {word: entry.tags for word, entry in read_seed(frame).items()} == {"run": ("N", "V")}


@pytest.mark.parametrize("count", [0.5, -1, float("nan"), "3"])
def test_a_count_is_a_whole_number(count):
    with pytest.raises(InputError, match="not a count"):
        read_seed({"can": {"AUX": count}})


@pytest.mark.parametrize("end", ["\n", " \n"])  # the second is not cut at one stroke
def test_splits_lemmas_and_the_column(saved, end):
    text = rows("1-2 del", "de de ADP p", "el el DET d", "3-4 des", "de de ADP p", "les el DET d")
    path = saved((text + rows("des un DET d")).replace("\n", end))
    seed = read_seed(path, column="xpos")
    assert (seed.origin.splits, seed.origin.column) == ((("del", "de", "el"),), "xpos")
    assert seed["les"].analyses == (("d", "el", ""),)
    assert next(read_tagged(path)).ranges == ((0, 2, "del"), (2, 4, "des"))


def guessed(word, now="NOUN NOUN", lemma="x", above=""):
    mark = guess_comments(upos=["DET", "NOUN"], xpos=["DET", "NOUN"], lemma=["a b", "x"])
    return above + mark + rows("a a_b DET DET", f"{word} {lemma} {now}")


def test_only_changed_or_checked_guesses_are_evidence(saved, caplog):
    text = [
        guessed("untouched"),
        guessed("upos", "VERB NOUN"),
        guessed("xpos", "NOUN VERB"),
        guessed("lemma", lemma="y"),
        guessed("checked", above="# checked\n"),
        guessed("unchecked", above="# checked = no\n"),
    ]
    seed = read_seed(saved("".join(text)))
    tags = {"a": "DET", "upos": "VERB", "xpos": "VERB", "lemma": "NOUN", "checked": "NOUN"}
    assert {word: " ".join(entry.tags) for word, entry in seed.items()} == tags
    assert "guesses in 2 sentences" in caplog.text


def test_renaming_a_tag_is_no_correction(saved):
    text = "".join(guessed(word, "N N") for word in "bcd") + guessed("e", "V V")
    assert set(read_seed(saved(text))) == {"a", "e"}


def test_a_person_s_column_stays_evidence(saved):
    path = saved(guess_comments(xpos=["n"]) + rows("dog _ NOUN n"))
    assert read_seed(path)["dog"].tags == ("NOUN",)
    with pytest.raises(InputError, match="no entries"):
        read_seed(path, column="xpos")


def test_retagging_keeps_only_the_marks_that_hold():
    comments = ["# text = a", "# guessed_upos_xpos = X"]
    assert kept_comments(comments, ["upos"]) == ["# text = a", "# guessed_xpos = X"]
    assert kept_comments([*comments, "# checked"], ["upos"]) == ["# text = a"]


def test_the_first_release_s_guesses(saved):
    one, two = (f"# sent_id = {n}\n# text = {w}\n{rows(f'{w} _ X X')}" for n, w in enumerate("ab"))
    with pytest.raises(InputError, match=r"0\.1\.0.*# checked"):
        read_seed(saved(one + two))
    assert list(read_seed(saved(f"{one}# checked\n{two}"))) == ["b"]


def test_the_plain_format_guesses_at_nothing(saved):
    text = 'word\ttag\n"a,b"\tNOUN,VERB noun\n# x\tNOUN ?\n'
    seed = read_seed(saved(text), seed_format="plain")
    tags = {"word": ("tag",), '"a,b"': ("NOUN,VERB", "noun"), "# x": ("NOUN", "?")}
    assert {word: entry.tags for word, entry in seed.items()} == tags
    with pytest.raises(InputError, match=r"line 2.*one tab"):
        read_seed(saved("a\tX\nb X\n"), seed_format="plain")


def test_tag_syntax_is_judged_over_all_files(saved):
    many = saved("".join(f"w{n}\tNN|UTR|SIN\n" for n in range(25)))
    for other in many, [[("dog", "NN|NEU|SIN")]]:
        assert read_seed([saved("cat\tNN|UTR|SIN\n", "fix"), other])["cat"].tags == ("NN|UTR|SIN",)


def test_a_line_break_in_a_quoted_word(saved):
    assert list(read_seed(saved('a\tDET\n"dog\n"\tNOUN\n"\tPUNCT\n'))) == ["a", "dog", '"']
    with pytest.raises(InputError, match=r"line 2.*line break"):
        read_seed(saved('a\tDET\n"dog\ncat"\tNOUN\n'))


def test_a_text_s_abbreviations_take_the_dictionary_s_names(saved):
    text = saved(
        flextext([("dog", "n"), ("dog", "nprop"), ("dog", "n"), ("hit", "vt"), ("o", "x")])
    )
    listings = [Listing(text, as_seed=True), Listing("the mapping", as_seed=True)]
    read_file(listings[0])
    in_memory.read({"dog": "Noun", "see": "Transitive_verb"}, listings[1])
    spell_out(listings)
    assert {word: entry.uses for word, entry in listings[0].evidence.items()} == {
        "dog": {"Noun": 2, "nprop": 1},
        "hit": {"Transitive_verb": 1},
        "o": {"x": 1},
    }
