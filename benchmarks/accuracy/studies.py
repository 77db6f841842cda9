"""The two papers' studies beside their authors' figures, as Markdown.

    halfseen study examples/studies/causal-graphs.toml
    python benchmarks/accuracy/studies.py graphs causal-graphs-results
    halfseen study examples/studies/variable-clusters.toml
    python benchmarks/accuracy/studies.py clusters variable-clusters-results

cui_asia.csv has means and standard errors over 100 replicates, computed from the result files that
Cui, Groot and Heskes published with their code.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

import halfseen as hs

TOLERANCE = {"tpr": 0.04, "fpr": 0.015}
KEYS = ["mechanism", "n", "rate", "method"]

# The second talk's percentages for listwise, EM, IMd and IMp, at 10, 15 and 20% missing.
TALK = {
    "identical": [[42.6, 86, 47.2, 67.6], [34.6, 85.8, 25.6, 27.8], [18.6, 86.6, 13.4, 11.6]],
    "0.65 < Rand < 1": [[53.2, 13.4, 38, 20.2], [57, 13.4, 38.6, 42.8], [65.8, 13.4, 66.6, 73.2]],
    "0.797 < Ochiai < 1": [[36.8, 0, 26.8, 7.6], [37.8, 0, 27.4, 29.8], [40, 0, 34.6, 42.5]],
    "Rand <= 0.65": [[4.2, 0.6, 14.8, 12.2], [8.4, 0.8, 35.8, 29.4], [15.6, 0, 20, 15.2]],
    "Ochiai <= 0.797": [[20.6, 14, 26, 24.8], [27.6, 14.2, 47, 42.4], [41.4, 13.4, 52, 48.2]],
}
IN_TALK = {"listwise": 0, "em-imputed": 1, "em-estimated": 1, "imd": 2, "imp": 3}


def markdown(frame: pd.DataFrame) -> None:
    for row in (frame.columns, ["---"] * frame.shape[1], *frame.to_numpy()):
        print("|", " | ".join(map(str, row)), "|")
    print()


def graphs(folder: Path) -> None:
    ours = hs.load(folder).summarize()
    ours["mechanism"] = ours["missingness"].replace("paired", "mar")
    ours["design"] = ours["missingness"].replace({"mcar": "MCAR", "paired": "MAR, BIF order"})
    ours.loc[ours["order"].notna(), "design"] = "MAR, R order"
    reference = pd.read_csv(Path(__file__).with_name("cui_asia.csv"))
    scores = ["tpr", "fpr", "shd"]
    theirs = reference.melt(KEYS, scores, "metric", "theirs")
    theirs["se"] = reference.melt(KEYS, [f"{score}_se" for score in scores])["value"]
    both = ours.merge(theirs, on=[*KEYS, "metric"])
    both["gap"] = both["mean"] - both["theirs"]
    both["z"] = both["gap"] / np.sqrt(both["se"] ** 2 + both["sd"] ** 2 / both["count"])

    shown = both[both["n"] == 1000].copy()
    pairs = shown[["mean", "theirs"]].to_numpy()
    digits = shown["metric"].map({"tpr": 3, "fpr": 3, "shd": 2})
    shown["cell"] = [f"{a:.{d}f} ({b:.{d}f})" for (a, b), d in zip(pairs, digits, strict=True)]
    wide = shown.pivot_table("cell", ["design", "rate", "method"], "metric", "first", sort=False)
    print("At n = 1000, with the authors' figures in brackets:\n")
    markdown(wide.reset_index())

    judged = both[both["method"].str.match("rank|copula")].assign(size=both["gap"].abs())
    worst = judged.loc[judged.groupby(["n", "design", "metric"])["size"].idxmax()]
    print("The largest differences among the rank and copula rows; z is in standard errors:\n")
    markdown(
        worst[["n", "design", "metric", "rate", "method", "mean", "theirs", "gap", "z"]].round(3)
    )
    judged = judged[(judged["n"] == 1000) & judged["metric"].isin(TOLERANCE)]
    within = judged["size"] <= judged["metric"].map(TOLERANCE)
    print(f"Rank and copula figures at n = 1000 that are within {TOLERANCE}:\n")
    markdown(within.groupby(judged["design"]).agg(within="sum", of="count").reset_index())


def clusters(folder: Path) -> None:
    summary = hs.load(folder).summarize("sizes")
    for metric, figures in TALK.items():
        rows = summary[summary["metric"] == metric]
        wide = 100 * rows.pivot(index="rate", columns="method", values="mean")
        table = {"missing": [f"{rate:.0%}" for rate in wide.index]}
        for method, column in IN_TALK.items():
            pairs = zip(wide[method], np.array(figures)[:, column], strict=True)
            table[method] = [f"{ours:.1f} ({theirs:g})" for ours, theirs in pairs]
        print(f"Percentage with {metric}, with the talk's in brackets:\n")
        markdown(pd.DataFrame(table))
    print(f"{rows['failed'].sum()} runs failed, and are left out of the percentages.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("paper", choices=["graphs", "clusters"])
    parser.add_argument("folder", type=Path, help="where the study was saved")
    arguments = parser.parse_args()
    {"graphs": graphs, "clusters": clusters}[arguments.paper](arguments.folder)
