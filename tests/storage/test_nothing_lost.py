"""What every command that writes promises about the files that are there already."""

import errno
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from lexacq import InputError, build, load
from lexacq.storage.files import atomic, check_output
from lexacq.storage.lexicons import check_lexicon_output, save
from tests.conftest import ROOT
from tests.examples import BUILT

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX links, pipes or signals")

TAGGED = "the/D cat/N saw/V a/D dog/N\na/D dog/N bit/V the/D man/N\nthe/D man/N fed/V a/D cat/N\n"
# Each command's arguments, one of its inputs, and the file under `out` that a person might edit.
COMMANDS = {
    "build": ("--corpus raw.txt --seed seed.tsv --refine none", "seed.tsv", ""),
    "cluster": ("--corpus raw.txt --clusters 3", "raw.txt", "paths"),
    "export": ("--lexicon lexicon.tsv --format xlsx", "lexicon.run.json", ""),
    "review": ("--lexicon lexicon.tsv --corpus raw.txt", "lexicon.tsv", ""),
    "split": ("--tagged tagged.txt --seed-size 3", "tagged.txt", "seed.tsv"),
    "suggest": ("--corpus raw.txt --seed seed.tsv --words 2", "seed.tsv", ""),
    "tag": ("--lexicon lexicon.tsv --corpus raw.txt --input text.txt", "text.txt", ""),
}


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    text = "".join(
        " ".join(token.partition("/")[0] for token in line.split()) + "\n"
        for line in TAGGED.splitlines()
    )
    (folder / "raw.txt").write_text(text)
    (folder / "text.txt").write_text(text)
    (folder / "tagged.txt").write_text(TAGGED)
    (folder / "seed.tsv").write_text("the\tD\ncat\tN\nsaw\tV\ndog\tN\n")
    build(folder / "raw.txt", folder / "seed.tsv", output=folder / "lexicon.tsv", refine="none")
    return folder


class Command:
    def __init__(self, name, run):
        arguments, given, edited = COMMANDS[name]
        self.run, self.words = run, [name, *arguments.split()]
        self.input, self.file = Path(given), Path("out", edited)

    def __call__(self, *more, output="out", status=0):
        return self.run(*self.words, "--output", output, *more, status=status).stderr

    def edit(self):
        self.file.write_bytes(self.file.read_bytes() + b"mine\n")


@pytest.fixture(params=COMMANDS)
def command(request, run, inputs, tmp_path):
    shutil.copytree(inputs, tmp_path, dirs_exist_ok=True)
    return Command(request.param, run)


def contents(pattern="*"):
    return {path: path.read_bytes() for path in Path().rglob(pattern) if path.is_file()}


def test_running_twice_just_works(command):
    command()
    first = contents()
    command()
    assert contents() == first


def test_an_edited_output_needs_force(command):
    command()
    command.edit()
    before = contents()
    assert "--force" in command(status=2)
    assert contents() == before
    command("--force")
    assert contents()[command.file] != before[command.file]


def test_an_input_is_never_replaced_even_by_another_name(command):
    command.file.parent.mkdir(exist_ok=True)
    command.file.hardlink_to(command.input)
    assert "one of the inputs" in command("--force", status=2)
    if sys.platform != "win32":  # where a symbolic link takes a privilege
        command.file.unlink()
        command.file.symlink_to(command.input.resolve())
    before = contents()
    assert "one of the inputs" in command("--force", status=2)
    assert contents() == before


def test_an_unwritable_path_fails_before_any_input_is_used(command):
    for name in "raw.txt", "tagged.txt", "lexicon.tsv":
        Path(name).write_bytes(b"%PDF-")
    assert "cannot be written" in command(output="seed.tsv/out", status=2)


@pytest.mark.parametrize(
    ("mishap", "status"), [(KeyboardInterrupt(), 130), (OSError(errno.ENOSPC, "No space left"), 2)]
)
def test_ctrl_c_a_kill_and_a_full_disk_leave_earlier_files_whole(
    command, monkeypatch, mishap, status
):
    command()
    command.edit()
    before, if_killed = contents(), []

    def fail(descriptor):
        if_killed.append(contents())
        raise mishap

    monkeypatch.setattr(os, "fsync", fail)
    message = command("--force", status=status)
    assert contents() == before
    assert before.items() < if_killed[0].items()
    assert status != 2 or ("No space left" in message and "out" in message)


