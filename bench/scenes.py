#!/usr/bin/env python3
"""Prints a benchmark scene as JSON: scenes.py NAME [SCALE]. SCALE multiplies the number of bodies."""
import json
import math
import random
import sys
from collections.abc import Callable, Iterator

Json = dict[str, object]
Vector = list[float]

RESTLESS: Json = {"sleep": False}


class Dice:
    """Uses random() alone, the one method whose sequence Python promises to keep."""

    def __init__(self) -> None:
        self.fraction = random.Random(1).random

    def between(self, low: float, high: float) -> float:
        return round(low + (high - low) * self.fraction(), 4)

    def direction(self, dimensions: int) -> Vector:
        parts = [self.between(-1, 1) for _ in range(dimensions)]
        length = math.hypot(*parts)
        return [round(part / length, 6) for part in parts]


def box(x: float, y: float, z: float) -> Json:
    return {"type": "box", "half_extents": [x, y, z]}


def sphere(radius: float) -> Json:
    return {"type": "sphere", "radius": radius}


def prop(dice: Dice) -> Json:
    kind = dice.fraction()
    if kind < 0.25:
        return sphere(dice.between(0.25, 0.45))
    if kind < 0.5:
        return {"type": "capsule", "radius": dice.between(0.15, 0.25), "half_height": dice.between(0.15, 0.3)}
    return box(dice.between(0.2, 0.35), dice.between(0.2, 0.35), dice.between(0.2, 0.35))


def rock(dice: Dice) -> Json:
    return {"type": "hull", "points": [[round(part / 2, 4) for part in dice.direction(3)] for _ in range(16)]}


def spawn(position: Vector, shape: Json, **fields: object) -> Json:
    return {"op": "spawn", "position": position, "shapes": [shape], **fields}


def ground(half_width: float) -> Json:
    return spawn([0, -1, 0], box(half_width, 1, half_width), type="static")


def pit(half_width: float) -> Iterator[Json]:
    outer = half_width + 2
    walls = (-half_width - 1, half_width + 1)
    yield ground(outer)
    yield from (spawn([x, 20, 0], box(1, 20, outer), type="static") for x in walls)
    yield from (spawn([0, 20, z], box(outer, 20, 1), type="static") for z in walls)


