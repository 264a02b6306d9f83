"""Running commands, and measuring them in interleaved rounds."""

import hashlib
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]

# Variables such as OCAMLRUNPARAM or PYTHONUNBUFFERED would change what is measured.
ENVIRONMENT = {"PATH": os.environ.get("PATH", os.defpath), "LANG": "C.UTF-8"}


class BenchError(Exception):
    """A failure that ends the run with its message."""


@dataclass(frozen=True)
class Job:
    command: Command
    stdin: Path = Path(os.devnull)
    # A child inherits this process's peak memory, so GNU time must stand between. That costs about
    # a millisecond, which a job that measures start-up cannot afford.
    with_memory: bool = True


@dataclass(frozen=True)
class Sample:
    seconds: float
    mebibytes: float
    output_digest: str


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def failure(command: Command, status: int, output: str) -> BenchError:
    return BenchError(f"exit status {status} from {shlex.join(map(str, command))}\n{output.rstrip()}")


def output_of(command: Command, folder: Path | None = None) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode != 0:
        raise failure(command, done.returncode, done.stdout + done.stderr)
    return done.stdout


def sample(job: Job) -> Sample:
    """Run a job once. Its time is user plus system time, with that of its children."""
    with (
        job.stdin.open("rb") as stdin,
        tempfile.TemporaryFile() as stdout,
        tempfile.NamedTemporaryFile() as stderr,
        tempfile.NamedTemporaryFile() as peak,
    ):
        wrapper = ["/usr/bin/time", "--format=%M", f"--output={peak.name}"] if job.with_memory else []
        child = subprocess.Popen(
            [*wrapper, *job.command], stdin=stdin, stdout=stdout, stderr=stderr, env=ENVIRONMENT
        )
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode != 0:
            raise failure(job.command, child.returncode, Path(stderr.name).read_text(errors="replace"))
        stdout.seek(0)
        digest = hashlib.file_digest(stdout, "sha256").hexdigest()
        return Sample(usage.ru_utime + usage.ru_stime, int(peak.read() or 0) / 1024, digest)


def measure(jobs: Mapping[str, Job], rounds: int) -> dict[str, Sample]:
    """Each job's medians. The jobs take turns, so that a slow spell of the machine hits them all."""
    samples: dict[str, list[Sample]] = {name: [] for name in jobs}
    for _ in range(rounds):
        for name, job in jobs.items():
            samples[name].append(sample(job))
    return {name: summarise(name, runs) for name, runs in samples.items()}


def summarise(name: str, runs: Sequence[Sample]) -> Sample:
    if len({run.output_digest for run in runs}) > 1:
        raise BenchError(f"{name} printed something different from one round to the next")
    seconds = statistics.median(run.seconds for run in runs)
    return Sample(seconds, statistics.median(run.mebibytes for run in runs), runs[0].output_digest)
