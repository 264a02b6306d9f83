/* A worker leaves its result in a file named for its job, where it waits for its turn. */
#include "differential/pool.h"

#include "base/processors.h"

#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    pid_t process;
    uint64_t job;
} Worker;

typedef struct {
    const Pool *pool;
    char *folder;
    GArray *running; /* of Worker, in the order of their jobs */
    uint64_t started, collected;
} Crew;

static char *result_path(const Crew *crew, uint64_t job) {
    return g_strdup_printf("%s/%" G_GUINT64_FORMAT, crew->folder, job);
}

/* A job that cannot start leaves no result, like one whose worker died. */
static void start_job(Crew *crew) {
    Worker worker = {.job = crew->started++};
    fflush(NULL);
    worker.process = fork();
    if (worker.process > 0) g_array_append_val(crew->running, worker);
    if (worker.process != 0) return;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    json_t *result = crew->pool->work(worker.job, crew->pool->context);
    _exit(json_dump_file(result, result_path(crew, worker.job), JSON_COMPACT | JSON_ENCODE_ANY) != 0);
}

static void reap_workers(Crew *crew) {
    for (guint i = crew->running->len; i-- > 0;)
        if (waitpid(g_array_index(crew->running, Worker, i).process, NULL, WNOHANG) != 0)
            g_array_remove_index(crew->running, i);
}

static bool collect_finished(Crew *crew) {
    uint64_t finished = crew->running->len > 0 ? g_array_index(crew->running, Worker, 0).job : crew->started;
    bool wanted = true;
    for (; wanted && crew->collected < finished && !session_interrupted(crew->pool->session);
         crew->collected++) {
        g_autofree char *path = result_path(crew, crew->collected);
        json_t *result = json_load_file(path, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
        remove(path);
        wanted = crew->pool->collect(crew->collected, result, crew->pool->context);
        json_decref(result);
    }
    return wanted;
}

/* A worker inherits the session, so the signal only asks it to stop its own children and return. */
static void dismiss_workers(const Crew *crew) {
    for (guint i = 0; i < crew->running->len; i++)
        kill(g_array_index(crew->running, Worker, i).process, SIGTERM);
    for (guint i = 0; i < crew->running->len; i++)
        waitpid(g_array_index(crew->running, Worker, i).process, NULL, 0);
}

void pool_run(const Pool *pool) {
    g_autofree char *folder = session_new_folder(pool->session);
    g_autoptr(GArray) running = g_array_new(FALSE, FALSE, sizeof(Worker));
    Crew crew = {.pool = pool, .folder = folder, .running = running};
    unsigned workers = pool->workers ? pool->workers : usable_processors();
    while (crew.collected < pool->count && !session_interrupted(pool->session)) {
        for (guint idle = workers - running->len; idle > 0 && crew.started < pool->count; idle--)
            start_job(&crew);
        session_pause();
        reap_workers(&crew);
        if (!collect_finished(&crew)) break;
    }
    dismiss_workers(&crew);
    remove_tree(folder);
}
