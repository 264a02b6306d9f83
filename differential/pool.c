/* A worker leaves its result in a file in memory, so that a full disk cannot lose it. */
#include "differential/pool.h"

#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    pid_t process; /* 0 once it has ended */
    int result_file;
    json_t *result;
} Worker;

typedef struct {
    const Pool *pool;
    GQueue workers; /* of the jobs that have started and are not collected, in order */
    GPtrArray *running;
    Cores cores;
    uint64_t collected;
} Crew;

/* A job that cannot start leaves no result, like one whose worker died. */
static void start_job(Crew *crew) {
    uint64_t job = crew->collected + crew->workers.length;
    Worker *worker = g_new0(Worker, 1);
    g_queue_push_tail(&crew->workers, worker);
    worker->result_file = memfd_create("result", MFD_CLOEXEC);
    fflush(NULL);
    pid_t process = fork();
    if (process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        json_t *result = crew->pool->work(job, crew->pool->context);
        _exit(dprintf(worker->result_file, "%s", json_dumps(result, JSON_COMPACT | JSON_ENCODE_ANY)) < 0);
    }
    worker->process = MAX(process, 0);
    if (process > 0)
        g_ptr_array_add(crew->running, worker);
    else
        close(worker->result_file);
}

static void reap_workers(Crew *crew, int wait_options) {
    for (guint i = crew->running->len; i-- > 0;) {
        Worker *worker = crew->running->pdata[i];
        if (waitpid(worker->process, NULL, wait_options) == 0) continue;
        g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(worker->result_file, FALSE, NULL);
        if (file)
            worker->result = json_loadb(g_mapped_file_get_contents(file), g_mapped_file_get_length(file),
                                        JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
        close(worker->result_file);
        worker->process = 0;
        g_ptr_array_remove_index(crew->running, i);
    }
}

static void worker_free(void *worker) {
    json_decref(((Worker *)worker)->result);
    g_free(worker);
}

/* Gives false if the caller wants no more. */
static bool collect_finished(Crew *crew) {
    bool wanted = true;
    for (Worker *next; wanted && (next = g_queue_peek_head(&crew->workers)) && !next->process;) {
        if (session_interrupted(crew->pool->session)) break;
        wanted = crew->pool->collect(crew->collected++, next->result, crew->pool->context);
        worker_free(g_queue_pop_head(&crew->workers));
    }
    return wanted;
}

/* A worker inherits the session, so the signal only asks it to stop its own children and return. */
static void dismiss_workers(Crew *crew) {
    for (guint i = 0; i < crew->running->len; i++)
        kill(((Worker *)crew->running->pdata[i])->process, SIGTERM);
    reap_workers(crew, 0);
    g_queue_clear_full(&crew->workers, worker_free);
    cores_give_back(&crew->cores, 0);
}

void pool_run(const Pool *pool) {
    g_autoptr(GPtrArray) running = g_ptr_array_new();
    Crew crew = {.pool = pool, .running = running, .cores.session = pool->session};
    while (crew.collected < pool->count && !session_interrupted(pool->session)) {
        while (crew.collected + crew.workers.length < pool->count && cores_take(&crew.cores, running->len))
            start_job(&crew);
        cores_give_back(&crew.cores, running->len);
        if (pool->wait) pool->wait(crew.collected, pool->context);
        session_pause();
        reap_workers(&crew, WNOHANG);
        if (!collect_finished(&crew)) break;
    }
    dismiss_workers(&crew);
}
