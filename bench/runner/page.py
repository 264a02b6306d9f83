"""Rewriting the measured parts of docs/performance.md, which lie between `<!-- NAME -->` and `<!-- end -->`."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from .chart import chart
from .peers import Peer
from .process import BenchError
from .report import Report
from .workloads import BENCH

PAGE = BENCH.parent / "docs" / "performance.md"


def replace_part(name: str, content: str) -> None:
    part = re.compile(rf"(<!-- {name} -->\n).*?(<!-- end -->)", re.DOTALL)
    page, count = part.subn(lambda found: f"{found[1]}{content}\n{found[2]}", PAGE.read_text())
    if count != 1:
        raise BenchError(f"{PAGE} needs one part marked <!-- {name} -->")
    PAGE.write_text(page)


def write_suite(name: str, report: Report, rounds: int) -> None:
    parts = [report.text, f"Measured with `bench/run --suite {name} --rounds {rounds}`."]
    if report.time_ratios:
        image = PAGE.with_name(f"performance-{name}.svg")
        image.write_text(chart(name.capitalize(), report.time_ratios))
        parts.insert(0, f"![The time ratios of the table below]({image.name})")
    replace_part(name, "\n\n".join(parts))


def write_machine(peers: Iterable[Peer]) -> None:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    machine = f"{model[1] if model else os.uname().machine}, {os.cpu_count()} cores, {memory:.0f} GiB"
    replace_part(
        "machine", "\n".join([f"- Machine: {machine}", *(f"- {p.label}: {p.version()}" for p in peers)])
    )
