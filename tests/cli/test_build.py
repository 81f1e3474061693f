import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from unittest.mock import Mock

import pytest

import lexacq
from tests.api.test_build import SAMPLE, SAMPLE_SEED, SEED, TEXT
from tests.conftest import ROOT

ESCAPE = b"\x1b"
COMMAND = [sys.executable, "-m", "lexacq", "build", "--corpus=raw.txt", "--seed=seed.tsv"]


def write_seed(seed, name="seed.tsv"):
    Path(name).write_text("".join(f"{word}\t{tag}\n" for word, tag in seed.items()), "utf-8")


@pytest.fixture(autouse=True)
def build(run, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    Path("raw.txt").write_text(TEXT)
    write_seed(SEED)
    return lambda *more, **checks: run("build", *COMMAND[-2:], *more, **checks)


def outputs(name="lexicon"):
    return Path(f"{name}.tsv").read_bytes(), Path(f"{name}.run.json").read_bytes()


def test_the_command_writes_what_python_does_with_any_number_of_threads(run):
    lexacq.build(SAMPLE, SAMPLE_SEED, output="python.tsv", jobs=1)
    run("build", "--corpus", SAMPLE, "--seed", SAMPLE_SEED, "--jobs", 3)
    assert outputs() == outputs("python")


def test_another_process_writes_the_same_bytes(build):
    build("--output=here.tsv")
    subprocess.run(COMMAND, check=True, env=os.environ | {"PYTHONHASHSEED": "1"})
    assert outputs() == outputs("here")


def test_an_option_takes_several_values_or_is_repeated(run):
    write_seed({"cat": "NAME"}, "later.tsv")
    common = ["build", "--corpus", "raw.txt"]
    several = ["-", "--seed", "seed.tsv", "later.tsv", "--closed-tags", "DET", "NAME"]
    run(*common, *several, "--output", "several.tsv", input="a yak ran")
    repeated = ["--corpus=-", "--seed=seed.tsv", "--seed=later.tsv"]
    run(*common, *repeated, "--closed-tags=DET", "--closed-tags=NAME", input="a yak ran")
    assert outputs() == outputs("several")
    lexicon = lexacq.load("lexicon.tsv")
    assert (lexicon["cat"].tags, lexicon["yak"].count) == (("NAME",), 1)
    assert lexicon.record.settings.closed_tags == ("DET", "NAME")


def test_an_option_for_one_value_refuses_a_second(build):
    assert "b.tsv" in build("--output", "a.tsv", "b.tsv", status=2).stderr


def test_the_summary_names_the_files_as_they_were_given(build):
    Path("my work").mkdir()
    last = build("--output", "my work/new.tsv").stdout.splitlines()[-1]
    assert last == "Files     my work/new.tsv and my work/new.run.json".replace("/", os.sep)


@pytest.mark.skipif(sys.platform == "win32", reason="a symbolic link takes a privilege")
def test_the_summary_follows_a_link_to_the_record(build):
    Path("link.tsv").symlink_to("real.tsv")
    assert Path(build("--output=link.tsv").stdout.rpartition(" and ")[2].strip()).is_file()


def test_a_single_tag_goes_to_every_word_and_claims_no_accuracy(build):
    write_seed({"cat": "NOUN", "dog": "NOUN"})
    result = build()
    assert lexacq.load("lexicon.tsv").tags == ("NOUN",)
    assert "only tag is NOUN" in result.stderr
    assert "Accuracy" not in result.stdout


def test_a_text_of_one_word_needs_no_guesses(build):
    Path("raw.txt").write_text("cat")
    assert build().stdout.startswith("Added     No words, because")


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({"raw.txt": b""}, [], "raw.txt: The corpus holds no words."),
        ({"raw.txt": b" \n\n"}, [], "raw.txt: The corpus holds no words."),
        ({"raw.txt": b"the cat\nthe caf\xe9\n"}, [], "raw.txt, line 2: "),
        ({"seed.tsv": b""}, [], "seed.tsv: "),
        ({"seed.tsv": b"yak\tNOUN\n"}, [], "seed.tsv: No seed word is in the corpus."),
        ({"seed.tsv": b"cat\tNOUN\nsat\tVERB\n\tDET\n"}, [], "seed.tsv, line 3: "),
        ({}, ["--corpus=absent.txt"], "absent.txt: "),
        ({}, ["--tree=absent"], f"{Path('absent/paths')}: "),
        ({}, ["--clusters=0"], "--clusters cannot be 0."),
        ({}, ["--jobs=0"], "--jobs cannot be 0."),
        ({}, ["--closed-tags=PRON"], "--closed-tags names “PRON”, which no seed word has."),
        ({}, ["--closed-tags=DET NOUN VERB"], "--closed-tags names every tag"),
        ({}, ["--tagset=NOUN VERB"], "The seed uses tags that --tagset lacks: DET."),
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(build, files, options, message):
    build("--refine=none")
    earlier = outputs()
    for name, content in files.items():
        Path(name).write_bytes(content)
    result = build(*options, status=2)
    (line,) = result.stderr.splitlines()
    assert line.startswith(f"Error: {message}")
    assert (result.stdout, outputs()) == ("", earlier)


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (MemoryError(), "Error: There is not enough memory. "),
        (OSError(28, "No space left on device", "out"), "Error: out: No space left on device.\n"),
    ],
)
def test_a_machine_that_is_too_small_gets_a_plain_message(build, monkeypatch, error, message):
    monkeypatch.setattr("lexacq.api.build.acquire", Mock(side_effect=error))
    assert build(status=2).stderr.startswith(message)


