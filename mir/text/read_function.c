/* Reads a function: first its blocks and variables, which may be used above their definitions, then the rest.
 *
 *     (fn name (params PARAM*) RESULTS adapter? lookup? SITE? (LABEL | INSTR SITE?)*)
 *     PARAM = (own|borrow? %name TYPE)
 *     LABEL = name: | (name: (own|borrow? %name TYPE)* )     ; a borrowed one may end in `from %lender`
 *     INSTR = (OPERATION) | (%name+ = OPERATION)
 */
#include "mir/text/reader.h"

/* A form that has been read as far as the names that it defines. */
typedef struct {
    Unread rest;
    MirInstr *instr;
    MirValue *param;
} Begun;

typedef struct {
    const Sexp *name;
    MirValue *variable;
} Named;

struct FunctionText {
    MirReader *reader;
    MirBuilder builder;
    Unread rest; /* after the head */
    VEC(Named) variables;
    VEC(Begun) instrs, params;
};

static void name_thing(MirReader *reader, const void *thing, const Sexp *name) {
    note_written(reader, thing, name)->name = arena_string(reader->program->arena, name->text, name->count);
}

static bool take_variable(FunctionText *body, Unread *items, MirValue *variable) {
    MirReader *reader = body->reader;
    const Sexp *name = take_item(reader, items, "a variable");
    if (!name) return false;
    if (!starts_with(name, '%'))
        return read_fail(reader, name, "expected a variable, whose name starts with `%%`");
    name_thing(reader, variable, name);
    PUSH(reader->arena, body->variables, ((Named){name, variable}));
    return true;
}

static bool take_param(FunctionText *body, Unread *params) {
    MirReader *reader = body->reader;
    const Sexp *form = take_kind(reader, params, SEXP_LIST, "a parameter, as in `(borrow %s Str)`");
    if (!form) return false;
    Unread items = {form, 0};
    MirMode mode = take_mode(&items);
    MirValue *variable = mir_block_param(&body->builder, body->builder.block, NULL);
    if (!take_variable(body, &items, variable)) return false;
    variable->type = take_reference(reader, &items, &reader->types);
    if (!variable->type || !check_mode(reader, form, (MirParam){variable->type, mode})) return false;

    if (body->builder.block->id == 0)
        PUSH(reader->program->arena, body->builder.function->signature.params,
             ((MirParam){variable->type, mode}));
    else
        variable->borrowed = mode == MIR_BORROW;
    PUSH(reader->arena, body->params, ((Begun){.rest = items, .param = variable}));
    return true;
}

static bool take_params(FunctionText *body, Unread *params) {
    while (peek_item(params))
        if (!take_param(body, params)) return false;
    return true;
}

static bool finish_param(MirReader *reader, Begun begun) {
    if (begun.param->borrowed && take_word(&begun.rest, "from")) {
        begun.param->lender = take_reference(reader, &begun.rest, &reader->variables);
        if (!begun.param->lender) return false;
    }
    return take_end(reader, &begun.rest);
}

/* The word that ends in a colon, if the form is a label. */
static const Sexp *label_of(const Sexp *form) {
    const Sexp *word = form->kind == SEXP_LIST && form->count > 0 ? &form->items[0] : form;
    return word->kind == SEXP_NAME && word->text[word->count - 1] == ':' ? word : NULL;
}

static bool begin_block(FunctionText *body, const Sexp *form) {
    MirReader *reader = body->reader;
    Sexp name = *label_of(form);
    name.count--;
    name.text = arena_string(reader->arena, name.text, name.count);
    MirBlock *block = body->builder.block = mir_block_new(&body->builder);
    name_thing(reader, block, &name);
    return scope_define(reader, &reader->blocks, &name, block) &&
           (form->kind != SEXP_LIST || take_params(body, &(Unread){form, 1}));
}

