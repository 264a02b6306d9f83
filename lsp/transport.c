/* JSON-RPC messages on stdin and stdout, each after a `Content-Length` header. */
#include "base/limits.h"
#include "lsp/server.h"

#include <poll.h>
#include <string.h>

enum { LONGEST_HEADER = 1024, LARGEST_MESSAGE = 2 * LIMIT_SOURCE_BYTES };

void transport_open(void) {
    setvbuf(stdin, NULL, _IONBF, 0);
}

bool input_is_waiting(int milliseconds) {
    struct pollfd input = {fileno(stdin), .events = POLLIN};
    return poll(&input, 1, milliseconds) > 0 && (input.revents & POLLIN);
}

/* 0 if the headers give no length that we accept. */
static guint64 read_headers(void) {
    static const char name[] = "Content-Length:";
    guint64 length = 0;
    for (char line[LONGEST_HEADER]; fgets(line, sizeof line, stdin);) {
        if (!*g_strstrip(line)) return length;
        if (g_ascii_strncasecmp(line, name, strlen(name)) == 0)
            g_ascii_string_to_unsigned(g_strchug(line + strlen(name)), 10, 1, LARGEST_MESSAGE, &length, NULL);
    }
    return 0;
}

bool receive_message(json_t **message) {
    size_t length = read_headers();
    g_autofree char *body = g_malloc(length);
    if (length == 0 || fread(body, 1, length, stdin) < length) return false;
    *message = parse_message(body, length);
    return true;
}

void send_message(json_t *message) {
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    g_autofree char *body = json_dumps(message, JSON_COMPACT);
    printf("Content-Length: %zu\r\n\r\n%s", strlen(body), body);
    fflush(stdout);
    json_decref(message);
}
