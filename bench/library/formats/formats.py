import csv
import gc
import io
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

Value = TypeVar("Value")


def values_in(value: object) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    return 1 + sum(map(values_in, value)) if isinstance(value, list) else 1


def repeat(
    text: str, job: str, times: int, parse: Callable[[str], Value], render: Callable[[Value], str]
) -> tuple[Value, int]:
    values = [parse(text), parse(text)]
    printed = 0
    for i in range(times):
        if job == "parse":
            values[i % 2] = parse(text)
        else:
            printed += len(render(values[i % 2]).encode())
    return values[0], printed


def parse_csv(text: str) -> list[list[str]]:
    return list(csv.reader(io.StringIO(text, newline="")))


def render_csv(rows: list[list[str]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue()


def main(job: str, path: str, times: str) -> None:
    gc.disable()  # only the modules are to be timed
    text = Path(path).read_bytes().decode()
    if path.endswith(".json"):
        encoder = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, check_circular=False)
        value, printed = repeat(text, job, int(times), json.loads, encoder.encode)
        print(values_in(value), printed)
    else:
        rows, printed = repeat(text, job, int(times), parse_csv, render_csv)
        print(sum(map(len, rows)), printed)


main(*sys.argv[1:])
