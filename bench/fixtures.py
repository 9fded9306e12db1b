#!/usr/bin/env python3
"""Plays every sample on a release, and keeps all that it stores. Usage: fixtures.py BINARY FOLDER

Run it once for each release that stores something new, and never again for the same one.
"""

import gzip
import socket
import sys
import time
from pathlib import Path
from typing import Any

from client import HOST, Editor, Server, serving

TURNS = 5


class Game:
    """The last faction has a player who types carelessly, and the computer plays the others."""

    def __init__(self, server: Server, sample: str) -> None:
        self.server, self.client, self.sample = server, server.client(), sample
        factions = self.client.json(HOST, "GET", f"/samples/{sample}?edition=2")["factions"]
        *rivals, self.faction = [key for key, faction in factions.items() if not faction.get("independent")]
        self.address = f"{sample}@example.org"
        seats = {rival: {"computer": True} for rival in rivals} | {self.faction: {"email": self.address}}
        request = {"sample": sample, "seats": seats, "gm": {"email": "gm@example.org"}, "options": {"review": True}}
        request["edition"] = 2
        made = self.client.json(HOST, "POST", "/campaigns", request)
        self.gm_token, self.token = made["gm_token"], made["seats"][self.faction]["token"]

    def gm(self, method: str, path: str, body: object = None) -> bytes:
        return self.client.send(self.gm_token, method, f"/campaigns/{self.sample}{path}", body)

    def read(self, path: str) -> Any:
        return self.client.json(self.gm_token, "GET", f"/campaigns/{self.sample}{path}")

    def player(self, method: str, path: str, body: object) -> None:
        self.client.send(self.token, method, f"/campaigns/{self.sample}{path}", body)

    def armies(self, turn: int, own: bool) -> list[Any]:
        armies = self.read(f"/turns/{turn - 1}/report")["sightings"]
        return [army for army in armies if (army["faction"] == self.faction) == own and not army["inside"]]

    def give_orders(self, turn: int) -> None:
        own = self.read(f"/turns/{turn - 1}/report?as={self.faction}")["armies"]
        first, last = own[0]["id"], own[-1]["id"]
        lines = ["Dear GM,", f"{last} found village Newton {turn}", f"- {first} defend", f"{first} *patrol*"]
        lines += [f"{first} mvoe to 1", f"{first} move to Nowhere", f"{first} storm", f"{first} patrol"]
        self.player("PUT", f"/turns/{turn}/orders", "\r\n".join(lines))

    def pick_a_fight(self, turn: int) -> None:
        """Gives the player a new army wherever a rival has one on land."""
        for enemy in self.armies(turn, own=False):
            squads = [{"unit": unit, "count": 25} for unit in enemy["units"]]
            edit = {"kind": "add-army", "faction": self.faction, "at": enemy["at"], "squads": squads}
            self.client.ask(self.gm_token, "POST", f"/campaigns/{self.sample}/turns/{turn}/edits", edit)
        self.gm("POST", f"/turns/{turn}/edits", {"kind": "set-weather", "heat": 1})
        bonus = {"kind": "grant-bonus", "army": self.armies(turn, own=False)[0]["id"], "points": 3}
        self.gm("POST", f"/turns/{turn}/edits", bonus)

    def play(self, turn: int) -> int:
        """Returns how many battles the GM ruled on."""
        self.give_orders(turn)
        self.gm("POST", "/requests/approve")
        self.gm("POST", f"/turns/{turn}/run")
        battles = self.read(f"/turns/{turn}/review")["battles"][:1]
        for battle in battles:
            ruling = {"winner": battle["defender"], "losses": {battle["attacker"]: 1}}
            self.gm("PUT", f"/turns/{turn}/battles/{battle['id']}/ruling", ruling)
        self.gm("PUT", f"/turns/{turn}/notes/{self.faction}", {"note": f"A note on turn {turn}"})
        self.gm("POST", f"/turns/{turn}/publish")
        return len(battles)

    def play_out(self) -> None:
        self.player("POST", "/messages", {"text": "A word for the GM"})
        self.gm("POST", "/messages", {"text": "Welcome"})
        rulings = self.play(1) + self.play(2)
        self.gm("POST", "/turns/3/rollback", {"to": 2})
        self.gm("POST", "/resume")
        for turn in range(2, TURNS + 1):
            if turn == 3:
                self.pick_a_fight(turn)
            rulings += self.play(turn)
        assert rulings, f"{self.sample} had no battle to rule on"
        army = self.read(f"/turns/{TURNS}/report?as={self.faction}")["armies"][0]["id"]
        self.player("POST", "/calendar", None)
        # Without a reply token, they are held.
        block = f"ORDERS {self.sample} {TURNS + 1}\r\n{army} defend\r\nEND\r\n"
        self.server.receive(f"From: {self.address}\r\nSubject: Orders\r\n\r\n{block}")


def gather_a_community(server: Server, hook: str) -> None:
    """An organiser, a public campaign with a hook, a vote and somebody who asks to join, and a world in the editor."""
    client, path = server.client(), "/campaigns/club"
    client.send(HOST, "PUT", "/organisers/organiser@example.org", {"most_campaigns": 3, "most_worlds": 4})
    seats = {faction: {"email": f"{faction}@example.org"} for faction in ("red", "blue")}
    request = {"sample": "four-crowns", "name": "Club", "edition": 2, "seats": seats, "options": {"public": True}}
    made = client.json(HOST, "POST", "/campaigns", request)
    client.send(made["seats"]["red"]["token"], "PUT", f"{path}/turns/1/votes/draw")
    link = client.json(made["gm_token"], "PUT", f"{path}/joining", {"factions": ["green"], "vetted": True})["url"]
    client.send("", "POST", link[link.index("/join/") :], {"faction": "green", "email": "green@example.org"})
    client.send(made["gm_token"], "PUT", f"{path}/hooks/channel", {"url": hook, "service": "json"})

    editor = Editor(server)
    world = editor.blank("waterways", 6)
    for revision, at in enumerate(["0101", "0102"]):
        editor.paint(world, revision, "swamp", at)


def main(binary: str, folder: Path) -> None:
    def keep(name: str, content: bytes) -> None:
        (folder / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))

    folder.mkdir(parents=True)
    with serving(binary, TURNPIKE_PRIVATE_HOOKS="127.0.0.1") as server, socket.create_server(("127.0.0.1", 0)) as hook:
        for sample in server.client().json(HOST, "GET", "/samples"):
            game = Game(server, sample)
            game.play_out()
            keep(f"{sample}.turnpike.json", game.gm("POST", "/export"))
        gather_a_community(server, f"http://127.0.0.1:{hook.getsockname()[1]}/hook")
        while server.sql("select count(*) from outbox where state = 'waiting'") != "0":
            time.sleep(0.2)
        server.command("backup", "--out", str(folder / "backup.zip"))
        dump = server.postgres("pg_dump", "--no-owner", "--no-privileges", "--inserts")
        # Only psql knows these.
        lines = [line for line in dump.splitlines(keepends=True) if not line.startswith(("\\restrict", "\\unrestrict"))]
        keep("database.sql", "".join(lines).encode())


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
