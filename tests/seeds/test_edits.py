"""What people do to a lexicon, in each kind of file that they can edit."""

import csv
import json
import os
import shutil
from dataclasses import replace

import openpyxl
import pytest

from lexacq import InputError, export, load
from lexacq.evidence import Analysis, Decision
from lexacq.lexicon import Origin
from lexacq.seeds.merging import read_seed
from lexacq.seeds.seed import Seed
from lexacq.storage.lexicons import save
from tests.examples import guessed, tags_of

SEED = {"dog": "NOUN", "cow": "NOUN", "run": "NOUN VERB", "eat": "VERB"}
PLAIN = guessed(read_seed(SEED))
ANALYSED = replace(
    PLAIN, entries={w: replace(e, lemma=w, features="A=b") for w, e in PLAIN.items()}
)


def edit_tsv(lexicon, folder, changes):
    save(lexicon, path := folder / "lexicon.tsv")
    header, *lines = (line.split("\t") for line in path.read_text("utf-8").splitlines())
    rows = [dict(zip(header, line, strict=True)) | changes.get(line[0], {}) for line in lines]
    table = header, *(row.values() for row in rows)
    path.write_text("".join("\t".join(row) + "\n" for row in table), "utf-8")
    return path


def edit_copy(lexicon, folder, changes):
    return shutil.copy(edit_tsv(lexicon, folder, changes), folder / "copy.tsv")


def edit_sheet(lexicon, folder, changes, name="review.xlsx"):
    export(lexicon, format="xlsx", output=(path := folder / name), force=True)
    book = openpyxl.load_workbook(path)
    header, *rows = book.active.rows
    for row in rows:
        for title, cell in zip(header, row, strict=True):
            cell.value = changes.get(row[0].value, {}).get(title.value.split()[0], cell.value)
    book.save(path)
    return path


def edit_json(lexicon, folder, changes):
    export(lexicon, format="json", output=(path := folder / "words.json"), force=True)
    stored = json.loads(path.read_bytes())
    for word, cells in changes.items():
        for name, cell in cells.items():
            shares = {
                tag: float(n)
                for tag, _, n in (s.partition("=") for s in cell.split())
                if name == "probabilities"
            }
            stored["words"][word][name] = cell.split() if name == "tags" else shares or cell
    path.write_text(json.dumps(stored, sort_keys=True, indent=2), "utf-8")
    return path


@pytest.fixture(params=[edit_tsv, edit_copy, edit_sheet, edit_json])
def rebuilt(request, tmp_path):
    """Edit a file, build from it, and build again from only that build's lexicon."""

    def rebuild(changes, lexicon=PLAIN):
        edited = request.param(lexicon, tmp_path, changes)
        save(guessed(read_seed([SEED, edited])), second := tmp_path / "second.tsv")
        return guessed(read_seed(second))

    return rebuild


def decided(lexicon):
    return {one.word: one.decision for one in lexicon.origin.decisions}


def test_an_untouched_file_decides_nothing(rebuilt):
    assert (rebuilt({}), decided(rebuilt({}, ANALYSED))) == (PLAIN, {})


def test_each_verdict(rebuilt):
    changes = {
        "cat": {"tags": "NOUN X"},
        "sing": {"source": "seed"},
        "run": {"tags": "VERB"},
        "dog": {"source": "inferred"},
        "cow": {"source": "Rejected"},
    }
    lexicon = rebuilt(changes)
    assert tags_of(lexicon.evidence) == {
        "cat": ["NOUN", "X"],
        "sing": ["NOUN"],
        "run": ["VERB"],
        "eat": ["VERB"],
    }
    assert [decided(lexicon)[word] for word in changes] == [
        "corrected",
        "accepted",
        "corrected",
        "withdrawn",
        "rejected",
    ]


