/* The nodes that make, read, update and count objects. mir/mir.h defines what each instruction does. */
#include "interp/fast/prepare.h"
#include "runtime/list.h"
#include "runtime/map.h"
#include "runtime/panic.h"

#include <string.h>

/* ---- Fields ---- */

INLINE Word load(const void *base, const Item *field) {
    return word_load((const char *)base + field->offset, field->width);
}

INLINE void store(void *base, const Item *field, Word word) {
    word_store((char *)base + field->offset, field->width, word);
}

INLINE Step load_all(const Node *node, Frame *frame, const void *base, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) *slot(frame, node->items[i].operand) = load(base, &node->items[i]);
    return proceed_past(node, count, frame);
}

/* Stores the node's items at `base`, which lies in `object`, and gives the object. */
INLINE Step store_all(const Node *node, Frame *frame, RtObject *object, void *base, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) store(base, &node->items[i], value(frame, node->items[i].operand));
    return give_past(node, count, frame, (Word){.object = object});
}

static Item field_item(const MirLayout *layout, uint32_t index) {
    MirField field = layout->fields.items[index];
    return (Item){.offset = field.offset, .width = field.width};
}

static Item read_item(const Preparer *preparer, uint32_t index, const MirValue *result) {
    Item item = field_item(preparer->instr->layout, index);
    item.operand = slot_of(preparer, result);
    return item;
}

static Item write_item(const Preparer *preparer, uint32_t index, const MirValue *content) {
    Item item = field_item(preparer->instr->layout, index);
    item.operand = operand_of(preparer, content);
    return item;
}

typedef VEC(Item) Items;

/* A node for an instruction that has a layout. `subject` is its object or token, or NULL. */
static Node *add_access(Preparer *preparer, Handler *run, const MirValue *subject, Items items) {
    const MirLayout *layout = preparer->instr->layout;
    Slot place = subject ? slot_holding(preparer, subject) : 0;
    Node *node = add_node(preparer, run, items.count);
    node->args[0] = place;
    node->size = layout->size;
    node->layout = (uint32_t)layout->id;
    EACH (i, items) node->items[i] = items.items[i];
    return node;
}

/* ---- Reading ---- */

INLINE char *element_of(const Node *node, Frame *frame) {
    return ((RtList *)variable(node, frame, 0).pointer)->elements + arg(node, frame, 1).integer * node->size;
}

static bool is_on_map(const MirInstr *instr) {
    return instr->layout->type->kind == MIR_MAP;
}

INLINE Step read_fields(const Node *node, Frame *frame, Machine *machine, uint32_t count) {
    (void)machine;
    return load_all(node, frame, variable(node, frame, 0).pointer, count);
}
COUNTED_HANDLERS(read_fields)

INLINE Step read_element(const Node *node, Frame *frame, Machine *machine, uint32_t count) {
    (void)machine;
    return load_all(node, frame, element_of(node, frame), count);
}
COUNTED_HANDLERS(read_element)

INLINE Step read_entry(const Node *node, Frame *frame, Machine *machine, uint32_t count) {
    (void)machine;
    char *entry = rt_map_entry(variable(node, frame, 0).pointer, arg(node, frame, 1).integer, node->size);
    return load_all(node, frame, entry, count);
}
COUNTED_HANDLERS(read_entry)

static bool reads_same_element(const MirInstr *a, const MirInstr *b) {
    if (!b || a->layout != b->layout) return false;
    EACH (i, a->args) {
        const MirValue *left = a->args.items[i];
        const MirValue *right = b->args.items[i];
        bool same_word = left->kind == MIR_WORD && right->kind == MIR_WORD && left->integer == right->integer;
        if (left != right && !same_word) return false;
    }
    return true;
}

/* One node makes all the reads in a row from one object or element. */
static Items take_reads(Preparer *preparer) {
    const MirInstr *first = preparer->instr;
    Items items = {0};
    for (;; preparer->instr = preparer->instr->next) {
        const MirInstr *read = preparer->instr;
        if (is_used(preparer, read->results.items[0]))
            PUSH(preparer->scratch, items, read_item(preparer, read->index, read->results.items[0]));
        if (!reads_same_element(first, next_if(read, first->op))) return items;
    }
}

void prepare_reads(Preparer *preparer) {
    const MirInstr *instr = preparer->instr;
    Items items = take_reads(preparer);
    Handler *run = (instr->op == MIR_FIELD ? read_fields_handler
                    : is_on_map(instr)     ? read_entry_handler
                                           : read_element_handler)(items.count);
    if (items.count) add_access(preparer, run, instr->args.items[0], items);
}

