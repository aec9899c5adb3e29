"""Votes, queries and predictions"""

import numpy as np

from bench.data import MNIST, load_images, made_up_table, save_arrays
from bench.harness import Bench, Run, accuracy, cost, say, seconds


def repeat(bench: Bench, count: int, *words: object) -> list[Run]:
    return [bench.pate(*words) for _ in range(count)]


def four_sites(bench: Bench) -> Run:
    images, labels = load_images(MNIST, "train")
    rest, rest_labels = load_images(MNIST, "t10k")
    shared = ["--classes", "10"] + save_arrays(bench.folder, public=rest[:9000])
    sites = []
    for site, rows in enumerate(np.split(np.random.permutation(len(images)), 4)):
        sites.append(bench.folder / f"site-{site}.safetensors")
        sites[-1].unlink(missing_ok=True)
        own = save_arrays(bench.folder, private=images[rows], private_labels=labels[rows])
        bench.pate("teach", *own, *shared, "--teachers", 500, "--out", sites[-1])
    test = save_arrays(bench.folder, test=rest[9000:], test_labels=rest_labels[9000:])
    return bench.runs(1, "--votes", *sites, *shared, *test, "--epsilon", 0.25)[0]


def measure(bench: Bench) -> None:
    say("MNIST at four sites of 500 teachers, ε = 0.25", accuracy([four_sites(bench) for _ in range(9)]))

    model = (bench.folder / "pate-out/release/student.safetensors").rename(bench.folder / "model.safetensors")
    np.save(bench.folder / "one.npy", load_images(MNIST, "t10k")[0][:1])
    say("predict, one image", cost(repeat(bench, 21, "predict", model, "one.npy")))
    runs = repeat(bench, 5, "predict", model, MNIST / "train-images-idx3-ubyte")
    say("predict, 60,000 images", f"{cost(runs)}; {60_000 / seconds(runs):,.0f} a second")

    truth = np.random.randint(10, size=9000)
    guesses = np.where(np.random.rand(250, 9000) < 0.8, truth, np.random.randint(10, size=(250, 9000)))
    np.save(bench.folder / "votes.npy", guesses.astype(np.int32))
    votes = ("votes.npy", "--layout", "predictions", "--classes", 10)
    for mechanism in ("laplace --scale 20", "gaussian --sigma 40", "confident --threshold 200 --sigma1 150 --sigma2 40"):
        runs = repeat(bench, 9, "analyze", *votes, "--mechanism", *mechanism.split())
        say(f"analyze, 250 by 9,000, {mechanism.split()[0]}", cost(runs))
    say("label, 250 by 9,000", cost(repeat(bench, 5, "label", *votes, "--epsilon", 8, "--out", "pate-out")))

    for rows in (100_000, 1_000_000):
        made_up_table(rows, 14).to_csv(bench.folder / "table.csv", index=False)
        query = ("table.csv", "--column", "c1", "--bounds=-3,3", "--where", "c2=b", "--epsilon", 1)
        say(f"query mean, {rows:,} rows by 15", cost(repeat(bench, 5, "query", "mean", *query)))
    survey = ("survey", "randomize", "table.csv", "--column", "label", "--classes", 2)
    say("survey randomize, 1,000,000 rows", cost(repeat(bench, 3, *survey)))
