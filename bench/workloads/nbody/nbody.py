"""Five bodies under gravity, updated in place."""

import sys
from math import sqrt


class Body:
    __slots__ = ("mass", "vx", "vy", "vz", "x", "y", "z")

    def __init__(self, x: float, z: float, vy: float, mass: float) -> None:
        self.x, self.y, self.z = x, 0.0, z
        self.vx, self.vy, self.vz = 0.0, vy, 0.0
        self.mass = mass


def advance(pairs: list[tuple[Body, list[Body]]], dt: float) -> None:
    for a, later in pairs:
        for b in later:
            dx, dy, dz = a.x - b.x, a.y - b.y, a.z - b.z
            squared = dx * dx + dy * dy + dz * dz
            pull = dt / (squared * sqrt(squared))
            on_a, on_b = b.mass * pull, a.mass * pull
            a.vx -= dx * on_a
            a.vy -= dy * on_a
            a.vz -= dz * on_a
            b.vx += dx * on_b
            b.vy += dy * on_b
            b.vz += dz * on_b
        a.x += a.vx * dt
        a.y += a.vy * dt
        a.z += a.vz * dt


def main(steps: int) -> None:
    bodies = [
        Body(0.0, 0.0, 0.0, 40.0),
        *(Body(5.0 * i, 0.1, sqrt(40.0 / (5.0 * i)), 0.002) for i in range(1, 5)),
    ]
    pairs = [(body, bodies[i + 1 :]) for i, body in enumerate(bodies)]
    for _ in range(steps):
        advance(pairs, 0.01)
    for b in bodies:
        print(f"{b.x * b.x + b.y * b.y + b.z * b.z:.6f}")


main(int(sys.argv[1]))