/* `check_index` against the length in the slot `result`, and the reads of that element. If the check fails,
 * `other` repeats it and raises. */
INLINE Step read_within(const Node *node, Frame *frame, Machine *machine, uint32_t count) {
    (void)machine;
    RtList *list = variable(node, frame, 0).pointer;
    int64_t index = variable(node, frame, 1).integer;
    if (RT_UNLIKELY(rt_check_index(index, slot(frame, node->result)->integer).fault))
        return go(node->other, frame);
    return load_all(node, frame, list->elements + index * node->size, count);
}
COUNTED_HANDLERS(read_within)

/* The same after the `list_len` that gives the length. */
INLINE Step read_checked(const Node *node, Frame *frame, Machine *machine, uint32_t count) {
    slot(frame, node->result)->integer = rt_list_len(variable(node, frame, 0).pointer);
    return read_within(node, frame, machine, count);
}
COUNTED_HANDLERS(read_checked)

static bool is_prim(const MirInstr *instr, MirPrim prim) {
    return instr && instr->op == MIR_PRIM && instr->prim == prim;
}

bool prepare_checked_read(Preparer *preparer) {
    const MirInstr *check = preparer->instr;
    if (is_prim(check, PRIM_LIST_LEN)) check = next_if(check, MIR_PRIM);
    const MirInstr *read = is_prim(check, PRIM_CHECK_INDEX) ? next_if(check, MIR_ELEMENT) : NULL;
    if (!read) return false;
    const MirValue *index = check->args.items[0];
    const MirValue *length = check->args.items[1];
    const MirValue *list = read->args.items[0];
    if (index->kind != MIR_VARIABLE || length->kind != MIR_VARIABLE || index == length ||
        index != read->args.items[1])
        return false;
    bool reads_length = check != preparer->instr;
    if (list->kind != MIR_VARIABLE || list->type->kind != MIR_LIST) return false;
    if (reads_length && (length->def != preparer->instr || length->def->args.items[0] != list)) return false;

    preparer->instr = read;
    Items items = take_reads(preparer);
    Handler *run = (reads_length ? read_checked_handler : read_within_handler)(items.count);
    Node *node = add_access(preparer, run, list, items);
    node->result = slot_of(preparer, length);
    PUSH(preparer->scratch, preparer->failures, ((FailedCheck){&node->other, check}));
    return true;
}

/* ---- Making objects and taking them apart ---- */

INLINE Step make(const Node *node, Frame *frame, Machine *machine, uint32_t count) {
    (void)machine;
    RtObject *object = rt_alloc(node->size, node->layout);
    return store_all(node, frame, object, object, count);
}
COUNTED_HANDLERS(make)

INLINE Step reuse(const Node *node, Frame *frame, Machine *machine, uint32_t count) {
    (void)machine;
    RtObject *token = variable(node, frame, 0).object;
    rt_reuse(token, token->layout, node->layout);
    return store_all(node, frame, token, token, count);
}
COUNTED_HANDLERS(reuse)

INLINE Step reuse_lazy(const Node *node, Frame *frame, Machine *machine, uint32_t count) {
    (void)machine;
    RtObject *object = rt_reuse_lazy(variable(node, frame, 0).object, node->size, node->layout);
    return store_all(node, frame, object, object, count);
}
COUNTED_HANDLERS(reuse_lazy)

void prepare_construction(Preparer *preparer) {
    const MirInstr *instr = preparer->instr;
    bool is_reuse = instr->op == MIR_REUSE;
    Items items = {0};
    EACH (i, instr->layout->fields)
        if (!is_reuse || !mir_is_unchanged(instr, i))
            PUSH(preparer->scratch, items, write_item(preparer, i, instr->args.items[i]));
    const MirValue *token = is_reuse ? instr->args.items[instr->args.count - 1] : NULL;
    if (token)
        add_access(preparer, (mir_is_lazy(token) ? reuse_lazy_handler : reuse_handler)(items.count), token,
                   items);
    else
        add_access(preparer, make_handler(items.count), NULL, items);
}

INLINE RtObject *child(const RtObject *object, const Item *field) {
    return *(RtObject *const *)((const char *)object + field->offset);
}

/* The items are the object's references: first those that are not kept, and from `args[1]` on, those that
 * are. `args[2]` says whether it is lazy. */
