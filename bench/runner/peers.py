"""The peers: what each needs, and how a workload becomes a command in each."""

import hashlib
import shlex
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .install import find_clang, find_lean, find_rust
from .process import Command, output_of, progress
from .workloads import BENCH, CACHE, Workload

C_FLAGS = ["-O3", "-DNDEBUG", "-ffp-contract=off", "-fno-math-errno"]
# Linked first and kept even if no `mi_` name is used, so that it replaces malloc.
MIMALLOC = ["-Wl,--no-as-needed", "-lmimalloc"]


def compile_c(source: Path, output: Path) -> None:
    output_of([find_clang(), *C_FLAGS, "-D_GNU_SOURCE", source, "-o", output, *MIMALLOC, "-lm"])


def compile_ocaml(source: Path, output: Path) -> None:
    shutil.copy(source, output.parent)  # ocamlopt writes its by-products beside the source
    output_of(["ocamlopt", "-O3", "-inline", "200", source.name, "-o", output], output.parent)


def compile_lean(source: Path, output: Path) -> None:
    lean, generated = find_lean(), output.with_suffix(".c")
    output_of([lean, f"--c={generated}", source.name], source.parent)
    lean_flags = shlex.split(output_of([lean.with_name("leanc"), "--print-ldflags"]))
    output_of([find_clang(), *C_FLAGS, generated, "-o", output, *MIMALLOC, *lean_flags])


def compile_rust(source: Path, output: Path) -> None:
    # Further link arguments would come after libc, too late to replace malloc; `-l` comes before it.
    mimalloc = ["-l", "mimalloc", "-C", "link-arg=-Wl,--undefined=mi_malloc"]
    output_of([find_rust(), "--edition=2021", "-C", "opt-level=3", *mimalloc, source, "-o", output])


@dataclass(frozen=True)
class Peer:
    label: str
    suffix: str
    packages: list[str]
    find_tool: Callable[[], str | Path]
    version_option: str
    compiler: Callable[[Path, Path], None] | None = None

    def version(self) -> str:
        return output_of([self.find_tool(), self.version_option]).splitlines()[0].split("  ")[0]

    def command(self, workload: Workload) -> Command:
        """What runs the workload, compiled first unless the cache holds this very build."""
        source = workload.source(self.suffix)
        if self.compiler is None:
            return [self.find_tool(), source]
        inputs = [source, BENCH / "workloads" / "common.h", BENCH / "everyday" / "fx.rs", Path(__file__)]
        key = hashlib.sha256(self.version().encode() + b"".join(path.read_bytes() for path in inputs))
        executable = CACHE / f"{source.name}-{key.hexdigest()[:12]}"
        if not executable.exists():
            progress(f"compiling {source.name}")
            with tempfile.TemporaryDirectory(dir=CACHE) as folder:
                self.compiler(source, Path(folder) / "program")
                (Path(folder) / "program").rename(executable)
        return [executable]


PEERS = {
    "c": Peer("C", ".c", ["libmimalloc-dev"], find_clang, "--version", compile_c),
    "rust": Peer("Rust", ".rs", ["libmimalloc-dev"], find_rust, "--version", compile_rust),
    "ocaml": Peer("OCaml", ".ml", ["ocaml-nox"], lambda: "ocamlopt", "-v", compile_ocaml),
    "lean": Peer("Lean", ".lean", ["libmimalloc-dev"], find_lean, "--version", compile_lean),
    "lua": Peer("Lua", ".lua", ["lua5.4"], lambda: "lua5.4", "-v"),
    "python": Peer("CPython", ".py", ["python3"], lambda: "/usr/bin/python3", "--version"),
}
