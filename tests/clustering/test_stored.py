import json
import os
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexacq
from lexacq import InputError
from lexacq.clustering import brown_tree
from lexacq.clustering.stored import read_tree, stored_tokenizer, write_tree
from lexacq.corpus import read_corpus
from lexacq.options import TokenizerSettings
from tests.clustering.reference import corpus_of, generated, information

SETTINGS = TokenizerSettings("unicode", "ʔ:", ("'r", "il-"))
CORPUS = replace(corpus_of(generated(3, sentences=200)), tokenizer=SETTINGS)


@pytest.fixture
def tree(tmp_path):
    made = brown_tree(CORPUS, 10)
    write_tree(tmp_path, made, CORPUS)
    return made


def contents(tree):
    return tree.leaf_of.tolist(), tree.paths, tree.merges.tolist()


def edit_details(folder, **changes):
    file = folder / "tree.json"
    file.write_text(json.dumps(json.loads(file.read_bytes()) | changes))


def test_a_tree_comes_back_whole_from_its_folder_or_its_paths(tree, tmp_path):
    for name in (tmp_path, tmp_path / "paths"):
        assert contents(read_tree(name, CORPUS)) == contents(tree)
        assert stored_tokenizer(name) == SETTINGS


def test_paths_alone_is_enough(tree, tmp_path):
    (tmp_path / "tree.json").unlink()
    assert stored_tokenizer(tmp_path) is None
    assert contents(read_tree(tmp_path, CORPUS)) == contents(tree)


def test_paths_may_be_sorted_and_saved_by_another_program(tree, tmp_path):
    lines = (tmp_path / "paths").read_text().splitlines()
    (tmp_path / "paths").write_bytes("\r\n".join([*lines[::-1], "", ""]).encode("utf-16"))
    assert contents(read_tree(tmp_path, CORPUS)) == contents(tree)


def test_spaces_around_the_cells_do_not_count(tree, tmp_path):
    (tmp_path / "paths").write_text((tmp_path / "paths").read_text().replace("\t", " \t "))
    assert contents(read_tree(tmp_path, CORPUS)) == contents(tree)


def test_tokens_given_in_memory_come_back(tmp_path):
    sentences = [["a", " a", "a ", "10 000", "b\tc", "d\ne", "f\rg", "\ufeffh", "i\u2028j", " "]]
    corpus = read_corpus(sentences, tokenizer=TokenizerSettings("whitespace"))
    write_tree(tmp_path, made := brown_tree(corpus, 4), corpus)
    assert contents(read_tree(tmp_path, corpus)) == contents(made)


def test_words_that_the_tree_lacks_are_placed_and_reported(tree, tmp_path, caplog):
    other = corpus_of([*generated(3, sentences=200), [0, "novel", 1]])
    assert len(read_tree(tmp_path, other).leaf_of) == len(CORPUS.words) + 1
    assert "lacks 1 of" in caplog.text
    assert "'novel'" in caplog.text


def test_of_two_spellings_that_are_one_in_nfc_the_commoner_decides(tmp_path):
    (tmp_path / "paths").write_text("0\t\u00e9\t1\n10\te\u0301\t5\n11\tb\t2\n", encoding="utf-8")
    assert read_tree(tmp_path, corpus_of(["\u00e9b"])).paths == ["10", "11"]


def test_files_from_two_runs_are_not_taken_for_a_pair(tree, tmp_path):
    write_tree(tmp_path / "other", brown_tree(corpus_of(["ab"]), 2), corpus_of(["ab"]))
    shutil.copy(tmp_path / "other" / "tree.json", tmp_path)
    with pytest.raises(InputError, match="does not match"):
        read_tree(tmp_path, CORPUS)


@pytest.mark.parametrize("renames", range(3))
def test_an_interrupted_write_leaves_one_tree_or_the_other(tree, tmp_path, monkeypatch, renames):
    allowed, rename = iter(range(renames)), Path.replace

    def rename_until_interrupted(source, target):
        if next(allowed, None) is None:
            raise KeyboardInterrupt
        return rename(source, target)

    monkeypatch.setattr(Path, "replace", rename_until_interrupted)
    later = brown_tree(CORPUS, 3)
    with pytest.raises(KeyboardInterrupt):
        write_tree(tmp_path, later, replace(CORPUS, tokenizer=TokenizerSettings()))
    found = contents(read_tree(tmp_path, CORPUS)), stored_tokenizer(tmp_path)
    assert found in [(contents(tree), SETTINGS), (contents(later), TokenizerSettings())]


