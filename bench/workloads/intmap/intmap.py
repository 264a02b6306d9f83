"""A dict with integer keys."""

import sys


def main(n: int) -> None:
    seed, total = 1, 0
    table: dict[int, int] = {}
    for i in range(n):
        seed = seed * 48271 % 2147483647
        key = seed % 400_000 * 7919
        value = table.pop(key, None)
        if value is None:
            table[key] = i
        else:
            total += value
    print(len(table), total)


main(int(sys.argv[1]))
