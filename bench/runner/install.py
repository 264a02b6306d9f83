"""Finding the peers' tools, and installing those that are missing."""

import os
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

from .process import BenchError, output_of, progress
from .workloads import CACHE

LEAN_PACKAGE = "lean4=4.33"


def is_installed(package: str) -> bool:
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}", package]
    return subprocess.run(query, capture_output=True, text=True, check=False).stdout == "installed"


def install_packages(packages: Iterable[str]) -> None:
    wanted = sorted(set(packages))
    if not shutil.which("apt-get"):
        progress(f"not a Debian system, so these must already be installed: {' '.join(wanted)}")
        return
    missing = [package for package in wanted if not is_installed(package)]
    if missing:
        progress(f"installing {' '.join(missing)}")
        apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
        output_of([*apt, "update"])
        output_of([*apt, "install", "--yes", "--no-install-recommends", *missing])


def find_lean() -> Path:
    """The `lean` on PATH, or else one installed into the cache."""
    if found := shutil.which("lean"):
        return Path(found)
    lean = CACHE / "lean" / "bin" / "lean"
    if not lean.exists():
        if not shutil.which("micromamba"):
            raise BenchError("Lean needs `lean` or `micromamba` on PATH; or leave it out with --peer")
        progress(f"installing {LEAN_PACKAGE} into {CACHE / 'lean'}")
        output_of(
            ["micromamba", "create", "--yes", "--prefix", CACHE / "lean", "-c", "conda-forge", LEAN_PACKAGE]
        )
    return lean


def find_rust() -> str:
    """The `rustc` on PATH, or else Debian's."""
    if not shutil.which("rustc"):
        install_packages(["rustc"])
    return "rustc"


def find_clang() -> str:
    for name in ("clang-19", "clang-20", "clang-18", "clang"):
        if found := shutil.which(name):
            return found
    raise BenchError("clang is not on PATH")
