"""Floyd and Warshall's algorithm."""

import sys


def main(n: int) -> None:
    seed = 1
    distance = [[1 + (seed := seed * 48271 % 2147483647) % 10_000 for _ in range(n)] for _ in range(n)]
    for i, row in enumerate(distance):
        row[i] = 0
    for k, onward in enumerate(distance):
        for row in distance:
            first_leg = row[k]
            for j, second_leg in enumerate(onward):
                through = first_leg + second_leg
                if through < row[j]:  # noqa: PLR1730 (a call of min is slower)
                    row[j] = through
    print(sum(map(sum, distance)))


main(int(sys.argv[1]))
