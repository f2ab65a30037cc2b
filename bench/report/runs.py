"""Starts the engines, and reads the line of JSON that each prints."""
import json
import re
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
TICKS = {"pyramid": 200, "pyramids": 100, "pile": 300, "terrain": 300, "arena": 1800, "cubes": 1800, "joint_grid": 100,
         "ragdolls": 300, "cars": 1800}
MEDIA_TICKS = {"cloth": 160, "folds": 180, "jellies": 120, "particles": 300, "smoke": 600, "liquid": 300, "waves": 300}

# Those that the peers can play.
SHARED = ["pyramid", "pyramids", "pile", "terrain", "arena", "cubes", "joint_grid"]

Command = list[str]
Result = dict[str, Any]


def ticks_of(scene: str) -> int:
    return (TICKS | MEDIA_TICKS)[scene]


@cache
def scene_file(name: str, scale: float) -> str:
    path = ROOT / "build" / "scenes" / f"{name}-{scale:g}.json"
    path.write_bytes(subprocess.check_output([str(ROOT / "bench" / "scenes.py"), name, str(scale)]))
    return str(path)


@dataclass(frozen=True)
class Bench:
    scale: float
    runs: int
    peers: dict[str, str]

    def tactus(self, scene: str, *flags: str, times: float = 1) -> Command:
        return [str(ROOT / "build/release/bin/tactus_bench"), scene_file(scene, self.scale * times),
                "--ticks", str(ticks_of(scene)), "--json", "--stages", "off", *flags]

    def costs(self, scene: str, sleepers: int = 0) -> dict[str, str]:
        """The figure that ends each line of tactus_bench_costs."""
        text = output_of([str(ROOT / "build/release/bin/tactus_bench_costs"), scene_file(scene, self.scale),
                          str(TICKS[scene]), str(sleepers)])
        return dict(re.findall(r"^(\w+) .* ([\d.]+%?) (?:of a step|times)", text, re.MULTILINE))

    def native(self, program: str, scene: str) -> Command:
        return [program, scene_file(scene, self.scale), str(ticks_of(scene))]

    def web(self, engine: str, scene: str) -> Command:
        """The module is fully optimised before it starts, so that no compiler's time is counted."""
        return ["node", "--no-liftoff", "--no-wasm-lazy-compilation", "--import", "tsx", str(ROOT / "bench/peers/main.ts"),
                engine, scene_file(scene, self.scale), str(ticks_of(scene))]

    def in_turn(self, *commands: Command) -> list[Result]:
        """The best run of each. They take turns, so that a busy spell of the machine falls on all."""
        rounds = [[run(command) for command in commands] for _ in range(self.runs)]
        return [min(results, key=lambda result: float(result["ms_per_tick"])) for results in zip(*rounds)]


def output_of(command: Command) -> str:
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
    return done.stdout


def run(command: Command) -> Result:
    result: Result = json.loads(output_of(command).splitlines()[-1])
    return result
