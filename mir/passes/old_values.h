/* Old values: those that a recursion may keep alive after their last use, at a bounded cost in memory.
 *
 * An interpreter would be much slower if it had to own each node of the tree that it walks. It need not, if
 * the tree is old: if no object of the tree's type is made while the interpreter runs. All the dead values
 * that it then holds were alive together when it started, so they add at most the peak of -O0 once more.
 *
 * The rules that keep this true:
 * - Nothing that the value can reach is a cell, whose content could be new.
 * - Nothing that it can reach has a type that the group updates, since holding it would force a copy.
 *   An update of a value that has no alias does not count.
 * - Inside a group that holds old values, a callee holds only what is old for that group too.
 */
#ifndef MIR_PASSES_OLD_VALUES_H
#define MIR_PASSES_OLD_VALUES_H

#include "mir/passes/aliases.h"
#include "mir/passes/call_graph.h"

typedef struct OldValues OldValues;

/* Lives in the graph's arena. */
OldValues *old_values_new(const MirProgram *program, const MirCallGraph *calls, const Aliases *aliases);
/* Must be called for every group, callers first. */
void old_values_enter(OldValues *old, const MirGroup *group);
/* Whether the current group may hold dead values of this type. If so, it is taken to do that. */
bool old_values_hold(OldValues *old, const MirType *type);

#endif
