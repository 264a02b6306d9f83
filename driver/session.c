#include "driver/session.h"

#include <stdio.h>
#include <time.h>

enum { PAUSE_NANOSECONDS = 20 * 1000 * 1000 };

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

Session *session_open(GError **error) {
    Session *session = g_new0(Session, 1);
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
