#include "cli/child.h"

#include "base/maths.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { READ_END, WRITE_END };

/* How often to ask whether a silent child has died, its output held open by a child of its own. */
enum { GLANCE_MILLISECONDS = 100 };

/* The leader of the group. Its input is a pipe that only we hold, so however we die, it reads
 * end-of-file and takes the group with it. No signal handler could do as much. */
static const char keeper_script[] = "trap '' HUP INT TERM; read -r line; kill -s KILL 0";

struct sk_child {
    pid_t keeper, process; /* 0 if not running */
    int status;            /* of `process`, once it has ended */
    /* We keep the read end of `input` open too, so that writing never raises SIGPIPE. */
    int lifeline[2], input[2], output[2];
    bool output_ended;
    double allowed, deadline;

    sk_text outbox;
    size_t sent;
    char inbox[4 * SK_CHILD_LINE_LIMIT];
    size_t read_from, read_to;
    char line[SK_CHILD_LINE_LIMIT + 1], last_line[SK_CHILD_LINE_LIMIT + 1];
};

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void close_end(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

/* Group 0 starts a new one, and output -1 is none. Returns 0 or an errno. */
static int spawn(pid_t *process, const char *script, pid_t group, int input, int output) {
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setpgroup(&attributes, group);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETSIGDEF);
    posix_spawn_file_actions_init(&files);
    int failure = posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    if (failure == 0)
        failure = output >= 0 ? posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO)
                              : posix_spawn_file_actions_addclose(&files, STDOUT_FILENO);
    char *arguments[] = {"sh", "-c", (char *)script, NULL};
    if (failure == 0)
        failure = posix_spawn(process, "/bin/sh", &files, &attributes, arguments, environ);
    posix_spawn_file_actions_destroy(&files);
    posix_spawnattr_destroy(&attributes);
    return failure;
}

static int launch(sk_child *child, const char *command) {
    if (pipe2(child->lifeline, O_CLOEXEC) != 0 || pipe2(child->input, O_CLOEXEC) != 0 ||
        pipe2(child->output, O_CLOEXEC) != 0 ||
        fcntl(child->input[WRITE_END], F_SETFL, O_NONBLOCK) != 0)
        return errno;
    int failure = spawn(&child->keeper, keeper_script, 0, child->lifeline[READ_END], -1);
    if (failure == 0)
        failure = spawn(&child->process, command, child->keeper, child->input[READ_END],
                        child->output[WRITE_END]);
    close_end(&child->lifeline[READ_END]);
    close_end(&child->output[WRITE_END]);
    return failure;
}

sk_child *sk_child_start(const char *command, sk_error *err) {
    sk_child *child;
    if (!SK_NEW(child, 1, err))
        return NULL;
    for (int end = READ_END; end <= WRITE_END; end++)
        child->lifeline[end] = child->input[end] = child->output[end] = -1;
    child->deadline = INFINITY;
    int failure = launch(child, command);
    if (failure == 0)
        return child;
    sk_error_set(err, SK_FAILED, "could not be started: %s", strerror(failure));
    sk_child_end(child, 0);
    return NULL;
}

sk_text *sk_child_outbox(sk_child *child) {
    return &child->outbox;
}

void sk_child_allow(sk_child *child, double seconds) {
    child->allowed = seconds;
    child->deadline = seconds > 0 ? now() + seconds : INFINITY;
}

const char *sk_child_last_line(const sk_child *child) {
    return child->last_line;
}

void sk_child_flush(sk_child *child) {
    if (child->sent == child->outbox.length)
        return;
    ssize_t written = write(child->input[WRITE_END], child->outbox.data + child->sent,
                            child->outbox.length - child->sent);
    child->sent += written > 0 ? (size_t)written : 0;
    if (child->sent == child->outbox.length) {
        sk_text_clear(&child->outbox);
        child->sent = 0;
    }
}

static bool has_exited(sk_child *child) {
    if (child->process != 0 && waitpid(child->process, &child->status, WNOHANG) != 0)
        child->process = 0;
    return child->process == 0;
}

