"""Counting words with a Counter."""

import sys
from collections import Counter
from collections.abc import Iterator


def words(n: int) -> Iterator[str]:
    seed = 1
    for i in range(n):
        seed = seed * 48271 % 2147483647
        word, rest = "w", seed % (1 + i % 100_000)
        while rest:
            word += "abcdefghijklmnopqrstuvwxyz"[rest % 26]
            rest //= 26
        yield word


def main(n: int) -> None:
    counts = Counter(words(n))
    print(len(counts), sum(seen * len(word) for word, seen in counts.items()), max(counts.values()))


main(int(sys.argv[1]))
