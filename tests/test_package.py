"""The shape of the package: which way imports run, what they cost, and its two doors."""

import ast
import subprocess
import sys
from collections import defaultdict
from functools import cache
from graphlib import TopologicalSorter
from inspect import signature
from typing import get_args

import pytest
from typer.main import get_command

import lexacq
from lexacq.api.reading import Reader
from lexacq.cli import COMMANDS, app
from tests.conftest import ROOT, files_in

# As in docs/code.md. A part may import only from later rows, or from the modules under them all.
LAYERS = [
    {"__main__"},
    {"cli", "spacy"},
    {"api"},
    {"annotation", "evaluation", "exports"},
    {"pipeline"},
    {"guessing"},
    {"tagging", "guarantee"},
    {"morphology"},
    {"refinement"},
    {"selection"},
    {"features", "chains"},
    {"seeds"},
    {"clustering"},
    {"corpus"},
    {"storage"},
    {"support"},
]
DEPTH = {part: depth for depth, parts in enumerate(LAYERS) for part in parts}
SLOW_TO_LOAD = {
    "sklearn",
    "scipy.stats",
    "nltk",
    "xlsxwriter",
    "python_calamine",
    "lxml",
    "matplotlib",
}


@cache
def imports():
    """Each module's name, with the names of what it imports from the package."""
    found = defaultdict(set)
    for path in files_in(ROOT, "lexacq/**/*.py"):
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                found[module] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{module} has a relative import"
                found[module] |= {node.module, *(f"{node.module}.{a.name}" for a in node.names)}
    return {
        module: {name for name in names if name.startswith("lexacq.")}
        for module, names in found.items()
    }


def test_imports_run_one_way():
    uses = defaultdict(set)
    for module, names in imports().items():
        if module != "lexacq":  # which loads its public names only on demand
            part = module.split(".")[1]
            uses[part] |= {name.split(".")[1] for name in names} - {part}
    assert uses["cli"]
    upwards = [
        (part, used)
        for part in uses
        for used in uses[part] & DEPTH.keys()
        if DEPTH[used] <= DEPTH.get(part, len(LAYERS))
    ]
    assert upwards == []
    TopologicalSorter(uses).prepare()  # raises on a cycle among the lowest modules


def test_every_subpackage_has_its_layer():
    assert {path.parent.name for path in files_in(ROOT, "lexacq/*/__init__.py")} <= DEPTH.keys()


def test_type_checkers_see_the_names_that_load_on_demand():
    homes = {f"{getattr(lexacq, name).__module__}.{name}" for name in lexacq.__all__}
    assert {name for name in imports()["lexacq"] if name not in imports()} == homes


def test_the_chains_need_no_import_of_their_own():
    assert "lexacq.chains" in loaded_by("import lexacq; lexacq.chains.JCC")


def loaded_by(code):
    script = f"import sys, atexit; atexit.register(lambda: print(*sys.modules)); {code}"
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, check=True)
    return set(done.stdout.decode().splitlines()[-1].split())


def command(*arguments):
    return f"sys.argv[1:] = {arguments!r}; from lexacq.cli import main; main()"


@pytest.mark.parametrize("code", ["import lexacq", command("--help"), command("build", "--help")])
def test_importing_and_help_load_nothing_heavy(code):
    assert loaded_by(code) & {"lexacq", "numpy", "numba", "rich", *SLOW_TO_LOAD} == {"lexacq"}


def test_a_default_build_loads_only_what_it_needs(tmp_path):
    files = "--corpus=corpora/sample.txt", "--seed=lexicons/sample-seed.tsv"
    loaded = loaded_by(command("build", *files, f"--output={tmp_path / 'lexicon.tsv'}"))
    assert loaded & {"numpy", *SLOW_TO_LOAD} == {"numpy"}


@pytest.mark.parametrize("name", ["export", "evaluate", "split"])
def test_commands_with_no_inner_loop_do_not_wait_for_numba(name):
    assert loaded_by(f"import lexacq; lexacq.{name}") & {"lexacq", "numba"} == {"lexacq"}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_and_its_function_have_the_same_options(name):
    options = {option.name: option for option in get_command(app).commands[name].params}
    parameters = dict(signature(getattr(lexacq, name)).parameters)
    if shared := parameters.pop("options", None):
        [names] = get_args(shared.annotation)
        parameters |= {name: signature(Reader).parameters[name] for name in names.__annotations__}
    assert options.keys() - {"quiet", "json"} == parameters.keys() - {"progress", "started"}
    assert all(option.help for option in options.values())
    for option in options.keys() & parameters.keys() - {"output"}:
        if not options[option].required:
            assert str(options[option].default or "") == str(parameters[option].default or "")