def test_edited_shares_are_kept_and_confirm_nothing(rebuilt):
    shares = {"probabilities": "VERB=0.900 NOUN=0.100"}
    lexicon = rebuilt({"run": shares, "cat": shares, "sing": {"probabilities": "X=0.75 NOUN=0.25"}})
    run, cat = lexicon["run"], lexicon["cat"]
    assert run.probabilities == cat.probabilities == {"VERB": 0.9, "NOUN": 0.1}
    assert (run.tags, cat.tags, cat.source) == (("VERB", "NOUN"), ("VERB",), "inferred")
    assert (lexicon["sing"].tags, lexicon["sing"].source) == (("X",), "inferred")


def test_corrected_lemmas_and_features_are_kept_and_confirm_nothing(rebuilt):
    changes = {"cat": {"lemma": "kit"}, "dog": {"features": "b=c; A=d"}, "sing": {"lemma": ""}}
    lexicon = rebuilt(changes, ANALYSED)
    cat = lexicon["cat"]
    assert (cat.source, cat.lemma, cat.lemma_confidence, cat.features) == ("inferred", "kit", 1, "")
    assert lexicon.evidence["dog"].analyses == (Analysis("NOUN", "", "A=d|b=c"),)
    assert decided(lexicon) == {"cat": "amended", "dog": "amended"}


def test_renaming_a_tag_throughout_is_no_correction(rebuilt, caplog):
    changes = {w: {"tags": " ".join(e.tags).replace("NOUN", "N")} for w, e in PLAIN.items()}
    lexicon = rebuilt(changes | {"sing": {"tags": "VERB"}})
    assert (decided(lexicon), lexicon["cat"].source) == ({"sing": "corrected"}, "inferred")
    assert "NOUN to N" in caplog.text


def test_replacing_a_tag_in_the_whole_file_renames_it_in_the_record_too(tmp_path):
    first = guessed(read_seed(edit_tsv(PLAIN, tmp_path, {"cat": {"source": "seed"}})))
    save(first, path := tmp_path / "second.tsv")
    path.write_text(path.read_text("utf-8").replace("NOUN", "N"), "utf-8")
    seed = read_seed(path)
    assert (seed.tags, decided(seed), "sing" in seed) == (("N", "VERB"), {"cat": "accepted"}, False)


def test_swapping_two_tags_in_the_whole_file_makes_no_guess_a_seed(tmp_path):
    path = edit_tsv(PLAIN, tmp_path, {})
    text = path.read_text("utf-8").replace("NOUN", "@").replace("VERB", "NOUN")
    path.write_text(text.replace("@", "VERB"), "utf-8")
    assert read_seed(path) == read_seed(SEED, tag_map={"NOUN": "VERB", "VERB": "NOUN"})


def test_replacing_a_tag_all_along_one_row_is_a_correction(rebuilt):
    cells = {"tags": "ADJ", "probabilities": "ADJ=0.750 X=0.250"}
    lexicon = rebuilt(
        {"cat": cells | {"written": "inferred ADJ"}, "dog": cells | {"written": "seed ADJ"}}
    )
    made = {(one.word, one.tags, one.was) for one in lexicon.origin.decisions}
    assert made == {("cat", ("ADJ",), ()), ("dog", ("ADJ",), ("NOUN",))}


def test_a_row_that_has_lost_its_marks_stays_a_guess(tmp_path):
    assert "cat" not in read_seed(edit_tsv(PLAIN, tmp_path, {"cat": {"written": "", "check": ""}}))
    with pytest.raises(InputError, match=r"line 2.*shifted"):
        read_seed(edit_tsv(PLAIN, tmp_path, {"cat": {"cluster": "\t"}}))


def test_a_word_on_several_rows_has_the_tags_of_all(tmp_path):
    with edit_tsv(PLAIN, tmp_path, {}).open("a", encoding="utf-8") as file:
        file.write("dog\tVERB\nnew\tNOUN\nnew\tVERB\n")
    seed = read_seed(file.name)
    assert seed["dog"].tags == seed["new"].tags == ("NOUN", "VERB")