@pytest.mark.parametrize("kind", ["unicode", "whitespace"])
@given(text=st.text("aeé \t\n\r\x0b\x1c\x85\xa0\u0301\u200d\u2028\ufeff\"'-1.", max_size=30))
def test_any_token_comes_back(tmp_path_factory, kind, text):
    folder = tmp_path_factory.mktemp("tree")
    (folder / "raw").write_bytes(f"a {text}".encode())
    corpus = read_corpus(folder / "raw", tokenizer=TokenizerSettings(kind))
    write_tree(folder, made := brown_tree(corpus, 4), corpus)
    assert contents(read_tree(folder, corpus)) == contents(made)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format_version": 2}, "later lexacq"),
        ({"tokenizer": {"kind": "other"}}, "damaged"),
        ({"merge_order": None}, "damaged"),
        ({"merge_order": [""]}, "does not match"),
    ],
)
def test_bad_details(tree, tmp_path, changes, message):
    edit_details(tmp_path, **changes)
    with pytest.raises(InputError, match=message):
        read_tree(tmp_path, CORPUS)


def test_a_parent_cannot_merge_before_its_child(tree, tmp_path):
    edit_details(tmp_path, merge_order=tree.forks()[::-1])
    with pytest.raises(InputError, match="does not match"):
        read_tree(tmp_path, CORPUS)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "no such file"),
        ("", "none of the corpus's words"),
        ("0\tx\t1\n1\ty\t1\n", "none of the corpus's words"),
        ("0\ta\t1\n12\tb\t1\n", "line 2: This is not a line"),
        ("0\ta\t1\n\tb\t1\n", "line 2: This is not a line"),
        ("a\t3\n", "line 1: This is not a line"),
        ("1\ta\t1\n10\tb\t1\n", "1 is the start of 10"),
        pytest.param(
            "".join(f"{i:014b}\t{i}\t1\n" for i in range(10_001)), "over 10,000", id="big"
        ),
    ],
)
def test_bad_paths(tmp_path, text, message):
    if text is not None:
        (tmp_path / "paths").write_text(text)
    with pytest.raises(InputError, match=message):
        read_tree(tmp_path, corpus_of(["ab"]))


def test_beside_the_real_wcluster(tmp_path):
    program = os.environ.get("WCLUSTER") or shutil.which("wcluster")
    if not program:
        pytest.skip("wcluster is not on the PATH, and WCLUSTER does not name it")
    text = tmp_path / "text"
    sentences = generated(7, words=60, sentences=3000)
    text.write_text("".join(" ".join(f"w{word}" for word in words) + "\n" for words in sentences))
    command = [program, "--text", text, "--c", "12", "--output_dir", tmp_path / "theirs"]
    subprocess.run(command, check=True, capture_output=True, cwd=tmp_path)
    lexacq.cluster(text, clusters=12, stream=True, output=tmp_path / "ours")

    corpus = read_corpus(text, tokenizer=TokenizerSettings(), stream=True)
    rows, scores = [], []
    for folder in (tmp_path / "ours", tmp_path / "theirs"):
        lines = (folder / "paths").read_bytes().splitlines(keepends=True)
        rows.append(sorted(line.lstrip(b"01") for line in lines))
        tree = read_tree(folder, corpus)
        cuts = [tree.cut(k)[tree.leaf_of] for k in range(1, 13)]
        scores.append(
            [information(corpus, [np.flatnonzero(cut == c) for c in set(cut)]) for cut in cuts]
        )
    assert rows[0] == rows[1]
    ours, theirs = (np.array(cuts[1:]) - cuts[0] for cuts in scores)
    assert ours == pytest.approx(theirs, rel=0.01)  # words of equal count enter in another order
