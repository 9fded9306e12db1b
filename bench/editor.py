#!/usr/bin/env python3
"""Times the editor on large maps: saving a stroke, and the view that follows ten of them.

Usage: bench/editor.py target/release/turnpike
"""

import http.client
import json
import os
import statistics
import subprocess
import sys
import time
from typing import Any

from client import Server, serving

MAPS = [("waterways", 20), ("waterways", 100), ("waterways", 316), ("half-step", 100)]
ROUNDS = 5
STROKES = 10


class Browser:
    """Signed in as the host."""

    def __init__(self, server: Server) -> None:
        command = [server.binary, "host-link", "--data-dir", str(server.data)]
        said = subprocess.run(command, check=True, capture_output=True, text=True, env={"PATH": os.environ["PATH"]})
        self.connection = http.client.HTTPConnection(server.address)
        self.connection.request("POST", "/links/" + said.stdout.split("/links/")[1].split()[0])
        response = self.connection.getresponse()
        response.read()
        self.cookie = response.getheader("Set-Cookie", "").split(";")[0]

    def ask(self, path: str, fields: dict[str, str] | None = None) -> tuple[Any, float]:
        """Returns the answer, and the milliseconds that it took."""
        part = '--x\r\nContent-Disposition: form-data; name="{}"\r\n\r\n{}\r\n'
        body = fields and "".join(part.format(*field) for field in fields.items()) + "--x--\r\n"
        headers = {"Cookie": self.cookie, "Content-Type": "multipart/form-data; boundary=x"}
        began = time.perf_counter()
        self.connection.request("POST" if fields else "GET", path, body or None, headers)
        answer = self.connection.getresponse().read()
        taken = 1000 * (time.perf_counter() - began)
        return json.loads(answer), taken


def measure(browser: Browser, preset: str, side: int) -> str:
    blank = {"preset": preset, "width": side, "height": side}
    world = f"/editor/{browser.ask('/editor', {'blank': json.dumps(blank)})[0]['world']}"
    browser.ask(f"{world}/view")
    digits = 3 if side > 99 else 2
    saves: list[float] = []
    views: list[float] = []
    for number in range(ROUNDS * STROKES):
        hex_id = f"{number // STROKES + 1:0{digits}}{number % STROKES + 1:0{digits}}"
        stroke = {"tool": "terrain", "terrain": "forest", "at": hex_id if preset == "waterways" else str(number + 1)}
        fields = {"change": "stroke", "stroke": json.dumps(stroke), "revision": str(number), "stamp": str(number)}
        saves.append(browser.ask(world, fields)[1])
        if number % STROKES == STROKES - 1:
            view, taken = browser.ask(f"{world}/view")
            assert not view["refusals"], view["refusals"]
            views.append(taken)
    stroke_times = f"a stroke {statistics.median(saves):.1f} ms, and at worst {max(saves):.1f}"
    return f"{preset}, {side} by {side}: {stroke_times}; the view {statistics.median(views):.0f} ms"


def main() -> None:
    with serving(sys.argv[1]) as server:
        browser = Browser(server)
        for preset, side in MAPS:
            print(measure(browser, preset, side))


if __name__ == "__main__":
    main()
