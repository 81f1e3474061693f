"""Where the public corpora are, for the benchmarks and the tests alike."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DATA = Path(os.environ.get("LEXACQ_CORPORA") or ROOT / "corpora" / "public").absolute()
PREPARE = "python tests/benchmarks/prepare_corpora.py"


def add_data_option(parser):
    parser.add_argument(
        "--data",
        type=lambda name: Path(name).absolute(),  # some benchmarks run programs in other folders
        default=DATA,
        metavar="FOLDER",
        help="the public corpora (default: $LEXACQ_CORPORA, or else corpora/public)",
    )


def corpus_files(folder, pattern):
    """Return the files that match, in order. Finding none is an error, not an empty table."""
    if paths := sorted(folder.glob(pattern)):
        return paths
    raise SystemExit(f"There is no {pattern} in {folder}. Run `{PREPARE}`, or name --data.")


def corpus_file(folder, name):
    return corpus_files(folder, name)[0]
