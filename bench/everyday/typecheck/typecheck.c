// A chained hash table whose bindings are pushed and popped with the scope; types live in an arena for each
// term.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint32_t next(uint32_t s) {
    return (s * 1103515245 + 12345) & 0x7fffffff;
}
typedef struct Type {
    const struct Type *a, *b;
} Type; // Num has no parts
typedef struct Term {
    enum { LIT, VAR, LET, BOTH, FIRST } tag;
    char *name;
    struct Term *a, *b;
} Term;
typedef struct Binding {
    const char *name;
    const Type *type;
    struct Binding *next;
} Binding;
static const Type num, pair = {&num, &num};
static Binding *env[512];
static Type arena[4096], *top;

static char *name(const char *stem, int i) {
    char s[32];
    sprintf(s, "%s%d", stem, i);
    return strdup(s);
}
static Term *term(Term t) {
    return memcpy(malloc(sizeof t), &t, sizeof t);
}
static Binding **bucket(const char *s) {
    uint32_t h = 2166136261u;
    while (*s) h = (h ^ *s++) * 16777619u;
    return &env[h & 511];
}
static Term *gen(uint32_t seed, int depth, int locals) {
    uint32_t s = next(seed), r = s >> 16;
    if (!depth--)
        return r % 4 == 0 ? term((Term){LIT})
                          : term((Term){VAR, locals && r % 4 > 1 ? name("local", (r >> 2) % locals)
                                                                 : name("global", (r >> 2) % 200)});
    if (r % 4 == 0)
        return term((Term){LET, name("local", locals), gen(s, depth, locals), gen(s + 1, depth, locals + 1)});
    Term *both = term((Term){BOTH, NULL, gen(s, depth, locals), gen(s + 1, depth, locals)});
    return r % 4 == 1 ? term((Term){FIRST, NULL, both}) : both;
}
static const Type *infer(const Term *t) {
    const Type *a, *b;
    switch (t->tag) {
    case LIT: return &num;
    case VAR:
        for (Binding *e = *bucket(t->name); e; e = e->next)
            if (!strcmp(e->name, t->name)) return e->type;
        return NULL;
    case LET: {
        if (!(a = infer(t->a))) return NULL;
        Binding **head = bucket(t->name), local = {t->name, a, *head};
        *head = &local, b = infer(t->b), *head = local.next;
        return b;
    }
    case BOTH:
        if (!(a = infer(t->a)) || !(b = infer(t->b))) return NULL;
        return *top = (Type){a, b}, top++;
    case FIRST: return (a = infer(t->a)) ? a->a : NULL;
    }
}
static long spine(const Type *t) {
    return t->a ? 1 + spine(t->b) : 1;
}

int main(int argc, char **argv) {
    static Binding globals[200];
    for (int i = 0; i < 200; i++) {
        char *s = name("global", i);
        globals[i] = (Binding){s, i % 2 ? &pair : &num, *bucket(s)}, *bucket(s) = &globals[i];
    }
    Term *terms[16];
    for (int i = 0; i < 16; i++) terms[i] = gen(i, 9, 0);
    long total = 0;
    for (long r = 0, n = atol(argv[1]); r < n; r++) top = arena, total += spine(infer(terms[r % 16]));
    printf("%ld\n", total);
}
