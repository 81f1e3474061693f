"""Plot and tabulate accuracy against annotation, from files of `taggers.py --json`.

tagging_curve.py lexacq.json CRFsuite.json UDPipe.json --output docs/figures/tagging.png
"""

import argparse
import json
from pathlib import Path

from matplotlib.figure import Figure
from measuring import header, row

SIZES = 500, 2000, 15000


def plot(scores, output):
    figure = Figure(figsize=(6.4, 4), layout="constrained")
    axes = figure.subplots()
    for (name, table), marker in zip(scores.items(), "os^D", strict=False):
        axes.plot(SIZES, table["mean"], marker=marker, label=name)
    axes.set_xscale("log")
    axes.set_xticks(SIZES, [f"{size:,}" for size in SIZES])
    axes.minorticks_off()
    axes.set(xlabel="Tagged tokens", ylabel="Tokens tagged right, %")
    axes.set_title(f"Mean of {len(table) - 1} languages")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    axes.legend(frameon=False, loc="lower right")
    figure.savefig(output, dpi=120)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="each named after its tagger")
    parser.add_argument("--output", type=Path, required=True)
    options = parser.parse_args()
    scores = {}
    for path in options.files:
        suites = json.loads(path.read_text("utf-8"))
        names = suites[str(SIZES[0])]
        scores[path.stem] = {n: [suites[str(size)][n]["tokens"] for size in SIZES] for n in names}
    plot(scores, options.output)
    header("Language", *(f"{size:,} tokens" for size in SIZES))
    for name in names:
        by_size = zip(*(table[name] for table in scores.values()), strict=True)
        cells = (" / ".join(f"{score:.1f}" for score in cell) for cell in by_size)
        row(name.replace("_", " ").title(), *cells)


if __name__ == "__main__":
    main()
