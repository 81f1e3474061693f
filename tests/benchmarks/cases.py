"""Run files of small cases through the command line, and print those that fail.

    cases.py --command lexacq tests/cases/decisions.json tests/cases/inputs.json

A case writes its `files`, runs `run`, and may expect any of these:

    stdout      the exact output
    has, lacks  pieces that the output must or must not hold
    says        pieces of standard error
    lexicon     cells of lexicon.tsv, by word and column; null for a word that must be absent
    refused     true if exit status 2 is right, "may" if it is as good as the result
"""

import argparse
import json
import shlex
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from scorecard import read_lexicon


class Outcome(NamedTuple):
    returncode: int
    stdout: str
    stderr: str


def as_process(command: list[str], arguments: list[str], folder: str) -> Outcome:
    line = [*command, *arguments]
    done = subprocess.run(line, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    return Outcome(done.returncode, done.stdout, done.stderr)


def fault(case: dict, run: Callable[[list[str], str], Outcome]) -> str | None:
    """Say what is wrong, if anything is. `run` takes a command's arguments and its folder."""
    with tempfile.TemporaryDirectory() as name:
        for file, text in case["files"].items():
            path = Path(name, file)
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(text.encode(case.get("encodings", {}).get(file, "utf-8")))
        done = run(shlex.split(case["run"]), name)
        said = " ".join(done.stderr.split())
        refused = done.returncode == 2 and "Usage:" not in said
        if refused and case.get("refused") == "may":
            return None
        if not refused if case.get("refused") is True else done.returncode:
            return f"exit {done.returncode}: {said[-120:]}"
        if unsaid := [piece for piece in case.get("says", []) if piece not in said]:
            return f"does not say {unsaid}"
        wrong = [p for p in case.get("has", []) if p not in done.stdout]
        wrong += [p for p in case.get("lacks", []) if p in done.stdout]
        if wrong or done.stdout != case.get("stdout", done.stdout):
            return f"prints {done.stdout[:120]!r}"
        for word, cells in case.get("lexicon", {}).items():
            row = read_lexicon(Path(name, "lexicon.tsv")).get(word)
            if row is not None if cells is None else not row or not cells.items() <= row.items():
                return f"{word}: {row and list(row.values())[1:4]}"
    return None


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--command", type=shlex.split, default=["lexacq"])
    args = parser.parse_args()
    cases = [case for path in args.files for case in json.loads(path.read_text("utf-8"))]
    if not cases:
        parser.error("the files hold no cases")
    failed = 0
    for case in cases:
        if problem := fault(case, partial(as_process, args.command)):
            failed += 1
            print(f"{case['case']}: {problem}", flush=True)
    print(f"{len(cases) - failed} of {len(cases)} right")
    raise SystemExit(failed > 0)


if __name__ == "__main__":
    main()