INLINE Step unpack(const Node *node, Frame *frame, uint32_t count, bool gives_token) {
    RtObject *object = variable(node, frame, 0).object;
    RtObject *token = object;
    uint32_t dropped = (uint32_t)node->args[1];
    if (rt_is_unique(object)) {
        for (uint32_t i = 0; i < dropped; i++) rt_release(child(object, &node->items[i]));
        if (!gives_token) rt_free(object, node->size);
    } else {
        for (uint32_t i = dropped; i < count; i++) rt_retain(child(object, &node->items[i]));
        if (gives_token) token = node->args[2] ? NULL : rt_fresh_token(object, node->size, node->layout);
        rt_release_shared(object);
    }
    return gives_token ? give_past(node, count, frame, (Word){.object = token})
                       : proceed_past(node, count, frame);
}

INLINE Step unpack_and_free(const Node *node, Frame *frame, Machine *machine, uint32_t count) {
    (void)machine;
    return unpack(node, frame, count, false);
}
COUNTED_HANDLERS(unpack_and_free)

INLINE Step unpack_to_token(const Node *node, Frame *frame, Machine *machine, uint32_t count) {
    (void)machine;
    return unpack(node, frame, count, true);
}
COUNTED_HANDLERS(unpack_to_token)

void prepare_unpack(Preparer *preparer) {
    const MirInstr *instr = preparer->instr;
    const MirLayout *layout = instr->layout;
    bool *kept = NEW_ARRAY(preparer->scratch, bool, layout->fields.count);
    for (uint32_t i = 1; i < instr->args.count; i++) kept[instr->args.items[i]->def->index] = true;
    Items items = {0};
    EACH (i, layout->fields)
        if (!kept[i] && mir_is_reference(layout->fields.items[i].type))
            PUSH(preparer->scratch, items, field_item(layout, i));
    uint32_t dropped = items.count;
    for (uint32_t i = 1; i < instr->args.count; i++)
        if (mir_is_reference(instr->args.items[i]->type))
            PUSH(preparer->scratch, items, field_item(layout, instr->args.items[i]->def->index));
    Handler *run = (instr->results.count ? unpack_to_token_handler : unpack_and_free_handler)(items.count);
    Node *node = add_access(preparer, run, instr->args.items[0], items);
    node->args[1] = dropped;
    node->args[2] = instr->is_lazy;
}

/* ---- Collections ---- */

INLINE Step write_element(const Node *node, Frame *frame, Machine *machine, uint32_t count) {
    (void)machine;
    return store_all(node, frame, variable(node, frame, 0).object, element_of(node, frame), count);
}
COUNTED_HANDLERS(write_element)

INLINE char *entry_to_write(const Node *node, Frame *frame) {
    return rt_map_entry_to_write(variable(node, frame, 0).pointer, arg(node, frame, 1).integer, node->size);
}

INLINE Step write_entry(const Node *node, Frame *frame, Machine *machine, uint32_t count) {
    (void)machine;
    return store_all(node, frame, variable(node, frame, 0).object, entry_to_write(node, frame), count);
}
COUNTED_HANDLERS(write_entry)

void prepare_store(Preparer *preparer) {
    const MirInstr *instr = preparer->instr;
    Items items = {0};
    for (uint32_t i = 2; i < instr->args.count; i++)
        PUSH(preparer->scratch, items, write_item(preparer, instr->index + i - 2, instr->args.items[i]));
    Handler *run = (is_on_map(instr) ? write_entry_handler : write_element_handler)(items.count);
    add_access(preparer, run, instr->args.items[0], items);
}

/* An element's references end at the offset `args[2]`. */
INLINE Step take(const Node *node, Frame *frame, char *element, uint32_t count) {
    Word collection = variable(node, frame, 0);
    load_all(node, frame, element, count);
    for (uint32_t i = 0; i < count; i++)
        if (node->items[i].offset < node->args[2]) memset(element + node->items[i].offset, 0, sizeof(Word));
    return give_past(node, count, frame, collection);
}

INLINE Step take_element(const Node *node, Frame *frame, Machine *machine, uint32_t count) {
    (void)machine;
    return take(node, frame, element_of(node, frame), count);
}
COUNTED_HANDLERS(take_element)

INLINE Step take_entry(const Node *node, Frame *frame, Machine *machine, uint32_t count) {
    (void)machine;
    return take(node, frame, entry_to_write(node, frame), count);
}
COUNTED_HANDLERS(take_entry)

