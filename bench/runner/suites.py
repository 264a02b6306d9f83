"""The suites. Each measures, checks what was printed, and gives a report."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from . import checking, editing, generate, sqlite
from .install import find_clang
from .library import race_library
from .peers import PEERS, Peer
from .process import BenchError, Command, Job, Sample, measure, output_of, progress
from .report import SUBJECT, Comparison, Report, compare, table
from .workloads import BENCH, EVERYDAY, WORKLOADS, Workload

START_UP_RUNS_A_ROUND = 10


@dataclass(frozen=True)
class Settings:
    ail: Path
    workloads: list[Workload]
    peers: list[Peer]
    shapes: list[str]
    lines: int
    rounds: int
    scratch: Path
    baseline: Path | None


def require_agreement(workload: Workload, samples: Mapping[str, Sample]) -> None:
    others = [
        name for name, sample in samples.items() if sample.output_digest != samples[SUBJECT].output_digest
    ]
    if others:
        raise BenchError(f"{workload.name}: the output of {SUBJECT} differs from that of {', '.join(others)}")


def subject(settings: Settings, workload: Workload, compiled: bool) -> Command:
    if not compiled:
        return [settings.ail, "eval", workload.source(".ail"), "--"]
    executable = settings.scratch / workload.name
    output_of([settings.ail, "aot", workload.source(".ail"), "-o", executable])
    return [executable]


def race(settings: Settings, workloads: list[Workload], peer_names: list[str], compiled: bool) -> Report:
    """Run those of a suite's workloads that were chosen, in AILang and in the chosen ones of its peers."""
    peers = [PEERS[name] for name in peer_names if PEERS[name] in settings.peers]
    chosen = [workload for workload in workloads if workload in settings.workloads]
    if not chosen:
        return Report("None of its workloads was chosen.")
    comparison: Comparison = {}
    for workload in chosen:
        commands = {SUBJECT: subject(settings, workload, compiled)}
        commands |= {peer.label: peer.command(workload) for peer in peers}
        size = workload.native_size if compiled else workload.oracle_size
        jobs = {name: Job([*command, str(size)], workload.stdin(size)) for name, command in commands.items()}
        samples = comparison[workload.name] = measure(jobs, settings.rounds)
        require_agreement(workload, samples)
        progress(f"{workload.name}: " + ", ".join(f"{name} {s.seconds:.3f} s" for name, s in samples.items()))
    return compare(comparison, [peer.label for peer in peers])


def native(settings: Settings) -> Report:
    return race(settings, WORKLOADS, ["c", "ocaml", "lean"], compiled=True)


def everyday(settings: Settings) -> Report:
    return race(settings, EVERYDAY, ["c", "rust"], compiled=True)


def library(settings: Settings) -> Report:
    return race_library(settings.ail, settings.rounds, settings.scratch)


def oracle(settings: Settings) -> Report:
    return race(settings, WORKLOADS, ["lua", "python"], compiled=False)


def start_up(settings: Settings) -> Report:
    hello, executable = BENCH / "hello" / "hello.ail", settings.scratch / "hello"
    pairs: dict[tuple[str, str], tuple[Command, Command]] = {
        ("`ail eval`", "`lua5.4 -e 'print(1)'`"): (
            [settings.ail, "eval", hello],
            [PEERS["lua"].find_tool(), "-e", "print(1)"],
        ),
        ("`ail aot`", "`clang -O2`"): (
            [settings.ail, "aot", hello, "-o", executable],
            [find_clang(), "-O2", hello.with_suffix(".c"), "-o", executable],
        ),
    }
    rows = []
    for names, commands in pairs.items():
        jobs = {name: Job(command, with_memory=False) for name, command in zip(names, commands, strict=True)}
        own, peer = (
            s.seconds * 1000 for s in measure(jobs, settings.rounds * START_UP_RUNS_A_ROUND).values()
        )
        rows.append([names[0], f"{own:.2f}", names[1], f"{peer:.2f}", f"{own / peer:.2f}"])
    return Report(table(["hello world", "ms", "peer", "peer's ms", "ratio"], rows))


def growth(before: float, after: float, digits: int) -> list[str]:
    return [f"{before:.{digits}f}", f"{after:.{digits}f}", f"{after / before:.1f}"]


def scaling_job(ail: Path, verb: str, source: Path) -> Job:
    output: Command = ["-o", source.with_suffix("")] if verb == "aot" else []
    return Job([ail, verb, source, *output])


def scale_shape(settings: Settings, shape: str) -> list[list[str]]:
    sources = [settings.scratch / f"{shape}_{size}.ail" for size in ("small", "large")]
    for source, lines in zip(sources, (settings.lines // 10, settings.lines), strict=True):
        source.write_text(generate.program(shape, lines))
    rows = []
    for verb in ("check", "eval", "aot"):
        jobs = {source.name: scaling_job(settings.ail, verb, source) for source in sources}
        small, large = measure(jobs, settings.rounds).values()
        progress(f"{verb} {shape}: {small.seconds:.3f} s, then {large.seconds:.3f} s")
        time, memory = growth(small.seconds, large.seconds, 3), growth(small.mebibytes, large.mebibytes, 0)
        rows.append([f"{generate.title(shape)}, `{verb}`", *time, *memory])
    for source in sources:
        if output_of([source.with_suffix("")]) != output_of([settings.ail, "eval", source]):
            raise BenchError(f"the engines disagree on {source.name}")
    return rows


def scaling(settings: Settings) -> Report:
    small, large = f"{settings.lines // 10:,}", f"{settings.lines:,}"
    header = [
        "program",
        f"s at {small}",
        f"s at {large}",
        "growth",
        f"MiB at {small}",
        f"MiB at {large}",
        "growth",
    ]
    return Report(table(header, [row for shape in settings.shapes for row in scale_shape(settings, shape)]))


def diff_and_test(settings: Settings) -> Report:
    return checking.checking(settings.ail, settings.baseline, settings.rounds, settings.scratch)


def sqlite_inserts(settings: Settings) -> Report:
    return sqlite.inserts(settings.ail, settings.rounds, settings.scratch)


SUITES: dict[str, Callable[[Settings], Report]] = {
    "native": native,
    "everyday": everyday,
    "sqlite": sqlite_inserts,
    "library": library,
    "oracle": oracle,
    "start-up": start_up,
    "scaling": scaling,
    "checking": diff_and_test,
    "editing": lambda settings: editing.editing(settings.ail, settings.rounds, settings.scratch),
}