static bool take_instr_site(FunctionText *body, Unread *items, const Sexp *form, MirInstr *instr) {
    const MirFunction *function = body->builder.function;
    if (function->site && !starts_with(peek_item(items), '@'))
        instr->site = site_in_text(body->reader, form, function->name);
    return take_site(body->reader, items, function->site, &instr->site);
}

static bool begin_instr(FunctionText *body, Unread *items) {
    MirReader *reader = body->reader;
    const Sexp *form = take_kind(reader, items, SEXP_LIST, "an instruction or a label");
    if (!form) return false;
    MirInstr *instr = mir_emit(&body->builder, MIR_UNREACHABLE, NO_VALUES);
    note_written(reader, instr, form);
    Unread rest = {form, 0};
    while (starts_with(peek_item(&rest), '%'))
        if (!take_variable(body, &rest, mir_add_result(&body->builder, instr, NULL))) return false;
    if (instr->results.count > 0 && !take_word(&rest, "="))
        return read_fail(reader, form, "expected `=` after the results");
    PUSH(reader->arena, body->instrs, ((Begun){.rest = rest, .instr = instr}));
    return take_instr_site(body, items, form, instr);
}

static bool read_head(FunctionText *body, Unread *items) {
    MirReader *reader = body->reader;
    MirFunction *function = body->builder.function;
    Unread params = {0};
    if (!take_clause(reader, items, "params", &params) || !take_params(body, &params) ||
        !take_results(reader, items, &function->signature))
        return false;
    function->is_adapter = take_word(items, "adapter");
    function->is_lookup = take_word(items, "lookup");
    if (!starts_with(peek_item(items), '@'))
        function->site = site_in_text(reader, items->list, function->name);
    return take_site(reader, items, NULL, &function->site);
}

static bool begin_code(FunctionText *body, Unread *items) {
    while (peek_item(items)) {
        bool is_label = label_of(peek_item(items)) != NULL;
        if (is_label ? !begin_block(body, &items->list->items[items->next++]) : !begin_instr(body, items))
            return false;
    }
    return true;
}

static bool finish_code(FunctionText *body) {
    MirReader *reader = body->reader;
    EACH (i, body->variables) {
        Named named = body->variables.items[i];
        if (!scope_define(reader, &reader->variables, named.name, named.variable)) return false;
    }
    EACH (i, body->params)
        if (!finish_param(reader, body->params.items[i])) return false;
    EACH (i, body->instrs)
        if (!read_operation(reader, &body->instrs.items[i].rest, body->instrs.items[i].instr)) return false;
    EACH (i, body->instrs)
        if (!infer_results(reader, body->builder.function, body->instrs.items[i].instr)) return false;
    EACH (i, body->instrs) {
        Begun *begun = &body->instrs.items[i];
        if (begun->instr->op == MIR_SWITCH && !read_arms(reader, &begun->rest, begun->instr)) return false;
        if (!take_end(reader, &begun->rest)) return false;
    }
    return true;
}

bool declare_function(MirReader *reader, Unread *items) {
    const Sexp *name = take_kind(reader, items, SEXP_NAME, "the function's name");
    if (!name) return false;
    MirFunction *function = mir_function_new(reader->program, plain_name(reader, name), NULL);
    note_written(reader, function, items->list);
    FunctionText *body = NEW(reader->arena, FunctionText);
    *body = (FunctionText){
        .reader = reader,
        .builder = {.program = reader->program, .function = function, .block = function->blocks.items[0]},
        .rest = *items};
    PUSH(reader->arena, reader->bodies, body);
    return scope_define(reader, &reader->functions, name, function) && read_head(body, &body->rest);
}

bool define_function(MirReader *reader, Unread *items) {
    const MirFunction *function = take_reference(reader, items, &reader->functions);
    FunctionText *body = reader->bodies.items[function->id];
    g_hash_table_remove_all(reader->variables.things);
    g_hash_table_remove_all(reader->blocks.things);
    return begin_code(body, &body->rest) && finish_code(body);
}
