"""Okasaki's red-black tree. A node is (red, left, key, value, right)."""

import sys

Node = tuple[bool, "Node | None", int, int, "Node | None"]


def balance_left(left: Node, key: int, value: int, right: Node | None) -> Node:
    if left[0]:
        _, a, k, v, b = left
        if a and a[0]:
            return True, (False, a[1], a[2], a[3], a[4]), k, v, (False, b, key, value, right)
        if b and b[0]:
            return True, (False, a, k, v, b[1]), b[2], b[3], (False, b[4], key, value, right)
    return False, left, key, value, right


def balance_right(left: Node | None, key: int, value: int, right: Node) -> Node:
    if right[0]:
        _, a, k, v, b = right
        if a and a[0]:
            return True, (False, left, key, value, a[1]), a[2], a[3], (False, a[4], k, v, b)
        if b and b[0]:
            return True, (False, left, key, value, a), k, v, (False, b[1], b[2], b[3], b[4])
    return False, left, key, value, right


def descend(tree: Node | None, key: int, value: int) -> Node:
    if tree is None:
        return True, None, key, value, None
    red, left, k, v, right = tree
    if key < k:
        left = descend(left, key, value)
        return (True, left, k, v, right) if red else balance_left(left, k, v, right)
    if key > k:
        right = descend(right, key, value)
        return (True, left, k, v, right) if red else balance_right(left, k, v, right)
    return red, left, key, value, right


def weigh(tree: Node | None, depth: int) -> int:
    if tree is None:
        return 0
    return weigh(tree[1], depth + 1) + tree[3] * depth + weigh(tree[4], depth + 1)


def main(rounds: int) -> None:
    seed = 1
    for _ in range(rounds):
        tree: Node | None = None
        for i in range(50_000):
            seed = seed * 48271 % 2147483647
            _, left, key, value, right = descend(tree, seed % 1_000_000, i)
            tree = False, left, key, value, right
        print(weigh(tree, 1))


main(int(sys.argv[1]))
