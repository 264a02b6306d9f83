/* The native engine: MIR to LLVM IR, to machine code, to an executable. */
#ifndef AOT_AOT_H
#define AOT_AOT_H

#include "mir/mir.h"
#include "runtime/options.h"

#include <glib.h>

typedef enum { AOT_EXECUTABLE, AOT_LLVM, AOT_ASSEMBLY, AOT_OBJECT } AotOutput;

typedef struct {
    AotOutput output;
    unsigned llvm_level; /* 0 builds fastest, 1 is between, 2 runs fastest */
    bool debug_info;
    const char *gdb_printer; /* the file that gdb is to load for a program that names its locals, or NULL */
    bool sanitize_address;   /* needs the heap RT_MALLOC */
    bool cuts_finely;        /* for testing: cuts even small functions into pieces, as it does large ones */
    RtOptions runtime;       /* built into the program; the back end fills in `layouts` and `sites` */
} AotOptions;

/* A release build keeps no counters, and a panic that nothing catches ends it without unwinding, unless it
 * can make a handle. Its descriptors change none of its machine code. To `stats_fd` it writes `live=N`, the
 * blocks that are still in use at its end, or `live=unknown` if it ends without unwinding. */
static inline bool aot_is_release(const AotOptions *options) {
    return options->runtime.heap == RT_POOLED && !options->runtime.counts;
}

/* Whether an executable may define this symbol itself, so that a library's would never be called. */
bool aot_reserves_symbol(const char *name);

/* Loads libLLVM, once. A parent calls this before it forks, so that its children need not. */
bool aot_load(GError **error);

/* Writes a counted program to `path`, which a failure may leave incomplete. Reorders and splits its blocks.
 */
bool aot_compile(const MirProgram *program, const AotOptions *options, const char *path, GError **error);

typedef int (*AotMain)(int argc, char **argv);

/* Builds a program into this process, for good, which spares the linker's time. NULL on failure. Not for
 * `sanitize_address`. */
AotMain aot_compile_in_memory(const MirProgram *program, const AotOptions *options, GError **error);

#endif
