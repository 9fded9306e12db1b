#!/usr/bin/env python3
"""Puts a server, with its private Postgres, under each kind of load. Usage: server.py BINARY [LOAD...]"""

import json
import os
import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import Any

from client import HOST, Browser, Client, Server, cpu, peak_mib, serving
from worlds import travellers

CAMPAIGNS = int(os.environ.get("CAMPAIGNS", 1000))


def provinces(client: Client, factions: int) -> Any:
    recipe = {"preset": "half-step", "width": 20, "height": 10, "factions": factions, "seed": 1, "roads": True}
    scenario = client.json(HOST, "POST", "/maps/generate", recipe)["scenario"]
    # The first edition, which every release can play.
    scenario["rules"].pop("edition", None)
    return scenario


def spread(times: list[float]) -> str:
    return f"median {statistics.median(times):.1f} ms, 99% within {sorted(times)[len(times) * 99 // 100]:.1f} ms"


def campaigns_with_orders(server: Server) -> list[Any]:
    """Each of 200 provinces and 12 players, with orders from each and no mail waiting."""
    scenario = provinces(server.client(), 12)
    players = [faction for faction in scenario["factions"] if faction != "independents"]

    def create(number: int) -> Any:
        own, seats = server.client(), {faction: {"email": f"{faction}{number}@example.org"} for faction in players}
        campaign = own.json(HOST, "POST", "/campaigns", {"scenario": scenario, "name": f"W{number}", "seats": seats})
        for faction, seat in campaign["seats"].items():
            orders = f"{faction}-1 travel to 95\n{faction}-2 travel to 106\n{faction}-3 patrol"
            own.send(seat["token"], "PUT", f"/campaigns/{campaign['id']}/turns/1/orders", orders)
        return campaign

    with ThreadPoolExecutor(4) as pool:
        campaigns = list(pool.map(create, range(CAMPAIGNS)))
    server.sql("update outbox set state = 'sent'")
    server.sql("vacuum analyze")
    return campaigns


def rush(idle: Server, campaign: Any, processes: int, awaits_mail: bool = False) -> str:
    """All fall due at once, in a copy of the database that so many processes share."""
    idle.copy_database(f"rush{processes}")
    with ExitStack() as stack:
        servers = [stack.enter_context(idle.beside(f"rush{processes}")) for _ in range(processes)]
        server, client, maps = servers[0], servers[0].client(), []
        size = "select pg_database_size(current_database())"
        before, began = (server.postgres_cpu(), int(server.sql(size))), time.time()
        server.sql("update turns set deadline = now() where state = 'open'")
        while b"\nturnpike_turns_due 0\n" not in client.send(HOST, "GET", "/metrics"):
            maps.append(client.time(campaign["seats"]["red"]["token"], "GET", f"/campaigns/{campaign['id']}/map"))
            time.sleep(0.25)
        took, own, postgres = time.time() - began, sum(cpu(one.pid) for one in servers), server.postgres_cpu()
        assert server.sql("select count(*) from turns where number = 2") == str(CAMPAIGNS)
        said = (
            f"{processes} at work: stored in {took:.1f} s; a turn takes {1000 * own / CAMPAIGNS:.1f} ms of their CPU, "
            f"{1000 * (postgres - before[0]) / CAMPAIGNS:.1f} of Postgres's and "
            f"{(int(server.sql(size)) - before[1]) / CAMPAIGNS / 1024:.0f} KiB; a map meanwhile: {spread(maps)}"
        )
        while awaits_mail and server.sql("select count(*) from outbox where state = 'waiting'") != "0":
            time.sleep(2)
        return said + (f"; the last letter is written after {time.time() - began:.0f} s" if awaits_mail else "")


def deadline(server: Server) -> str:
    return rush(server, campaigns_with_orders(server)[0], 1)


def letters(server: Server) -> str:
    return rush(server, campaigns_with_orders(server)[0], 1, awaits_mail=True)


def workers(server: Server) -> str:
    campaigns = campaigns_with_orders(server)
    return f"\n{'':9}".join(rush(server, campaigns[0], processes) for processes in (1, 2, 4))


