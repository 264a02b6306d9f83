"""The standard library against CPython's C modules, Rust's collections, du and gzip."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from . import library_inputs as inputs
from .peers import PEERS
from .process import BenchError, Command, Job, measure, output_of, progress
from .report import Report, table
from .workloads import BENCH, Workload

EXAMPLES = BENCH.parent / "examples"
FORMATS = Workload("formats", 0, folder="library")
CONTAINERS = Workload("containers", 0, folder="library")


@dataclass(frozen=True)
class Race:
    title: str
    peer: str
    own_command: Command
    peer_command: Command
    # If set, the commands take this many repeats as a last argument, and the time of none is subtracted.
    repeats: int = 0
    # What AILang must print, where the peer prints something else.
    output: str | None = None


def compiled(ail: Path, source: Path, scratch: Path) -> Path:
    output_of([ail, "aot", source, "-o", scratch / source.stem])
    return scratch / source.stem


def format_races(own: Path) -> Iterator[Race]:
    peer = PEERS["python"].command(FORMATS)
    for name, file_of in (("JSON", inputs.json_file), ("CSV", inputs.csv_file)):
        for job in ("parse", "print"):
            for records, repeats in ((3, 30_000), (20_000, 6)):
                words: Command = [job, file_of(records)]
                title = f"{job} {name}, {records:,} records"
                yield Race(title, "CPython", [own, *words], [*peer, *words], repeats)


def container_races(own: Path) -> Iterator[Race]:
    peer = PEERS["rust"].command(CONTAINERS)
    for name, elements in (("heap", 1_500_000), ("deque", 15_000_000), ("sorted_map", 1_000_000)):
        for size in (100, 500_000):
            words = [name, str(size), str(elements // size)]
            yield Race(f"{name}, {size:,} elements", "Rust", [own, *words], [*peer, *words])


def walk_races(own: Path) -> Iterator[Race]:
    for folders, times in ((5, 400), (2000, 2)):
        roots, files = [inputs.tree(folders)] * times, folders * inputs.FILES_A_FOLDER
        yield Race(
            f"walk a tree, {files:,} files",
            "du",
            [own, "--max-depth=0", *roots],
            ["du", "--summarize", "--bytes", "--count-links", *roots],
            output=f"{files}\t{roots[0]}\n" * times,
        )


def gunzip_races(own: Path) -> Iterator[Race]:
    for records, times in ((20, 2000), (20_000, 8)):
        files = [inputs.gzip_file(records)] * times
        yield Race(f"gunzip, {records:,} records", "gzip", [own, "-c", *files], ["gzip", "-dc", *files])


def run_race(race: Race, rounds: int) -> list[str]:
    commands = {"own": race.own_command, "peer": race.peer_command}
    last_words = {"": [str(race.repeats)], " idle": ["0"]} if race.repeats else {"": []}
    jobs = {
        name + kind: Job([*command, *words], with_memory=False)
        for kind, words in last_words.items()
        for name, command in commands.items()
    }
    samples = measure(jobs, rounds)
    wanted = (
        hashlib.sha256(race.output.encode()).hexdigest() if race.output else samples["peer"].output_digest
    )
    if samples["own"].output_digest != wanted:
        raise BenchError(f"{race.title}: AILang printed something wrong")
    own, peer = (
        samples[name].seconds - (samples[f"{name} idle"].seconds if race.repeats else 0) for name in commands
    )
    progress(f"{race.title}: AILang {own:.3f} s, {race.peer} {peer:.3f} s")
    return [race.title, f"{own:.3f}", race.peer, f"{peer:.3f}", f"{peer / own:.2f}"]


def race_library(ail: Path, rounds: int, scratch: Path) -> Report:
    races = [
        *format_races(compiled(ail, FORMATS.source(".ail"), scratch)),
        *container_races(compiled(ail, CONTAINERS.source(".ail"), scratch)),
        *walk_races(compiled(ail, EXAMPLES / "du.ail", scratch)),
        *gunzip_races(compiled(ail, EXAMPLES / "gunzip" / "gunzip.ail", scratch)),
    ]
    header = ["job", "seconds", "peer", "peer's seconds", "peer's time"]
    return Report(table(header, [run_race(race, rounds) for race in races]))
