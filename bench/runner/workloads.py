"""The workloads, their sizes and their input."""

import os
from dataclasses import dataclass
from pathlib import Path

BENCH = Path(__file__).resolve().parent.parent
CACHE = BENCH / ".cache"


@dataclass(frozen=True)
class Workload:
    name: str
    native_size: int
    oracle_size: int = 0
    reads_records: bool = False
    folder: str = "workloads"

    def source(self, suffix: str) -> Path:
        return BENCH / self.folder / self.name / f"{self.name}{suffix}"

    def stdin(self, size: int) -> Path:
        return records(size) if self.reads_records else Path(os.devnull)


# A native size takes about half a second in C, and an oracle size about a second in CPython.
WORKLOADS = [
    Workload("rbtree", 40, 5),
    Workload("binarytrees", 18, 15),
    Workload("deriv", 120, 9),
    Workload("queens", 13, 11),
    Workload("msort", 3000, 400),
    Workload("closures", 34, 29),
    Workload("strings", 5000, 1200),
    Workload("wordfreq", 10_000_000, 1_500_000),
    Workload("intmap", 15_000_000, 2_000_000),
    Workload("orders", 6000, 350),
    Workload("heapsort", 2_000_000, 300_000),
    Workload("ranking", 100, 30),
    Workload("paths", 900, 280),
    Workload("nbody", 8_000_000, 200_000),
    Workload("lines", 3_000_000, 1_500_000, reads_records=True),
]

# These run only as native code, each for a few tenths of a second in Rust.
EVERYDAY = [
    Workload(name, size, folder="everyday")
    for name, size in {
        "typecheck": 30_000,
        "matmul": 500,
        "codec": 1500,
        "editdist": 4000,
        "smallmaps": 1_000_000,
        "json": 1500,
        "grid": 700,
        "vm": 12_000_000,
        "floats": 1_000_000,
        "sieve": 700,
        "routes": 300,
        "lexer": 600,
        "life": 8000,
    }.items()
]


def records(count: int) -> Path:
    """A file of `id,name,quantity,price` lines, written on first use."""
    path = CACHE / f"records-{count}.csv"
    if not path.exists():
        names = ["bolt", "washer", "hex nut", "threaded rod", "bracket", "spring clip", "rivet"]
        partial = path.with_suffix(".partial")
        with partial.open("w") as file:
            file.writelines(
                f"{i},{names[i % len(names)]},{1 + i % 97},{i * 7919 % 10007}\n" for i in range(count)
            )
        partial.rename(path)
    return path
