#!/usr/bin/env python3
"""Prints docs/integrators.svg from runs of the given program: integrators.py build/release/bin/tactus."""
import json
import math
import subprocess
import sys
import tempfile
from collections.abc import Iterable

Point = tuple[float, float]

COLOURS = {"symplectic": "#0072b2", "explicit": "#d55e00", "averaged": "#009e73"}
GRAVITY = 9.81
RATE = 60
WIDTH, HEIGHT, MARGIN = 330, 220, 55


def trace(program: str, world: dict[str, object], commands: list[dict[str, object]], ticks: int) -> list[Point]:
    """Where the one body is in each tick."""
    with tempfile.NamedTemporaryFile("w", suffix=".json") as scene:
        json.dump({"world": world, "commands": commands}, scene)
        scene.flush()
        run = subprocess.run([program, "run", scene.name, "--ticks", str(ticks), "--trace"], check=True,
                             capture_output=True, text=True)
    places = (json.loads(line)["bodies"][0]["position"] for line in run.stdout.splitlines())
    return [(x, y) for x, y, _ in places]


def ball(position: list[float], velocity: list[float]) -> dict[str, object]:
    return {"op": "spawn", "position": position, "velocity": velocity, "shapes": [{"type": "sphere", "radius": 0.1}]}


def projectile_error(program: str, integrator: str) -> list[Point]:
    places = trace(program, {"integrator": integrator}, [ball([0, 0, 0], [3, 10, 0])], 2 * RATE)
    times = (tick / RATE for tick in range(len(places)))
    return [(time, 1000 * (y - 10 * time + GRAVITY * time**2 / 2)) for time, (_, y) in zip(times, places)]


def orbit_error(program: str, integrator: str) -> list[Point]:
    sun: dict[str, object] = {"op": "set_field", "name": "sun", "type": "point_gravity", "acceleration": 10,
                              "at_distance": 10}
    places = trace(program, {"integrator": integrator, "gravity": [0, 0, 0]}, [sun, ball([10, 0, 0], [0, 10, 0])],
                   round(20 * math.pi * RATE))
    return [(tick / RATE / 2 / math.pi, 10 * math.hypot(*place) - 100) for tick, place in enumerate(places)][::30]


def panel(left: int, titles: tuple[str, str], marks: tuple[range, range], curves: dict[str, list[Point]]) -> Iterable[str]:
    across, up = marks

    def place(x: float, y: float) -> Point:
        return left + WIDTH * x / across[-1], 30 + HEIGHT * (up[-1] - y) / (up[-1] - up[0])

    yield f'<text x="{left}" y="18" font-weight="bold">{titles[0]}</text>'
    yield f'<text x="{left + WIDTH / 2}" y="{HEIGHT + 65}" text-anchor="middle">{titles[1]}</text>'
    for mark in across:
        yield f'<text x="{place(mark, 0)[0]:.0f}" y="{HEIGHT + 47}" text-anchor="middle">{mark}</text>'
    for mark in up:
        y = place(0, mark)[1]
        yield f'<path d="M{left} {y:.0f}h{WIDTH}" stroke="#ddd"/>'
        yield f'<text x="{left - 6}" y="{y + 4:.0f}" text-anchor="end">{mark}</text>'
    for name, points in curves.items():
        line = " ".join("{:.1f},{:.1f}".format(*place(*point)) for point in points)
        x, y = place(*points[-1])
        yield f'<polyline points="{line}" fill="none" stroke="{COLOURS[name]}" stroke-width="2"/>'
        yield f'<text x="{x + 5:.0f}" y="{y + 4:.0f}" fill="{COLOURS[name]}">{name}</text>'


def main(program: str) -> None:
    step = WIDTH + MARGIN + 70
    print(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {2 * step} {HEIGHT + 80}" font-family="sans-serif" '
          'font-size="12">\n<rect width="100%" height="100%" fill="white"/>')
    print(*panel(MARGIN, ("Height over the exact projectile, mm", "seconds"), (range(3), range(-50, 51, 25)),
                 {name: projectile_error(program, name)[::10] for name in COLOURS}), sep="\n")
    print(*panel(MARGIN + step, ("Radius over the exact orbit, %", "periods"), (range(0, 11, 2), range(-10, 51, 10)),
                 {name: orbit_error(program, name) for name in COLOURS}), sep="\n")
    print("</svg>")


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] == "--help":
        sys.exit(__doc__)
    main(sys.argv[1])
