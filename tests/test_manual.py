"""The manual's examples run as they are written, and its links lead somewhere."""

import logging
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import openpyxl
import pytest
from typer.main import get_command

import lexacq
from lexacq.cli import app
from tests.conftest import ROOT, files_in

PAGES = [ROOT / "README.md", *files_in(ROOT, "docs/*.md")]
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


def test_the_readme_s_command_prints_and_writes_what_is_shown(shell):
    (install, test), (summary, table) = blocks("README.md", "sh"), blocks("README.md", "text")
    printed = shell(install.rpartition("&&")[2])  # installing would need the network
    assert without_estimates(printed) == without_estimates(summary)
    lines = Path("lexicon.tsv").read_text("utf-8").splitlines()
    rows = [without_estimates(" ".join(line.split("\t")[:5])) for line in lines]
    for shown in table.splitlines():
        assert without_estimates(shown) in rows
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extra = project["optional-dependencies"][re.search(r"\.\[(\w+)]", test)[1]]
    assert any(package.startswith("pytest>") for package in extra)


def do_the_linguist_s_part(command):
    """Fill in a new sheet, or save what the review page downloads."""
    known = lexacq.load("lexicons/sample-seed.tsv")
    if sheet := re.search(r"suggest .*--output (\S+)", command):
        book = openpyxl.load_workbook(sheet[1])
        for word, tags, *_ in book.active.iter_rows(min_row=2):
            if word.value in known:
                tags.value = " ".join(known[word.value].tags)
            elif "--random" in command or word.value.endswith("s"):
                tags.value = "NOUN"
        book.save(sheet[1])
    elif "lexacq review" in command:
        assert Path("review.html").is_file()
        rows = [f"{word}\t{' '.join(entry.tags)}\n" for word, entry in known.items()]
        Path("lexicon-reviewed-2027-01-01-120000.tsv").write_text("word\ttags\n" + "".join(rows))


def test_the_walk_through(shell):
    printed = ""
    for kind, code in blocks("docs/walkthrough.md"):
        if kind == "text":
            assert printed == code
            continue
        for command in re.split(r"(?<!\|)\n", code.strip()):
            printed = shell(command)
            do_the_linguist_s_part(command)
    assert "\tsheep\t_\tNOUN\tNOUN\t" in Path("tagged.conllu").read_text("utf-8")
    assert "<text>sheep</text>" in Path("words.lift").read_text("utf-8")


def test_the_page_of_commands_runs_and_has_every_option_of_build(shell):
    (example,) = blocks("docs/commands.md", "sh")
    assert shell(example).startswith("Added")
    described = set(
        re.findall(r"^\| `(--[\w-]+)", (ROOT / "docs/commands.md").read_text("utf-8"), re.M)
    )
    assert described == {option.opts[0] for option in get_command(app).commands["build"].params}


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
@pytest.mark.usefixtures("shell")
def test_the_python_examples(page, capsys, caplog):
    caplog.set_level(logging.WARNING, "lexacq")  # so that the level is put back afterwards
    exec("\n".join(blocks(page, "python")), {})
    assert capsys.readouterr().out.startswith("('NOUN',) 0.")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each link within the project."""
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text("utf-8")))
    found = re.findall(r"]\((?!https?:)([^)#]*)#?([^)]*)\)", prose)
    return [((page.parent / name).resolve() if name else page, anchor) for name, anchor in found]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken = [
        f"{target.name}#{anchor}"
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) <= {target for target, _ in links(PAGES[0])}
