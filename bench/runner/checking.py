"""The suite for `ail diff` and `ail test`, which use several cores and so are measured by the clock."""

import statistics
import time
from collections.abc import Callable
from pathlib import Path

from .process import Command, output_of, progress
from .report import MEAN, Report, table
from .workloads import BENCH, WORKLOADS

# Each runs natively for about a tenth of a second.
SIZES = {
    "rbtree": 12,
    "binarytrees": 17,
    "deriv": 20,
    "msort": 900,
    "closures": 31,
    "strings": 1500,
    "wordfreq": 2_500_000,
    "heapsort": 700_000,
    "ranking": 30,
    "nbody": 1_800_000,
}
TESTS = 50
TESTED_MODULE = BENCH.parent / "examples" / "spreadsheet.ail"


def seconds(command: Command, rounds: int) -> float:
    def once() -> float:
        start = time.perf_counter()
        output_of(command)
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(rounds))


def with_mean(rows: dict[str, list[float]], digits: list[int]) -> list[list[str]]:
    means = [statistics.geometric_mean(column) for column in zip(*rows.values(), strict=True)]
    return [
        [name, *(f"{figure:.{places}f}" for figure, places in zip(figures, digits, strict=False))]
        for name, figures in (rows | {MEAN: means}).items()
    ]


def diff_table(ail: Path, baseline: Path | None, clock: Callable[[Command], float], scratch: Path) -> str:
    rows = {}
    for workload in (workload for workload in WORKLOADS if workload.name in SIZES):
        source, size, executable = workload.source(".ail"), str(SIZES[workload.name]), scratch / "checked"
        copy = scratch / source.name  # without the files beside it, which give another size
        copy.write_text(source.read_text())
        output_of([ail, "aot", copy, "-o", executable])
        run, check = clock([executable, size]), clock([ail, "diff", copy, "--", size])
        rows[workload.name] = [run, check, check / run]
        if baseline:
            rows[workload.name].append(check / clock([baseline, "diff", "--timeout=900", copy, "--", size]))
        progress(f"diff {workload.name}: {check:.2f} s")
    header = ["workload", "native seconds", "`diff` seconds", "ratio", *(["of the baseline"] if baseline else [])]
    return table(header, with_mean(rows, [3, 2, 0, 2]))


def test_table(ail: Path, clock: Callable[[Command], float], scratch: Path) -> str:
    """One-line tests that each call the module's `main`, so that all of it has to be built."""
    tests = "".join(f'\n(test "{i}" (if (app eq (app list_len (do io/args)) {i}) (app main)))' for i in range(TESTS))
    source = scratch / TESTED_MODULE.name
    source.write_text(TESTED_MODULE.read_text().rstrip().removesuffix(")") + tests + ")\n")
    build = clock([ail, "aot", source, "-o", scratch / "tested"])
    rows = []
    for options in ([], ["--no-native"]):
        took = clock([ail, "test", *options, source])
        rows.append([f"`{' '.join(['ail test', *options])}`", f"{took:.2f}", f"{build:.2f}", f"{took / build:.2f}"])
    return table([f"{TESTS} tests", "seconds", "one build's seconds", "ratio"], rows)


def checking(ail: Path, baseline: Path | None, rounds: int, scratch: Path) -> Report:
    def clock(command: Command) -> float:
        return seconds(command, rounds)

    return Report(f"{diff_table(ail, baseline, clock, scratch)}\n\n{test_table(ail, clock, scratch)}")
