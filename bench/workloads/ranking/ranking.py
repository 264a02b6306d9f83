"""The library's sort, on records, one stable pass for each key."""

import sys
from operator import itemgetter


def main(rounds: int) -> None:
    seed = 1
    for _ in range(rounds):
        players = [(number, (seed := seed * 48271 % 2147483647) % 10_000) for number in range(50_000)]
        players.sort(key=itemgetter(0))
        players.sort(key=itemgetter(1), reverse=True)
        digest = 0
        for number, _ in players:
            digest = (digest * 31 + number) % 1_000_000_007
        print(digest)


main(int(sys.argv[1]))
