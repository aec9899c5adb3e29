"""Label a table with a released model, using only numpy and safetensors.

    python3 predict.py student.safetensors rows.csv

The table must be plain CSV, with commas, decimal points and ISO dates.
"""

import csv
import json
import sys
from datetime import date

import numpy as np
from safetensors import safe_open

MISSING = {"?", "-", "--", ".", "na", "n/a", "#n/a", "nan", "null", "none", "\\n"}


def category_features(column, cell):
    names = column["categories"]
    features = np.zeros(len(names) + 1 + column["has_gaps"])  # each category, "other", and perhaps "missing"
    features[names.index(cell) if cell in names else len(names) if cell else -1] = 1
    return features


def number_features(column, cell, weights):
    knots = column["knots"]
    if not cell and column["has_gaps"]:
        return [0] * (1 + len(knots)) + [1]
    place = column["mean"]
    if cell:
        is_date = column["kind"] == "date"
        value = (date.fromisoformat(cell) - date(1970, 1, 1)).days if is_date else float(cell)
        place = (value - column["low"]) / (column["high"] - column["low"])
    limit = weights.get("score_limit", 4)  # format 1 does not state it
    score = np.clip((place - column["mean"]) / column["deviation"], -limit, limit)
    shares = [np.interp(place, knots, peak) for peak in np.eye(len(knots))]
    return [weights["score"] * score] + [weights["knot"] * share for share in shares] + [0] * column["has_gaps"]


def row_features(row, columns, weights):
    cells = {name.strip().lower(): cell.strip().lower() for name, cell in row.items()}
    for column in columns:
        cell = "" if cells[column["name"]] in MISSING else cells[column["name"]]
        if column["kind"] == "category":
            yield from category_features(column, cell)
        else:
            yield from number_features(column, cell, weights)


def probabilities(model, values):
    def linear(name, inputs):
        weight = model.get_tensor(f"{name}.weight")[:, : inputs.shape[1]]  # further columns are padding
        return inputs @ weight.T + model.get_tensor(f"{name}.bias")

    if "projection.weight" in model.keys():
        values = linear("projection", values)
        values /= np.maximum(np.linalg.norm(values, axis=1, keepdims=True), 1e-12)
    for depth in range(sum(name.startswith("layers.") for name in model.keys()) // 2):
        values = linear(f"layers.{depth}", np.maximum(values, 0) if depth else values)
    odds = np.exp(values - values.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def main(model_path, rows_path):
    with safe_open(model_path, "numpy") as model, open(rows_path, encoding="utf-8-sig", newline="") as rows:
        about = model.metadata()
        classes, columns, weights = (json.loads(about[key]) for key in ("classes", "columns", "feature_weights"))
        features = [list(row_features(row, columns, weights)) for row in csv.DictReader(rows)]
        chances = probabilities(model, np.array(features))
    output = csv.writer(sys.stdout, lineterminator="\n")
    output.writerow(["row", "label", "confidence"])
    output.writerows([row, classes[each.argmax()], f"{each.max():.4f}"] for row, each in enumerate(chances))


if __name__ == "__main__":
    main(*sys.argv[1:])
