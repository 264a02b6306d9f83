#include "fuzz/reduce/draft.h"

#include <string.h>

Nodes nodes_within(Arena *arena, const Sexp *node, uint32_t depth) {
    Nodes nodes = {0};
    PUSH(arena, nodes, node);
    for (uint32_t next = 0; depth > 0 && next < nodes.count; depth--) {
        for (uint32_t level_end = nodes.count; next < level_end; next++) {
            const Sexp *list = nodes.items[next];
            for (uint32_t i = 0; list->kind == SEXP_LIST && i < list->count; i++)
                PUSH(arena, nodes, &list->items[i]);
        }
    }
    return nodes;
}

/* A name weighs more than any short literal, so that variables give way to constants and never the reverse.
 */
static uint64_t size_of(const Draft *draft) {
    enum { NODE = 64, NAME = 8, IMPORT = 1 << 30 };
    uint64_t size = draft->file->comments.count;
    EACH (i, draft->nodes) {
        const Sexp *node = draft->nodes.items[i];
        size += NODE;
        if (node->kind != SEXP_LIST) size += node->span.end - node->span.start;
        if (node->kind == SEXP_NAME) size += NAME;
        if (sexp_has_head(node, "import")) size += IMPORT; /* more than the module that it stands for */
    }
    return size;
}

Draft draft_read(const char *path, const char *text) {
    Draft draft = {.arena = arena_new()};
    draft.source = source_from_text(draft.arena, path, text, strlen(text));
    draft.file = sexp_read(draft.arena, draft.source, diagnostics_new(draft.arena));
    if (draft.file->top.count == 1)
        draft.nodes = nodes_within(draft.arena, draft.file->top.items, UINT32_MAX);
    draft.size = size_of(&draft);
    return draft;
}

const Program *draft_check(const Draft *draft, CheckOptions options) {
    options.text = draft->source->text;
    options.length = draft->source->length;
    Diagnostics *errors = diagnostics_new(draft->arena);
    const Program *program = program_check(draft->arena, &options, errors);
    return errors->list.count == 0 ? program : NULL;
}

const Sexp *draft_declaration_at(const Draft *draft, uint32_t offset) {
    const Sexp *module = draft->file->top.items;
    uint32_t low = 0, high = module->count - 1;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (module->items[middle].span.end > offset)
            high = middle;
        else
            low = middle + 1;
    }
    return &module->items[low];
}

static gpointer key_of(Span span) {
    return GSIZE_TO_POINTER((gsize)span.end << 32 | span.start);
}

Type *draft_type(const Draft *draft, const Sexp *node) {
    return g_hash_table_lookup(draft->types, key_of(node->span));
}

/* A `let` with a block has the span of that block, so the outer term is noted last. */
static void note_types(Term *term, void *types) {
    term_each_child(term, note_types, types);
    g_hash_table_insert(types, key_of(term->span), type_resolve(term->type));
}

static void note_bodies(GHashTable *types, const Decl *decl) {
    if ((decl->kind == DECL_FN && !decl->foreign) || decl->kind == DECL_CONST || decl->kind == DECL_TEST)
        note_types(decl->body, types);
    if (decl->kind == DECL_INSTANCE)
        EACH (i, decl->methods) note_bodies(types, decl->methods.items[i]);
}

/* A breadth-first search over the module's items. */
typedef struct {
    Arena *arena;
    const Sexp *items;
    Nodes *named;     /* by index: the items that it mentions */
    bool *is_reached; /* by index */
    Nodes order;
} UseSearch;

static void enqueue(UseSearch *search, const Sexp *item) {
    if (search->is_reached[item - search->items]) return;
    search->is_reached[item - search->items] = true;
    PUSH(search->arena, search->order, item);
}

static void reach(UseSearch *search, const Sexp *root) {
    uint32_t next = search->order.count;
    for (enqueue(search, root); next < search->order.count; next++) {
        Nodes named = search->named[search->order.items[next] - search->items];
        EACH (i, named) enqueue(search, named.items[i]);
    }
}

static void order_declarations(Draft *draft) {
    const Program *program = draft->program;
    const Sexp *module = draft->file->top.items;
    UseSearch search = {.arena = draft->arena,
                        .items = module->items,
                        .named = NEW_ARRAY(draft->arena, Nodes, module->count),
                        .is_reached = NEW_ARRAY(draft->arena, bool, module->count)};
    EACH (i, program->mentions) {
        const Mention *mention = &program->mentions.items[i];
        if (mention->span.source != program->entry->source ||
            mention->definition.source != mention->span.source)
            continue;
        Nodes *named = &search.named[draft_declaration_at(draft, mention->span.start) - module->items];
        if (!mention->local)
            PUSH(draft->arena, *named, draft_declaration_at(draft, mention->definition.start));
    }
    if (program->main) reach(&search, draft_declaration_at(draft, program->main->ident.span.start));
    for (const Sexp *item = module->items; item < module->items + module->count; item++)
        if (item->kind != SEXP_LIST || sexp_has_head(item, "instance") || sexp_has_head(item, "import"))
            reach(&search, item);
    uint32_t used = search.order.count;
    for (uint32_t i = module->count; i-- > 0;) reach(&search, &module->items[i]);
    draft->unused = (Nodes){.items = search.order.items + used, .count = module->count - used};

    draft->nodes.count = 1;
    EACH (i, search.order) {
        Nodes inner = nodes_within(draft->arena, search.order.items[i], UINT32_MAX);
        EACH (j, inner) PUSH(draft->arena, draft->nodes, inner.items[j]);
    }
}

void draft_study(Draft *draft, CheckOptions options) {
    options.record_mentions = true;
    draft->program = draft_check(draft, options);
    draft->types = arena_table(draft->arena, NULL, NULL);
    Decls decls = draft->program->entry->decls;
    EACH (i, decls) note_bodies(draft->types, decls.items[i]);
    order_declarations(draft);
}
