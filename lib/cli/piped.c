/* Whether a stream is being piped in, for a tool that has another input already (--db, a swapped
 * table). Simply reading would hang where standard input is an idle pipe, as under ssh or a build
 * server, and would swallow the list of a `while read` loop. */
#include "cli/work.h"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

/* How long a parent program has to start writing. An earlier stage has as long as it needs. */
enum { PATIENCE_MS = 100, PEEK_SIZE = 16 };

/* Whether the pipe is some process's standard output, as it is in a shell's pipeline. */
static bool has_earlier_stage(const struct stat *input) {
    char wanted[64];
    snprintf(wanted, sizeof wanted, "pipe:[%llu]", (unsigned long long)input->st_ino);
    DIR *processes = opendir("/proc");
    if (!processes)
        return true;
    bool found = false;
    for (struct dirent *entry; !found && (entry = readdir(processes));) {
        char path[sizeof entry->d_name + sizeof "/fd/1"], target[sizeof wanted] = "";
        snprintf(path, sizeof path, "%s/fd/1", entry->d_name);
        found = readlinkat(dirfd(processes), path, target, sizeof target - 1) > 0 &&
                strcmp(target, wanted) == 0;
    }
    closedir(processes);
    return found;
}

static bool is_readable_within(int milliseconds) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    return poll(&input, 1, milliseconds) > 0;
}

/* Copies the first bytes of standard input, and leaves them there. */
static ssize_t peek(const struct stat *input, char bytes[PEEK_SIZE]) {
    if (S_ISREG(input->st_mode))
        return pread(STDIN_FILENO, bytes, PEEK_SIZE, lseek(STDIN_FILENO, 0, SEEK_CUR));
    if (!S_ISFIFO(input->st_mode) && !S_ISSOCK(input->st_mode))
        return 0;
    /* The stage may finish while it is looked for, so the pipe is tried once more. */
    if (!is_readable_within(PATIENCE_MS) && !has_earlier_stage(input) && !is_readable_within(0))
        return 0;
    is_readable_within(-1);
    if (S_ISSOCK(input->st_mode))
        return recv(STDIN_FILENO, bytes, PEEK_SIZE, MSG_PEEK);
    int copy[2];
    if (pipe2(copy, O_CLOEXEC) != 0)
        return 0;
    ssize_t count = tee(STDIN_FILENO, copy[1], PEEK_SIZE, 0);
    if (count > 0)
        count = read(copy[0], bytes, (size_t)count);
    close(copy[0]);
    close(copy[1]);
    return count;
}

bool sk_stream_is_piped(void) {
    struct stat input;
    char bytes[PEEK_SIZE], ascii[PEEK_SIZE];
    ssize_t count = fstat(STDIN_FILENO, &input) == 0 ? peek(&input, bytes) : 0;
    size_t length = 0; /* without a byte order mark, or the zeros of UTF-16 */
    for (ssize_t i = 0; i < count && length < strlen("#skulk"); i++)
        if (bytes[i] && (unsigned char)bytes[i] < 0x80)
            ascii[length++] = bytes[i];
    return length > 0 && memcmp(ascii, "#skulk", length) == 0;
}
