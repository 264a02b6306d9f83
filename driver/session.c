#include "driver/session.h"

#include <stdio.h>
#include <sys/mman.h>
#include <sys/statvfs.h>
#include <time.h>

enum { PAUSE_NANOSECONDS = 20 * 1000 * 1000 };

/* A failed step has often removed its own files again, so a folder counts as full before it quite is. */
enum { LEAST_FREE_BYTES = 1 << 20 };

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

Session *session_open(unsigned cores, GError **error) {
    Session *session = g_new0(Session, 1);
    session->arena = arena_new();
    session->free_cores = shared_memory_new(session->arena, sizeof(atomic_int));
    *session->free_cores = (int)cores - 1;
    sigemptyset(&session->held);
    for (size_t i = 0; i < G_N_ELEMENTS(ending_signals); i++) {
        struct sigaction action;
        sigaction(ending_signals[i], NULL, &action);
        /* A pool ends its workers with SIGTERM. Any other signal that is ignored, as under nohup, stays so.
         */
        if (action.sa_handler != SIG_IGN || ending_signals[i] == SIGTERM)
            sigaddset(&session->held, ending_signals[i]);
    }
    sigset_t blocked = session->held;
    sigaddset(&blocked, SIGCHLD);
    signal(SIGCHLD, SIG_DFL);
    pthread_sigmask(SIG_BLOCK, &blocked, &session->earlier_mask);

    g_autofree char *folder = g_dir_make_tmp("ail-XXXXXX", error);
    if (!folder) {
        g_prefix_error(error, "cannot make a temporary folder in %s: ", g_get_tmp_dir());
        session_close(session);
        return NULL;
    }
    session->folder = g_canonicalize_filename(folder, NULL);
    return session;
}

void session_close(Session *session) {
    if (session->folder) remove_tree(session->folder);
    fflush(NULL);
    pthread_sigmask(SIG_SETMASK, &session->earlier_mask, NULL);
    arena_free(session->arena);
    g_free(session->folder);
    g_free(session);
}

bool session_interrupted(const Session *session) {
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < G_N_ELEMENTS(ending_signals); i++)
        if (sigismember(&pending, ending_signals[i]) && sigismember(&session->held, ending_signals[i]))
            return true;
    return false;
}

void session_pause(void) {
    sigset_t ended;
    sigemptyset(&ended);
    sigaddset(&ended, SIGCHLD);
    sigtimedwait(&ended, NULL, &(struct timespec){.tv_nsec = PAUSE_NANOSECONDS});
}

char *session_new_folder(const Session *session) {
    char *folder = g_build_filename(session->folder, "XXXXXX", NULL);
    g_mkdtemp(folder); /* if this fails, so does the first use of the folder, which reports it */
    return folder;
}

bool session_is_full(const Session *session) {
    struct statvfs disk;
    if (statvfs(session->folder, &disk) != 0 || disk.f_blocks == 0) return false;
    return disk.f_bavail * disk.f_frsize < LEAST_FREE_BYTES || (disk.f_files > 0 && disk.f_favail == 0);
}

bool cores_take(Cores *cores, unsigned busy) {
    if (busy <= cores->taken) return true;
    int free = *cores->session->free_cores;
    while (free > 0 && !atomic_compare_exchange_weak(cores->session->free_cores, &free, free - 1)) continue;
    cores->taken += free > 0;
    return free > 0;
}

void cores_give_back(Cores *cores, unsigned busy) {
    for (; cores->taken > 0 && cores->taken >= busy; cores->taken--) ++*cores->session->free_cores;
}

typedef struct {
    void *start;
    size_t size;
} SharedMemory;

static void unmap(void *memory) {
    munmap(((SharedMemory *)memory)->start, ((SharedMemory *)memory)->size);
}

void *shared_memory_new(Arena *arena, size_t size) {
    SharedMemory memory = {mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0), size};
    if (memory.start == MAP_FAILED) g_error("out of memory: cannot map %zu bytes", size);
    arena_adopt(arena, arena_copy(arena, &memory, sizeof memory), unmap);
    return memory.start;
}
