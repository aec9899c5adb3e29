"""Larger and other inputs"""

import numpy as np

from bench.data import MNIST, Bytes, load_images, made_up_table, save_arrays
from bench.harness import Bench, cost, say


def run_on_table(bench: Bench, rows: int, columns: int, classes: int = 2, public: int = 10_000) -> None:
    made_up_table(rows, columns, classes).to_csv(bench.folder / "private.csv", index=False)
    made_up_table(public, columns).drop(columns="label").to_csv(bench.folder / "public.csv", index=False)
    files = ("--private", "private.csv", "--public", "public.csv", "--classes", classes)
    costs = [f"{method} {cost(bench.runs(3, *files, '--method', method))}" for method in ("auto", "pate")]
    say(f"{rows:,} rows by {columns}, {classes} classes, {public:,} public", "; ".join(costs))


def digits(count: int) -> tuple[Bytes, Bytes]:
    """Training digits drawn with replacement, with their ink dimmed unevenly so that no two are the same."""
    images, labels = load_images(MNIST, "train")
    rows = np.random.randint(len(images), size=count)
    return images[rows] & np.random.randint(224, 256, size=(count, 28, 28), dtype=np.uint8), labels[rows]


def run_on_images(bench: Bench, name: str, images: Bytes, labels: Bytes, public: int = 9000) -> None:
    files = save_arrays(bench.folder, public=images[:public], private=images[public:], private_labels=labels[public:])
    runs = bench.runs(3, *files, "--classes", labels.max() + 1)
    say(f"{len(images) - public:,} {name}, {public:,} public", f"{runs[0].result['method']} {cost(runs)}")


def measure(bench: Bench) -> None:
    run_on_table(bench, 100_000, 30)
    run_on_table(bench, 1_000_000, 30)
    run_on_table(bench, 100_000, 30, public=100_000)
    run_on_table(bench, 100_000, 30, classes=100)
    run_on_table(bench, 50_000, 500)

    images, labels = digits(609_000)
    run_on_images(bench, "digits", images[:69_000], labels[:69_000])
    run_on_images(bench, "digits", images, labels)
    run_on_images(bench, "digits", images[:160_000], labels[:160_000], public=100_000)
    run_on_images(bench, "digits in 2 classes", images[:69_000], labels[:69_000] % 2)
    left, right = slice(69_000), slice(69_000, 138_000)
    pairs = np.concatenate([images[left], images[right]], axis=2)
    run_on_images(bench, "28×56 pairs in 100 classes", pairs, 10 * labels[left] + labels[right])
    colour = images[left].repeat(2, 1).repeat(2, 2)[..., None].repeat(3, 3)
    run_on_images(bench, "56×56 colour digits", colour, labels[left])
