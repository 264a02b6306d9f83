"""Line-by-line IO."""

import sys


def main() -> None:
    write, total = sys.stdout.write, 0
    for line in sys.stdin:
        number, name, quantity, price = line.split(",")
        cost = int(quantity) * int(price)
        write(f"{name} #{number}: {cost}\n")
        total += cost
    write(f"total {total}\n")


main()
