"""Build, split, join and replace."""

import sys


def main(rounds: int) -> None:
    seed = 1
    length = shouted = 0
    for _ in range(rounds):
        pieces = ["start"]
        for _ in range(2000):
            seed = seed * 48271 % 2147483647
            pieces.append(f" item{seed % 100_000}")
        words = [word.upper() if word[-1] == "7" else word for word in "".join(pieces).split(" ")]
        joined = ", ".join(words).replace("item1", "#")
        length += len(joined)
        shouted += len(joined.split("ITEM")) - 1
    print(length, shouted)


main(int(sys.argv[1]))
