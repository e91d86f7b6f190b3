/* Outside agents: strategies that are played by another program, through the line protocol of
 * docs/outside-agents.md. They are `external` for either team, and `external-propagate` and
 * `external-diffuse`, in which the engine keeps the belief and the program chooses segments.
 *
 * Each thread has a process for the run that it is working on, which plays one episode after
 * another. */
#ifndef SK_CLI_OUTSIDE_OUTSIDE_H
#define SK_CLI_OUTSIDE_OUTSIDE_H

#include "sim/strategy.h"

/* These and the built-in ones. Freeing a scenario ends its processes. */
extern const sk_catalog sk_with_outside;

/* The seconds that a program has for each answer; 0 is for ever. Set it before any episode. */
void sk_outside_set_timeout(double seconds);

/* By side: the command, and a hash of the files that it names. Either may be NULL. */
typedef struct {
    const char *command[SK_SIDES], *files[SK_SIDES];
    int ask_every; /* ticks */
    bool blind;
} sk_outside_settings;

extern const sk_option sk_outside_options[];

/* Readies a sweep's settings to be hashed and stored: empties the commands of the runs that do not
 * use them, and hashes the files that the others name. It fails if a command is missing, or is
 * used by no run. */
bool sk_outside_settle(sk_settings *sweep, size_t count, sk_error *err);

#endif
