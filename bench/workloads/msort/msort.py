"""Merge sort of a linked list, relinking the cells in place."""

import sys
from collections.abc import Callable


class Cell:
    __slots__ = ("rest", "value")

    def __init__(self, value: int, rest: "Cell | None") -> None:
        self.value = value
        self.rest = rest


BEFORE_FIRST = Cell(0, None)


def transform(cell: Cell | None, f: Callable[[int], int]) -> Cell | None:
    last = BEFORE_FIRST
    while cell is not None:
        last.rest = last = Cell(f(cell.value), None)
        cell = cell.rest
    return BEFORE_FIRST.rest


def merge(a: Cell | None, b: Cell | None) -> Cell | None:
    last = BEFORE_FIRST
    while a is not None and b is not None:
        if a.value <= b.value:
            last.rest = last = a
            a = a.rest
        else:
            last.rest = last = b
            b = b.rest
    last.rest = a or b
    return BEFORE_FIRST.rest


def sort(cell: Cell | None) -> Cell | None:
    if cell is None or cell.rest is None:
        return cell
    left: Cell | None = None
    right: Cell | None = None
    while cell is not None:
        rest: Cell | None = cell.rest
        cell.rest = left
        left, right, cell = right, cell, rest
    return merge(sort(left), sort(right))


def weigh_round(numbers: Cell | None, factor: int) -> int:
    cell = sort(transform(numbers, lambda x: x * factor % 10007))
    total = place = 0
    while cell is not None:
        place += 1
        total += place * cell.value
        cell = cell.rest
    return total


def main(rounds: int) -> None:
    numbers = None
    for i in range(2000):
        numbers = Cell(i * i, numbers)
    print(sum(weigh_round(numbers, i + 7) for i in range(rounds)))


main(int(sys.argv[1]))
