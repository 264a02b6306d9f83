"""An SVG chart of time ratios: a row a workload, a dot a peer, on a logarithmic axis."""

import math
from collections.abc import Iterator
from html import escape

from .report import MEAN, SUBJECT, Ratios

WIDTH, LEFT, RIGHT, TOP, ROW = 720, 130, 690, 76, 20
COLOURS = ["#0072b2", "#d55e00", "#009e73"]


def text(x: float, y: float, words: str, anchor: str = "start", bold: bool = False) -> str:
    weight = ' font-weight="bold"' if bold else ""
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}"{weight}>{escape(words)}</text>'


def line(start: tuple[float, float], end: tuple[float, float], colour: str) -> str:
    return f'<path d="M{start[0]:.0f} {start[1]:.0f}L{end[0]:.0f} {end[1]:.0f}" stroke="{colour}"/>'


def dot(x: float, y: float, colour: str) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.0f}" r="5" fill="{colour}" fill-opacity="0.85"/>'


def marks(title: str, ratios: Ratios) -> Iterator[str]:
    exponents = [math.log2(ratio) for row in ratios.values() for ratio in row.values()]
    low, high = math.floor(min(-1, *exponents)), math.ceil(max(1, *exponents))

    def x_of(exponent: float) -> float:
        return LEFT + (RIGHT - LEFT) * (exponent - low) / (high - low)

    yield text(
        12, 22, f"{title}: each peer's CPU time over {SUBJECT}'s (right of 1, {SUBJECT} is faster)", bold=True
    )
    for i, peer in enumerate(ratios[MEAN]):
        yield dot(LEFT + 100 * i, 44, COLOURS[i])
        yield text(LEFT + 100 * i + 10, 48, peer)
    bottom = TOP + ROW * (len(ratios) - 0.5)
    for exponent in range(low, high + 1):
        yield line((x_of(exponent), TOP - ROW / 2), (x_of(exponent), bottom), "#ccc" if exponent else "#000")
        yield text(x_of(exponent), bottom + 16, f"{2.0**exponent:g}", "middle")
    for i, (name, row) in enumerate(ratios.items()):
        y = TOP + ROW * i
        yield text(LEFT - 10, y + 4, name, "end", bold=name == MEAN)
        yield line((LEFT, y), (RIGHT, y), "#eee")
        yield from (dot(x_of(math.log2(ratio)), y, COLOURS[j]) for j, ratio in enumerate(row.values()))


def chart(title: str, ratios: Ratios) -> str:
    size = f'width="{WIDTH}" height="{TOP + ROW * (len(ratios) + 1)}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    return "\n".join([opening, f'<rect {size} fill="#fff"/>', *marks(title, ratios), "</svg>\n"])