SAVE = """
import os, resource, signal, sys
from dataclasses import replace
from lexacq import load
from lexacq.storage.lexicons import save

path, mishap, step = sys.argv[1], sys.argv[2], int(sys.argv[3])
old, rename, renames = load(path), os.replace, []

def interrupted(*paths):
    renames.append(paths)
    if len(renames) == step:
        os.kill(os.getpid(), getattr(signal, mishap))
    rename(*paths)

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
os.replace = interrupted
if mishap == "FULL":
    resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))  # room for the lexicon, not its record
save(replace(old, entries={"dem": old["dem"]}, record=replace(old.record, refined=False)), path)
"""


@posix
@pytest.mark.parametrize(
    ("mishap", "step", "survivor"),
    [("SIGKILL", 2, "old"), ("SIGKILL", 3, "new"), ("SIGINT", 2, "old"), ("FULL", 0, "old")],
)
def test_a_lexicon_and_its_record_stay_a_pair(tmp_path, mishap, step, survivor):
    save(BUILT, path := tmp_path / "lexicon.tsv")
    arguments = [sys.executable, "-c", SAVE, path, mishap, str(step)]
    ended = subprocess.run(arguments, cwd=ROOT, capture_output=True, check=False)
    assert ended.returncode == (1 if mishap == "FULL" else -getattr(signal, mishap))
    found = load(path)
    assert (len(found), found.record.refined) == {"old": (5, True), "new": (1, False)}[survivor]
    check_lexicon_output(path)
    save(BUILT, path)
    assert load(path).record == BUILT.record
    assert not list(tmp_path.glob(".*.pending"))


def test_a_lexicon_spares_another_program_s_file_in_its_record_s_place(tmp_path):
    (tmp_path / "lexicon.run.json").write_text('{"mine": 1}')
    with pytest.raises(InputError, match=r"lexicon\.run\.json"):
        check_lexicon_output(tmp_path / "lexicon.tsv")


@pytest.mark.parametrize(
    ("name", "message"), [("missing/out", "does not exist"), (".", "a folder"), ("x" * 300, "xxx")]
)
def test_paths_that_cannot_be_files(tmp_path, name, message):
    with pytest.raises((InputError, OSError), match=message):
        check_output(tmp_path / name)


def test_a_dash_is_standard_output(command):
    before = contents()
    if command.file != Path("out"):
        assert "name of a folder" in command(output="-", status=2)
    else:
        assert command.run(*command.words, "--output", "-").stdout_bytes
    assert contents() == before


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks an open file")
def test_an_output_that_is_open_elsewhere_fails_before_any_input_is_used(command):
    command()
    for name in "raw.txt", "tagged.txt", "lexicon.tsv":
        Path(name).write_bytes(b"%PDF-")
    with command.file.open("rb"):
        assert "open in another program" in command(status=2)


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks an open file")
def test_an_output_that_is_opened_during_the_work_is_kept(tmp_path):
    (path := tmp_path / "out").write_bytes(b"old")
    with path.open("rb"), pytest.raises(InputError, match="Close it"), atomic(path) as file:
        file.write("new")
    assert path.read_bytes() == b"old"


def test_a_barred_folder_is_tried_once(tmp_path, monkeypatch):
    tries = []

    def refuse(path, *_, **__):
        tries.append(path)
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(os, "open", refuse)
    with pytest.raises(InputError, match="cannot be written"):
        check_output(tmp_path / "out")
    assert len(tries) == 1


@posix
def test_links_and_permissions_are_kept(tmp_path):
    (real := tmp_path / "real").touch(0o600)
    (link := tmp_path / "link").symlink_to(real)
    check_output(link)  # an empty file holds no edits
    with atomic(link) as file:
        file.write("new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


@posix
def test_a_pipe_is_written_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        check_lexicon_output(pipe)
        save(BUILT, pipe)
        assert reader.read().startswith("word\ttags")
    assert list(tmp_path.iterdir()) == [pipe]
