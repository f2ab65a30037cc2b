"""The tables of media: Tactus alone, and its cloth and soft bodies beside Bullet's and Jolt's."""
import json
import math
from itertools import combinations
from pathlib import Path
from statistics import fmean

from .runs import MEDIA_TICKS, ROOT, Bench, Command, Result, run, scene_file
from .tables import figure, head, ratio, row

ITERATIONS = [2, 4, 6, 8, 9, 10, 12, 14, 17, 20, 30, 50, 100, 200]


def media(bench: Bench) -> None:
    head("Scene", "ms a tick", "Slowest tick", "Portable kernel", "Two threads")
    for scene in MEDIA_TICKS:
        own, *others = bench.in_turn(*(bench.tactus(scene, *flags) for flags in ((), ("--simd", "off"), ("--threads", "2"))))
        row(f"`{scene}`", figure(own["ms_per_tick"]), figure(own["slowest_ms"]), *(figure(each["ms_per_tick"]) for each in others))


def stretch_of(bench: Bench, scene: str, result: Result) -> float:
    """The mean strain of the first mesh's edges, longer or shorter, over every tenth tick. A swinging cloth's changes
    tenfold within a swing, and no two engines are at the same point of theirs."""
    mesh = next(each for each in json.loads(Path(scene_file(scene, bench.scale)).read_bytes())["commands"] if "points" in each)
    edges = {edge for element in mesh.get("triangles") or mesh["tetrahedra"] for edge in combinations(sorted(element), 2)}
    rest, poses = mesh["points"], result["points"]
    return fmean(abs(math.dist(poses[first + a], poses[first + b]) / math.dist(rest[a], rest[b]) - 1)
                 for first in range(0, len(poses), len(rest)) for a, b in edges)


def as_firm(bench: Bench, scene: str, peer: Command, stretch: float) -> Command:
    """With the fewest iterations that stretch no more than a tenth over that, or else over the peer's own least."""
    found: dict[int, float] = {}
    for count in ITERATIONS:
        found[count] = stretch_of(bench, scene, run([*peer, str(count)]))
        if found[count] <= 1.1 * stretch:
            return [*peer, str(count)]
    return [*peer, str(min(count for count in found if found[count] <= 1.1 * min(found.values())))]


def soft(bench: Bench) -> None:
    head("Scene", "Peer", "Tactus, ms a tick", "Its stretch", "The peer, ms a tick", "Its stretch", "Its iterations")
    for scene in ("cloth", "jellies"):
        stretch = stretch_of(bench, scene, run(bench.tactus(scene, "--points", "on")))
        for name, own, peer in (("Bullet, native", bench.tactus(scene), bench.native(str(ROOT / "build/peers/bullet_soft"), scene)),
                                ("Jolt, WebAssembly", bench.web("tactus", scene), bench.web("jolt", scene))):
            peer = as_firm(bench, scene, peer, stretch)
            ours, theirs = bench.in_turn(own, peer)
            row(f"`{scene}`", name, figure(ours["ms_per_tick"]), f"{stretch:.3%}",
                f"{figure(theirs['ms_per_tick'])} ({ratio(ours, theirs)})", f"{stretch_of(bench, scene, theirs):.3%}", peer[-1])
