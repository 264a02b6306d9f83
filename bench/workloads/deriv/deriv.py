"""Symbolic differentiation. A term is (kind, a, b): tuples are several times as fast as `match` on classes."""

import sys
from typing import Any

Expr = tuple[str, Any, Any]
ZERO: Expr = ("num", 0, None)
ONE: Expr = ("num", 1, None)
X: Expr = ("x", None, None)


def derive(e: Expr) -> Expr:
    kind, a, b = e
    if kind == "mul":
        return "add", ("mul", derive(a), b), ("mul", a, derive(b))
    if kind == "add":
        return "add", derive(a), derive(b)
    if kind == "num":
        return ZERO
    if kind == "x":
        return ONE
    if kind == "pow":
        return "mul", ("mul", ("num", b, None), ("pow", a, b - 1)), derive(a)
    return "mul", derive(a), ("pow", a, -1)


def add(a: Expr, b: Expr) -> Expr:
    kind, x, y = a
    if b[0] == "num":
        return ("num", x + b[1], None) if kind == "num" else add(b, a)
    if kind == "num" and x == 0:
        return b
    return add(x, add(y, b)) if kind == "add" else ("add", a, b)


def mul(a: Expr, b: Expr) -> Expr:
    kind, x, y = a
    if b[0] == "num":
        return ("num", x * b[1], None) if kind == "num" else mul(b, a)
    if kind == "num":
        if x == 0:
            return a
        if x == 1:
            return b
        if b[0] == "mul" and b[1][0] == "num":
            return mul(("num", x * b[1][1], None), b[2])
    return mul(x, mul(y, b)) if kind == "mul" else ("mul", a, b)


def simplify(e: Expr) -> Expr:
    kind, a, b = e
    if kind == "mul":
        return mul(simplify(a), simplify(b))
    if kind == "add":
        return add(simplify(a), simplify(b))
    if kind == "pow":
        if b == 0:
            return ONE
        return simplify(a) if b == 1 else ("pow", simplify(a), b)
    return ("ln", simplify(a), None) if kind == "ln" else e


def size(e: Expr) -> int:
    kind, a, b = e
    if kind in {"add", "mul"}:
        return 1 + size(a) + size(b)
    return 1 + size(a) if kind in {"pow", "ln"} else 1


def main(rounds: int) -> None:
    for i in range(rounds):
        inner = "add", ("pow", X, 2 + i % 3), ("num", i + 1, None)
        e: Expr = "mul", ("ln", inner, None), ("pow", ("add", X, ("ln", X, None)), 3)
        for _ in range(7):
            e = simplify(derive(e))
        print(size(e))


sys.setrecursionlimit(1_000_000)
main(int(sys.argv[1]))
