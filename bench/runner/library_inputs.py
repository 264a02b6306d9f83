"""Seeded inputs for the library's suite, each written on first use."""

import csv
import gzip
import json
import random
from collections.abc import Callable
from pathlib import Path

from .workloads import CACHE

WORDS = ["bolt", "washer", "nut", "rod", "bracket", "spring", "clip", "rivet"]
WORDS += ["steel", "brass", "M6", "M8", "left", "right", "crêpe", "spare"]
FILES_A_FOLDER = 20


def cached(name: str, write: Callable[[Path], object]) -> Path:
    path = CACHE / name
    if not path.exists():
        partial = path.with_name(f"{name}.partial")
        write(partial)
        partial.rename(path)
    return path


def orders(count: int) -> list[dict[str, object]]:
    rng = random.Random(count)
    return [
        {
            "id": rng.randrange(10**9),
            "customer": " ".join(rng.choices(WORDS, k=2)),
            "paid": rng.random() < 0.5,
            "price": round(rng.uniform(1, 500), 2),
            "weight": rng.uniform(1, 50),
            "note": rng.choice([None, 'a 5" disk,\nboxed', " ".join(rng.choices(WORDS, k=12))]),
            "tags": rng.choices(WORDS, k=rng.randrange(4)),
            "shelf": {"row": rng.randrange(40), "level": rng.randrange(9)},
        }
        for _ in range(count)
    ]


def json_file(count: int) -> Path:
    return cached(
        f"orders-{count}.json", lambda path: path.write_text(json.dumps(orders(count), ensure_ascii=False))
    )


def csv_file(count: int) -> Path:
    def write(path: Path) -> None:
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(order.values() for order in orders(count))

    return cached(f"orders-{count}.csv", write)


def gzip_file(count: int) -> Path:
    return cached(
        f"orders-{count}.json.gz",
        lambda path: path.write_bytes(gzip.compress(json_file(count).read_bytes(), 6)),
    )


def tree(folders: int) -> Path:
    """Folders nested by the digits of their numbers, each with files of one byte."""

    def write(root: Path) -> None:
        for number in range(folders):
            folder = root.joinpath(*(f"folder-{digit}" for digit in str(number)))
            folder.mkdir(parents=True, exist_ok=True)
            for i in range(FILES_A_FOLDER):
                (folder / f"file-{i}.txt").write_text("x")

    return cached(f"tree-{folders}", write)
