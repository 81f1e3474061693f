"""The taggers' formats, against the real programs where they are installed."""

import json
import re

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

import lexacq
from lexacq import Entry, InputError, Lexicon
from lexacq.evidence import Analysis, SeedEntry
from lexacq.exports import FORMATS
from tests.exports.programs import call, needs

AWKWARD = ["R&D", "&amp;", "a<b", "<", '"', "it's", "a|b", "ọ̀rẹ́", "a/b", "می‌روم", "𞤀𞤣", "]]>"]
LEXICON = Lexicon(
    {
        "the": Entry(("DET",), "seed", 9, 1.0, {"DET": 1.0}, "0"),
        "run": Entry(("VERB",), "inferred", 5, 0.6, {"VERB": 0.6, "NOUN": 0.3, "ADJ": 0.1}, "10"),
        "light": Entry(("NOUN", "ADJ"), "inferred", 1, 0.3, {"NOUN": 0.9, "ADJ": 0.1}, "11"),
        "unseen": Entry(("ADJ",), "seed"),
    }
)


@pytest.fixture
def exported(tmp_path):
    def export(format, lexicon=LEXICON, **options):
        lexacq.export(lexicon, format=format, output=tmp_path / "out", **options)
        return (tmp_path / "out").read_bytes().decode()

    return export


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("hunpos", "the\tDET\nrun\tVERB\nlight\tNOUN\tADJ\nunseen\tADJ\n"),
        ("treetagger", "the\tDET -\nrun\tVERB -\nlight\tNOUN -\tADJ -\nunseen\tADJ -\n"),
        ("garrette", "the|DET\nrun|VERB\nlight|NOUN light|ADJ\nunseen|ADJ\n"),
    ],
)
def test_line_formats(exported, format, text):
    assert exported(format) == text


def test_treetagger_gets_lemmas(exported):
    saw = SeedEntry(("V", "N"), analyses=(Analysis("V", "see"), Analysis("V", "saw")))
    entries = {"saw": Entry(saw.tags, lemma="saw"), "ran": Entry(("V",), "inferred", lemma="run")}
    text = exported("treetagger", Lexicon(entries, evidence={"saw": saw}))
    assert text == "saw\tV see|saw\tN saw\nran\tV run\n"


def test_json_holds_every_column(exported):
    words = json.loads(exported("json"))["words"]
    assert list(words) == list(LEXICON)
    for word, entry in LEXICON.items():
        for column in LEXICON.columns:
            assert words[word][column] == json.loads(json.dumps(getattr(entry, column)))


@pytest.mark.parametrize(
    ("options", "lines"),
    [
        ({"min_probability": 0.3}, ["the DET", "run VERB NOUN", "light NOUN ADJ", "unseen ADJ"]),
        ({"min_confidence": 0.6}, ["the DET", "run VERB", "unseen ADJ"]),
        ({"new_only": True}, ["run VERB", "light NOUN ADJ"]),
        ({"min_count": 6}, ["the DET", "unseen ADJ"]),
        (  # merged tags add their shares before the set is widened
            {"tag_map": {"NOUN": "n", "ADJ": "n"}, "min_probability": 0.35},
            ["the DET", "run VERB n", "light n", "unseen n"],
        ),
    ],
)
def test_filters(exported, options, lines):
    assert exported("hunpos", **options).replace("\t", " ").splitlines() == lines


@pytest.mark.parametrize(
    ("format", "word", "tag"),
    [
        ("garrette", "a|b", "X"),
        ("garrette", "New York", "X"),
        ("garrette", "a", "X|Y"),
        ("treetagger", "1,000.5", "NUM"),
        ("hunpos", "a\rb", "X"),
        ("opennlp", "a\x07", "X"),
        ("apertium", "a\x07", "X"),
        ("apertium", "co\xadop", "X"),
        ("apertium", "a", "<X>"),
        ("toolbox", "a\nb", "X"),
        ("toolbox", "a", "X;Y"),
        ("wordlist", "New York", "X"),
    ],
)
def test_a_word_that_does_not_fit_is_reported(tmp_path, exported, caplog, format, word, tag):
    lexicon = Lexicon({word: Entry((tag,)), "fine": Entry(("ADJ",))})
    result = lexacq.export(lexicon, format=format, output=tmp_path / "both")
    assert (result.words, list(result.left_out.values())) == (1, [[word]])
    assert repr(word)[1:-1] in caplog.text
    assert (tmp_path / "both").read_text("utf-8") == exported(format, {"fine": "ADJ"})


def read_opennlp(data):
    return {e.findtext("token"): e.get("tags").split(" ") for e in etree.fromstring(data)}


def read_apertium(data):
    found = {}
    for pair in etree.fromstring(data.replace(b"<b/>", b" ")).iter("p"):
        found.setdefault(pair.findtext("l"), []).append(pair.find("r/s").get("n"))
    return found


@pytest.mark.parametrize(("name", "read"), [("opennlp", read_opennlp), ("apertium", read_apertium)])
@given(words=st.lists(st.text(min_size=1, max_size=5), max_size=8))
def test_xml_holds_a_word_exactly_or_reports_it(tmp_path_factory, name, read, words):
    path = tmp_path_factory.getbasetemp() / "words.xml"
    lexicon = Lexicon({word: Entry(("A&B", '"')) for word in [*words, *AWKWARD]})
    left_out = lexacq.export(lexicon, format=name, output=path).left_out
    kept = set(lexicon).difference(*left_out.values())
    assert kept >= set(AWKWARD)
    assert read(path.read_bytes()) == {word: ["A&B", '"'] for word in kept}


