"""The default recipe on images, with 9,000 unlabelled public ones"""

import re
from pathlib import Path
from statistics import median

from bench.data import FASHION, MNIST, random_split
from bench.harness import Bench, Run, accuracy, cost, say, seconds


def on_random_splits(bench: Bench, source: Path, count: int, *flags: object) -> list[Run]:
    return [bench.runs(1, *random_split(bench.folder, source), *flags)[0] for _ in range(count)]


def looseness(runs: list[Run]) -> str:
    return f"looseness {median(run.result['pool_looseness'] for run in runs):.4f}"


def measure(bench: Bench) -> None:
    runs = bench.runs(9, "--dataset", "mnist", "--epsilon", 0.1)
    say("MNIST, classic split, ε = 0.1", f"{accuracy(runs)}; {cost(runs)}; {looseness(runs)}")
    if output := bench.peer("image_recipe_sketch.py", MNIST, "--runs", 5):
        sketch = median(float(taken) for taken in re.findall(r"([\d.]+) s$", output, re.MULTILINE))
        say("The same method in PyTorch", f"{sketch:.2g} s; {sketch / seconds(runs):.1f} times ours")

    for epsilon in (0.02, 0.05, 0.1, 0.25, 1, 3, 8):
        runs = on_random_splits(bench, MNIST, 20 if epsilon == 0.1 else 9, "--epsilon", epsilon)
        say(f"MNIST, random splits, ε = {epsilon}", f"{accuracy(runs)} by {runs[0].result['method']}")

    runs = bench.runs(9, "--dataset", FASHION, "--epsilon", 3)
    say("Fashion-MNIST, classic split, ε = 3", f"{accuracy(runs)}; {cost(runs)}; {looseness(runs)}")
    for epsilon, method in ((3, "auto"), (1, "auto"), (3, "pate")):
        runs = on_random_splits(bench, FASHION, 9, "--epsilon", epsilon, "--method", method)
        say(f"Fashion-MNIST, random splits, ε = {epsilon}, {method}", f"{accuracy(runs)} by {runs[0].result['method']}")
