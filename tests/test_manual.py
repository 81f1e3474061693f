"""The manual's examples run as they are written, and its links lead somewhere."""

import logging
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from typer.main import get_command

import lexacq
from lexacq.cli import app
from tests.conftest import ROOT, files_in
from tests.manual import reference

PAGES = [ROOT / "README.md", *files_in(ROOT, "docs/**/*.md")]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def blocks(page, language=None):
    found = BLOCK.findall((ROOT / page).read_text("utf-8"))
    return found if language is None else [code for kind, code in found if kind == language]


@pytest.fixture
def shell(tmp_path, monkeypatch):
    """Run commands beside a copy of the sample, and return their standard output."""
    for folder in "corpora", "lexicons":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    definition = f'lexacq() {{ {shlex.quote(sys.executable)} -m lexacq "$@"; }}\n'

    def run(code):
        if sys.platform == "win32":
            pytest.skip("the manual's commands are written for sh")
        done = subprocess.run(["sh", "-ec", definition + code], capture_output=True, text=True)
        assert done.returncode == 0, f"{code}\n{done.stderr}"
        assert "Traceback" not in done.stderr
        return done.stdout

    return run


def without_estimates(text):
    """Another processor rounds differently, which can move an estimate by a little."""
    return re.sub(r"0\.\d+|\d+%|\d+(?= ha(?:s|ve) more)", "#", text).split()


def test_the_readme_s_command_prints_what_is_shown(shell):
    (install, annotate, test), (summary,) = blocks("README.md", "sh"), blocks("README.md", "text")
    printed = shell(install.rpartition("&&")[2])  # installing would need the network
    assert without_estimates(printed) == without_estimates(summary)
    assert annotate in blocks("docs/guides/linguist.md", "sh")  # where it is run
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extra = project["optional-dependencies"][re.search(r"\.\[(\w+)]", test)[1]]
    assert any(package.startswith("pytest>") for package in extra)


def test_the_readme_s_figures_stand_on_the_pages_that_it_links_to():
    rows = re.findall(
        r"^\| \[.*?]\((docs/figures/[^)#]*).*?\)(.*)", PAGES[0].read_text("utf-8"), re.M
    )
    assert rows
    for page, cells in rows:
        figures = set(re.findall(r"\d+\.\d+", cells))
        assert figures
        assert figures <= set(re.findall(r"\d+\.\d+", (ROOT / page).read_text("utf-8")))


def write_decisions(name, tags_of, time):
    rows = [f"{word}\t{tags}\tcorrected\t{time}\n" for word, tags in tags_of.items()]
    Path(name).write_text("word\ttags\tdecision\ttime\n" + "".join(rows), "utf-8")


def annotate_and_stop(command):
    """Carry on a sitting in which the sample seed's words were tagged, and press Ctrl-C."""
    known = {word: " ".join(e.tags) for word, e in lexacq.load("lexicons/sample-seed.tsv").items()}
    write_decisions("decisions.tsv", known, "2027-01-01T10:00:00Z")
    with subprocess.Popen(
        [sys.executable, "-m", *shlex.split(command), "--no-browser"],
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a runner may ignore it
    ) as process:
        try:
            assert process.stdout.readline().startswith("Annotating at ")
            process.send_signal(signal.SIGINT)
            assert process.wait(120) == 0
        finally:
            process.kill()


@pytest.fixture
def follow(shell, capsys):
    """Run a guide's examples in order, doing the reader's part, and return all that they print."""

    def run(reader):
        printed = []
        for kind, code in blocks(f"docs/guides/{reader}.md"):
            if kind == "text":
                assert printed[-1] == code
            elif kind == "python":
                exec(code, {})
                printed.append(capsys.readouterr().out)
            elif code.startswith("lexacq annotate"):
                annotate_and_stop(code)
            else:
                printed.append(shell(code))
            if code.startswith("lexacq review"):
                assert Path("review.html").is_file()
                answers = {"top": "NOUN", "work": "VERB"}
                write_decisions("lexicon-reviewed-1.tsv", answers, "2027-01-02T10:00:00Z")
        return "".join(printed)

    return run


def test_the_linguist_s_guide(follow):
    follow("linguist")
    lexicon = lexacq.load("lexicon.tsv")
    assert (lexicon["top"].source, lexicon["work"].tags) == ("seed", ("VERB",))
    assert "village/NOUN" in Path("tagged.txt").read_text("utf-8")


def test_the_lexicographer_s_guide(follow):
    follow("lexicographer")
    lexicon = lexacq.load("lexicon.tsv")
    assert (lexicon["hens"].tags, lexicon["hens"].lemma) == (("Noun",), "hen")
    assert (lexicon["Henry"].tags, lexicon["painter"].source) == (("Name",), "inferred")
    assert "<text>painter</text>" in Path("new.lift").read_text("utf-8")
    assert Path("en.aff").is_file()


def test_the_engineer_s_guide(follow):
    printed = follow("engineer")
    assert float(re.search(r"([\d.]+)% of \d+ tokens have the right tag", printed)[1]) > 85
    assert "('river', 'NOUN', " in printed
    assert "# least_confidence" in Path("more.conllu").read_text("utf-8")


def test_the_researcher_s_guide(follow):
    scores = dict(re.findall(r"^(paper|chain|default) (0\.\d+)$", follow("researcher"), re.M))
    assert len(scores) == 3
    assert float(scores["default"]) > float(scores["paper"])


def test_the_page_of_commands_runs_and_has_every_option_of_build(shell):
    (example,) = blocks("docs/commands.md", "sh")
    assert shell(example).startswith("Added")
    cells = re.findall(r"^\| (`--.*?) \|", (ROOT / "docs/commands.md").read_text("utf-8"), re.M)
    described = set(re.findall(r"--[\w-]+", " ".join(cells)))
    assert described == {option.opts[0] for option in get_command(app).commands["build"].params}


@pytest.mark.usefixtures("shell")
def test_the_python_examples(capsys, caplog):
    caplog.set_level(logging.WARNING, "lexacq")  # so that the level is put back afterwards
    exec("\n".join(blocks("docs/python.md", "python")), {})
    assert capsys.readouterr().out.startswith("('NOUN',) 0.")


def test_the_api_reference_is_current():
    remedy = "run `python tests/manual/reference.py`"
    assert reference.PAGE.read_text("utf-8") == reference.reference(), remedy


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each link within the project."""
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text("utf-8")))
    found = re.findall(r"]\((?!https?:)([^)#]*)#?([^)]*)\)", prose)
    return [((page.parent / name).resolve() if name else page, anchor) for name, anchor in found]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    broken = [
        f"{target.name}#{anchor}"
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) <= {target for target, _ in links(PAGES[0])}
