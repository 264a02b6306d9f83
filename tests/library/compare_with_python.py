"""std/json and std/csv agree with Python's modules on generated texts, both whole and damaged.

Usage: compare_with_python.py AIL [COUNT [SEED]]
"""

import csv
import io
import json
import math
import random
import re
import struct
import subprocess
import sys
from pathlib import Path

CHARACTERS = 'aab  01,;\t|""\'\\/\r\n\x01\x1f\x7fé€\u2028😀'
JSON_DAMAGE = [*'"\\,:[]{}-+.eE0 9u\n\t\x00', "\\ud800", "\\udc00", "null", "1e400", "NaN", ""]


class Refused:
    """What a text that must be an error reads as."""


def some_text(rng: random.Random) -> str:
    return "".join(rng.choices(CHARACTERS, k=rng.choice([0, 1, 2, 5, 8, 20])))


def some_number(rng: random.Random) -> float:
    any_double: float = struct.unpack("d", rng.randbytes(8))[0]
    numbers: list[float] = [
        rng.randint(-(10 ** rng.randint(0, 21)), 10 ** rng.randint(0, 21)),
        rng.choice([-1, 1]) * 2**63 + rng.randint(-1, 1),
        round(rng.uniform(-1, 1) * 10 ** rng.randint(0, 16), rng.randint(0, 17)),
        any_double if math.isfinite(any_double) else -0.0,
    ]
    return rng.choice(numbers)


def some_value(rng: random.Random, depth: int) -> object:
    parts = range(rng.randint(0, 4))
    match rng.randrange(6 if depth else 4):
        case 0:
            return rng.choice([None, True, False])
        case 1:
            return some_text(rng)
        case 2 | 3:
            return some_number(rng)
        case 4:
            return [some_value(rng, depth - 1) for _ in parts]
    return {some_text(rng): some_value(rng, depth - 1) for _ in parts}


def some_json(rng: random.Random) -> str:
    text = json.dumps(some_value(rng, 3), ensure_ascii=rng.random() < 0.5, indent=rng.choice([None, 1, "\t"]))
    for _ in range(rng.choice([0, 0, 1, 2])):
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice(JSON_DAMAGE) + text[at + rng.randint(0, 1) :]
    return text


def some_csv(rng: random.Random, separator: str) -> str:
    if rng.random() < 0.5:
        return some_text(rng) + some_text(rng)
    out = io.StringIO()
    rows = [[some_text(rng) for _ in range(rng.randint(0, 4))] for _ in range(rng.randint(0, 4))]
    csv.writer(out, delimiter=separator, lineterminator=rng.choice(["\r\n", "\n", "\r"])).writerows(rows)
    return out.getvalue()


def finite(numeral: str) -> float:
    if not math.isfinite(float(numeral)):
        raise ValueError(numeral)
    return float(numeral)


def whole(numeral: str) -> float:
    return int(numeral) if -(2**63) <= int(numeral) < 2**63 else finite(numeral)


def read_json(text: str) -> object:
    """Python's reading, held to what an Int, a Float and UTF-8 can hold."""
    try:
        every_member = json.loads(text, object_pairs_hook=list)
        json.dumps(every_member, ensure_ascii=False).encode()
        return json.loads(text, parse_int=whole, parse_float=finite, parse_constant=finite)
    except ValueError:
        return Refused


def expected_json(text: str) -> object:
    value = read_json(text)
    return Refused if value is Refused else [value, value]


def expected_csv(text: str, separator: str) -> object:
    try:
        rows = list(filter(None, csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)))
    except csv.Error:
        return Refused
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return [rows, out.getvalue()]


def understood(kind: str, line: bytes) -> object:
    answer = json.loads(line)
    if isinstance(answer, str):
        return Refused if re.match(r"line \d+(, column \d+)?: ", answer) else answer
    return [answer[0], json.loads(answer[1])] if kind == "j" else answer


def main(ail: str, count: str = "2000", seed: str = "1") -> int:
    rng = random.Random(int(seed))
    cases = [("j", some_json(rng)) for _ in range(int(count))]
    cases += [(separator, some_csv(rng, separator)) for separator in rng.choices(",;\t", k=int(count))]
    requests = b"".join(
        kind.encode() + struct.pack("<I", len(text.encode())) + text.encode() for kind, text in cases
    )
    command = [ail, "eval", str(Path(__file__).with_name("convert.ail"))]
    lines = subprocess.run(command, input=requests, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    refused = 0
    for (kind, text), line in zip(cases, lines, strict=True):
        expected = expected_json(text) if kind == "j" else expected_csv(text, kind)
        refused += expected is Refused
        # Unlike ==, repr tells 1 from 1.0 and 0.0 from -0.0, and sees the order of members.
        if repr(understood(kind, line)) != repr(expected):
            print(f"{text!r} as {kind!r}\n  Python: {expected!r}\n  AILang: {line.decode()}")
            return 1
    print(f"{len(cases)} texts agree, of which both refuse {refused}")
    return 0 if 0 < refused < len(cases) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
