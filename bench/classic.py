"""The classic recipe on MNIST"""

import json
import time
from statistics import median

import torch

from bench.data import MNIST
from bench.harness import Bench, Run, accuracy, cost, say, seconds

RECIPE = ("--dataset", "mnist", "--recipe", "classic")

# What dense products would do. The first layer needs no gradient for its inputs.
FIRST_LAYER, LATER_LAYERS = 784 * 256, 256 * 128 + 128 * 64 + 64 * 10
TRAINING_FLOP = 4 * FIRST_LAYER + 6 * LATER_LAYERS
VOTING_FLOP = 2 * (FIRST_LAYER + LATER_LAYERS)


def peak_flops() -> float:
    """The best rate of a large matrix product on two threads."""
    torch.set_num_threads(2)
    square = torch.rand(2048, 2048)
    times = []
    for _ in range(12):
        start = time.perf_counter()
        square @ square
        times.append(time.perf_counter() - start)
    return 2 * 2048**3 / min(times)


def stage(runs: list[Run], name: str) -> float:
    return median(run.result["seconds"][name] for run in runs)


def compare_with_peak(bench: Bench, runs: list[Run]) -> None:
    peak = peak_flops()
    say("Peak", f"{peak / 1e9:.0f} GFLOP/s")
    training = stage(bench.runs(3, *RECIPE, "--threads", 2, "--queries", 1), "teach")
    for name, flop, taken in [
        ("Training the teachers", 10 * 60_000 * TRAINING_FLOP, training),
        ("Voting", 250 * 9000 * VOTING_FLOP, stage(runs, "teach") - training),
        ("Training the student", 10 * 9000 * TRAINING_FLOP, stage(runs, "learn")),
    ]:
        say(name, f"{taken:.2f} s, {flop / taken / 1e9:.0f} dense GFLOP/s, {flop / taken / peak:.0%} of peak")


def measure(bench: Bench) -> None:
    two: list[Run] = []
    one: list[Run] = []
    theirs: dict[int, list[float]] = {}
    for group in (25, 10, 25, 10, 25):
        two += bench.runs(1, *RECIPE, "--threads", 2)
        one += bench.runs(1, *RECIPE, "--threads", 1)
        if output := bench.peer("classic_pytorch.py", MNIST, "--group", group):
            theirs.setdefault(group, []).append(json.loads(output)["total_s"])
    say("Accuracy", accuracy(two))
    say("Two threads", cost(two))
    say("One thread", f"{cost(one)}; two are {seconds(one) / seconds(two):.2f} times as fast")
    for group, times in theirs.items():
        say(f"PyTorch, {group} teachers at once", f"{median(times):.3g} s; {median(times) / seconds(two):.2f} times ours")
    if not theirs:
        say("PyTorch", f"not measured: no peers in {bench.peers}")
    compare_with_peak(bench, two)

    labels = set()
    for threads in (1, 2, 5):
        bench.runs(1, *RECIPE, "--seed", 1, "--threads", threads)
        labels.add((bench.folder / "pate-out/release/labels.csv").read_bytes())
    say("Seeded labels on 1, 2 and 5 threads", "the same" if len(labels) == 1 else "DIFFERENT")
