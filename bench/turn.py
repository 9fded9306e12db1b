#!/usr/bin/env python3
"""Times `turnpike run` on large turns, against `gzip -9` of the scenario. Usage: turn.py BINARY [FOLDER]"""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ARMIES_A_FACTION = 250
BATTLES_A_FACTION = 25
RUNS = 11


def write_turn(folder: Path, factions: int, at_war: bool = False) -> None:
    """Each faction has a block of hexes. At peace each army takes one step. At war each marches to an edge of its
    block, where the next faction has outposts."""
    dice, blocks, block = random.Random(1), int(factions**0.5) + 1, 13 if at_war else 12
    armies: dict[str, object] = {}
    orders: list[list[str]] = [[] for _ in range(factions)]
    for number in range(factions * ARMIES_A_FACTION):
        faction, rank = divmod(number, ARMIES_A_FACTION)
        west, north = block * (faction % blocks), block * (faction // blocks)
        if at_war:
            post = rank % BATTLES_A_FACTION
            column, (row, edge) = west + 1 + post // 2, [(north + 5, north + 1), (north + 9, north + 13)][post % 2]
            order = f"move to {column:03}{edge:03}"
            if rank < BATTLES_A_FACTION:
                faction, row, order = (faction + 1) % factions, edge, "defend"
        else:
            column, row = west + 6 + dice.randint(-2, 2), north + 6 + dice.randint(-2, 2)
            order = f"move {dice.choice(['N', 'NE', 'SE', 'S', 'SW', 'NW'])}"
        squads = [{"unit": "foot", "count": 10}]
        armies[f"a{number}"] = {"faction": f"f{faction}", "at": f"{column:03}{row:03}", "squads": squads}
        orders[faction].append(f"a{number} {order}\n")

    side = blocks * block + 1
    rows = ["".join(dice.choices("pbf", k=side)) for _ in range(side)]
    scenario = {
        "format": 1,
        "name": "Large turn",
        "rules": {"preset": "waterways"},
        "map": {"kind": "hexes", "rows": rows, "legend": {"p": "prairie", "b": "brush", "f": "forest"}},
        "units": {"foot": {"move": 20 if at_war else 18}},
        "factions": {f"f{faction}": {} for faction in range(factions)},
        "armies": armies,
    }
    (folder / "orders").mkdir(parents=True, exist_ok=True)
    (folder / "scenario.json").write_text(json.dumps(scenario))
    for faction, lines in enumerate(orders):
        (folder / "orders" / f"f{faction}.txt").write_text("".join(lines))


def measure(command: list[str], folder: Path) -> tuple[float, float]:
    """CPU seconds, user and system, and peak MiB."""
    shutil.rmtree(folder / "out", ignore_errors=True)
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command} failed in {folder}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main(binary: str, root: Path) -> None:
    commands = [["gzip", "-9", "-c", "scenario.json"], [binary, "run", "scenario.json", "--orders=orders", "--out=out"]]
    for name, factions, at_war in [("large", 200, False), ("war", 200, True), ("tenfold", 2000, False)]:
        # In a process of its own, since a child's peak memory counts its parent's.
        if os.fork() == 0:
            write_turn(root / name, factions, at_war)
            os._exit(0)
        os.wait()
        # By turns, so that both meet the same load on the machine.
        gzips, turns = zip(*([measure(command, root / name) for command in commands] for _ in range(RUNS)))
        gzip, seconds = (sorted(cpu for cpu, _ in runs) for runs in (gzips, turns))
        median, mib = seconds[RUNS // 2], max(mib for _, mib in turns)
        print(
            f"{name:8} {median:.2f} s ({seconds[0]:.2f} to {seconds[-1]:.2f}), {mib:.0f} MiB, "
            f"{median / gzip[RUNS // 2]:.1f} times gzip's {gzip[RUNS // 2]:.2f} s",
            flush=True,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(os.path.abspath(sys.argv[1]), Path(sys.argv[2] if len(sys.argv) > 2 else scratch))
