"""Binary trees."""

import sys

Node = tuple["Node | None", "Node | None"]


def build(depth: int, salt: int) -> Node | None:
    if depth == 0:
        return None if salt < 0 else (None, None)
    return build(depth - 1, salt), build(depth - 1, salt + 1)


def nodes(tree: Node | None) -> int:
    if tree is None:
        return 0
    left, right = tree
    return 1 + nodes(left) + nodes(right)


def main(deepest: int) -> None:
    print("stretch", nodes(build(deepest + 1, 0)))
    kept = build(deepest, 0)
    for depth in range(4, deepest + 1, 2):
        trees = 1 << (deepest - depth + 4)
        print(trees, "of depth", depth, sum(nodes(build(depth, i)) for i in range(trees)))
    print("kept", nodes(kept))


main(int(sys.argv[1]))
