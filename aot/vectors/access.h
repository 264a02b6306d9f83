/* What a batch reads and writes. All lanes touch the elements of a List, even those that skip the access, so
 * the prologue keeps each index inside its List, whatever the loop tests. */
#ifndef AOT_VECTORS_ACCESS_H
#define AOT_VECTORS_ACCESS_H

#include "aot/vectors/batch.h"

/* An `element`, a `take` or a `store`. A store is only noted. */
void access_emit_element(Batch *batch, const MirInstr *instr);
/* An instruction that lanes_reads_word. */
void access_emit_word(Batch *batch, const MirInstr *instr);
/* A `check_index` or a `list_unshare`: the prologue makes sure that neither has anything to do. */
void access_emit_check(Batch *batch, const MirInstr *instr);
/* Makes the noted stores, once the batch is known to count. */
void access_commit(const Batch *batch);

#endif
