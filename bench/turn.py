#!/usr/bin/env python3
"""Times `turnpike run` on large turns, by turns with an earlier release. Usage: turn.py NEW OLD [TURN...]"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from worlds import SHUTTLES_A_FACTION, World, brawl, canals, peace, travellers, war

Maker = Callable[[], World]

# What the new binary plays, and what the old one does.
RACES: dict[str, tuple[Maker, Maker]] = {
    "large": (peace, peace),
    "supply": (lambda: peace(shuttles=SHUTTLES_A_FACTION), peace),
    "war": (war, war),
}
# What the new binary plays at ten times the size, and at the usual one.
GROWTH: dict[str, tuple[Maker, Maker]] = {
    "armies": (lambda: peace(2000), peace),
    "map": (lambda: travellers(50, 316, 315), lambda: travellers(50, 100, 99)),
    "journey": (lambda: travellers(50, 316, 300), lambda: travellers(50, 316, 30)),
    "routes": (lambda: canals(1000), lambda: canals(100)),
    "battle": (lambda: brawl(1000), lambda: brawl(100)),
}


class Cost(NamedTuple):
    """CPU is user and system. Times are in seconds."""

    cpu: float
    clock: float
    mib: float


def write(make: Maker, folder: Path) -> None:
    """In a process of its own, since a child's peak memory counts its parent's."""
    if os.fork() == 0:
        make().write(folder)
        os._exit(0)
    os.wait()


def run(binary: str, folder: Path) -> Cost:
    shutil.rmtree(folder / "out", ignore_errors=True)
    command, began = [binary, "run", "scenario.json", "--orders=orders", "--out=out"], time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE)
    assert process.stderr
    warnings = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0 or b"refused" in warnings:
        sys.exit(f"{binary} failed in {folder}: {warnings[:1000].decode()}")
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - began, usage.ru_maxrss / 1024)


def compare(binaries: tuple[str, str], makers: tuple[Maker, Maker], runs: int) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch, name) for name in ("one", "other")]
        for make, folder in zip(makers, folders):
            write(make, folder)
        # By turns, so that both meet the same load on the machine.
        rounds = [[run(*pair) for pair in zip(binaries, folders)] for _ in range(runs)]
    one, other = (Cost(*map(statistics.median, zip(*costs))) for costs in zip(*rounds))
    return "; ".join(f"{name} {a:.3g} to {b:.3g}, {a / b:.2f} times" for name, a, b in zip(Cost._fields, one, other))


if __name__ == "__main__":
    new, old = map(os.path.abspath, sys.argv[1:3])
    for turn in sys.argv[3:] or [*RACES, *GROWTH]:
        result = compare((new, old), RACES[turn], 11) if turn in RACES else compare((new, new), GROWTH[turn], 3)
        print(f"{turn:8} {result}", flush=True)
