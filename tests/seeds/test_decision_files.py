import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexacq import InputError, load
from lexacq.evidence import AT_RANDOM, Decision
from lexacq.seeds.decision_files import append_decisions, format_download
from lexacq.seeds.merging import read_seed
from lexacq.seeds.sample import read_sample
from lexacq.seeds.seed import seed_of
from tests.examples import RECORD, guessed, tags, tags_of, words

FIRST = Decision("kër", ("NOUN",), "accepted", (), "Awa", "2027-01-04T10:00:00Z", note="a house")
SECOND = Decision("ŋaŋ", ("VERB", "X"), "corrected", ("X",), "Awa", "2027-01-04T10:00:01.500Z")
SHORT_HEADER = "word\ttags\tdecision\twas\tby\ttime\n"


def recorded(path):
    return read_seed(path, allow_empty=True).origin.decisions


@given(st.lists(st.tuples(words, tags), min_size=1, max_size=4, unique=True))
def test_any_word_and_tag_come_back(tmp_path_factory, pairs):
    (path := tmp_path_factory.getbasetemp() / "log.tsv").unlink(missing_ok=True)
    made = tuple(Decision(w, (t,), time=FIRST.time, shares=((t, 0.5),), note=w) for w, t in pairs)
    append_decisions(path, made)
    case = {tag: tag for _, tag in pairs}
    assert read_seed(path, tag_map=case).origin.decisions == made


@pytest.mark.parametrize("ends_in_time", [False, True])
def test_a_log_that_was_cut_off_loses_only_its_last_row(tmp_path, ends_in_time):
    append_decisions(path := tmp_path / "log.tsv", [FIRST, SECOND])
    lines = path.read_bytes().splitlines()
    if ends_in_time:
        lines = [b"\t".join(line.split(b"\t")[:6]) for line in lines]
    start, last = b"\n".join([*lines[:2], b""]), lines[2]
    for length in range(len(last) + 1):
        path.write_bytes(start + last[:length])
        kept = ["kër", "ŋaŋ"][: 1 + (length == len(last))]
        assert [one.word for one in recorded(path)] == kept
        append_decisions(path, [later := Decision("bi", ("DET",), time="2028-01-01", note="a\tb")])
        assert [one.word for one in recorded(path)] == [*kept, later.word]
        assert recorded(path)[-1].note == "a b"


def test_nothing_is_appended_to_another_kind_of_file(tmp_path):
    (path := tmp_path / "seed.tsv").write_text("dem\tVERB\n", "utf-8")
    with pytest.raises(InputError, match="not a file of decisions"):
        append_decisions(path, [FIRST])
    assert path.read_text("utf-8") == "dem\tVERB\n"


@pytest.mark.parametrize(
    ("separator", "encoding"),
    [("\t", "utf-8-sig"), ("\t", "utf-16"), (";", "utf-8"), (",", "utf-8")],
)
def test_a_download_as_spreadsheets_save_it(tmp_path, separator, encoding):
    append_decisions(path := tmp_path / "log.tsv", [FIRST, SECOND])
    seed = seed_of(guessed(read_seed([{"dem": {"VERB": 3}}, path])))
    with path.open("w", encoding=encoding, newline="") as file:
        rows = (line.split("\t") for line in format_download(seed).splitlines())
        csv.writer(file, delimiter=separator).writerows(rows)
    back = read_seed(path)
    assert (back, back.origin.decisions) == (seed, (FIRST, SECOND))
    assert back.origin.tokenizer == RECORD.settings.tokenizer
    assert tags_of(load(path)) == tags_of(seed)


@pytest.mark.parametrize("end", [b"\r\n", b"\r"])
def test_other_line_ends(tmp_path, end):
    append_decisions(path := tmp_path / "log.tsv", [FIRST])
    path.write_bytes(path.read_bytes().replace(b"\n", end))
    assert recorded(path) == (FIRST,)
    append_decisions(path, [SECOND])
    assert recorded(path) == (FIRST, SECOND)


def test_a_row_typed_into_a_log_is_its_latest(tmp_path):
    append_decisions(path := tmp_path / "log.tsv", [FIRST])
    with path.open("a", encoding="utf-8") as file:
        file.write("kër\tADV\tcorrected\nbi\tDET, X\n")
    assert tags_of(read_seed(path)) == {"kër": ["ADV"], "bi": ["DET", "X"]}


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("a\tX\tmaybe\t\t\t", "not a decision"),
        ("a\t\tcorrected\t\t\t", "lacks its word or its tags"),
        ("a\tX\tcorrected\t\t\t4/1/27", "time"),
        ("a\tX\tcorrected\t\t\t9999-12-31T23:59:59.999Z", "time"),
    ],
)
def test_unclear_rows_are_refused(tmp_path, row, message):
    (path := tmp_path / "log.tsv").write_text(f"{SHORT_HEADER}{row}\n", "utf-8")
    with pytest.raises(InputError, match=f"line 2.*{message}"):
        read_seed(path)


def test_a_draw_keeps_its_blank_words(tmp_path):
    (sheet := tmp_path / "sheet.tsv").write_text(
        "word\ttags\tchosen\nkër\t\tat random\nbi\tDET\tat random\ndem\tVERB\tcommon\n", "utf-8"
    )
    assert read_seed(sheet).origin.sample == ("kër", "bi")
    drawn = [Decision(word, decision="skipped", chosen=AT_RANDOM) for word in ("kër", "bi")]
    append_decisions(path := tmp_path / "log.tsv", [*drawn, FIRST, SECOND])
    assert read_sample(path).tags == {"kër": ("NOUN",), "bi": ()}
