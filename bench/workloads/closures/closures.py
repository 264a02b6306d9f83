"""A lambda term compiled to closures. Values are Python's own numbers and functions."""

import sys
from collections.abc import Callable
from typing import Any

Term = tuple[Any, ...]
Code = Callable[[Any], Any]


def compile_variable(index: int) -> Code:
    def lookup(env: Any) -> Any:
        left = index
        while left:
            env = env[1]
            left -= 1
        return env[0]

    return lookup


def compile_term(term: Term) -> Code:
    kind, first = term[:2]
    if kind == "lit":
        return lambda _: first
    if kind == "var":
        return compile_variable(first)
    left = compile_term(first)
    if kind == "lam":
        return lambda env: lambda x: left((x, env))
    right = compile_term(term[2])
    if kind == "app":
        return lambda env: left(env)(right(env))
    if kind == "add":
        return lambda env: left(env) + right(env)
    yes, no = map(compile_term, term[3:])
    return lambda env: yes(env) if left(env) < right(env) else no(env)


def call_self(offset: int) -> Term:
    return "app", ("app", ("var", 1), ("var", 1)), ("add", ("var", 0), ("lit", offset))


def main(n: int) -> None:
    fib = (
        "lam",
        ("lam", ("if_less", ("var", 0), ("lit", 2), ("var", 0), ("add", call_self(-1), call_self(-2)))),
    )
    print(compile_term(("app", ("app", fib, fib), ("lit", n)))(None))


main(int(sys.argv[1]))
