#!/usr/bin/env python3
"""Times the editor on large maps: saving a stroke, and the view that follows ten of them.

Usage: bench/editor.py target/release/turnpike
"""

import statistics
import sys

from client import Editor, serving

MAPS = [("waterways", 20), ("waterways", 100), ("waterways", 316), ("half-step", 100)]
ROUNDS = 5
STROKES = 10


def measure(editor: Editor, preset: str, side: int) -> str:
    world = editor.blank(preset, side)
    editor.ask(f"{world}/view")
    digits = 3 if side > 99 else 2
    saves: list[float] = []
    views: list[float] = []
    for number in range(ROUNDS * STROKES):
        hex_id = f"{number // STROKES + 1:0{digits}}{number % STROKES + 1:0{digits}}"
        saves.append(editor.paint(world, number, "forest", hex_id if preset == "waterways" else str(number + 1)))
        if number % STROKES == STROKES - 1:
            view, taken = editor.ask(f"{world}/view")
            assert not view["refusals"], view["refusals"]
            views.append(taken)
    stroke_times = f"a stroke {statistics.median(saves):.1f} ms, and at worst {max(saves):.1f}"
    return f"{preset}, {side} by {side}: {stroke_times}; the view {statistics.median(views):.0f} ms"


def main() -> None:
    with serving(sys.argv[1]) as server:
        editor = Editor(server)
        for preset, side in MAPS:
            print(measure(editor, preset, side))


if __name__ == "__main__":
    main()
