"""The results as a Markdown table and as a chart."""

import math
from dataclasses import dataclass
from xml.sax.saxutils import escape


@dataclass
class Row:
    """`ratio` is the yardstick's time over ours, so more is better."""

    work: str
    yardstick: str
    seconds: float
    ratio: float


def duration(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.0f} ns"


def times(ratio: float) -> str:
    return f"{ratio:.2f}×" if ratio < 10 else f"{ratio:.0f}×"


def table(rows: list[Row]) -> str:
    lines = ["| work | against | our time | speed |", "|---|---|---:|---:|"]
    lines += [f"| {row.work} | {row.yardstick} | {duration(row.seconds)} | {times(row.ratio)} |" for row in rows]
    return "\n".join(lines)


def ranges(rows: list[Row]) -> str:
    """A line for all the rows that have the same work."""
    lines = ["| work | against | speed |", "|---|---|---:|"]
    for work, yardstick in dict.fromkeys((row.work, row.yardstick) for row in rows):
        ratios = [row.ratio for row in rows if row.work == work]
        lines.append(f"| {work} | {yardstick} | {min(ratios):.1f} to {max(ratios):.1f}× |")
    return "\n".join(lines)


def chart(speeds: dict[str, float]) -> str:
    """Bars on a logarithmic scale, to the right where we win and to the left where we lose."""
    par, per_doubling, step, top = 470, 62, 20, 52
    height = top + step * len(speeds) + 12
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="820" height="{height}" font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
        '<text x="12" y="20" font-size="14" font-weight="bold">Speed against hand-written recursion, on one thread</text>',
    ]
    for power in range(-2, 6):
        x = par + power * per_doubling
        parts.append(f'<path d="M{x} {top - 6}V{height - 8}" stroke="{"#555" if power == 0 else "#e2e5ea"}"/>')
        parts.append(f'<text x="{x}" y="{top - 11}" text-anchor="middle" fill="#555">{2.0**power:g}×</text>')
    for i, (work, ratio) in enumerate(sorted(speeds.items(), key=lambda each: -each[1])):
        y, length = top + i * step, math.log2(ratio) * per_doubling
        colour = "#3b5b92" if length >= 0 else "#d9480f"
        parts.append(f'<text x="12" y="{y + 11}">{escape(work.replace("`", ""))}</text>')
        parts.append(
            f'<rect x="{par + min(length, 0):.0f}" y="{y}" width="{abs(length):.0f}" height="14" fill="{colour}"/>'
        )
        parts.append(f'<text x="{par + max(length, 0) + 5:.0f}" y="{y + 11}">{times(ratio)}</text>')
    return "\n".join([*parts, "</svg>", ""])
