"""Each table is printed as Markdown, a row as soon as it is measured."""
from .runs import ROOT, SHARED, TICKS, Bench, Result, run

# Milliseconds a tick, by scene and then by engine. Tactus comes first.
Times = dict[str, dict[str, float]]

WEB_ENGINES = {"Tactus": "tactus", "Rapier, deterministic": "rapier-deterministic", "Rapier, SIMD": "rapier-simd",
               "Jolt": "jolt"}
STAGES = ["pairs", "collide", "forces", "islands", "solve", "sweep", "bounds", "checksum"]


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def head(*cells: str) -> None:
    print()
    row(*cells)
    row(*("---" for _ in cells))


def figure(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:#.3g}"


def ratio(result: Result, other: Result, key: str = "ms_per_tick") -> str:
    return f"{result[key] / other[key]:.2f}"


def side_by_side(engines: list[str], results: dict[str, list[Result]]) -> Times:
    head("Heights at the end, m", *engines)
    for scene, each in results.items():
        row(f"`{scene}`", *(f"{result['lowest']:.2f} to {result['highest']:.2f}" for result in each))
    return {scene: {engine: result["ms_per_tick"] for engine, result in zip(engines, each)}
            for scene, each in results.items()}


def timed_row(scene: str, results: list[Result]) -> list[Result]:
    own, *peers = results
    row(f"`{scene}`", figure(own["ms_per_tick"]), *(f"{figure(peer['ms_per_tick'])} ({ratio(own, peer)})" for peer in peers))
    return results


def native(bench: Bench) -> Times:
    """Tactus keeps to AVX2, which most servers have. The table of kernels has the rest."""
    peers = {**bench.peers, "Bullet": str(ROOT / "build/peers/bullet")}
    head("Native, ms a tick", "Tactus", *peers)
    return side_by_side(["Tactus", *peers], {
        scene: timed_row(scene, bench.in_turn(bench.tactus(scene, "--avx512", "off"),
                                              *(bench.native(peer, scene) for peer in peers.values())))
        for scene in SHARED})


def web(bench: Bench) -> Times:
    head("WebAssembly, ms a tick", *WEB_ENGINES)
    return side_by_side([*WEB_ENGINES], {
        scene: timed_row(scene, bench.in_turn(*(bench.web(engine, scene) for engine in WEB_ENGINES.values())))
        for scene in SHARED})


def kernels(bench: Bench) -> None:
    head("Scene", "AVX2, ms a tick", "The widest kernel", "Portable")
    for scene in SHARED:
        usual, *others = bench.in_turn(*(bench.tactus(scene, *flags) for flags in (("--avx512", "off"), (), ("--simd", "off"))))
        row(f"`{scene}`", figure(usual["ms_per_tick"]), *(f"{figure(each['ms_per_tick'])} ({ratio(each, usual)})" for each in others))


def stages(bench: Bench) -> None:
    head("Scene", "Tick", *STAGES, "Slowest tick over the mean")
    for scene in TICKS:
        (timed,) = bench.in_turn(bench.tactus(scene, "--stages", "on"))
        row(f"`{scene}`", figure(timed["ms_per_tick"]), *(f"{timed['stages'][stage]:.3f}" for stage in STAGES),
            f"{timed['slowest_ms'] / timed['ms_per_tick']:.1f}")


def threads(bench: Bench) -> None:
    head("Scene", "One thread, ms a tick", "Two", "Speed-up")
    for scene in ("pyramid", "pyramids", "pile", "terrain", "joint_grid"):
        one, two = bench.in_turn(bench.tactus(scene), bench.tactus(scene, "--threads", "2"))
        row(f"`{scene}`", figure(one["ms_per_tick"]), figure(two["ms_per_tick"]), ratio(one, two))


def costs(bench: Bench) -> None:
    head("Scene", "A copy, as a share of a step", "Speed-up that the serial part allows two threads")
    for scene in SHARED:
        found = bench.costs(scene)
        row(f"`{scene}`", found["copy"], found["threads"])


def growth(bench: Bench) -> None:
    head("Change", "Time, as a multiple", "Memory")
    for scene in ("pile", "pyramids"):
        small, large = bench.in_turn(*(bench.tactus(scene, times=times) for times in (1, 10)))
        less, more = (run(bench.tactus(scene, "--memory", "on", times=times)) for times in (1, 10))
        row(f"`{scene}` at scale 10", ratio(large, small), ratio(more, less, "bytes"))
    sleepers = max(round(100_000 * bench.scale), 1)
    row(f"`arena` among {sleepers:,} sleeping cubes", bench.costs("arena", sleepers)["crowded"], "")


def memory(bench: Bench) -> None:
    """No prop of the pile touches another in its first tick, which gives the cost of a body."""
    results = {scene: run(bench.tactus(scene, "--memory", "on")) for scene in ("pile", "pyramids", "cubes")}
    a_body = results["pile"]["first_bytes"] / results["pile"]["bodies"]
    head("Scene", "Contacts", "Written, MB", "Reserved, MB", "Bytes a body", "Bytes a contact")
    for scene, result in results.items():
        row(f"`{scene}`", str(result["contacts"]), figure(result["bytes"] / 1e6), figure(result["reserved_bytes"] / 1e6),
            f"{a_body:.0f}", f"{(result['bytes'] - a_body * result['bodies']) / result['contacts']:.0f}")
