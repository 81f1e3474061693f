"""Outputs that someone else touches while lexacq works."""

import threading
from dataclasses import replace
from pathlib import Path

import pytest

import lexacq
from lexacq import InputError
from lexacq.storage.files import atomic, check_output, checksum
from lexacq.storage.lexicons import save
from lexacq.storage.run_record import read_record
from tests.examples import BUILT

TEXT = [["the", "dog", "runs"], ["the", "cat", "runs"]]


@pytest.mark.parametrize("force", [False, True])
@pytest.mark.parametrize("exists", [False, True])
def test_an_edit_saved_during_a_build_is_not_overwritten(tmp_path, force, exists):
    path = tmp_path / "lexicon.tsv"
    if exists:
        save(BUILT, path)

    def edit(*_):
        path.write_text("cat\tVERB\n", "utf-8")

    with pytest.raises(InputError, match="changed while"):
        lexacq.build(TEXT, {"the": "DET", "dog": "NOUN"}, output=path, force=force, progress=edit)
    assert path.read_text("utf-8") == "cat\tVERB\n"


def test_nor_is_an_edit_of_any_other_output(tmp_path):
    check_output(path := tmp_path / "sheet.tsv")
    with pytest.raises(InputError, match="changed while"), atomic(path):
        path.write_text("typed", "utf-8")
    assert path.read_text("utf-8") == "typed"


def test_save_replaces_edits_only_by_force(tmp_path):
    lexacq.save({"run": "NOUN VERB"}, path := tmp_path / "words.tsv")
    assert lexacq.load(path)["run"].tags == ("NOUN", "VERB")
    path.write_text("cat\tVERB\n", "utf-8")
    with pytest.raises(InputError, match="--force"):
        lexacq.save(BUILT, path)
    lexacq.save(BUILT, path, force=True)
    assert lexacq.load(path) == BUILT


def test_two_builds_to_one_output_leave_a_matching_pair(tmp_path, monkeypatch):
    path, move = tmp_path / "lexicon.tsv", Path.replace
    other = threading.Thread(target=save, args=(replace(BUILT, entries={"a": BUILT["dem"]}), path))

    def let_the_other_in(draft, target):
        if target == path and not other.ident:
            other.start()
            other.join(0.5)  # unless it is made to wait, it finishes here
        return move(draft, target)

    monkeypatch.setattr(Path, "replace", let_the_other_in)
    save(BUILT, path)
    other.join()
    assert read_record(path).lexicon_sha256 == checksum(path)