void prepare_take(Preparer *preparer) {
    const MirInstr *instr = preparer->instr;
    Items items = {0};
    for (uint32_t i = 1; i < instr->results.count; i++) {
        const MirValue *result = instr->results.items[i];
        if (mir_is_reference(result->type) || is_used(preparer, result))
            PUSH(preparer->scratch, items, read_item(preparer, instr->index + i - 1, result));
    }
    Handler *run = (is_on_map(instr) ? take_entry_handler : take_element_handler)(items.count);
    Node *node = add_access(preparer, run, instr->args.items[0], items);
    node->args[2] = (Operand)(instr->layout->references * sizeof(Word));
}

/* ---- Cells, holes and globals ---- */

INLINE Step load_cell(const Node *node, Frame *frame, bool is_reference) {
    Word content = load(variable(node, frame, 0).pointer, node->items);
    if (is_reference) rt_retain(content.object);
    return give_past(node, 1, frame, content);
}
HANDLER(run_load_word, load_cell(node, frame, false))
HANDLER(run_load_reference, load_cell(node, frame, true))

INLINE Step swap_cell(const Node *node, Frame *frame) {
    void *cell = variable(node, frame, 0).pointer;
    Word old = load(cell, node->items);
    store(cell, node->items, arg(node, frame, 1));
    return give_past(node, 1, frame, old);
}
HANDLER(run_swap, swap_cell(node, frame))

HANDLER(run_open,
        give_past(node, 1, frame,
                  (Word){.pointer = (char *)variable(node, frame, 0).pointer + node->items->offset}))

static void add_one_field(Preparer *preparer, Handler *run) {
    Item item = field_item(preparer->instr->layout, preparer->instr->index);
    add_access(preparer, run, preparer->instr->args.items[0], (Items){.items = &item, .count = 1});
}

void prepare_load(Preparer *preparer) {
    bool is_reference = mir_is_reference(preparer->instr->results.items[0]->type);
    add_one_field(preparer, is_reference ? run_load_reference : run_load_word);
}

void prepare_swap(Preparer *preparer) {
    add_one_field(preparer, run_swap);
}

void prepare_open(Preparer *preparer) {
    add_one_field(preparer, run_open);
}

INLINE Step link_hole(const Node *node, Frame *frame) {
    RtObject **hole = (RtObject **)arg(node, frame, 1).pointer;
    if (RT_UNLIKELY(!hole)) return give(node, frame, arg(node, frame, 2));
    *hole = arg(node, frame, 2).object;
    return give(node, frame, arg(node, frame, 0));
}
HANDLER(run_link, link_hole(node, frame))

void prepare_link(Preparer *preparer) {
    add_node(preparer, run_link, 0);
}

INLINE Step swap_global(const Node *node, Frame *frame) {
    Word old = *node->global;
    *node->global = arg(node, frame, 0);
    return give(node, frame, old);
}
HANDLER(run_swap_global, swap_global(node, frame))
HANDLER(run_global, give(node, frame, *node->global))

void prepare_global(Preparer *preparer) {
    const MirInstr *instr = preparer->instr;
    Node *node = add_node(preparer, instr->op == MIR_GLOBAL ? run_global : run_swap_global, 0);
    node->global = &preparer->machine->image->globals[instr->global->id];
}

/* ---- Counts ---- */

INLINE Step retain(const Node *node, Frame *frame, Machine *machine, uint32_t count) {
    (void)machine;
    for (uint32_t i = 0; i < count; i++) rt_retain(value(frame, node->items[i].operand).object);
    return proceed_past(node, count, frame);
}
COUNTED_HANDLERS(retain)

INLINE Step release(const Node *node, Frame *frame, Machine *machine, uint32_t count) {
    (void)machine;
    for (uint32_t i = 0; i < count; i++) rt_release(value(frame, node->items[i].operand).object);
    return proceed_past(node, count, frame);
}
COUNTED_HANDLERS(release)

HANDLER(run_free_token, (rt_free_lazy(variable(node, frame, 0).object, node->size), proceed(node, frame)))

static bool counts_reference(const MirInstr *instr) {
    return instr && mir_is_reference(instr->args.items[0]->type);
}

/* One node makes all the retains in a row, or all the releases. */
void prepare_counts(Preparer *preparer) {
    const MirInstr *first = preparer->instr;
    if (!counts_reference(first)) {
        add_node(preparer, run_free_token, 0)->size = first->args.items[0]->def->layout->size;
        return;
    }
    uint32_t count = 1;
    for (; counts_reference(next_if(preparer->instr, first->op)); count++)
        preparer->instr = preparer->instr->next;
    Node *node =
        add_node(preparer, (first->op == MIR_RETAIN ? retain_handler : release_handler)(count), count);
    for (uint32_t i = 0; i < count; i++, first = first->next)
        node->items[i].operand = operand_of(preparer, first->args.items[0]);
}
