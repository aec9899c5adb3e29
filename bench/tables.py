"""Real tables, at ε = 1 unless stated"""

import pyreadr

from bench.data import DEPS
from bench.harness import Bench, accuracy, cost, say

# From the UCI repository, as the R packages mlbench and kernlab carry them: the package, the name, the label.
TABLES = [
    ("mlbench", "LetterRecognition", "lettr"),
    ("mlbench", "Shuttle", "Class"),
    ("mlbench", "Satellite", "classes"),
    ("kernlab", "spam", "type"),
    ("mlbench", "DNA", "Class"),
    ("kernlab", "musk", "Class"),
    ("kernlab", "ticdata", "CARAVAN"),
]
FILES = ("--private", "private.csv", "--public", "public.csv", "--test", "test.csv")


def compare_methods(bench: Bench, name: str, *flags: object) -> None:
    for method in ("auto", "gradient", "pate"):
        runs = bench.runs(9, *flags, "--method", method)
        say(f"{name}, {method}", f"{accuracy(runs)}; {cost(runs)}")


def measure(bench: Bench) -> None:
    adult = bench.peers / "data/adult"
    if adult.exists():
        flags = [adult / word if word.endswith(".csv") else word for word in FILES]
        flags += ["--label", "income", "--classes", "<=50K,>50K"]
        compare_methods(bench, "Adult", *flags)
        runs = bench.runs(9, *flags, "--method", "pate", "--epsilon", 0.95)
        say("Adult, pate, ε = 0.95", f"{accuracy(runs)}; {cost(runs)}")

    for package, name, label in TABLES:
        table = pyreadr.read_r(DEPS / f"tables/lib/R/library/{package}/data/{name}.rda")[name]
        table = table.sample(frac=1, random_state=0)
        sixth = len(table) // 6
        table[: -2 * sixth].to_csv(bench.folder / "private.csv", index=False)
        table[-2 * sixth : -sixth].drop(columns=label).to_csv(bench.folder / "public.csv", index=False)
        table[-sixth:].to_csv(bench.folder / "test.csv", index=False)
        shares = table[-sixth:][label].value_counts(normalize=True)
        say(name, f"{len(table):,} rows, {len(shares)} classes, majority {shares.max():.1%}")
        compare_methods(bench, f"  {name}", *FILES, "--label", label, "--classes", ",".join(sorted(map(str, shares.index))))
