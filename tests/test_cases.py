"""Whole commands on small inputs. tests/benchmarks/cases.py says what a case may expect."""

from contextlib import chdir

import pytest
from cases import Outcome, fault
from typer.testing import CliRunner

from lexacq.cli import app
from tests.conftest import read_cases

FILES = ["inputs.json", "decisions.json"]  # those of tests/cases whose every case must pass

TOKENIZE = {"files": {"a.txt": "Ọ bịara.\n"}, "run": "tokenize --corpus a.txt"}
MISSING = {"files": {}, "run": "tokenize --corpus a.txt"}
BUILD = {
    "files": {"a.txt": "the dog runs\nthe cat runs\n", "s.tsv": "the\tDET\ndog\tNOUN\n"},
    "run": "build --corpus a.txt --seed s.tsv",
}
RIGHT = [
    TOKENIZE | {"stdout": "Ọ bịara .\n", "has": ["bịara"], "lacks": ["a."]},
    MISSING | {"refused": True, "says": ["a.txt"]},
    MISSING | {"refused": "may", "stdout": "a result"},
    BUILD | {"lexicon": {"dog": {"tags": "NOUN"}, "bird": None}},
]


def in_process(arguments, folder):
    with chdir(folder):
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    return Outcome(result.exit_code, result.stdout, result.stderr)


@pytest.mark.parametrize("case", [*RIGHT, *(case for name in FILES for case in read_cases(name))])
def test_case(case):
    assert fault(case, in_process) is None


@pytest.mark.parametrize(
    ("case", "said"),
    [
        (TOKENIZE | {"stdout": "Ọ bịara.\n"}, "prints"),
        (TOKENIZE | {"has": ["gara"]}, "prints"),
        (TOKENIZE | {"lacks": ["bịara"]}, "prints"),
        (TOKENIZE | {"says": ["gara"]}, "does not say"),
        (TOKENIZE | {"refused": True}, "exit 0"),
        (MISSING, "exit 2"),
        ({"files": {}, "run": "tokenize --no-such-option", "refused": True}, "exit 2"),
        (BUILD | {"lexicon": {"dog": {"tags": "DET"}}}, "dog"),
        (BUILD | {"lexicon": {"cat": None}}, "cat"),
    ],
)
def test_a_wrong_result_is_noticed(case, said):
    assert fault(case, in_process).startswith(said)