def as_csv(path):
    with path.with_suffix(".csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(openpyxl.load_workbook(path).active.values)
    return file.name


def cut_down(path):
    book = openpyxl.load_workbook(path)
    book.active.delete_cols(5, 20)
    for number in range(book.active.max_row, 1, -1):
        if not book.active.cell(number, 3).value:
            book.active.delete_rows(number)
    book.save(path)
    return path


@pytest.mark.parametrize("saved", [str, as_csv, cut_down])
def test_a_second_sheet_keeps_the_first_one_s_decisions(tmp_path, saved):
    words = "cat", "sing", "teh"
    changes = {
        "cat": {"correction": "VERB"},
        "run": {"tags": "VERB"},
        "teh": {"correction": "reject"},
    }
    first = edit_sheet(guessed(read_seed(SEED), words), tmp_path, changes)
    lexicon = guessed(read_seed([SEED, first]), words)
    second = saved(edit_sheet(lexicon, tmp_path, {"sing": {"confirmed": "x"}}))
    lexicon = guessed(read_seed([SEED, second]), words)
    assert tags_of(lexicon.evidence) == tags_of(read_seed(SEED)) | {
        "cat": ["VERB"],
        "run": ["VERB"],
        "sing": ["NOUN"],
    }
    assert "teh" not in lexicon


def test_an_old_file_that_is_saved_again_undoes_nothing(tmp_path):
    old = edit_tsv(PLAIN, tmp_path, {"cat": {"tags": "VERB"}})
    newer = edit_sheet(guessed(read_seed(old)), tmp_path, {"cat": {"correction": "ADJ"}})
    os.utime(old, (2**32, 2**32))
    assert read_seed([newer, old])["cat"].tags == ("ADJ",)


def test_an_edit_beats_the_decision_that_it_changes_whatever_the_clocks_say(tmp_path):
    origin = Origin(decisions=(Decision("dog", ("NOUN",), time="2999-01-01T00:00:00Z"),))
    lexicon = guessed(read_seed([SEED, Seed({}, origin)]))
    edited = edit_sheet(lexicon, tmp_path, {"dog": {"correction": "VERB"}})
    assert read_seed([edited, lexicon])["dog"].tags == ("VERB",)


def test_a_sheet_says_which_seed_it_lacks(tmp_path, caplog):
    read_seed([{"dog": "NOUN"}, edit_sheet(PLAIN, tmp_path, {"run": {"confirmed": "yes"}})])
    assert "this build lacks: “cow”, “eat”." in caplog.text


@pytest.mark.parametrize("lost", [{"source"}, {"written", "check"}, {"probabilities", "count"}])
def test_a_lexicon_that_has_lost_columns_gives_no_guess(tmp_path, lost):
    assert tags_of(read_seed(without(lost, tmp_path))) == tags_of(read_seed(SEED)) | {
        "cat": ["VERB"]
    }


def test_a_lexicon_that_has_lost_both_marks_is_refused(tmp_path):
    with pytest.raises(InputError, match="without its column `source`"):
        read_seed(without({"source", "written"}, tmp_path))


def without(lost, folder):
    path = edit_tsv(PLAIN, folder, {"cat": {"tags": "VERB"}})
    columns = zip(*(line.split("\t") for line in path.read_text("utf-8").splitlines()), strict=True)
    rows = zip(*(column for column in columns if column[0] not in lost), strict=True)
    path.write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")
    return path


def test_a_data_frame_comes_back_with_its_edits():
    pytest.importorskip("pandas")
    frame = ANALYSED.to_pandas()
    assert list(frame.columns[:10]) == ["word", *ANALYSED.columns]
    assert load(frame) == ANALYSED
    frame.at[0, "tags"] = ("VERB",)
    assert tags_of(read_seed(frame)) == tags_of(read_seed(SEED | {"cat": "VERB"}))


@pytest.mark.parametrize("edit", [edit_tsv, edit_copy, edit_json])
def test_our_files_are_utf_8_and_lexicons_whatever_the_options_say(tmp_path, edit):
    path = edit(guessed(read_seed(SEED), ["café", "thé"]), tmp_path, {"café": {"source": "seed"}})
    assert set(read_seed(path, encoding="cp1252", seed_format="plain")) == {*SEED, "café"}
