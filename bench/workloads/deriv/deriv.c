/* Symbolic differentiation. Terms share subterms, so each round has a heap that is dropped whole. */
#include "../common.h"

typedef enum { NUM, X, ADD, MUL, POW, LN } Kind;

typedef struct Expr {
    Kind kind;
    const struct Expr *a;
    union {
        const struct Expr *b;
        long n;
    };
} Expr;

static const Expr zero = {.kind = NUM, .n = 0}, one = {.kind = NUM, .n = 1}, x = {.kind = X};

static const Expr *make(mi_heap_t *heap, Expr value) {
    Expr *e = mi_heap_malloc_small(heap, sizeof *e);
    *e = value;
    return e;
}

static const Expr *binary(mi_heap_t *heap, Kind kind, const Expr *a, const Expr *b) {
    return make(heap, (Expr){.kind = kind, .a = a, .b = b});
}

static const Expr *number(mi_heap_t *heap, long n) {
    return make(heap, (Expr){.kind = NUM, .n = n});
}

static const Expr *power(mi_heap_t *heap, const Expr *a, long n) {
    return make(heap, (Expr){.kind = POW, .a = a, .n = n});
}

static const Expr *derive(mi_heap_t *h, const Expr *e) {
    switch (e->kind) {
    case NUM: return &zero;
    case X: return &one;
    case ADD: return binary(h, ADD, derive(h, e->a), derive(h, e->b));
    case MUL:
        return binary(h, ADD, binary(h, MUL, derive(h, e->a), e->b), binary(h, MUL, e->a, derive(h, e->b)));
    case POW:
        return binary(h, MUL, binary(h, MUL, number(h, e->n), power(h, e->a, e->n - 1)), derive(h, e->a));
    default: return binary(h, MUL, derive(h, e->a), power(h, e->a, -1));
    }
}

static const Expr *add(mi_heap_t *h, const Expr *a, const Expr *b) {
    if (b->kind == NUM) return a->kind == NUM ? number(h, a->n + b->n) : add(h, b, a);
    if (a->kind == NUM && a->n == 0) return b;
    if (a->kind == ADD) return add(h, a->a, add(h, a->b, b));
    return binary(h, ADD, a, b);
}

static const Expr *mul(mi_heap_t *h, const Expr *a, const Expr *b) {
    if (b->kind == NUM) return a->kind == NUM ? number(h, a->n * b->n) : mul(h, b, a);
    if (a->kind == NUM) {
        if (a->n == 0) return a;
        if (a->n == 1) return b;
        if (b->kind == MUL && b->a->kind == NUM) return mul(h, number(h, a->n * b->a->n), b->b);
    }
    if (a->kind == MUL) return mul(h, a->a, mul(h, a->b, b));
    return binary(h, MUL, a, b);
}

static const Expr *simplify(mi_heap_t *h, const Expr *e) {
    switch (e->kind) {
    case ADD: return add(h, simplify(h, e->a), simplify(h, e->b));
    case MUL: return mul(h, simplify(h, e->a), simplify(h, e->b));
    case POW:
        if (e->n == 0) return &one;
        return e->n == 1 ? simplify(h, e->a) : power(h, simplify(h, e->a), e->n);
    case LN: return binary(h, LN, simplify(h, e->a), NULL);
    default: return e;
    }
}

static long size(const Expr *e) {
    if (e->kind == ADD || e->kind == MUL) return 1 + size(e->a) + size(e->b);
    return e->kind == POW || e->kind == LN ? 1 + size(e->a) : 1;
}

int main(int argc, char **argv) {
    long rounds = size_argument(argc, argv);
    for (long round = 0; round < rounds; round++) {
        mi_heap_t *h = mi_heap_new();
        const Expr *inner = binary(h, ADD, power(h, &x, 2 + round % 3), number(h, round + 1));
        const Expr *cube = power(h, binary(h, ADD, &x, binary(h, LN, &x, NULL)), 3);
        const Expr *e = binary(h, MUL, binary(h, LN, inner, NULL), cube);
        for (int i = 0; i < 7; i++) e = simplify(h, derive(h, e));
        printf("%ld\n", size(e));
        mi_heap_destroy(h);
    }
}
