"""The command line of bench/run."""

import argparse
import tempfile
from collections.abc import Iterable
from pathlib import Path

from . import page
from .generate import SHAPES
from .install import install_packages
from .peers import PEERS
from .process import BenchError, progress
from .suites import SUITES, Settings
from .workloads import BENCH, CACHE, EVERYDAY, WORKLOADS

FULL_LINES = 100_000


def positive(text: str) -> int:
    number = int(text)
    if number < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return number


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="bench/run",
        description="Install the peers, check that outputs agree, and print CPU-time and peak-memory ratios.",
    )

    def selection(option: str, names: Iterable[str]) -> None:
        choices = list(names)
        usage = f"default: all of {', '.join(choices)}"
        parser.add_argument(option, nargs="+", choices=choices, default=choices, metavar="NAME", help=usage)

    selection("--suite", SUITES)
    selection("--workload", (workload.name for workload in WORKLOADS + EVERYDAY))
    selection("--peer", PEERS)
    selection("--shape", SHAPES)
    parser.add_argument("--lines", type=positive, default=FULL_LINES, help="the scaling suite's larger size")
    parser.add_argument(
        "--rounds", type=positive, default=5, help="runs of each program (default: %(default)s)"
    )
    parser.add_argument("--ail", type=Path, default=BENCH.parent / "build" / "ail", help="default: build/ail")
    parser.add_argument("--baseline", type=Path, help="another `ail` to hold `diff` against")
    parser.add_argument("--write-docs", action="store_true", help="put the results into docs/performance.md")
    options = parser.parse_args()
    narrowed = any(
        vars(options)[name] != parser.get_default(name) for name in ("workload", "peer", "shape", "lines")
    )
    if options.write_docs and narrowed:
        parser.error(
            "--write-docs records whole suites, so it cannot go with --workload, --peer, --shape or --lines"
        )
    if not options.ail.is_file():
        parser.error(f"{options.ail} does not exist: build it with `cmake -B build && cmake --build build`")
    return options


def run(options: argparse.Namespace, scratch: Path) -> None:
    peers = [peer for name, peer in PEERS.items() if name in options.peer]
    workloads = [workload for workload in WORKLOADS + EVERYDAY if workload.name in options.workload]
    needed = [*peers, PEERS["lua"]] if "start-up" in options.suite else peers
    install_packages(["time", *(package for peer in needed for package in peer.packages)])
    settings = Settings(
        options.ail.resolve(),
        workloads,
        peers,
        options.shape,
        options.lines,
        options.rounds,
        scratch,
        options.baseline,
    )
    if options.write_docs:
        page.write_machine(peers)
    for name in options.suite:
        report = SUITES[name](settings)
        print(f"\n{name}\n\n{report.text}\n", flush=True)
        if options.write_docs:
            page.write_suite(name, report, options.rounds)


def main() -> int:
    options = parse_arguments()
    try:
        CACHE.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory() as scratch:
            run(options, Path(scratch))
    except (BenchError, OSError) as error:
        progress(f"bench/run: {error}")
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
