"""Reads the arguments of bench/compare."""
import argparse
from collections.abc import Callable
from pathlib import Path

from . import chart, media, tables
from .runs import Bench

TABLES: dict[str, Callable[[Bench], tables.Times | None]] = {
    table.__name__: table
    for table in (tables.native, tables.web, tables.kernels, tables.stages, tables.threads, tables.costs,
                  tables.growth, tables.memory, media.media, media.soft)}
TITLES = {"native": "Native", "web": "WebAssembly"}


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/compare")
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=PROGRAM")
    parser.add_argument("--chart", type=Path)
    parser.add_argument("tables", nargs="*")
    options = parser.parse_args()
    names = options.tables or [*TABLES]
    if not set(names) <= set(TABLES):
        parser.error(f"the tables are {', '.join(TABLES)}")
    if not options.scale > 0 or options.runs < 1 or not all("=" in peer for peer in options.peer):
        parser.error("--scale and --runs must be above 0, and a --peer is NAME=PROGRAM")
    if options.chart and not set(names) & set(TITLES):
        parser.error("--chart needs the native or the web table")

    bench = Bench(options.scale, options.runs, dict(peer.split("=", 1) for peer in options.peer))
    times = {TITLES[name]: table for name in names if (table := TABLES[name](bench))}
    if options.chart:
        options.chart.write_text(chart.draw(times), encoding="utf-8")


if __name__ == "__main__":
    main()
