"""A seed table's columns `usual`, `headword`, `lemma` and `features`."""

import pytest

from lexacq import InputError, load
from lexacq.evidence import Analysis
from lexacq.seeds.merging import read_seed


@pytest.fixture
def table(tmp_path):
    def write(*rows):
        (path := tmp_path / "seed.tsv").write_text("\n".join(rows).replace("/", "\t"), "utf-8")
        return path

    return write


@pytest.mark.parametrize(
    "rows", [["run/NOUN VERB/VERB"], ["run/NOUN, VERB/verb"], ["run/NOUN/no", "run/VERB/x"]]
)
def test_the_usual_tag(table, rows):
    run = read_seed(table("word/tags/Usual tag", *rows))["run"]
    assert (run.tags, run.usual) == (("NOUN", "VERB"), "VERB")


def test_a_usual_tag_may_stand_alone_but_not_beside_others(table):
    assert read_seed(table("word/tags/usual", "run//VERB"))["run"].tags == ("VERB",)
    with pytest.raises(InputError, match=r"line 2.*usual tag “ADJ”"):
        read_seed(table("word/tags/usual", "run/NOUN VERB/ADJ"))


def test_a_row_for_each_analysis(table, caplog):
    path = table(
        "word/tags/lemma/features",
        "saw/VERB/see/Tense=Past; Mood = Ind",
        "saw/NOUN/saw/Case=Acc,Nom, Number=Sing",
        "the/DET/_/_",
        "men/NOUN/man/plural",
    )
    seed = read_seed(path)
    assert seed["saw"].analyses == (
        Analysis("VERB", "see", "Mood=Ind|Tense=Past"),
        Analysis("NOUN", "saw", "Case=Acc,Nom|Number=Sing"),
    )
    assert (seed["the"].analyses, seed["men"].analyses) == ((), (Analysis("NOUN", "man"),))
    assert "Number=Sing: “men”" in caplog.text
    assert load(path)["saw"].features == "Case=Acc,Nom|Mood=Ind|Number=Sing|Tense=Past"


def test_headwords(table):
    assert read_seed(table("headword/tags", "see/VERB"))["see"].headword
    assert not read_seed(table("word/tags", "see/VERB"))["see"].headword
    seed = read_seed(table("word/headword/tags", "saw/see/VERB", "see/see/VERB"))
    assert [(e.headword, e.analyses[0].lemma) for e in seed.values()] == [
        (False, "see"),
        (True, "see"),
    ]
