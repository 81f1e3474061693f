import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import lexacq
from lexacq.corpus import read_corpus
from lexacq.options import TokenizerSettings

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def sample_text():
    return ROOT / "corpora" / "sample.txt"


@pytest.fixture(scope="session")
def sample_seed():
    return ROOT / "lexicons" / "sample-seed.tsv"


@pytest.fixture(scope="session")
def sample_lexicon(tmp_path_factory, sample_text, sample_seed):
    path = tmp_path_factory.mktemp("built") / "lexicon.tsv"
    lexacq.build(sample_text, sample_seed, output=path, clusters=50, refine="none")
    return path


@pytest.fixture(scope="session")
def count():
    """Count sentences that are given as strings of spaced tokens."""
    settings = TokenizerSettings("whitespace")
    return lambda lines: read_corpus([line.split() for line in lines], tokenizer=settings)


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    expect.set_options(timeout=30_000)  # a first build may have to compile
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def new_page(browser):
    """Open fresh profiles, whose pages must raise no error and ask nothing of a network."""
    faults, contexts = [], []
    local = "file:", "data:", "blob:", "http://127.0.0.1:"

    def open_profile(**options):
        contexts.append(context := browser.new_context(**options))
        context.on("weberror", lambda error: faults.append(error.error))
        # Chromium itself reports each request that fails, as when the server has been killed.
        context.on("console", lambda m: "Failed to load" in m.text or faults.append(m.text))
        context.on("request", lambda r: r.url.startswith(local) or faults.append(r.url))
        context.on("dialog", lambda dialog: dialog.accept())
        return context.new_page()

    yield open_profile
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()
