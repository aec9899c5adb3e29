"""Runs the command and its peers, and prints what they took."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any


@dataclass
class Run:
    seconds: float
    megabytes: float
    output: str

    @property
    def result(self) -> dict[str, Any]:
        return json.loads(self.output)


@dataclass
class Bench:
    command: Path
    peers: Path
    folder: Path

    def pate(self, *words: object) -> Run:
        """Times the whole process, files and all."""
        shutil.rmtree(self.folder / "pate-out", ignore_errors=True)
        start = time.perf_counter()
        done = subprocess.run(
            ["time", "-f", "%M", self.command, *map(str, words)],
            cwd=self.folder,
            env=os.environ | {"XDG_STATE_HOME": str(self.folder / "state")},
            capture_output=True,
            text=True,
        )
        seconds = time.perf_counter() - start
        if done.returncode != 0:
            raise RuntimeError(done.stderr)
        return Run(seconds, int(done.stderr.split()[-1]) * 1024 / 1e6, done.stdout)

    def runs(self, count: int, *words: object) -> list[Run]:
        return [self.pate("run", *words, "--json") for _ in range(count)]

    def peer(self, script: str, *words: object) -> str | None:
        path = self.peers / "peers" / script
        if not path.exists():
            return None
        return subprocess.check_output([sys.executable, "-B", path, *map(str, words)], text=True)


def say(what: str, figure: str) -> None:
    print(f"{what:<58}{figure}", flush=True)


def seconds(runs: Iterable[Run]) -> float:
    return median(run.seconds for run in runs)


def cost(runs: list[Run]) -> str:
    return f"{seconds(runs):.3g} s, {max(run.megabytes for run in runs):.0f} MB"


def accuracy(runs: list[Run]) -> str:
    scores = [100 * run.result["test_accuracy"] for run in runs]
    return f"median {median(scores):.2f}% of {len(scores)} ({min(scores):.2f} to {max(scores):.2f})"
