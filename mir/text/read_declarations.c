/* Reads what stands above the functions.
 *
 *     (data|cell|list|map Name LAYOUT*)                  LAYOUT = (Name FIELD*)
 *     (closure Name (params PARAM*) RESULTS (Name function|none FIELD*)*)
 *     (static $name Layout VALUE*)                       FIELD = TYPE | u8 | u32
 *     (global name TYPE)                                 PARAM = TYPE | (own|borrow TYPE)
 *     (origin Int TEXT TEXT SITE?)                       RESULTS = (results TYPE*) panics?
 */
#include "mir/text/reader.h"

MirMode take_mode(Unread *items) {
    if (take_word(items, "own")) return MIR_OWN;
    return take_word(items, "borrow") ? MIR_BORROW : MIR_UNDECIDED;
}

bool check_mode(MirReader *reader, const Sexp *at, MirParam param) {
    return param.mode == MIR_UNDECIDED || mir_is_reference(param.type) ||
           read_fail(reader, at, "`%s` is not a reference, so it has no mode", param.type->name);
}

bool take_results(MirReader *reader, Unread *items, MirSignature *signature) {
    Unread results = {0};
    if (!take_clause(reader, items, "results", &results)) return false;
    while (peek_item(&results)) {
        MirType *type = take_reference(reader, &results, &reader->types);
        if (!type) return false;
        PUSH(reader->program->arena, signature->results, type);
    }
    signature->may_panic = take_word(items, "panics");
    return true;
}

static bool take_closure_param(MirReader *reader, Unread *params, MirParam *param) {
    const Sexp *form = peek_item(params);
    if (form->kind != SEXP_LIST) {
        param->type = take_reference(reader, params, &reader->types);
        return param->type != NULL;
    }
    params->next++;
    Unread items = {form, 0};
    param->mode = take_mode(&items);
    param->type = take_reference(reader, &items, &reader->types);
    return param->type && check_mode(reader, form, *param) && take_end(reader, &items);
}

static bool take_closure_signature(MirReader *reader, Unread *items, MirSignature *signature) {
    Unread params = {0};
    if (!take_clause(reader, items, "params", &params)) return false;
    while (peek_item(&params)) {
        MirParam param = {0};
        if (!take_closure_param(reader, &params, &param)) return false;
        PUSH(reader->program->arena, signature->params, param);
    }
    return take_results(reader, items, signature);
}

static MirField take_field(MirReader *reader, Unread *items) {
    if (take_word(items, "u8")) return (MirField){.type = reader->program->int_type, .width = 1};
    if (take_word(items, "u32")) return (MirField){.type = reader->program->int_type, .width = 4};
    return (MirField){.type = take_reference(reader, items, &reader->types), .width = 8};
}

static bool read_layout(MirReader *reader, const Sexp *form, MirType *type) {
    Unread items = {form, 0};
    const Sexp *name = take_kind(reader, &items, SEXP_NAME, "the layout's name");
    if (!name) return false;
    MirFunction *function = NULL;
    if (type->kind == MIR_CLOSURE && !take_word(&items, "none")) {
        function = take_reference(reader, &items, &reader->functions);
        if (!function) return false;
    }
    MirFields fields = {0};
    while (peek_item(&items)) {
        MirField field = take_field(reader, &items);
        if (!field.type) return false;
        PUSH(reader->arena, fields, field);
    }
    MirLayout *layout = mir_layout_new(reader->program, type, plain_name(reader, name), fields);
    layout->function = function;
    return scope_define(reader, &reader->layouts, name, layout);
}

bool declare_type(MirReader *reader, Unread *items) {
    const Sexp *name = take_kind(reader, items, SEXP_NAME, "the type's name");
    if (!name) return false;
    MirType *type =
        mir_type_new(reader->program, mir_kind_named(sexp_head(items->list)), plain_name(reader, name));
    note_written(reader, type, items->list);
    return scope_define(reader, &reader->types, name, type);
}

bool define_type(MirReader *reader, Unread *items) {
    MirType *type = take_reference(reader, items, &reader->types);
    if (type->kind == MIR_CLOSURE && !take_closure_signature(reader, items, &type->signature)) return false;
    while (peek_item(items)) {
        const Sexp *form = take_kind(reader, items, SEXP_LIST, "a layout, as in `(Cons int List)`");
        if (!form || !read_layout(reader, form, type)) return false;
    }
    return true;
}

bool read_static(MirReader *reader, Unread *items) {
    const Sexp *name = take_item(reader, items, "the static's name");
    if (!name) return false;
    if (!starts_with(name, '$')) return read_fail(reader, name, "a static's name starts with `$`");
    MirLayout *layout = take_reference(reader, items, &reader->layouts);
    if (!layout) return false;
    MirValues fields = {0};
    while (peek_item(items)) {
        MirValue *field = take_value(reader, items);
        if (!field) return false;
        PUSH(reader->arena, fields, field);
    }
    MirValue *object = mir_object(reader->program, layout, fields);
    note_written(reader, object, items->list);
    return scope_define(reader, &reader->statics, name, object);
}

bool read_global(MirReader *reader, Unread *items) {
    const Sexp *name = take_kind(reader, items, SEXP_NAME, "the global's name");
    MirType *type = name ? take_reference(reader, items, &reader->types) : NULL;
    if (!type) return false;
    MirGlobal *global = mir_global_new(reader->program, plain_name(reader, name), type);
    note_written(reader, global, items->list);
    return scope_define(reader, &reader->globals, name, global) && take_end(reader, items);
}

bool read_origin(MirReader *reader, Unread *items) {
    uint32_t number = 0;
    if (!take_index(reader, items, &number)) return false;
    if (number != reader->origins.count + 1)
        return read_fail(reader, items->list, "origins are numbered in order, so this one is %u",
                         reader->origins.count + 1);
    size_t length = 0;
    MirSite *origin = NEW(reader->arena, MirSite);
    origin->position.file = take_text(reader, items, &length);
    origin->function = origin->position.file ? take_text(reader, items, &length) : NULL;
    if (!origin->function || !take_site(reader, items, NULL, &origin->inlined_at)) return false;
    PUSH(reader->arena, reader->origins, origin);
    return take_end(reader, items);
}
