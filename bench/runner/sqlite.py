"""A million inserts through the SQLite module of examples/, against the same calls in C."""

from pathlib import Path

from .install import find_clang, install_packages
from .process import BenchError, Job, measure, output_of
from .report import SUBJECT, Report, table
from .workloads import BENCH

ROWS = 1_000_000


def inserts(ail: Path, rounds: int, scratch: Path) -> Report:
    install_packages(["libsqlite3-dev"])
    source, module = BENCH / "sqlite" / "inserts.ail", BENCH.parent / "examples" / "sqlite"
    programs = {SUBJECT: scratch / "inserts", "C": scratch / "inserts-c"}
    output_of([ail, "aot", "-I", module, source, "-o", programs[SUBJECT]])
    output_of([find_clang(), "-O2", source.with_suffix(".c"), "-lsqlite3", "-o", programs["C"]])
    own, peer = measure({name: Job([path, str(ROWS)]) for name, path in programs.items()}, rounds).values()
    if own.output_digest != peer.output_digest:
        raise BenchError(f"inserts: the output of {SUBJECT} differs from that of C")
    row = [f"{ROWS:,}", f"{own.seconds:.3f}", f"{peer.seconds:.3f}", f"{own.seconds / peer.seconds:.2f}"]
    return Report(table(["inserts", "seconds", "C's seconds", "ratio"], [row]))
