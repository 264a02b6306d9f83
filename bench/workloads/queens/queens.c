/* Every placement of n queens. Boards share their tails, so they are counted references. */
#include "../common.h"

typedef struct Board {
    int references, column;
    struct Board *rest;
} Board;

typedef struct Boards {
    Board *board;
    struct Boards *rest;
} Boards;

static bool is_safe(long column, const Board *placed) {
    for (long distance = 1; placed; placed = placed->rest, distance++) {
        long other = placed->column;
        if (column == other || column == other + distance || column == other - distance) return false;
    }
    return true;
}

/* Frees the first cell, and as much of its board as nothing else shares. */
static Boards *drop_first(Boards *boards) {
    for (Board *board = boards->board, *rest; board && --board->references == 0; board = rest) {
        rest = board->rest;
        mi_free(board);
    }
    Boards *rest = boards->rest;
    mi_free(boards);
    return rest;
}

static Boards *push(Board *board, Boards *rest) {
    Boards *cell = mi_malloc_small(sizeof *cell);
    *cell = (Boards){board, rest};
    return cell;
}

static Boards *extend(long n, Boards *todo) {
    Boards *done = NULL;
    for (; todo; todo = drop_first(todo)) {
        for (int column = 0; column < n; column++) {
            if (!is_safe(column, todo->board)) continue;
            Board *board = mi_malloc_small(sizeof *board);
            *board = (Board){1, column, todo->board};
            if (todo->board) todo->board->references++;
            done = push(board, done);
        }
    }
    return done;
}

int main(int argc, char **argv) {
    long n = size_argument(argc, argv);
    Boards *boards = push(NULL, NULL);
    for (long row = 0; row < n; row++) boards = extend(n, boards);
    long count = 0;
    for (; boards; boards = drop_first(boards)) count++;
    printf("%ld\n", count);
}
