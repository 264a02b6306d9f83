/* Keeps the list of runtime/calls.h. */
#include "aot/debug_info.h"

#include "base/source.h"
#include "runtime/calls.h"

#include <string.h>

static LLVMValueRef call_site(IrModule *module, const MirSite *site) {
    if (!site || !site->id) return llvm.ConstNull(module->pointer);
    LLVMValueRef known = g_hash_table_lookup(module->debug->call_sites, site);
    if (known) return known;
    RtSite at = site->position;
    g_autofree char *raw = g_strdup_printf("%s at %s:%u:%u", site->function, at.file, at.line, at.column);
    g_autoptr(GString) description = g_string_new(NULL);
    append_printable(description, raw, strlen(raw));
    IrValues members =
        IR(debug_add_text(module, "call", description->str), call_site(module, site->inlined_at));
    known =
        ir_add_global(module, "call_site",
                      llvm.ConstStructInContext(module->context, members.items, members.count, false), true);
    g_hash_table_insert(module->debug->call_sites, (void *)site, known);
    return known;
}

static bool is_in_catch(const Body *body, const MirInstr *instr) {
    return convention_is_handler(&body->module->plan->conventions, body->function, instr->unwind);
}

static bool is_listed(const Body *body, const MirInstr *call) {
    return body->module->debug && !mir_is_tail_call(call) && mir_may_panic(call);
}

void debug_enter_call(const Body *body, const MirInstr *instr) {
    IrModule *module = body->module;
    if (!is_listed(body, instr)) return;
    DebugInfo *debug = module->debug;
    if (!debug->call_record) debug->call_record = debug_add_slot(module, sizeof(RtCall) / sizeof(int64_t));
    ir_runtime(
        module, "rt_enter_call",
        IR(debug->call_record, call_site(module, instr->site), ir_int(module, is_in_catch(body, instr))));
}

void debug_leave_call(const Body *body, const MirInstr *instr) {
    if (is_listed(body, instr))
        ir_runtime(body->module, "rt_leave_call", IR(body->module->debug->call_record));
}

bool debug_may_stop(const Body *body, const MirInstr *instr) {
    return body->module->debug && !is_in_catch(body, instr);
}

/* Merged with that of another panic, the call would lose its line. */
static void keep_apart(const IrModule *module, LLVMValueRef call) {
    llvm.AddCallSiteAttribute(call, LLVMAttributeFunctionIndex, ir_attribute(module, "nomerge"));
}

/* The breakpoint is in the program's own code, so that the debugger stops in the frame that panicked. It
 * shows the line of the next instruction, which is why a call follows. */
void debug_stop_at_panic(const Body *body, const MirInstr *instr) {
    IrModule *module = body->module;
    LLVMValueRef is_uncaught =
        ir_runtime(module, "rt_report_if_uncaught", IR(call_site(module, instr->site)));
    LLVMBasicBlockRef after = ir_if(module, is_uncaught, EVEN_ODDS);
    if (!llvm.GetNamedFunction(module->ir, "llvm.debugtrap"))
        llvm.AddFunction(module->ir, "llvm.debugtrap",
                         llvm.FunctionType(llvm.VoidTypeInContext(module->context), NULL, 0, false));
    keep_apart(module, ir_call(module, llvm.GetNamedFunction(module->ir, "llvm.debugtrap"), (IrValues){0}));
    keep_apart(module, ir_runtime(module, "rt_leave_breakpoint", (IrValues){0}));
    ir_fall_into(module, after);
}
