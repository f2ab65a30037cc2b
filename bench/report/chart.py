"""A panel of bars for each table: every peer's time as a multiple of Tactus's."""
from collections.abc import Iterator
from html import escape

from .tables import Times

OWN_COLOUR = "#d55e00"
PEER_COLOURS = ["#0072b2", "#56b4e9", "#009e73", "#cc79a7", "#999999"]
PANEL, LABELS, LONGEST_BAR, TOP, GROUP = 430, 85, 290, 75, 58

# A longer bar is cut off, and its figure tells the rest.
LARGEST_MULTIPLE = 8


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}"{style}>{escape(words)}</text>'


def bar(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" fill="{colour}"/>'


def panel(left: int, title: str, times: Times) -> Iterator[str]:
    colours = dict(zip(next(iter(times.values())), [OWN_COLOUR, *PEER_COLOURS]))
    yield text(left + 10, 42, title, ' font-weight="bold"')
    x = left + 10.0
    for engine, colour in colours.items():
        yield bar(x, 52, 10, 10, colour) + text(x + 14, 61, engine)
        x += 28 + 6 * len(engine)
    pitch = (GROUP - 10) / len(colours)
    for place, (scene, by_engine) in enumerate(times.items()):
        top = TOP + place * GROUP
        yield text(left + LABELS - 6, top + GROUP / 2 - 1, scene, ' text-anchor="end"')
        for index, (engine, colour) in enumerate(colours.items()):
            multiple = by_engine[engine] / by_engine["Tactus"]
            width = LONGEST_BAR * min(multiple / LARGEST_MULTIPLE, 1)
            label = f"{multiple:.1f}×" if index > 0 else f"{by_engine[engine]:.3g} ms"
            y = top + index * pitch
            yield bar(left + LABELS, y, width, pitch - 1, colour)
            yield text(left + LABELS + width + 4, y + pitch / 2 + 3, label, ' font-size="10"')


def draw(tables: dict[str, Times]) -> str:
    width = PANEL * len(tables)
    height = TOP + GROUP * max(map(len, tables.values()))
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12">',
        bar(0, 0, width, height, "white"),
        text(10, 20, "Time a tick on one thread, as a multiple of Tactus's. Shorter is faster."),
        *(part for place, (title, times) in enumerate(tables.items()) for part in panel(place * PANEL, title, times)),
        "</svg>\n"])
