"""Reading many sentences at once gives what reading a row at a time gives."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexacq
from lexacq import InputError
from lexacq.corpus import decoding
from lexacq.seeds import tagged_conllu
from lexacq.seeds.tagged import read_tagged
from lexacq.seeds.tagged_blocks import TokenTable, as_sentences


def row(id, form="a", lemma="_", upos="X", xpos="_", feats="_", misc="_"):
    return "\t".join([id, form, lemma, upos, xpos, feats, "0", "dep", "_", misc])


USUAL = [row("2", "b", "b"), row("3", "é", upos="_", xpos="N"), row("12", "#", feats="A=B"), ""]
ODD = [
    *[row("1"), row("1-2", "de l"), row("2-3"), row("2.1"), row("x"), row(""), row("1234567")],
    *[row("4", "10 000"), row("4", "e\u0301", ""), row("4", " "), row("4", misc=""), "4\ta"],
    *["# text = a\tb ", "\ufeff# joined", " ", " " + row("5"), row("4", "a\x01"), row("4-5", "")],
]


def outcome(read):
    try:
        return read()
    except InputError as error:
        return str(error)


def plain(sentence):
    return sentence._replace(column=None, lemmas=[*sentence.lemmas], features=[*sentence.features])


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(USUAL * 8 + ["", "# c"] * 4 + ODD), max_size=12),
    st.sampled_from([None, "upos", "xpos"]),
)
def test_conllu_is_read_as_its_parser_reads_it(lines, column):
    text = "\n".join(lines)
    blocks = [f"{line}\n\n" for line in text.split("\n\n")]
    parsed = outcome(lambda: tagged_conllu._parsed(text, "text", 1))
    parts = tagged_conllu.read_parts(blocks, TokenTable(), column, "text")
    found = outcome(lambda: list(map(plain, as_sentences(parts))))
    if isinstance(parsed, str):
        assert found == parsed
    else:
        assert found == [plain(one.tagged(column, "text")) for one in parsed]
    if "\ufeff" not in text:  # before a comment that stands apart, the mark may cost the comment
        assert outcome(lambda: list(tagged_conllu.read_columns([text], "text"))) == parsed


@pytest.mark.parametrize(
    ("sentence", "fault", "line"),
    [("the/DET cat/NOUN\n", "dog", 601), ("the\tDET\ncat\tNOUN\n\n", "a\tb c", 1801)],
)
def test_a_fault_in_a_later_block_has_its_line(tmp_path, monkeypatch, sentence, fault, line):
    monkeypatch.setattr(decoding, "BLOCK_SIZE", 1000)
    (path := tmp_path / "text").write_text(sentence * 600 + fault, "utf-8")
    with pytest.raises(InputError, match=f"line {line:,}|line {line}"):
        list(read_tagged(path))


def test_scores_do_not_depend_on_where_blocks_end(tmp_path, monkeypatch):
    found, gold = tmp_path / "found", tmp_path / "gold"
    found.write_text("a/X b/Y\nc/X d/X\nef/Y g/X\n" * 200, "utf-8")
    gold.write_text("a\tX\nb\tX\nc\tX\n\nd\tX\n\ne\tY\nf\tY\ng\tX\n\n" * 200, "utf-8")
    whole = lexacq.evaluate(tagged=found, gold=gold)
    assert (whole.overall.tokens, whole.overall.accuracy) == (1400, 4 / 7)
    monkeypatch.setattr(decoding, "BLOCK_SIZE", 500)
    assert lexacq.evaluate(tagged=found, gold=gold) == whole


def test_untouched_slash_output_is_no_seed(tmp_path):
    text, output = tmp_path / "text.txt", tmp_path / "tagged.txt"
    text.write_text("the cat sat\nthe dog sat\n", "utf-8")
    lexicon = {"the": ["DET"], "cat": ["NOUN"], "dog": ["NOUN"], "sat": ["VERB"]}
    lexacq.tag(lexicon, corpus=text, output=output, format="slash")
    with pytest.raises(InputError, match="its tags are guesses"):
        lexacq.build(text, output)
    assert lexacq.evaluate(tagged=output, gold=output).overall.tokens == 6
    output.write_text("the/DET cat/VERB sat/VERB\n", "utf-8")
    assert [one.tags for one in read_tagged(output, evidence_only=True)] == [
        ["DET", "VERB", "VERB"]
    ]
