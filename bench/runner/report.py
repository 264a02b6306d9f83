"""Results as Markdown tables, which also read well in a terminal."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import geometric_mean

from .process import Sample

SUBJECT = "AILang"
MEAN = "geometric mean"

# For each workload, the sample of AILang and of each peer.
Comparison = dict[str, dict[str, Sample]]
# For each workload and for their mean, each peer's figure divided by AILang's.
Ratios = dict[str, dict[str, float]]


@dataclass(frozen=True)
class Report:
    text: str
    time_ratios: Ratios = field(default_factory=dict)


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    widths = [max(len(row[i]) for row in [header, *rows]) for i in range(len(header))]
    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]

    def line(row: Sequence[str]) -> str:
        figures = (cell.rjust(width) for cell, width in zip(row[1:], widths[1:], strict=True))
        return "| " + " | ".join([row[0].ljust(widths[0]), *figures]) + " |"

    return "\n".join(map(line, [header, rule, *rows]))


def ratios(comparison: Comparison, peers: Sequence[str], figure: str) -> Ratios:
    rows = {
        workload: {peer: getattr(samples[peer], figure) / getattr(samples[SUBJECT], figure) for peer in peers}
        for workload, samples in comparison.items()
    }
    return rows | {MEAN: {peer: geometric_mean([row[peer] for row in rows.values()]) for peer in peers}}


def compare(comparison: Comparison, peers: Sequence[str]) -> Report:
    time, memory = ratios(comparison, peers, "seconds"), ratios(comparison, peers, "mebibytes")
    header = ["workload", "seconds", *(f"{p} time" for p in peers), "MiB", *(f"{p} memory" for p in peers)]
    rows = []
    for name in time:
        own = comparison[name][SUBJECT] if name in comparison else None
        row = [name, f"{own.seconds:.3f}" if own else "", *(f"{ratio:.2f}" for ratio in time[name].values())]
        row += [f"{own.mebibytes:.1f}" if own else "", *(f"{ratio:.2f}" for ratio in memory[name].values())]
        rows.append(row)
    return Report(table(header, rows), time)
