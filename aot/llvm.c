#include "aot/llvm.h"

#include "aot/aot.h"

#include <dlfcn.h>

LlvmApi llvm;

static const struct {
    const char *name;
    void *slot;
} imports[] = {
#define API(name) {"LLVM" #name, &llvm.name},
#include "aot/llvm.def"
#undef API
};

static const char *const initialisers[] = {G_STRINGIFY(LLVM_NATIVE_TARGETINFO),
                                           G_STRINGIFY(LLVM_NATIVE_TARGET), G_STRINGIFY(LLVM_NATIVE_TARGETMC),
                                           G_STRINGIFY(LLVM_NATIVE_ASMPRINTER)};

/* A jump through a table costs more than the three or four comparisons that choose among eight cases. */
static const char *const tuning[] = {"ail", "-min-jump-table-entries=9"};

static bool import_all(void *library) {
    for (size_t i = 0; i < G_N_ELEMENTS(imports); i++)
        if (!(*(void **)imports[i].slot = dlsym(library, imports[i].name))) return false;
    for (size_t i = 0; i < G_N_ELEMENTS(initialisers); i++) {
        void (*initialise)(void) = (void (*)(void))dlsym(library, initialisers[i]);
        if (!initialise) return false;
        initialise();
    }
    llvm.ParseCommandLineOptions(G_N_ELEMENTS(tuning), tuning, NULL);
    return true;
}

bool aot_load(GError **error) {
    static bool loaded;
    if (loaded) return true;
    void *library = dlopen(AIL_LLVM_SONAME, RTLD_LAZY);
    loaded = library && import_all(library);
    if (!loaded)
        g_set_error(error, AOT_ERROR, 0,
                    "cannot load LLVM %d, which native builds need (Debian: libllvm%d): %s",
                    LLVM_VERSION_MAJOR, LLVM_VERSION_MAJOR, dlerror());
    return loaded;
}
