"""The large worlds that the benchmarks play, each with a turn's orders."""

import json
import random
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ARMIES_A_FACTION = 250
BATTLES_A_FACTION = 25
SHUTTLES_A_FACTION = 10
FOOT = [{"unit": "foot", "count": 10}]


@dataclass
class World:
    scenario: dict[str, Any]
    orders: dict[str, list[str]]

    def raise_army(self, faction: str, at: str, order: str | None, **more: object) -> None:
        army = f"a{len(self.scenario['armies'])}"
        self.scenario["armies"][army] = {"faction": faction, "at": at, "squads": FOOT} | more
        if order:
            self.orders[faction].append(f"{army} {order}\n")

    def write(self, folder: Path) -> None:
        (folder / "orders").mkdir(parents=True)
        (folder / "scenario.json").write_text(json.dumps(self.scenario))
        for faction, lines in self.orders.items():
            (folder / "orders" / f"{faction}.txt").write_text("".join(lines))


def hex_at(column: int, row: int) -> str:
    return f"{column:03}{row:03}"


def country(side: int, factions: int, allowance: int = 18) -> World:
    """Prairie, brush and forest at random, at least 100 hexes wide."""
    dice, keys = random.Random(1), [f"f{faction}" for faction in range(factions)]
    rows = ["".join(dice.choices("pbf", k=side)) for _ in range(side)]
    scenario = {
        "format": 1,
        "name": "Large turn",
        "rules": {"preset": "waterways"},
        "map": {"kind": "hexes", "rows": rows, "legend": {"p": "prairie", "b": "brush", "f": "forest"}},
        "units": {"foot": {"move": allowance}},
        "factions": {key: {} for key in keys},
        "armies": {},
    }
    return World(scenario, {key: [] for key in keys})


def blocks(factions: int, block: int, allowance: int = 18) -> tuple[World, list[tuple[str, int, int]]]:
    """A country with a square block for each faction, and the north-west corners of those."""
    across = int(factions**0.5) + 1
    corners = [(f"f{number}", block * (number % across), block * (number // across)) for number in range(factions)]
    return country(across * block + 1, factions, allowance), corners


def peace(factions: int = 200, shuttles: int = 0) -> World:
    """Each army takes one step. With shuttles it is the second edition: armies are fed from five villages, between
    which that many of each faction's are wagon trains that carry food."""
    (world, corners), dice = blocks(factions, 12), random.Random(1)
    villages: dict[str, object] = {}
    for faction, west, north in corners:
        stores = [hex_at(west + x, north + y) for x, y in [(6, 6), (4, 4), (8, 4), (4, 8), (8, 8)]]
        villages |= {f"v{at}": {"faction": faction, "at": at, "goods": {"food": 500}} for at in stores}
        for number in range(shuttles):
            order = f"shuttle {stores[0]} to {stores[1 + number % 4]} with food"
            world.raise_army(faction, stores[0], order, squads=[{"unit": "wagon", "count": 2}])
        for _ in range(ARMIES_A_FACTION - shuttles):
            at = hex_at(west + 6 + dice.randint(-2, 2), north + 6 + dice.randint(-2, 2))
            world.raise_army(faction, at, f"move {dice.choice(['N', 'NE', 'SE', 'S', 'SW', 'NW'])}")
    if shuttles:
        world.scenario["rules"]["edition"] = 2
        world.scenario["villages"] = villages
    return world


def war(factions: int = 200) -> World:
    """Nine armies in ten march four hexes to an edge of their block, where the next faction has outposts."""
    world, corners = blocks(factions, 13, allowance=20)
    for number, (faction, west, north) in enumerate(corners):
        for rank in range(ARMIES_A_FACTION):
            post = rank % BATTLES_A_FACTION
            column, (row, edge) = west + 1 + post // 2, [(north + 5, north + 1), (north + 9, north + 13)][post % 2]
            if rank < BATTLES_A_FACTION:
                world.raise_army(f"f{(number + 1) % factions}", hex_at(column, edge), "defend")
            else:
                world.raise_army(faction, hex_at(column, row), f"move to {hex_at(column, edge)}")
    return world


def travellers(armies: int, side: int, length: int) -> World:
    """Armies along the west edge, each under a standing order to travel so many hexes east."""
    world, dice = country(side, 2), random.Random(1)
    for _ in range(armies):
        row = dice.randint(1, side - length // 2)
        goal = hex_at(1 + length, row + dice.randint(0, length // 2))
        world.raise_army("f0", hex_at(1, row), None, travel=goal)
    return world


def canals(routes: int) -> World:
    """Rivers of 100 routes each. A barge sails along every route."""
    world, villages, ways = country(101, 2), {}, {}
    for column in range(2, 2 + 2 * routes // 100, 2):
        for row in range(1, 102):
            at = hex_at(column, row)
            villages[f"v{at}"] = {"faction": "f0", "at": at, "side": "NE", "meeting_house": True}
            if row > 1:
                ways[f"r{at}"] = {"faction": "f0", "from": f"v{hex_at(column, row - 1)}", "to": f"v{at}"}
                world.raise_army("f0", at, f"barge to {ways[f'r{at}']['from']}", squads=[{"unit": "barge"}])
    world.scenario["map"]["rivers"] = [f"{key[1:]}/{side}" for key in villages for side in ("NE", "SE")]
    world.scenario["villages"] = villages
    world.scenario["routes"] = {key: way | {"status": "approved"} for key, way in ways.items()}
    return world


def brawl(factions: int) -> World:
    """Every faction marches into the same hex."""
    world = country(100, factions)
    for faction in world.orders:
        world.raise_army(faction, hex_at(50, 50), "move N")
    return world