def orders(server: Server) -> str:
    """100 players in 10 campaigns each save 30 orders, 100 times, without a pause."""
    client, scenario = server.client(), provinces(server.client(), 10)
    players = [faction for faction in scenario["factions"] if faction != "independents"]
    for faction in players:
        scenario["armies"] |= {f"{faction}-{number}": scenario["armies"][f"{faction}-1"] for number in range(2, 31)}
    seats = []
    for _ in range(10):
        campaign = client.json(HOST, "POST", "/campaigns", {"scenario": scenario})
        for faction, seat in campaign["seats"].items():
            path, token = f"/campaigns/{campaign['id']}", seat["token"]
            places = list(client.json(token, "GET", f"{path}/armies/{faction}-1/reach")["places"])
            text = "".join(f"{faction}-{number} move to {places[number % len(places)]}\n" for number in range(1, 31))
            seats.append((token, "PUT", f"{path}/turns/1/orders", text))

    def save(request: tuple[str, str, str, str]) -> list[float]:
        own = server.client()
        return [own.time(*request) for _ in range(100)]

    began, before = time.perf_counter(), (cpu(server.pid), server.postgres_cpu())
    with ThreadPoolExecutor(len(seats)) as pool:
        times = [took for own in pool.map(save, seats) for took in own]
    rate, after = len(times) / (time.perf_counter() - began), (cpu(server.pid), server.postgres_cpu())
    own, postgres = (1000 * (end - start) / len(times) for start, end in zip(before, after))
    return f"{rate:.0f} a second; {spread(times)}; each takes {own:.2f} ms of its CPU and {postgres:.2f} of Postgres's"


def clicks(server: Server) -> str:
    """On 30,000 hexes, 500 armies are travelling 100 hexes or more. Their player opens the page, and then picks one
    army after another, points at a place and sends it there."""
    scenario = travellers(500, 174, 100).scenario
    scenario["rules"]["edition"] = 2
    campaign = server.client().json(HOST, "POST", "/campaigns", {"scenario": scenario})
    link = server.client().json(campaign["gm_token"], "POST", f"/campaigns/{campaign['id']}/seats/f0/link")
    browser = Browser(link["url"])
    pages, draft, times = [browser.time("")[0] for _ in range(5)], {"turn": 1, "revision": 0, "text": ""}, []
    for army in list(scenario["armies"])[:100]:
        target = {"army": army, "place": "003" + scenario["armies"][army]["at"][3:]}
        menus = [browser.time("/menu", {"text": draft["text"]} | asked)[0] for asked in ({"army": army}, target)]
        took, answer = browser.time("/draft", draft | target | {"save": "true"})
        draft |= {key: json.loads(answer)[key] for key in ("text", "revision")}
        times.append([*menus, took])
    each = "; ".join(f"{name}: {spread(list(own))}" for name, own in zip(["army", "place", "order"], zip(*times)))
    return f"{each}; the page: {pages[0]:.0f} ms at first, then {statistics.median(pages):.0f} ms"


def age(server: Server) -> str:
    """One campaign plays 210 turns with the same orders, so that only its history grows."""
    client, scenario = server.client(), provinces(server.client(), 12)
    campaign = client.json(HOST, "POST", "/campaigns", {"scenario": scenario | {"victory": {}}})
    gm, red, path = campaign["gm_token"], campaign["seats"]["red"]["token"], f"/campaigns/{campaign['id']}"
    turns, pages = [], []
    for turn in range(1, 211):
        client.send(red, "PUT", f"{path}/turns/{turn}/orders", "red-1 patrol")
        pages.append(client.time(red, "GET", f"{path}/map") + client.time(gm, "GET", path))
        turns.append(client.time(gm, "POST", f"{path}/turns/{turn}/run"))
    ages = [(first, statistics.median(turns[first:][:10]), statistics.median(pages[first:][:10])) for first in (2, 200)]
    return "; ".join(f"from turn {age}: a turn {turn:.1f} ms, map and desk {page:.1f} ms" for age, turn, page in ages)


def archive(server: Server) -> str:
    """A campaign of 500 turns is exported by one fresh process, and imported by another."""
    client, scenario = server.client(), provinces(server.client(), 12)
    campaign = client.json(HOST, "POST", "/campaigns", {"scenario": scenario | {"victory": {}}})
    gm, path = campaign["gm_token"], f"/campaigns/{campaign['id']}"
    for turn in range(1, 501):
        client.send(gm, "POST", f"{path}/turns/{turn}/run")
    with server.beside("turnpike") as giver, serving(server.binary) as taker:
        packed, plain = (giver.client().send(gm, "POST", f"{path}/export{query}") for query in ("?gzip=true", ""))
        taker.client().send(HOST, "POST", "/archives", plain.decode())
        return (
            f"{len(plain) / 1e6:.0f} MB, or {len(packed) / 1e6:.1f} MB packed; "
            f"export peaks at {peak_mib(giver.pid):.0f} MiB, and import at {peak_mib(taker.pid):.0f} MiB"
        )


if __name__ == "__main__":
    loads: list[Callable[[Server], str]] = [orders, clicks, age, archive, deadline, workers, letters]
    for load in loads:
        if load.__name__ in sys.argv[2:] or len(sys.argv) == 2:
            # In a rush, the first process only sets the campaigns up.
            role = "web" if load in (deadline, workers, letters) else "all"
            with serving(sys.argv[1], TURNPIKE_ROLE=role) as listening:
                print(f"{load.__name__:8} {load(listening)}", flush=True)
