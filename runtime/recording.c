/* Recording requests with their answers, and replaying them.
 *
 * A run records if its `recording_fd` is open for writing. Otherwise it replays, once the harness has let go
 * of its lock on the complete recording. A request that is refused or is not the recorded one goes to
 * `refusal_fd`, as a record, and ends the run.
 */
#include "runtime/request.h"

#include "runtime/descriptor.h"
#include "runtime/output.h"
#include "runtime/str.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

static const RtReach reaches[] = {
#define REQUEST(id, name, reach, shown) [RT_REQUEST_##id] = RT_REACH_##reach,
#include "runtime/requests.def"
#undef REQUEST
};

static struct {
    int64_t count; /* of the requests that were answered */
    bool replays;
    RtBytes rest;          /* of the recording that is replayed */
    const char *last_file; /* the source file that the last record named */
} requests;

static int64_t padding_after(const RtRecord *header) {
    return -(header->file_length + header->subject_length + header->content_length + header->answer_length) &
           7;
}

static RtBytes take_bytes(RtBytes *rest, int64_t length) {
    RtBytes taken = {rest->bytes, length};
    rest->bytes += length;
    rest->length -= length;
    return taken;
}

bool rt_next_record(RtBytes *rest, RtRecorded *recorded) {
    if (rest->length < (int64_t)sizeof(RtRecord)) return false;
    const RtRecord *header = (const RtRecord *)take_bytes(rest, sizeof(RtRecord)).bytes;
    int64_t texts =
        header->file_length + header->subject_length + header->content_length + header->answer_length;
    if (rest->length < texts + padding_after(header)) return false; /* its writer was killed */
    if (header->file_length) recorded->file = take_bytes(rest, header->file_length);
    recorded->header = header;
    recorded->request = (RtRequest){
        .kind = (RtRequestKind)header->kind, .number = header->number, .descriptor = header->descriptor};
    recorded->request.subject = take_bytes(rest, header->subject_length);
    recorded->request.content = take_bytes(rest, header->content_length);
    recorded->answer = take_bytes(rest, header->answer_length);
    take_bytes(rest, padding_after(header));
    return true;
}

/* Nothing is buffered, so a run that crashes leaves all that it asked. */
static void write_parts(int fd, const struct iovec *parts, int count) {
    ssize_t written = writev(fd, parts, count);
    size_t done = written < 0 ? 0 : (size_t)written;
    for (const struct iovec *part = parts; part < parts + count; part++) {
        size_t skipped = done < part->iov_len ? done : part->iov_len;
        done -= skipped;
        if (skipped < part->iov_len &&
            !rt_write_fully(fd, (char *)part->iov_base + skipped, part->iov_len - skipped))
            rt_fail_io("write the recording");
    }
}

static void write_record(int fd, const RtRequest *request, const RtAnswer *answer, RtBytes text) {
    const RtSite *site = &rt_options.sites[rt_site];
    bool is_same_file = requests.last_file && strcmp(site->file, requests.last_file) == 0;
    requests.last_file = site->file;
    RtRecord header = {request->kind,
                       request->number,
                       request->descriptor,
                       answer->error,
                       .line = site->line,
                       .column = site->column,
                       .file_length = is_same_file ? 0 : (int64_t)strlen(site->file),
                       .subject_length = request->subject.length,
                       .content_length = request->content.length,
                       .answer_length = text.length};
    memcpy(header.numbers, answer->numbers, sizeof header.numbers);
    const struct iovec parts[] = {{&header, sizeof header},
                                  {(void *)site->file, (size_t)header.file_length},
                                  {(void *)request->subject.bytes, (size_t)header.subject_length},
                                  {(void *)request->content.bytes, (size_t)header.content_length},
                                  {(void *)text.bytes, (size_t)header.answer_length},
                                  {&(int64_t){0}, (size_t)padding_after(&header)}};
    write_parts(fd, parts, sizeof parts / sizeof *parts);
}

void rt_report_requests(void) {
    if (requests.count) rt_print((int)rt_options.stats_fd, "requests=%" PRId64 "\n", requests.count);
}

void rt_refuse_request(const RtRequest *request) {
    requests.last_file = NULL;
    write_record((int)rt_options.refusal_fd, request, &(RtAnswer){0}, (RtBytes){0});
    rt_report_requests();
    rt_abandon("", RT_EXIT_IO);
}

static void begin(int fd) {
    requests.replays = (fcntl(fd, F_GETFL) & O_ACCMODE) == O_RDONLY;
    if (!requests.replays) return;
    while (flock(fd, LOCK_SH) != 0 && errno == EINTR) continue;
    struct stat status;
    if (fstat(fd, &status) != 0 || status.st_size == 0) return;
    requests.rest =
        (RtBytes){mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, fd, 0), status.st_size};
    if (requests.rest.bytes == MAP_FAILED) rt_out_of_memory();
}

static bool same_bytes(RtBytes a, RtBytes b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.bytes, b.bytes, (size_t)a.length) == 0);
}

static bool same_request(const RtRequest *a, const RtRequest *b) {
    return a->kind == b->kind && a->number == b->number && a->descriptor == b->descriptor &&
           same_bytes(a->subject, b->subject) && same_bytes(a->content, b->content);
}

bool rt_is_replaying(void) {
    return requests.replays;
}

/* Finds the record of a request that is to be replayed. Otherwise makes sure that it may be made. */
static bool find_answer(const RtRequest *request, RtRecorded *recorded) {
    if (rt_options.recording_fd && requests.count == 0) begin((int)rt_options.recording_fd);
    bool is_allowed =
        requests.replays
            ? rt_next_record(&requests.rest, recorded) && same_request(request, &recorded->request)
            : !rt_options.overlay_fd || reaches[request->kind] != RT_REACH_EXTERNAL;
    if (!is_allowed) rt_refuse_request(request);
    return requests.replays;
}

static void note_answer(const RtRequest *request, const RtAnswer *answer, RtBytes text) {
    if (!rt_options.recording_fd) return;
    if (!requests.replays) write_record((int)rt_options.recording_fd, request, answer, text);
    requests.count++;
}

void rt_ask(const RtRequest *request, RtAnswer *answer) {
    RtRecorded recorded = {0};
    if (find_answer(request, &recorded)) {
        answer->error = recorded.header->error;
        memcpy(answer->numbers, recorded.header->numbers, sizeof answer->numbers);
        if (answer->text)
            answer->text = rt_str_append(answer->text, recorded.answer.bytes, recorded.answer.length);
    } else {
        rt_meet_world(request, answer);
    }
    note_answer(request, answer,
                answer->text ? (RtBytes){answer->text->bytes, answer->text->length} : (RtBytes){0});
}

bool rt_replay_own(const RtRequest *request, RtBytes *answer) {
    RtRecorded recorded = {0};
    bool is_replayed = find_answer(request, &recorded);
    *answer = recorded.answer;
    return is_replayed;
}

void rt_conclude_own(const RtRequest *request, RtBytes answer) {
    note_answer(request, &(RtAnswer){0}, answer);
}
