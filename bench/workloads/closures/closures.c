/* A lambda term as a tree of function pointers, with counted environments. */
#include "../common.h"

typedef struct Env Env;
typedef struct Code Code;

/* A number if `body` is null, else a function that owns a reference to `env`. */
typedef struct {
    const Code *body;
    union {
        long number;
        Env *env;
    };
} Value;

struct Env {
    long references;
    Value value;
    Env *outer;
};

struct Code {
    Value (*run)(const Code *, Env *);
    long n;
    const Code *a, *b, *c, *d;
};

static Env *retain(Env *env) {
    if (env) env->references++;
    return env;
}

static void release(Env *env) {
    while (env && --env->references == 0) {
        Env *outer = env->outer;
        if (env->value.body) release(env->value.env);
        mi_free(env);
        env = outer;
    }
}

static Value run(const Code *code, Env *env) {
    return code->run(code, env);
}

static long run_number(const Code *code, Env *env) {
    Value value = run(code, env);
    if (value.body) abort();
    return value.number;
}

static Value literal(const Code *code, Env *env) {
    (void)env;
    return (Value){.number = code->n};
}

static Value variable(const Code *code, Env *env) {
    for (long i = code->n; i > 0; i--) env = env->outer;
    if (env->value.body) retain(env->value.env);
    return env->value;
}

static Value lambda(const Code *code, Env *env) {
    return (Value){.body = code->a, .env = retain(env)};
}

static Value apply(const Code *code, Env *env) {
    Value callee = run(code->a, env);
    if (!callee.body) abort();
    Value argument = run(code->b, env);
    Env *inner = mi_malloc_small(sizeof *inner);
    *inner = (Env){1, argument, callee.env};
    Value result = run(callee.body, inner);
    release(inner);
    return result;
}

static Value add(const Code *code, Env *env) {
    return (Value){.number = run_number(code->a, env) + run_number(code->b, env)};
}

static Value if_less(const Code *code, Env *env) {
    return run(run_number(code->a, env) < run_number(code->b, env) ? code->c : code->d, env);
}

static const Code *make(Code value) {
    Code *code = mi_malloc_small(sizeof *code);
    *code = value;
    return code;
}

static const Code *leaf(Value (*how)(const Code *, Env *), long n) {
    return make((Code){.run = how, .n = n});
}

static const Code *node(Value (*how)(const Code *, Env *), const Code *a, const Code *b) {
    return make((Code){.run = how, .a = a, .b = b});
}

static const Code *call_self(long offset) {
    const Code *self = leaf(variable, 1);
    return node(apply, node(apply, self, self), node(add, leaf(variable, 0), leaf(literal, offset)));
}

int main(int argc, char **argv) {
    const Code *n = leaf(variable, 0);
    const Code *body =
        make((Code){if_less, 0, n, leaf(literal, 2), n, node(add, call_self(-1), call_self(-2))});
    const Code *fib = node(lambda, node(lambda, body, NULL), NULL);
    const Code *program = node(apply, node(apply, fib, fib), leaf(literal, size_argument(argc, argv)));
    printf("%ld\n", run_number(program, NULL));
}
