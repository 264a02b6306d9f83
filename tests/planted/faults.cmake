# fault(NAME FILE RIGHT WRONG [LINES]): a mistake that someone could make, as a text to replace. LINES is for one
# that is known to reduce less far than the others. See plant.cmake.

fault(lower-const-never-released frontend/lower/consts.c
      "if (mir_is_reference(global->type))" "if (global->type->kind == MIR_STR)")
fault(lower-loop-passes-the-end frontend/lower/loops.c
      "PRIM_INT_LT, VALUES(at, cursor.end)" "PRIM_INT_LE, VALUES(at, cursor.end)")
fault(lower-place-writes-a-shared-list frontend/lower/places.c
      "emit_prim(body, PRIM_LIST_UNSHARE, list)" "list.items[0]")
# The check that finds this one is a declaration of over 30 lines, which the reducer leaves whole.
fault(lower-place-keeps-a-default-after-a-panic frontend/lower/places.c
      "!step->term->at.fallback" "step->term->kind == TERM_AT" 60)

fault(pass-unused-result-not-released mir/passes/count.c
      "release_dead(counter, instr->results);" "")
fault(pass-no-cleanup-on-panic mir/passes/count.c
      "if (!handler && mir_may_panic(instr))" "if (!handler && mir_may_panic(instr) && instr->op != MIR_APPLY)")
fault(pass-tail-call-borrows-a-local mir/passes/modes.c
      "mir_is_tail_call(instr)" "instr->op == MIR_TAIL_APPLY")
fault(pass-dead-check-dropped mir/passes/optimise/dead.c
      ".is_droppable;" ".is_droppable || mir_effect(instr) == MIR_EFFECT_CHECKS;")
fault(pass-length-survives-a-push mir/passes/optimise/lengths.c
      "MIR_TRAIT_KEEPS_LENGTH))" "MIR_TRAIT_KEEPS_LENGTH) && !mir_is_prim(instr, PRIM_LIST_EXTEND))")
fault(pass-gate-proves-the-wrong-iteration mir/passes/optimise/loops/gate.c
      "require(proof, PRIM_IS_INDEX, a, b);" "require(proof, PRIM_INT_LE, a, b);")
fault(pass-gate-lets-a-row-be-its-neighbour mir/passes/optimise/loops/gate.c
      "|| reads_row(carried, instr)) continue;" "|| carried->row_store) continue;")
fault(pass-flatten-drops-an-iteration mir/passes/optimise/loops/flatten.c
      "while (count-- > 0)" "while (--count > 0)")
fault(pass-walked-list-reads-backwards mir/passes/optimise/loops/walked.c
      "list->stores[i]->args.items[2 + word->index]" "list->stores[list->length - 1 - i]->args.items[2 + word->index]")
fault(pass-overwrite-writes-a-shared-list runtime/list.c
      "list = rt_list_unshare(list);\n    bool is_roomy" "bool is_roomy")
fault(pass-onto-drops-a-late-append mir/passes/optimise/onto/onto.c
      "if (append->prim == PRIM_STR_RESERVE) continue;" "if (append->prim != PRIM_STR_CONCAT) continue;")
fault(pass-cons-skips-an-effect mir/passes/cons.c
      "effect == MIR_EFFECT_PURE;" "effect != MIR_EFFECT_RAISES;")
fault(pass-unpack-keeps-a-foreign-field mir/passes/unpack.c
      "end->op == MIR_UNPACK && read->layout != end->layout" "false" 27)
fault(pass-any-slot-counts-as-replaced mir/passes/in_place/slots.c
      "if (!is_same_element(read, index)) return ELEMENTS_PASSED_ON;" "" 60)
fault(pass-catch-sees-an-empty-ref mir/passes/in_place/slots.c
      "return may_leave && !is_made_here &&" "return may_leave && is_made_here &&" 60)
fault(pass-early-read-of-null mir/passes/in_place/late_reads.c
      "state->is_present = is_present(hoister, state->moved, target);"
      "state->is_present = is_present(hoister, state->moved, target) || reads_first_argument(state->moved);" 60)
fault(pass-load-survives-a-swap mir/passes/in_place/refs.c
      "return instr->op == MIR_SWAP || (" "return (" 60)
fault(pass-borrow-holds-dead-arguments mir/passes/borrow.c
      "!old_values_hold(old, param.type)" "!old_values_hold(old, param.type) && param.type->kind == MIR_MAP")

fault(native-ref-get-does-not-retain aot/objects.c
      "instr->op == MIR_LOAD && mir_is_reference" "false && mir_is_reference")
fault(native-unpack-leaks-other-fields aot/objects.c
      "release_unkept(body, instr, object);" "")
fault(native-unpack-keeps-shared-object aot/objects.c
      [[ir_runtime(module, "rt_release_shared", IR(object));]] "" 28)
fault(native-twins-keep-other-fields aot/twins.c
      "return touch_same_fields(one, other);" "return true || touch_same_fields(one, other);")
fault(native-kernel-ignores-overflow aot/vectors/arithmetic.c
      "*wide = ir_binary(module, LLVMOr, *wide, biased);" "(void)wide, (void)biased;")
fault(native-kernel-stores-in-every-lane aot/vectors/access.c
      "store.mask, store.value, load_lanes(batch, store.instr, 0)" "store.mask, store.value, store.value")
fault(native-choice-pushes-always aot/choices.c
      "IR(args.items[0], mask)" "IR(args.items[0], ir_compare(module, LLVMIntEQ, mask, mask))")
fault(native-choice-takes-the-other-arm aot/choices.c
      "i == 0 ? LLVMIntEQ : LLVMIntNE" "i == 0 ? LLVMIntNE : LLVMIntEQ")
fault(native-tail-calls-pass-on-the-stack aot/abi.c
      "has_tail_calls && !fits;" "false && !fits;" 80)

fault(runtime-map-copy-does-not-retain runtime/map_table.c
      "rt_retain_elements(layout, copy->entries, copy->end);" "")
fault(runtime-map-remove-leaks runtime/map.c
      "rt_release(references[i]);" "")
fault(runtime-tree-page-copy-does-not-retain runtime/map_tree.c
      "rt_retain_elements(layout, old->entries + offset, 1);" "rt_retain_elements(layout, old->entries + offset, offset > 0);")
fault(runtime-tree-writes-a-shared-fork runtime/map_tree.c
      "(RtFork *)*link;\n    if (old && rt_is_unique(&old->object))" "(RtFork *)*link;\n    if (old)")
fault(runtime-shared-list-reversed runtime/list.c
      "return list;\n    list = rt_list_unshare(list);" "return list;")