def shower(dice: Dice, count: int, side: int, gap: float, height: float = 1,
           shape: Callable[[Dice], Json] = prop) -> Iterator[Json]:
    """Layers of side x side props, each a little off its place and turned at random."""
    middle = (side - 1) / 2
    for i in range(count):
        x = (i % side - middle) * gap + dice.between(-0.05, 0.05)
        z = (i // side % side - middle) * gap + dice.between(-0.05, 0.05)
        yield spawn([x, height + i // side**2 * 1.25, z], shape(dice), rotation=dice.direction(4))


def wall(base: int, x: float, z: float) -> Iterator[Json]:
    for level in range(base):
        for i in range(base - level):
            yield spawn([x + i + (level - base) / 2, level + 0.5, z], box(0.5, 0.5, 0.5))


def scaled_side(side: int, scale: float) -> int:
    return round(side * math.sqrt(scale))


def pyramid(_: Dice, scale: float) -> Json:
    """One island of 5,050 cubes: the solver."""
    return {"world": RESTLESS, "commands": [ground(400), *wall(scaled_side(100, scale), 0, 0)]}


def pyramids(_: Dice, scale: float) -> Json:
    """196 islands of 55 cubes."""
    side = scaled_side(14, scale)
    spots = [12 * (i - side / 2) for i in range(side)]
    stacked = [cube for x in spots for z in spots for cube in wall(10, x, z)]
    return {"world": RESTLESS, "commands": [ground(6 * side + 12), *stacked]}


def pile(dice: Dice, scale: float) -> Json:
    """4,000 spheres, capsules and boxes tumbling into a pit: the broad and narrow phases."""
    side = scaled_side(16, scale)
    return {"world": RESTLESS, "commands": [*pit(side * 0.65), *shower(dice, round(4000 * scale), side, 1.25)]}


def terrain(dice: Dice, scale: float) -> Json:
    """2,000 hulls of 16 points rolling on a height field."""
    side = scaled_side(32, scale)
    lines = range(4 * side + 1)
    heights = [[round(1.5 * math.sin(0.3 * row) * math.cos(0.23 * column), 4) for column in lines] for row in lines]
    land = spawn([-2 * side, 0, -2 * side], {"type": "height_field", "heights": heights, "spacing": [1, 1]},
                 type="static")
    return {"world": RESTLESS, "commands": [land, *shower(dice, round(2000 * scale), side, 2, 3, rock)]}


def arena(dice: Dice, scale: float) -> Json:
    """A usual room: eight players shoving 200 props about, sleep on."""
    side = scaled_side(10, scale)
    players = [spawn([2.4 * i - 8.4, 0.6, 1.2 * side], sphere(0.6), name=f"player {i}", mass=500) for i in range(8)]
    shoves = [{"tick": tick, "op": "apply_force", "body": f"player {i}", "ticks": 30,
               "force": [dice.between(-6000, 6000), 0, dice.between(-6000, 6000)]}
              for tick in range(1, 1800, 30) for i in range(8)]
    return {"commands": [*pit(1.4 * side), *shower(dice, round(200 * scale), side, 2), *players, *shoves]}


def cubes(dice: Dice, scale: float) -> Json:
    """A big cube ploughs through 900 small ones, most of them asleep."""
    side = scaled_side(30, scale)
    small = [spawn([i % side - side / 2, 0.2, i // side - side / 2], box(0.2, 0.2, 0.2), name=f"cube {i}", mass=1)
             for i in range(side**2)]
    player = spawn([0, 2, 0], box(0.75, 0.75, 0.75), name="player", mass=100)
    rolls = [{"tick": tick, "op": "set_velocity", "body": "player", "angular_velocity": [0, 6, 0],
              "velocity": [round(10 * math.cos(tick / 70), 4), -1, round(6.5 * math.cos(tick / 115), 4)]}
             for tick in range(30, 1800, 5)]
    tosses = [{"tick": tick, "op": "set_velocity", "body": f"cube {int(dice.fraction() * side**2)}",
               "velocity": [dice.between(-2, 2), 5, dice.between(-2, 2)],
               "angular_velocity": [6 * part for part in dice.direction(3)]}
              for tick in range(1, 1800, 2)]
    return {"commands": [ground(200), *small, player, *rolls, *tosses]}


def joint_grid(_: Dice, scale: float) -> Json:
    """A net of 10,000 spheres and 19,701 ball joints, swinging down from one edge."""
    side = scaled_side(100, scale)
    knots = [spawn([column, 0, row], sphere(0.3), type="dynamic" if row else "static")
             for row in range(side) for column in range(side)]
    joints = [{"op": "add_joint", "type": "ball", "body_a": 1 + (row - up) * side + column - left,
               "body_b": 1 + row * side + column, "anchor": [column - left / 2, 0, row - up / 2]}
              for row in range(1, side) for column in range(side) for up, left in ((1, 0), (0, 1)) if column >= left]
    return {"world": RESTLESS, "commands": [*knots, *joints]}


def ragdolls(dice: Dice, scale: float) -> Json:
    """200 limp humanoids, of 14 bones each, fall on each other in a pit."""
    side = scaled_side(5, scale)
    dolls = [{"op": "spawn_ragdoll", "rotation": dice.direction(4),
              "position": [4 * (i % side - (side - 1) / 2), 2 + 4 * (i // side**2), 4 * (i // side % side - (side - 1) / 2)]}
             for i in range(round(200 * scale))]
    return {"world": RESTLESS, "commands": [*pit(2 * side + 1), *dolls]}


def cars(dice: Dice, scale: float) -> Json:
    """64 cars drive about on hills, and run into each other."""
    side = scaled_side(8, scale)
    lines = range(20 * side + 1)
    heights = [[round(math.sin(0.2 * row) * math.cos(0.17 * column), 4) for column in lines] for row in lines]
    land = spawn([-20 * side, 0, -20 * side], {"type": "height_field", "heights": heights, "spacing": [2, 2]},
                 type="static")
    wheels = [{"position": [x, -0.3, z], "max_steering": 0.5 * (z > 0), "drive_torque": 400}
              for z in (1.4, -1.4) for x in (0.8, -0.8)]
    commands = [land]
    for i in range(side**2):
        place = [10 * (i % side - side / 2), 2, 10 * (i // side - side / 2)]
        commands += [spawn(place, box(0.9, 0.3, 2), name=f"car {i}", mass=1200, centre_of_mass=[0, -0.3, 0]),
                     {"op": "set_vehicle", "body": f"car {i}", "wheels": wheels, "top_speed": 12}]
        commands += [{"tick": tick, "op": "set_input", "body": f"car {i}", "axes": [1, dice.between(0.2, 1)]}
                     for tick in range(1 + i % 60, 1800, 60)]
    return {"commands": commands}


def particles(_: Dice, scale: float) -> Json:
    """30,000 colliding particles fall into a pit, where they lie about 12 deep and a paddle stirs them."""
    half = round(2.5 * math.sqrt(scale), 2)
    grains = {"op": "spawn_particles", "position": [0, 1.4, 0], "half_extents": [half - 0.06, 1, half - 0.06],
              "burst": round(30000 * scale), "self_collision": True}
    paddle = spawn([0, 0.5, 0], box(half / 2, 0.5, 0.1), type="kinematic", angular_velocity=[0, 0.5, 0])
    return {"world": RESTLESS, "commands": [*pit(half), paddle, grains]}


def smoke(_: Dice, scale: float) -> Json:
    """A wind tunnel of 200 by 100 cells sheds vortices from a post."""
    rows = scaled_side(100, scale)
    tunnel = {"op": "spawn_smoke", "name": "air", "columns": 2 * rows, "rows": rows, "spacing": 0.04,
              "left": "inlet", "top": "wall", "wind": [2, 0, 0], "buoyancy": 0}
    streak = {"op": "set_inflow", "medium": "air", "name": "streak", "position": [-0.035 * rows, 0, 0], "radius": 0.15}
    return {"commands": [tunnel, streak, spawn([-0.025 * rows, 0.03, 0], sphere(0.003 * rows), type="static")]}


def liquid(_: Dice, scale: float) -> Json:
    """A dam of 20,000 FLIP particles breaks in a 2D tank of 160 by 100 cells, and carries off a crate."""
    rows = scaled_side(100, scale)
    tank = {"op": "spawn_liquid", "position": [0, 0.02 * rows, 0], "columns": rows * 8 // 5, "rows": rows,
            "spacing": 0.04, "fill_to": [0.390625, 0.8, 1]}
    crate = spawn([0.01 * rows, 0.2, 0], {**box(0.3, 0.2, 0.3), "density": 500})
    return {"world": {"plane": "xy"}, "commands": [*pit(0.032 * rows), tank, crate]}


def waves(dice: Dice, scale: float) -> Json:
    """A swell crosses 512 x 512 cells of water, on which 100 props float."""
    side = scaled_side(128, scale)
    sea = {"op": "spawn_waves", "size": [side, side], "depth": 4, "edges": "absorb", "swell": 0.3}
    floats = shower(dice, round(100 * scale), scaled_side(10, scale), 8, shape=lambda d: prop(d) | {"density": 500})
    return {"world": RESTLESS, "commands": [sea, *floats]}


def long_cloth(scale: float, tilt: float, **fields: object) -> Json:
    """Its first row is at the top, and `tilt` is from upright. Stated point by point, for the peers."""
    columns, rows = scaled_side(30, scale), scaled_side(200, scale)
    points = [[round(0.01 * x, 2), round(-0.01 * y * math.cos(tilt), 7), round(0.01 * y * math.sin(tilt), 7)]
              for y in range(rows) for x in range(columns)]
    squares = [(y * columns + x, (x + y) % 2) for y in range(rows - 1) for x in range(columns - 1)]
    triangles = [[first + (corner ^ mirrored) % 2 + corner // 2 * columns for corner in corners[::1 - 2 * mirrored]]
                 for first, mirrored in squares for corners in ((0, 2, 3), (0, 3, 1))]
    return {"op": "spawn_cloth", "position": [0, 0.01 * rows + 0.04, 0], "points": points, "triangles": triangles, **fields}


def cloth(_: Dice, scale: float) -> Json:
    """A cloth of 30 x 200 points, 1 cm apart, swings down from its short edge."""
    return {"commands": [long_cloth(scale, 0.6, pinned=[*range(scaled_side(30, scale))])]}


def folds(_: Dice, scale: float) -> Json:
    """That cloth falls on the floor and on itself."""
    return {"commands": [ground(9), long_cloth(scale, 0.01, rotation=[0, 0, 0.001, 1], self_collision=True)]}


def jellies(_: Dice, scale: float) -> Json:
    """20 soft bodies of 1,000 tetrahedra, as stiff as they can be, stand on the floor."""
    points = [[x / 10, y / 10, z / 10] for z in range(6) for y in range(9) for x in range(6)]
    cells = [(x + 6 * y + 54 * z, (x + y + z) % 2) for z in range(5) for y in range(8) for x in range(5)]
    fifths = ((0, 1, 3, 5), (0, 3, 2, 6), (0, 4, 5, 6), (3, 5, 7, 6), (0, 3, 6, 5))
    tetrahedra = [[first + (corner ^ mirrored) % 2 + corner // 2 % 2 * 6 + corner // 4 * 54
                   for corner in (fifth[mirrored], fifth[1 - mirrored], *fifth[2:])]
                  for first, mirrored in cells for fifth in fifths]
    return {"commands": [ground(20), *({"op": "spawn_soft_body", "position": [i % 5, 0.02, i // 5], "compliance": 0,
                                        "points": points, "tetrahedra": tetrahedra} for i in range(round(20 * scale)))]}


SCENES: dict[str, Callable[[Dice, float], Json]] = {
    scene.__name__: scene for scene in (pyramid, pyramids, pile, terrain, arena, cubes, joint_grid, ragdolls, cars,
                                        particles, waves, smoke, liquid, cloth, folds, jellies)}


def main(arguments: list[str]) -> int:
    try:
        name, *rest = arguments
        (scale,) = map(float, rest or ["1"])
        scene = SCENES[name](Dice(), scale)
    except (ArithmeticError, KeyError, ValueError):
        print(__doc__, *(f"  {name:12}{make.__doc__}" for name, make in SCENES.items()), sep="\n", file=sys.stderr)
        return 2
    print(json.dumps(scene))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
