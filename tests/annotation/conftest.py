from pathlib import Path

import pytest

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
