"""Three queries over a list of records, as generator expressions."""

import sys
from itertools import pairwise


class Order:
    __slots__ = ("customer", "price", "quantity", "region")

    def __init__(self, seed: int) -> None:
        self.customer = f"c{seed % 5003}"
        self.region = seed % 7
        self.quantity = seed % 19
        self.price = seed % 997


def revenue(orders: list[Order], region: int) -> int:
    return sum(o.quantity * o.price for o in orders if o.region == region)


def jumps(orders: list[Order], gap: int) -> int:
    return sum(1 for before, after in pairwise(orders) if after.price - before.price > gap)


def bulk_score(orders: list[Order], least: int) -> int:
    return sum(i * len(o.customer) for i, o in enumerate(orders) if o.quantity >= least)


def main(rounds: int) -> None:
    seed = 1
    orders = [Order(seed := seed * 48271 % 2147483647) for _ in range(20_000)]
    print(
        sum(
            revenue(orders, i % 7) + jumps(orders, i % 500) + bulk_score(orders, i % 19)
            for i in range(rounds)
        )
    )


main(int(sys.argv[1]))
