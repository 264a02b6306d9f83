/* The passes that decide ownership, in the order in which they run. mir/pipeline.c has the phases that each
 * needs and gives, and docs/internals/passes.md explains how they fit together.
 *
 * Against -O0, the optional passes may at most double a program's peak and total memory. Each contract says
 * under "Memory" what keeps its pass within that.
 */
#ifndef MIR_PASSES_PASSES_H
#define MIR_PASSES_PASSES_H

#include "mir/mir.h"

/* Updates in place: let nothing hold a value during its update that only a read or a write-back needs.
 *
 * Needs:  pruned MIR.
 * Gives:  each late read in front of the update, and each slot whose content is dead emptied before that
 *         content is updated. Every check, action and branch stays where it is.
 *
 * Required: it has no budget, because the language promises its outcome. It holds no value for longer than
 *           the collection that the value was read from was held, and it copies no collection.
 *
 *     ys = push xs; n = list_len xs                  =>   n = list_len xs; ys = push xs
 *     a = load r; b = push a; swap r b               =>   a = load r; swap r null; b = push a; swap r b
 */
void mir_update_in_place(MirProgram *program);

/* Tail recursion modulo cons: a call of itself whose result a function only wraps becomes a jump.
 *
 * Gives:  loops that make each object first, with one field null, and `link` the next into that field. They
 *         count their iterations, so that runaway recursion still runs out of stack.
 * Memory: the same objects are made, but sooner. A panic would waste those that the recursion had not made
 *         yet, so a function whose panic may be caught is left alone.
 *
 *     r = call f(t); return new Cons(h, r)   =>   c = new Cons(h, null); jump loop(t, link(.., c), open c.1)
 */
void mir_loop_constructor_recursion(MirProgram *program);

/* Reuse: build a new object in the memory of one that has just died.
 *
 * Gives:  a `token = unpack x` after the last use of x and of all that x was read from, and a `reuse` of the
 *         token for a `new` of the same type and size. No path reuses a token twice; some may not at all.
 * Memory: - x gives up its fields before anything that may allocate more than one object.
 *         - The token of a shared x is a new object. If some path does not use it, the `unpack` is lazy, and
 *           the allocation waits for the `reuse`.
 *         - A token is held across a recursive call only if x is inherited (inherited.h).
 *
 *     t = field xs.1; ys = new Cons(0, t)   =>   t = field xs.1; k = unpack xs; ys = reuse Cons(0, t, k)
 */
void mir_mark_reuse(MirProgram *program);
/* The same for `with` alone, which the language promises to update in place. */
void mir_mark_promised_reuse(MirProgram *program);

/* Borrow inference: decide, for each parameter, who releases the argument.
 *
 * Needs:  reuse to be marked, or whatever is matched and rebuilt would come out borrowed.
 * Gives:  what mir_decide_modes gives, with each parameter borrowed unless a rule below owns it.
 * Speed:  own what is stored, returned or passed to an owner, since borrowing it would cost a retain.
 * Memory: a borrowed argument lives until the call returns, whereas at -O0 it dies at its last use. So own
 *         it if some caller has no further use for it, and anything may be allocated or updated between its
 *         last use and the return. The one exception is for a recursion's old values (old_values.h).
 * Closing: if such an argument may hold a resource, own it whatever follows its last use (resources.h).
 *
 *     len(xs) only reads xs                           =>  len(borrow xs)
 *     add(xs, x) pushes x onto xs                     =>  add(own xs, own x)
 *     sort(xs) splits xs, and then sorts the parts    =>  sort(own xs)
 */
void mir_infer_borrows(MirProgram *program);

/* Modes: a parameter that has no mode yet is owned.
 *
 * Gives:  a mode on every reference parameter. Bodies are untouched.
 *
 * Two rules override a declared `borrow`. A tail call lends only what is usable throughout its caller, or a
 * release would follow it. A closure type and its functions have the same modes.
 */
void mir_decide_modes(MirProgram *program);

/* Lingering: let an object live a little longer, where its parts then need no counts of their own.
 *
 * Gives:  a `mark "keep" x` wherever x should still be alive, which counting removes.
 * Memory: no call, no allocation and no update lies between that and where x would have died.
 *
 *     s = field x.0; n = str_len s   =>   s = field x.0; n = str_len s; mark "keep" x
 */
void mir_let_lenders_linger(MirProgram *program);

/* Counting: write out every retain and release.
 *
 * Gives:  a `counted` program. An instruction that may panic while anything is owned has an unwind edge.
 *
 * A variable holds a count exactly where it is live and none of its lenders is. So a value is released right
 * after its last use, and a field is retained only when it is consumed or outlives its object. The one
 * exception is an exit on which very many variables die: it releases them at its end (exits.h).
 */
void mir_insert_counts(MirProgram *program);

/* Release specialisation: take an object apart without counting the fields that survive it.
 *
 * Gives:  the same allocations, with fewer retains and releases.
 *
 *     retain h; retain t; release xs   =>   unpack xs, h, t
 */
void mir_specialise_releases(MirProgram *program);

/* Drops the tests for sharing of a List or Map that an update in place has just made. The counts stay
 * the same. */
void mir_drop_needless_unshares(MirProgram *program);

#endif
