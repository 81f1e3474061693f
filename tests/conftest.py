import json
import sys
from pathlib import Path

import pytest
from hypothesis import settings
from typer.testing import CliRunner

from lexacq.cli import app
from tests.benchmarks.locations import DATA, PREPARE

ROOT = Path(__file__).resolve().parent.parent
CASES = ROOT / "tests" / "cases"

# The benchmarks are scripts, which import one another by their bare names.
sys.path.append(str(ROOT / "tests" / "benchmarks"))

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--corpora",
        type=Path,
        default=DATA,
        metavar="FOLDER",
        help="the public corpora (default: $LEXACQ_CORPORA, or else corpora/public)",
    )


def files_in(folder, pattern):
    """Return the files that match, in order. A loop over none would pass, so that fails."""
    paths = sorted(folder.glob(pattern))
    assert paths, f"there is no {pattern} in {folder}"
    return paths


def read_cases(name):
    """Return the cases of a file in tests/cases, as parameters named after them."""
    cases = json.loads((CASES / name).read_text("utf-8"))
    assert cases, f"{name} has no cases"
    return [pytest.param(case, id=case["case"]) for case in cases]


@pytest.fixture(scope="session")
def corpora(pytestconfig):
    """The folder of public corpora, which docs/corpora.md describes."""
    folder = pytestconfig.invocation_params.dir / pytestconfig.getoption("corpora")
    if not folder.is_dir():
        pytest.skip(f"the public corpora are not in {folder}: run `{PREPARE}`")
    return folder


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a lexacq command in an empty folder, and check its exit status."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, status=0, input=None):
        result = CliRunner().invoke(app, list(map(str, arguments)), input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return invoke
