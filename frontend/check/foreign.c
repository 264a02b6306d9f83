/* The type of an `extern`, which follows from its C types. */
#include "frontend/syntax/foreign.h"

#include "frontend/check/checker.h"

enum { MOST_RESULTS = 3 };

typedef struct {
    Checker *checker;
    Decl *decl;
    Types params, results;
} ExternType;

static Type *resolve_handle(const ExternType *built, ForeignType *type) {
    Checker *checker = built->checker;
    Type *named = resolve_type(checker, built->decl, type->written);
    if (named->kind == TYPE_CON && named->decl->foreign) type->handle = named->decl;
    if (type->handle || named->kind == TYPE_INVALID) return named;
    diag_help(
        diag_error(checker->errors, ERROR_FOREIGN, type->span, "`%s` is not a handle",
                   type->written->name.name),
        "an extern takes C types, such as `i64`, `f64` and `text`, and the types that `handle` declares");
    return checker->invalid;
}

static Type *plain_type(const ExternType *built, ForeignType *type) {
    if (type->kind == FOREIGN_HANDLE) return resolve_handle(built, type);
    if (type->kind != FOREIGN_NUMBER) return scalar_type(built->checker, BUILTIN_STR);
    return scalar_type(built->checker, c_types[type->number].is_float ? BUILTIN_FLOAT : BUILTIN_INT);
}

static void require_io(const ExternType *built, const ForeignType *type) {
    bool is_pointer = type->kind == FOREIGN_NUMBER && type->number == C_PTR;
    if (built->decl->foreign->has_io || (!type->handle && !is_pointer)) return;
    Diagnostic *error =
        diag_error(built->checker->errors, ERROR_EFFECT, type->span,
                   "an extern without `(effects IO)` cannot mention %s", is_pointer ? "a `ptr`" : "a handle");
    diag_help(error, "what it points at can change, so add `(effects IO)` after the `(ret ...)`");
}

static void add_c_type(ExternType *built, ForeignType *type) {
    Checker *checker = built->checker;
    Type *plain = plain_type(built, type);
    require_io(built, type);
    if (foreign_takes_argument(type))
        PUSH(checker->arena, built->params,
             type->kind == FOREIGN_BUFFER ? scalar_type(checker, BUILTIN_INT) : plain);
    bool may_be_null = type->kind == FOREIGN_TEXT || type->kind == FOREIGN_HANDLE;
    if (foreign_gives_result(type))
        PUSH(checker->arena, built->results,
             may_be_null ? builtin_type(checker, BUILTIN_OPTION, plain, NULL) : plain);
}

static Type *result_type(const ExternType *built) {
    Checker *checker = built->checker;
    Types results = built->results;
    if (results.count <= 1) return results.count ? results.items[0] : scalar_type(checker, BUILTIN_UNIT);
    if (results.count <= MOST_RESULTS)
        return new_con_type(
            checker, checker->program->builtin_types[results.count == 2 ? BUILTIN_PAIR : BUILTIN_TRIPLE],
            results);
    diag_help(diag_error(checker->errors, ERROR_FOREIGN, built->decl->ident.span,
                         "`%s` has %u results, and an extern may have at most %d", built->decl->ident.name,
                         results.count, MOST_RESULTS),
              "C's own result counts, and each `out`, `inout` and `buffer`; pass `null` for one that C does "
              "not need, or declare `(ret void)`");
    return checker->invalid;
}

Type *resolve_extern(Checker *checker, Decl *decl) {
    if (decl->is_damaged) return checker->invalid;
    Foreign *foreign = decl->foreign;
    ExternType built = {checker, .decl = decl};
    add_c_type(&built, &foreign->result);
    EACH (i, foreign->params) add_c_type(&built, &foreign->params.items[i]);
    return new_fn_type(checker, built.params, result_type(&built),
                       (Effects){.known = foreign->has_io ? EFFECT_IO : 0});
}