def test_a_notice_is_given_once(build):
    write_seed(SEED | {"ram": ""})
    assert build("--seed=seed.tsv").stderr.count("“ram”") == 1


def test_a_pipe_gets_no_control_codes_and_any_encoding_will_do():
    write_seed(SEED | {"yak": "संज्ञा"})
    environment = os.environ | {"FORCE_COLOR": "1", "PYTHONIOENCODING": "latin-1"}
    result = subprocess.run(COMMAND, check=True, capture_output=True, env=environment)
    assert result.stdout.startswith(b"Added")
    assert not set(result.stdout + result.stderr) & set(ESCAPE + b"\r")


def test_what_is_piped_is_utf_8_whatever_the_locale(build):
    write_seed(SEED | {"yak": "संज्ञा"})
    build()
    write_seed(dict.fromkeys(lexacq.load("lexicon.tsv"), "संज्ञा"), "gold.tsv")
    command = [*COMMAND[:3], "evaluate", "--lexicon=lexicon.tsv", "--gold=gold.tsv"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    for form in [], ["--json"]:
        assert "संज्ञा".encode() in subprocess.check_output([*command, *form], env=environment)


def test_a_piped_lexicon_is_free_of_the_summary(build):
    build()
    result = subprocess.run([*COMMAND, "--output=-"], check=True, capture_output=True)
    assert result.stdout == outputs()[0]
    assert result.stderr.endswith(b"Files     -\n")


def on_a_terminal(*command, piped=True):
    """Return what a terminal got, and what standard output did if that is `piped` elsewhere."""
    if not hasattr(os, "openpty"):
        pytest.skip("Windows has no pseudo-terminals of this kind")
    screen, terminal = os.openpty()
    environment = os.environ | {"TERM": "xterm"}
    output = subprocess.PIPE if piped else terminal
    with subprocess.Popen(command, stdout=output, stderr=terminal, env=environment) as process:
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # how Linux says that the other end has closed
            while more := os.read(screen, 4096):
                shown += more
        os.close(screen)
        return shown, piped and process.stdout.read()


def test_a_terminal_shows_progress_unless_quiet():
    shown, summary = on_a_terminal(*COMMAND)
    assert ESCAPE in shown
    assert b"Clustering" in shown
    assert summary.startswith(b"Added")
    assert on_a_terminal(*COMMAND, "--quiet") == (b"", summary)


@pytest.mark.parametrize(
    ("options", "result"),
    [
        (["cluster"], b"They are listed in"),
        (["suggest", "--random"], b"Words listed in"),
        (["review", f"--lexicon={SAMPLE_SEED}"], b"in a browser"),
        (["tokenize"], b" the "),
    ],
)
def test_clearing_the_bars_erases_no_result(options, result):
    command = sys.executable, "-m", "lexacq", *options, f"--corpus={SAMPLE}"
    shown, _ = on_a_terminal(*command, piped=False)
    assert result in shown.rpartition(ESCAPE)[2]


def test_help_lists_the_everyday_options_first_and_the_papers_methods_last(run):
    _, *groups = re.split(r"^(\S.*):$", run("build", "--help").stdout, flags=re.M)
    headings, bodies = groups[::2], groups[1::2]
    everyday, reading, _, papers = (re.findall(r"^  (--[\w-]+)", body, re.M) for body in bodies)
    assert headings[:2] == ["Options", "How files are read"]
    assert everyday[:3] == ["--corpus", "--seed", "--output"]
    assert {"--encoding", "--seed-format"} <= set(reading)
    assert papers == ["--clusters", "--tree", "--method", "--refine", "--tagset"]