/* Waits a moment for either pipe, and moves what it can. False if nothing happened. */
static bool exchange(sk_child *child, double milliseconds) {
    sk_child_flush(child);
    struct pollfd pipes[] = {
        {child->output_ended ? -1 : child->output[READ_END], POLLIN, 0},
        {child->sent < child->outbox.length ? child->input[WRITE_END] : -1, POLLOUT, 0}};
    if (poll(pipes, SK_COUNT(pipes), (int)ceil(milliseconds)) <= 0)
        return false;
    if (pipes[0].revents != 0) {
        child->read_to -= child->read_from;
        memmove(child->inbox, child->inbox + child->read_from, child->read_to);
        child->read_from = 0;
        ssize_t count = read(child->output[READ_END], child->inbox + child->read_to,
                             sizeof child->inbox - child->read_to);
        child->read_to += count > 0 ? (size_t)count : 0;
        child->output_ended = count == 0 || (count < 0 && errno != EINTR);
    }
    return true;
}

/* A NUL would hide the rest of the line, so it becomes a character that no protocol takes. */
static void take_line(sk_child *child, size_t length) {
    const char *start = child->inbox + child->read_from;
    length = SK_MIN(length, SK_CHILD_LINE_LIMIT);
    length -= length > 0 && start[length - 1] == '\r';
    for (size_t i = 0; i < length; i++)
        child->last_line[i] = start[i] != '\0' ? start[i] : '\x7f';
    child->last_line[length] = '\0';
    memcpy(child->line, child->last_line, length + 1);
}

static void explain_silence(sk_child *child, sk_error *err) {
    /* A process closes its files a moment before it can be waited for. */
    for (int i = 0; child->output_ended && i < 5 * GLANCE_MILLISECONDS && !has_exited(child); i++)
        poll(NULL, 0, 1);
    if (child->read_to > child->read_from)
        take_line(child, child->read_to - child->read_from);
    if (has_exited(child) && WIFSIGNALED(child->status))
        sk_error_set(err, SK_FAILED, "was killed by signal %d", WTERMSIG(child->status));
    else if (has_exited(child))
        sk_error_set(err, SK_FAILED, "exited with status %d", WEXITSTATUS(child->status));
    else if (child->output_ended)
        sk_error_set(err, SK_FAILED, "closed its output");
    else
        sk_error_set(err, SK_FAILED,
                     "stalled, with no full answer in %g s (end each answer with a newline and "
                     "flush it, or raise --agent-timeout)",
                     child->allowed);
}

char *sk_child_read(sk_child *child, sk_error *err) {
    for (bool alive = true; sk_text_ok(&child->outbox, err);) {
        const char *start = child->inbox + child->read_from;
        const char *end = memchr(start, '\n', child->read_to - child->read_from);
        size_t length = end ? (size_t)(end - start) : child->read_to - child->read_from;
        if (length > SK_CHILD_LINE_LIMIT) {
            take_line(child, length);
            sk_error_set(err, SK_FAILED, "sent a line of over %d bytes", SK_CHILD_LINE_LIMIT);
            break;
        }
        if (end) {
            take_line(child, length);
            child->read_from += length + 1;
            return child->line;
        }
        double left = 1000 * (child->deadline - now());
        if (!alive || child->output_ended || left <= 0) {
            explain_silence(child, err);
            break;
        }
        alive = exchange(child, SK_MIN(left, GLANCE_MILLISECONDS)) || !has_exited(child) ||
                exchange(child, 0);
    }
    return NULL;
}

static void reap(pid_t process) {
    while (process != 0 && waitpid(process, NULL, 0) < 0 && errno == EINTR)
        continue;
}

void sk_child_end(sk_child *child, double grace) {
    if (!child)
        return;
    for (double deadline = now() + grace; now() < deadline && !has_exited(child);) {
        if (child->sent == child->outbox.length)
            close_end(&child->input[WRITE_END]);
        child->read_from = child->read_to;
        exchange(child, 1);
    }
    /* The keeper is not yet waited for, so its id can name no other group. */
    if (child->keeper != 0)
        kill(-child->keeper, SIGKILL);
    if (child->process != 0)
        kill(child->process, SIGKILL); /* it may have left the group */
    reap(child->process);
    reap(child->keeper);
    for (int end = READ_END; end <= WRITE_END; end++) {
        close_end(&child->lifeline[end]);
        close_end(&child->input[end]);
        close_end(&child->output[end]);
    }
    sk_text_free(&child->outbox);
    free(child);
}
