#!/usr/bin/env python3
"""Measures what one seat's costliest input does to a server. Usage: neighbour.py BINARY"""

import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from client import HOST, Server, cpu, peak_mib, serving
from server import provinces, spread

FLOODERS = 24


def travellers(server: Server, armies: int, side: int) -> tuple[str, str]:
    """The token and path of a seat whose armies are all bound for the far corner of a map of hexes."""
    digits = 3 if side > 99 else 2
    near, far = f"{1:0{digits}}" * 2, f"{side:0{digits}}" * 2
    army = {"faction": "red", "at": near, "squads": [{"unit": "foot", "count": 10}], "travel": far}
    scenario = {
        "format": 1,
        "name": "Flood",
        "rules": {"preset": "waterways", "fog": "none"},
        "map": {"kind": "hexes", "rows": ["p" * side] * side, "legend": {"p": "prairie"}},
        "units": {"foot": {"move": 18}},
        "factions": {"red": {}, "blue": {}},
        "armies": {f"a{number}": army for number in range(armies)},
    }
    request = {"scenario": scenario, "seats": {"red": {"email": f"red{armies}@example.org"}}}
    campaign = server.client().json(HOST, "POST", "/campaigns", request)
    while server.sql("select count(*) from outbox where state = 'waiting'") != "0":
        time.sleep(0.2)
    return campaign["seats"]["red"]["token"], f"/campaigns/{campaign['id']}"


def cpu_of(server: Server, work: Callable[[], object]) -> float:
    before = cpu(server.pid)
    work()
    return cpu(server.pid) - before


def clicks(server: Server) -> str:
    """A mail of 200 commas for 20 travellers, and a menu for one of 50."""
    travellers(server, 20, 100)
    mail = "From: red20@example.org\r\n\r\na0 defend\r\n" + ",\r\n" * 200
    reading = cpu_of(server, lambda: server.receive(mail))
    token, path = travellers(server, 50, 100)
    menu = cpu_of(server, lambda: server.client().send(token, "POST", f"{path}/menu", {"army": "a0"}))
    return f"the mail takes {reading:.2f} s of CPU, and the menu {menu:.2f} s"


def pictures(server: Server) -> str:
    """Ten downloads at once of a map of 38 by 38 hexes."""
    token, path = travellers(server, 1, 38)
    with ThreadPoolExecutor(10) as pool:
        list(pool.map(lambda _: server.client().send(token, "GET", f"{path}/downloads/map.png"), range(10)))
    return f"at most {peak_mib(server.pid):.0f} MiB"


def flood(server: Server) -> str:
    """Another campaign plays 40 turns in peace, and 40 while one seat floods the server."""
    token, path = travellers(server, 200, 100)
    orders = "".join(f"a{number % 200} travel to {100 - number % 7:03}100\n" for number in range(10_000))
    requests: list[tuple[str, str, Any]] = [
        ("POST", f"{path}/turns/1/check", orders),
        ("PUT", f"{path}/turns/1/orders", orders),
        ("POST", f"{path}/menu", {"army": "a0", "text": orders}),
        ("GET", f"{path}/downloads/map.png", None),
    ]
    client = server.client()
    other = client.json(HOST, "POST", "/campaigns", {"scenario": provinces(client, 12) | {"victory": {}}})
    gm, red, own = other["gm_token"], other["seats"]["red"]["token"], f"/campaigns/{other['id']}"

    def play(first: int) -> str:
        turns, maps = [], []
        for turn in range(first, first + 40):
            client.send(red, "PUT", f"{own}/turns/{turn}/orders", "red-1 patrol")
            maps.append(client.time(red, "GET", f"{own}/map"))
            turns.append(client.time(gm, "POST", f"{own}/turns/{turn}/run"))
            time.sleep(0.25)
        return f"a turn: {spread(turns)}; a map: {spread(maps)}"

    def send_for_ever(number: int) -> None:
        try:
            while True:
                server.client().ask(token, *requests[number % len(requests)])
        except OSError:
            pass

    quiet = play(1)
    for number in range(FLOODERS):
        threading.Thread(target=send_for_ever, args=[number], daemon=True).start()
    time.sleep(2)
    return f"in peace, {quiet}\n{'':8} flooded, {play(41)}"


if __name__ == "__main__":
    for load in (clicks, pictures, flood):
        with serving(sys.argv[1]) as running:
            print(f"{load.__name__:8} {load(running)}", flush=True)
