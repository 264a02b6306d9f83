/* The order of the checker's phases, and the prelude that every program starts from. */
#include "base/stack.h"
#include "frontend/check/body.h"
#include "frontend/check/hints.h"
#include "frontend/syntax/parser.h"

/* Those without a `doc` are declared in the prelude. */
static const struct {
    const char *name, *vars[2], *doc;
} builtin_types[BUILTIN_COUNT] = {
    [BUILTIN_INT] = {"Int", {0}, "A signed 64-bit integer. Arithmetic that overflows panics."},
    [BUILTIN_FLOAT] = {"Float", {0}, "An IEEE double."},
    [BUILTIN_BOOL] = {"Bool", {0}, "`true` or `false`."},
    [BUILTIN_UNIT] = {"Unit", {0}, "The type whose one value is `unit`."},
    [BUILTIN_CHAR] = {"Char", {0}, "One Unicode scalar."},
    [BUILTIN_STR] = {"Str", {0}, "A sequence of bytes, normally UTF-8. Lengths and offsets count bytes."},
    [BUILTIN_FILE] = {"File", {0}, "An open file. It is closed when it is released."},
    [BUILTIN_LIST] = {"List", {"a"}, "A contiguous array, updated in place when it is not shared."},
    [BUILTIN_MAP] = {"Map", {"k", "v"}, "A hash table that is iterated in order of insertion."},
    [BUILTIN_SET] = {"Set", {"a"}, "A hash set that is iterated in order of insertion."},
    [BUILTIN_ITER] = {"Iter", {"a"}, "A lazy, immutable description of a sequence."},
    [BUILTIN_REF] = {"Ref", {"a"}, "A mutable cell. Its content holds no function, Iter or Ref."},
    [BUILTIN_OPTION] = {.name = "Option"},
    [BUILTIN_RESULT] = {.name = "Result"},
    [BUILTIN_PAIR] = {.name = "Pair"},
    [BUILTIN_TRIPLE] = {.name = "Triple"},
};

static const char *const builtin_classes[CLASS_COUNT] = {[CLASS_EQ] = "Eq",
                                                         [CLASS_ORD] = "Ord",
                                                         [CLASS_SHOW] = "Show",
                                                         [CLASS_HASH] = "Hash",
                                                         [CLASS_NUM] = "Num"};

static Decl *look_up_prelude(const Program *program, NameSpace space, const char *name) {
    return g_hash_table_lookup(program->prelude->names[space], arena_intern(program->arena, name));
}

Decl *prelude_find(Program *program, NameSpace space, const char *name) {
    Decl *decl = look_up_prelude(program, space, name);
    if (decl) resolve_decl(program->checker, decl);
    return decl;
}

static void declare_primitive_type(Checker *checker, BuiltinType builtin) {
    Module *prelude = checker->program->prelude;
    Decl *decl = NEW(checker->arena, Decl);
    *decl = (Decl){DECL_DATA,
                   STAGE_PARSED,
                   {.name = arena_intern(checker->arena, builtin_types[builtin].name)},
                   .module = prelude,
                   .doc = builtin_types[builtin].doc};
    for (size_t i = 0; i < G_N_ELEMENTS(builtin_types->vars) && builtin_types[builtin].vars[i]; i++)
        PUSH(checker->arena, decl->vars,
             ((Ident){.name = arena_intern(checker->arena, builtin_types[builtin].vars[i])}));
    g_hash_table_insert(prelude->names[SPACE_TYPE], (void *)decl->ident.name, decl);
    resolve_decl(checker, decl);
}

static void resolve_module(Checker *checker, const Module *module) {
    EACH (i, module->decls) {
        Decl *decl = module->decls.items[i];
        if (decl->stage != STAGE_SKIMMED) resolve_decl(checker, decl);
    }
}

static void load_prelude(Checker *checker) {
    Program *program = checker->program;
    program->prelude = skim_prelude(checker->arena, checker->errors);
    declare_names(checker, program->prelude);
    for (BuiltinType builtin = BUILTIN_INT; builtin < BUILTIN_COUNT; builtin++) {
        if (builtin_types[builtin].doc) declare_primitive_type(checker, builtin);
        program->builtin_types[builtin] = look_up_prelude(program, SPACE_TYPE, builtin_types[builtin].name);
        program->builtin_types[builtin]->builtin = builtin;
    }
    for (BuiltinClass class = CLASS_EQ; class < CLASS_COUNT; class ++) {
        program->builtin_classes[class] = look_up_prelude(program, SPACE_CLASS, builtin_classes[class]);
        program->builtin_classes[class]->builtin_class = class;
    }
    resolve_module(checker, program->prelude);
}

static void check_bodies(Checker *checker, const Module *module) {
    EACH (i, module->decls) {
        Decl *decl = module->decls.items[i];
        if (decl->kind == DECL_FN || decl->kind == DECL_CONST || decl->kind == DECL_TEST)
            check_body(checker, decl);
        if (decl->kind != DECL_INSTANCE) continue;
        check_superclass(checker, decl);
        EACH (j, decl->methods) check_body(checker, decl->methods.items[j]);
    }
}

static bool can_be_run(const Decl *main) {
    if (main->kind != DECL_FN || main->vars.count > 0) return false;
    if (main->type->kind == TYPE_INVALID) return true;
    Type *result = main->type->result;
    return main->type->args.count == 0 &&
           (result->kind == TYPE_INVALID || type_builtin(result) == BUILTIN_UNIT);
}

static void find_entry_points(Checker *checker) {
    Program *program = checker->program;
    EACH (i, program->entry->decls)
        if (program->entry->decls.items[i]->kind == DECL_TEST)
            PUSH(checker->arena, program->tests, program->entry->decls.items[i]);
    program->main =
        g_hash_table_lookup(program->entry->names[SPACE_VALUE], arena_intern(checker->arena, "main"));
    if (!program->main || program->main->is_damaged || can_be_run(program->main)) return;
    diag_help(diag_error(checker->errors, ERROR_MAIN, program->main->ident.span,
                         "`main` must be a function without parameters whose result is Unit"),
              "give it the type `(fn-type (params) (ret (con Unit)) (effects IO))`; `(do io/args)` gives the "
              "arguments");
}

static void check_everything(void *context) {
    Checker *checker = context;
    Program *program = checker->program;
    load_prelude(checker);
    checker->record_mentions = checker->options->record_mentions;
    load_modules(checker);
    EACH (i, program->modules) {
        declare_names(checker, program->modules.items[i]);
        resolve_module(checker, program->modules.items[i]);
    }
    EACH (i, program->modules)
        if (!program->modules.items[i]->is_standard) check_bodies(checker, program->modules.items[i]);
    EACH (i, program->modules) explain_head_word_calls(checker, program->modules.items[i]);
    if (program->entry) find_entry_points(checker);
}

Program *program_check(Arena *arena, const CheckOptions *options, Diagnostics *errors) {
    Program *program = NEW(arena, Program);
    *program = (Program){arena, errors, .checker = NEW(arena, Checker)};
    *program->checker = (Checker){program, arena, errors, options, .invalid = NEW(arena, Type)};
    *program->checker->invalid = (Type){TYPE_INVALID, .size = 1};
    run_on_large_stack(check_everything, program->checker);
    program->checker->options = NULL;
    diagnostics_sort(errors);
    return program;
}

void program_check_body(Program *program, Decl *decl) {
    check_body(program->checker, decl);
}

void program_check_prelude(Program *program) {
    check_bodies(program->checker, program->prelude);
}