@needs("opennlp", "opennlp")
def test_opennlp_is_held_to_the_dictionary(tmp_path, exported):
    # The training text calls every awkward word a noun, and the dictionary allows only a verb.
    exported("opennlp", dict.fromkeys(AWKWARD, "VERB") | {"the": "DET", "Dog": "VERB"})
    words = [*AWKWARD, "dog"]
    training, model = tmp_path / "train.txt", tmp_path / "model.bin"
    training.write_text("".join(f"the_DET {w}_NOUN ran_VERB\n" for w in words) * 6, "utf-8")
    files = ["-data", training, "-dict", tmp_path / "out", "-model", model]
    call("opennlp", "POSTaggerTrainer", "-lang", "xx", "-encoding", "UTF-8", *files)
    output = call("opennlp", "POSTagger", model, text="".join(f"the {w} ran\n" for w in words))
    tagged = [line.split()[1] for line in output.splitlines() if line.startswith("the_")]
    assert tagged == [*(f"{word}_VERB" for word in AWKWARD), "dog_NOUN"]


@needs("lt-comp", "lttoolbox-dev")
def test_lttoolbox_analyses_the_words(tmp_path, exported):
    def escaped(text):
        return re.sub(r"([][{}^$/\\@<>])", r"\\\1", text)

    def analyse(text):
        return re.findall(r"\^(.*?)\$", call("lt-proc", tmp_path / "bin", text=f"{text}\n"))

    words = [*AWKWARD, "New York", "il-", ",", "ọ"]
    exported("apertium", dict.fromkeys(words, "n") | {"run": "vblex n"})
    call("lt-comp", "lr", tmp_path / "out", tmp_path / "bin")
    forms = list(map(escaped, words))
    assert analyse(" ".join(forms)) == [f"{form}/{form}<n>" for form in forms]
    clitic, run, comma, unknown = analyse("il-run,ọ̀run")
    assert (clitic, comma) == ("il-/il-<n>", ",/,<n>")
    assert set(run.split("/")) == {"run", "run<vblex>", "run<n>"}
    assert unknown == "ọ̀run/*ọ̀run"  # not cut at its tone mark into two words that are known


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_from_the_command_line_twice(run, tmp_path, format):
    (tmp_path / "words.tsv").write_text("the\tDET\ndog\tNOUN VERB\n", "utf-8")
    for _ in range(2):
        result = run("export", "--lexicon=words.tsv", "--format", format, "--output=o", "--lang=en")
        files = "o.dic and o.aff" if format == "hunspell" else "o"
        assert result.stderr == f"Wrote 2 words to {files}.\n"


def test_examples_come_from_the_corpus(run, tmp_path):
    (tmp_path / "words.tsv").write_text("dog\tNOUN\n", "utf-8")
    (tmp_path / "raw.txt").write_text("Well, the dog ran home.\n", "utf-8")
    given = "export", "--lexicon=words.tsv", "--corpus=raw.txt"
    run(*given, "--format=toolbox", "--output=o.db")
    assert "\\xv Well, the dog ran home.\n" in (tmp_path / "o.db").read_text("utf-8")
    run(*given, "--format=xlsx", "--output=o.xlsx")
    header, dog = openpyxl.load_workbook(tmp_path / "o.xlsx").active.values
    assert dog[header.index("examples")] == "(1) Well , the [dog] ran home ."
    assert "no examples" in run(*given, "--format=json", "--output=o", status=2).stderr
    assert "inputs" in run(*given, "--format=toolbox", "--output=raw.txt", status=2).stderr


def test_words_from_lift_are_not_counted_as_written(tmp_path):
    lexacq.export({"dog": "NOUN"}, format="lift", lang="en", output=tmp_path / "theirs.lift")
    origin = lexacq.load(tmp_path / "theirs.lift").origin
    lexicon = Lexicon({"dog": Entry(("NOUN",)), "cat": Entry(("NOUN",))}, origin=origin)
    result = lexacq.export(lexicon, format="lift", lang="en", output=tmp_path / "new.lift")
    assert (result.words, list(result.left_out.values())) == (1, [["dog"]])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"format": "word"}, "Use opennlp, apertium"),
        ({"format": "lift"}, "needs --lang"),
        ({"min_confidence": 80}, "--min-confidence cannot be 80"),
        ({"min_probability": float("nan")}, "from 0 to 1"),
        ({"min_count": 100}, "No word is left"),
    ],
)
def test_bad_options_write_nothing(tmp_path, options, message):
    guesses = Lexicon({"run": LEXICON["run"]})
    with pytest.raises(InputError, match=message):
        lexacq.export(guesses, **{"format": "json", "output": tmp_path / "out"} | options)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("output", ["words.tsv", "map.tsv"])
def test_no_input_is_replaced(run, tmp_path, output):
    (tmp_path / "words.tsv").write_text("dog\tNOUN\n", "utf-8")
    (tmp_path / "map.tsv").write_text("NOUN\tn\n", "utf-8")
    options = ["--lexicon=words.tsv", "--tag-map=map.tsv", "--format=json", "--force"]
    assert "one of the inputs" in run("export", *options, "--output", output, status=2).stderr
