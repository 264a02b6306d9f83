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


def wide_loop(lines: int) -> Iterator[str]:
    """An interpreter's loop with a three-line case for each operation, of which 32 run."""
    yield f"{MAIN} (body (var regs (app list_repeat 1 16))"
    yield f"  (for step (app range {UNKNOWN} 100000) (match (app % step 32)"
    for i in range(lines // 3):
        yield f"    (case {i} (let a (at regs (app % (app + step {i}) 16)))"
        yield f'      (if (app lt a 0) (app panic (str "operation {i} with " a)))'
        yield f"      (assign (at regs {i % 16}) (app bit_and (app * (app + a 1) {i + 2}) 65535)))"
    yield "    (case _ unit))) (app print regs)))"


def wide_recursion(lines: int) -> Iterator[str]:
    """A recursive evaluator with a two-line case for each kind of node, a million calls deep."""
    count = lines // 2
    yield f"(fn go {INT_TO_INT} (params n) (body (if (app eq n 0) 0 (match (app % n {count})"
    for i in range(count):
        yield f"  (case {i} (let below (app go (app - n 1)))"
        yield f"    (app bit_and (app + (app * below {i + 2}) n) 65535))"
    yield "  (case _ 0)))))"
    yield f"{MAIN} (body (app print (app go (app + {UNKNOWN} 1000000)))))"


def long_main(lines: int) -> Iterator[str]:
    """A line of output for each line, and then one hot loop."""
    yield f"{MAIN} (body (let n {UNKNOWN})"
    for i in range(lines):
        yield f'  (app print (str "line {i} " (app + n {i})))'
    yield "  (app print (app sum (app map (app range n 1000000) (lam (params i) (body (app % i 7))))))))"


def many_trys(lines: int) -> Iterator[str]:
    """An early exit on each line, with every earlier result live."""
    count = lines // 2
    outcome = "(con Result (con Str) (con Str))"
    yield f"(fn step (type (fn-type (params (con Str)) (ret {outcome}))) (params s)"
    yield '  (body (if (app eq s "") (app Err s) (app Ok (app str_upper s)))))'
    yield f"(fn steps (type (fn-type (params (con Int)) (ret {outcome}))) (params n) (body"
    for i in range(count):
        yield f"  (let a{i} (try (app step (str n {i}))))"
    yield "  (app Ok (app list_last (list"
    yield from (f"    a{i}" for i in range(count))
    yield "  )))))"
    yield f"{MAIN} (body (app print (app steps {UNKNOWN}))))"


def many_chains(lines: int) -> Iterator[str]:
    """One Iter, to which each line chains another."""
    yield f"{MAIN} (body (let n (app + {UNKNOWN} 10)) (let all (app range 0 n))"
    for i in range(lines):
        yield f"  (let all (app chain all (app range {i % 10} n)))"
    yield "  (app print (app sum all))))"


def many_fields(lines: int) -> Iterator[str]:
    """A record of many Str fields that is updated, shown, compared and hashed."""
    count = lines // 2
    yield "(data Wide (ctor Wide"
    yield from (f"  (field f{i} (con Str))" for i in range(count))
    yield f")) {MAIN} (body (let n {UNKNOWN}) (let wide (app Wide"
    yield from (f"  (str n {i})" for i in range(count))
    yield '  )) (app print (app str_len (app show (with wide (f0 "new")))))'
    yield "  (app print (app compare wide wide)) (app print (app set_len (app set_of (list wide))))))"


# Each line of these shapes is much work to compile, so their number of lines is divided by this.
DENSE_SHAPES = {"wide_loop": 10, "wide_recursion": 10, "many_trys": 10, "many_chains": 100, "many_fields": 50}

SHAPES: dict[str, Callable[[int], Iterator[str]]] = {
    "functions": many_functions,
    "long_function": long_function,
    "wide_match": wide_match,
    "wide_loop": wide_loop,
    "wide_recursion": wide_recursion,
    "long_main": long_main,
    "many_trys": many_trys,
    "many_chains": many_chains,
    "many_fields": many_fields,
}


def title(shape: str) -> str:
    return f"{shape} (1/{DENSE_SHAPES[shape]} of the lines)" if shape in DENSE_SHAPES else shape


def program(shape: str, lines: int) -> str:
    lines = max(lines // DENSE_SHAPES.get(shape, 1), 4)
    return f"(module {shape}\n" + "\n".join(f"  {line}" for line in SHAPES[shape](lines)) + ")\n"
