"""Programs of any number of lines, in the shapes that make a compiler slow."""

from collections.abc import Callable, Iterator

INT_TO_INT = "(type (fn-type (params (con Int)) (ret (con Int))))"
MAIN = "(fn main (type (fn-type (params) (ret (con Unit)) (effects IO))) (params)"
# Taken from the command line, so that no compiler can work out the result.
UNKNOWN = "(app list_len (do io/args))"


def many_functions(lines: int) -> Iterator[str]:
    """Ten-line functions that build and read a List of Str. Each calls two later ones, so all run."""
    count = lines // 10
    for i in range(count):
        left, right = (f"(app f{child} size)" if child < count else "1" for child in (2 * i + 1, 2 * i + 2))
        yield f"(fn f{i}"
        yield f"  {INT_TO_INT}"
        yield "  (params n)"
        yield "  (body"
        yield f'    (let words (list (str "w{i}" n) "end"))'
        yield "    (let size (app str_len (app list_get words (app % n 2))))"
        yield f"    (let below (app + {left} {right}))"
        yield f"    (if (app lt size {i % 7})"
        yield "      (app + below size)"
        yield f"      (app % (app * below {i + 2}) 1000003))))"
    yield f"{MAIN} (body (app print (app f0 {UNKNOWN}))))"


def long_function(lines: int) -> Iterator[str]:
    """One block of statements that bind, branch, and update an Int and a Str."""
    yield f'{MAIN} (body (mut (var total (con Int) {UNKNOWN}) (var text (con Str) "")'
    for i in range(lines // 4):
        yield f"  (let x{i} (app % (app + (app * total 31) {i}) 1000003))"
        yield f"  (if (app eq (app % x{i} 3) 0)"
        yield f'    (assign text (app str_concat text "{i % 10}")))'
        yield f"  (assign total (app + x{i} (app str_len text)))"
    yield "  (app print total))))"


def wide_match(lines: int) -> Iterator[str]:
    """One `match` with a case a line."""
    yield f"(fn pick {INT_TO_INT} (params n) (body (match n"
    for i in range(lines):
        yield f"  (case {3 * i} (app + n {i * 7919 % 10007}))"
    yield "  (case _ 1))))"
    yield f"{MAIN} (body (app print (app sum (app map (app range {UNKNOWN} {lines}) pick)))))"


SHAPES: dict[str, Callable[[int], Iterator[str]]] = {
    "functions": many_functions,
    "long_function": long_function,
    "wide_match": wide_match,
}


def program(shape: str, lines: int) -> str:
    return f"(module {shape}\n" + "\n".join(f"  {line}" for line in SHAPES[shape](lines)) + ")\n"
