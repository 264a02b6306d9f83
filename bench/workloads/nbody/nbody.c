/* Five bodies under gravity, updated in place. */
#include "../common.h"
#include <math.h>

enum { BODIES = 5 };

typedef struct {
    double x, y, z;
} Vec;

typedef struct {
    Vec place, speed;
    double mass;
} Body;

static Vec moved(Vec v, Vec direction, double scale) {
    return (Vec){v.x + direction.x * scale, v.y + direction.y * scale, v.z + direction.z * scale};
}

static double square(Vec v) {
    return v.x * v.x + v.y * v.y + v.z * v.z;
}

static void advance(Body *bodies, double dt) {
    for (Body *a = bodies; a < bodies + BODIES; a++) {
        for (Body *b = a + 1; b < bodies + BODIES; b++) {
            Vec gap = {a->place.x - b->place.x, a->place.y - b->place.y, a->place.z - b->place.z};
            double squared = square(gap);
            double pull = dt / (squared * sqrt(squared));
            a->speed = moved(a->speed, gap, -(b->mass * pull));
            b->speed = moved(b->speed, gap, a->mass * pull);
        }
        a->place = moved(a->place, a->speed, dt);
    }
}

int main(int argc, char **argv) {
    Body bodies[BODIES] = {{.mass = 40.0}};
    for (int i = 1; i < BODIES; i++)
        bodies[i] = (Body){{5.0 * i, 0.0, 0.1}, {0.0, sqrt(40.0 / (5.0 * i)), 0.0}, 0.002};
    for (long steps = size_argument(argc, argv); steps > 0; steps--) advance(bodies, 0.01);
    for (int i = 0; i < BODIES; i++) printf("%.6f\n", square(bodies[i].place));
}
