"""Every placement of n queens, as lists that share their tails."""

import sys

Board = tuple[int, "Board | None"]
Boards = tuple[Board | None, "Boards | None"]


def is_safe(column: int, placed: Board | None) -> bool:
    distance = 1
    while placed is not None:
        other, placed = placed
        if column == other or column == other + distance or column == other - distance:
            return False
        distance += 1
    return True


def main(n: int) -> None:
    boards: Boards | None = (None, None)
    for _ in range(n):
        todo, boards = boards, None
        while todo is not None:
            board, todo = todo
            for column in range(n):
                if is_safe(column, board):
                    boards = (column, board), boards
    count = 0
    while boards is not None:
        boards = boards[1]
        count += 1
    print(count)


main(int(sys.argv[1]))
