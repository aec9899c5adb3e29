"""Public data sets, and made-up ones of any size."""

import gzip
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

DEPS = Path(__file__).resolve().parent.parent / ".deps"
MNIST = DEPS / "mnist"
FASHION = Path("/usr/share/datasets/fashion-mnist")

Bytes = NDArray[np.uint8]


def load_images(folder: Path, part: str) -> tuple[Bytes, Bytes]:
    def read(name: str, header: int) -> Bytes:
        path = next(folder.glob(f"{part}-{name}*"))
        content = path.read_bytes()
        return np.frombuffer(gzip.decompress(content) if path.suffix == ".gz" else content, np.uint8, offset=header)

    return read("images", 16).reshape(-1, 28, 28), read("labels", 8)


def save_arrays(folder: Path, **arrays: NDArray[np.generic]) -> list[str]:
    """Saves each array as the file of the flag with its name, and returns those flags."""
    flags = []
    for name, array in arrays.items():
        np.save(folder / name, array)
        flags += ["--" + name.replace("_", "-"), f"{name}.npy"]
    return flags


def random_split(folder: Path, source: Path) -> list[str]:
    """51,000 private and 9,000 public training images, and all 10,000 test images."""
    images, labels = load_images(source, "train")
    test, test_labels = load_images(source, "t10k")
    public, private = np.split(np.random.permutation(len(images)), [9000])
    return ["--classes", "10"] + save_arrays(
        folder,
        private=images[private],
        private_labels=labels[private],
        public=images[public],
        test=test,
        test_labels=test_labels,
    )


def made_up_table(rows: int, columns: int, classes: int = 2) -> pd.DataFrame:
    """Two number columns to each category column. The label follows the first few."""
    random = np.random.default_rng()
    values = random.normal(size=(rows, columns)).round(3)
    table = pd.DataFrame(values, columns=[f"c{column}" for column in range(columns)])
    for name in table.columns[2::3]:
        table[name] = pd.cut(table[name], [-9, -1, -0.3, 0.3, 1, 9], labels=list("abcde"))
    weights = np.random.default_rng(0).normal(size=(10, classes))
    return table.copy().assign(label=(values[:, :10] @ weights + random.normal(size=(rows, classes))).argmax(1))
