"""Heapsort of a list."""

import sys


def sift(xs: list[int], root: int, end: int) -> None:
    child = 2 * root + 1
    while child < end:
        if child + 1 < end and xs[child] < xs[child + 1]:
            child += 1
        above, below = xs[root], xs[child]
        if above >= below:
            return
        xs[root], xs[child] = below, above
        root, child = child, 2 * child + 1


def main(n: int) -> None:
    seed = 1
    xs = [seed := seed * 48271 % 2147483647 for _ in range(n)]
    for root in reversed(range(n // 2)):
        sift(xs, root, n)
    for end in range(n - 1, 0, -1):
        xs[0], xs[end] = xs[end], xs[0]
        sift(xs, 0, end)
    digest = 0
    for x in xs:
        digest = (digest * 31 + x) % 1_000_000_007
    print(digest)


main(int(sys.argv[1]))
