"""Measures the figures in docs/performance.md. Run it through `make bench`, on a quiet machine."""

import argparse
import tempfile
from pathlib import Path

from bench import classic, images, scale, tables, tools
from bench.harness import Bench

PARTS = {"classic": classic, "images": images, "tables": tables, "tools": tools, "scale": scale}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", choices=PARTS, help="all unless given")
parser.add_argument("--peers", type=Path, required=True, help="a folder with peers/ and data/adult/, if there is one")
parser.add_argument("--pate", type=Path, default=Path("build/bin/pate"))
arguments = parser.parse_args()

for name in arguments.parts or PARTS:
    print(f"\n== {PARTS[name].__doc__}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        PARTS[name].measure(Bench(arguments.pate.resolve(), arguments.peers.resolve(), Path(folder)))
