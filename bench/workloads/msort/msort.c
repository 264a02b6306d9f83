/* Merge sort of a linked list, relinking the cells in place. */
#include "../common.h"

typedef struct Cell {
    long value;
    struct Cell *rest;
} Cell;

static Cell *cons(long value, Cell *rest) {
    Cell *cell = mi_malloc_small(sizeof *cell);
    *cell = (Cell){value, rest};
    return cell;
}

static Cell *scramble(const Cell *cell, long factor) {
    Cell *first = NULL;
    for (Cell **end = &first; cell; cell = cell->rest, end = &(*end)->rest)
        *end = cons(cell->value * factor % 10007, NULL);
    return first;
}

static Cell *merge(Cell *a, Cell *b) {
    Cell *first;
    Cell **end = &first;
    while (a && b) {
        if (a->value <= b->value) {
            *end = a;
            a = a->rest;
        } else {
            *end = b;
            b = b->rest;
        }
        end = &(*end)->rest;
    }
    *end = a ? a : b;
    return first;
}

static Cell *sort(Cell *cell) {
    if (!cell || !cell->rest) return cell;
    Cell *left = NULL, *right = NULL;
    while (cell) {
        Cell *rest = cell->rest;
        cell->rest = left;
        left = right;
        right = cell;
        cell = rest;
    }
    return merge(sort(left), sort(right));
}

static long weigh_and_free(Cell *cell) {
    long total = 0;
    for (long place = 1; cell; place++) {
        Cell *rest = cell->rest;
        total += place * cell->value;
        mi_free(cell);
        cell = rest;
    }
    return total;
}

int main(int argc, char **argv) {
    long rounds = size_argument(argc, argv);
    Cell *numbers = NULL;
    for (long i = 0; i < 2000; i++) numbers = cons(i * i, numbers);
    long total = 0;
    for (long round = 0; round < rounds; round++) total += weigh_and_free(sort(scramble(numbers, round + 7)));
    printf("%ld\n", total);
}
