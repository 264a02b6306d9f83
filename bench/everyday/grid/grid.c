#include "../../workloads/common.h"

typedef struct {
    long x, y;
} Point;

static long search(char **maze, long width, long height, Point start) {
    long *distance = memset(malloc(width * height * sizeof(long)), -1, width * height * sizeof(long));
    Point *queue = malloc(width * height * sizeof *queue);
    long tail = 0, total = 0;
    distance[start.y * width + start.x] = 0;
    queue[tail++] = start;
    for (long head = 0; head < tail; head++) {
        long x = queue[head].x, y = queue[head].y, here = distance[y * width + x];
        total += here;
        Point around[] = {{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}};
        for (int i = 0; i < 4; i++) {
            Point p = around[i];
            if (p.x < 0 || p.x >= width || p.y < 0 || p.y >= height) continue;
            if (maze[p.y][p.x] != '#' && distance[p.y * width + p.x] < 0) {
                distance[p.y * width + p.x] = here + 1;
                queue[tail++] = p;
            }
        }
    }
    free(distance);
    free(queue);
    return total;
}

int main(int argc, char **argv) {
    char *maze[200];
    long seed = 1, total = 0;
    for (int y = 0; y < 200; y++) {
        maze[y] = calloc(201, 1);
        for (int x = 0; x < 200; x++) maze[y][x] = next_random(&seed) % 5 ? '.' : '#';
    }
    for (long r = 0, n = size_argument(argc, argv); r < n; r++)
        total += search(maze, strlen(maze[0]), 200, (Point){r % 200, r * 7 % 200});
    printf("%ld\n", total);
}
