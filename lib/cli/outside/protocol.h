/* Private: the lines of the outside agents' protocol, which docs/outside-agents.md defines. A
 * change that an existing program could notice, other than new lines that need no answer or new
 * words at the end of a line, needs a new version. */
#ifndef SK_CLI_OUTSIDE_PROTOCOL_H
#define SK_CLI_OUTSIDE_PROTOCOL_H

#include "cli/child.h"
#include "sim/episode.h"
#include "strategies/skeleton/search.h"

#define SK_PROTOCOL_VERSION "1"

/* What is kept for one member of the squad between turns. */
typedef struct {
    int64_t contacts; /* ticks on which a guard saw a hider, or a hider was seen */
    bool stepping;
    sk_point direction; /* of the steps */
} sk_outside_member;

/* One episode with one program. */
typedef struct {
    sk_squad *squad;
    sk_child *child;
    sk_outside_member *members; /* by place in the squad */
    sk_text mail;               /* `message` lines, waiting for the next turn */
} sk_conversation;

/* ---- To the program (tell.c) ---- */

void sk_tell_level(sk_text *out, const sk_role *role, bool choosing);
void sk_tell_episode(sk_text *out, sk_squad *squad);
void sk_tell_message(sk_text *out, int receiver, const sk_message *message);

/* The tick, the percepts and the mail. It empties the mail and the counts of contacts. */
void sk_tell_percepts(sk_conversation *talk);
void sk_tell_choice(sk_text *out, const sk_choice *choice);
void sk_tell_end(sk_text *out, sk_score measures);

/* ---- From the program (hear.c). Messages start with a verb, as the child's do. ---- */

bool sk_hear_ready(sk_conversation *talk, sk_error *err);

/* Carries out orders, and answers questions, up to `done`. */
bool sk_hear_orders(sk_conversation *talk, sk_error *err);

/* Answers questions up to `segment`. */
bool sk_hear_choice(sk_conversation *talk, int count, int *segment, sk_error *err);

#endif
