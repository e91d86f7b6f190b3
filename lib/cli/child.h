/* Private: a child process that is spoken to in lines, over its standard input and output. It
 * shares our standard error. One thread at a time may use a child.
 *
 * It runs in a process group of its own, and all of that group is killed when the child is ended or
 * when this process dies, even by SIGKILL. */
#ifndef SK_CLI_CHILD_H
#define SK_CLI_CHILD_H

#include "base/text.h"

enum { SK_CHILD_LINE_LIMIT = 4096 };

typedef struct sk_child sk_child;

/* Runs `command` with /bin/sh. NULL on failure. */
sk_child *sk_child_start(const char *command, sk_error *err);

/* What is added here is sent while we wait for a line, so neither side can block the other. */
sk_text *sk_child_outbox(sk_child *child);

/* Allows this many seconds, from now, for all the reads until the next call; 0 is for ever. */
void sk_child_allow(sk_child *child, double seconds);

/* The next line, without its end, valid until the next call. NULL if the child exits, is too slow,
 * or sends a line that is too long; the message then starts with a verb: "exited with status 3". */
char *sk_child_read(sk_child *child, sk_error *err);

/* The latest line read, or the start of one left unfinished; "" if it has said nothing. */
const char *sk_child_last_line(const sk_child *child);

/* Sends as much of the outbox as can go without waiting. */
void sk_child_flush(sk_child *child);

/* Sends what is left and then end-of-file, and gives the child `grace` seconds to exit by itself.
 */
void sk_child_end(sk_child *child, double grace);

#endif
