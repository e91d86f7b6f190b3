/* The outside strategies, and the processes that they keep between episodes. */
#include "cli/outside/outside.h"

#include "cli/outside/protocol.h"
#include "strategies/list.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>

enum { GRACE_SECONDS = 2, QUOTE_LIMIT = 160 };

/* A process that has been told one run's level. The run is known by its role. */
typedef struct process {
    sk_child *child;
    const sk_role *run;
    const sk_strategy *strategy;
    struct process *next;
} process;

typedef struct {
    sk_conversation talk;
    process *process;
    sk_outside_settings settings;
    sk_search *search; /* if the engine keeps the belief */
    bool failed;
} state;

static double timeout = 10;
static pthread_mutex_t resting_lock = PTHREAD_MUTEX_INITIALIZER;
static process *resting; /* those between episodes */

void sk_outside_set_timeout(double seconds) {
    timeout = seconds;
}

/* Takes a resting process of that run, or else of that strategy; either may be NULL. */
static process *take_resting(const sk_role *run, const sk_strategy *strategy) {
    pthread_mutex_lock(&resting_lock);
    process **link = &resting;
    while (*link && (*link)->run != run && (*link)->strategy != strategy)
        link = &(*link)->next;
    process *found = *link;
    if (found)
        *link = found->next;
    pthread_mutex_unlock(&resting_lock);
    return found;
}

static void put_to_rest(process *finished) {
    pthread_mutex_lock(&resting_lock);
    finished->next = resting;
    resting = finished;
    pthread_mutex_unlock(&resting_lock);
}

static void end_process(process *ended, double grace) {
    if (ended)
        sk_child_end(ended->child, grace);
    free(ended);
}

static const char *command_of(const state *own) {
    return own->settings.command[own->talk.squad->role->side];
}

/* Text that is safe on a terminal. */
static void quote(const char *text, char out[QUOTE_LIMIT]) {
    size_t length = 0;
    for (; *text && length + sizeof "\\xff..." < QUOTE_LIMIT; text++) {
        unsigned char byte = (unsigned char)*text;
        length += (size_t)snprintf(out + length, QUOTE_LIMIT - length,
                                   byte >= ' ' && byte < 0x7f ? "%c" : "\\x%02x", byte);
    }
    snprintf(out + length, QUOTE_LIMIT - length, "%s", *text ? "..." : "");
}

/* Makes a whole message of one that starts with a verb. */
static bool fail_agent(state *own, sk_error *err) {
    const sk_squad *squad = own->talk.squad;
    const sk_error cause = *err;
    char command[QUOTE_LIMIT], line[QUOTE_LIMIT];
    quote(command_of(own), command);
    quote(own->talk.child ? sk_child_last_line(own->talk.child) : "", line);
    own->failed = true;
    return sk_fail(err, "at tick %" PRId64 ", the %ss' agent \"%s\" %s; %s%s%s", squad->tick,
                   sk_side_name(squad->role->side), command, cause.message,
                   *line ? "its last line was \"" : "it had printed nothing", line,
                   *line ? "\"" : "");
}

static void release(sk_role *run) {
    for (process *idle; (idle = take_resting(run, NULL));)
        end_process(idle, GRACE_SECONDS);
}

/* A new process takes the place of one from an earlier run, so a sweep never piles them up. */
static bool find_process(state *own, sk_error *err) {
    const sk_role *role = own->talk.squad->role;
    own->process = take_resting(role, NULL);
    if (own->process) {
        own->talk.child = own->process->child;
        return true;
    }
    end_process(take_resting(NULL, role->strategy), GRACE_SECONDS);
    if (!SK_NEW(own->process, 1, err))
        return false;
    own->talk.child = sk_child_start(command_of(own), err);
    *own->process = (process){own->talk.child, role, role->strategy, NULL};
    if (!own->talk.child)
        return fail_agent(own, err);
    sk_tell_level(sk_child_outbox(own->talk.child), role, own->search != NULL);
    sk_child_allow(own->talk.child, timeout);
    return sk_hear_ready(&own->talk, err) || fail_agent(own, err);
}

static bool choose(void *context, sk_squad *squad, const sk_choice *choice, int *segment,
                   sk_error *err) {
    (void)squad;
    state *own = context;
    sk_tell_percepts(&own->talk);
    sk_tell_choice(sk_child_outbox(own->talk.child), choice);
    sk_child_allow(own->talk.child, timeout);
    return sk_hear_choice(&own->talk, choice->count, segment, err) || fail_agent(own, err);
}

static bool start(sk_squad *squad, sk_error *err) {
    const sk_belief_model *model = squad->role->strategy->context;
    state *own;
    if (!SK_ARENA_NEW(squad->arena, own, 1) ||
        !SK_ARENA_NEW(squad->arena, own->talk.members, squad->size))
        return sk_fail_memory(err);
    own->talk.squad = squad;
    sk_settings_fill(squad->settings, sk_outside_options, &own->settings);
    if (model) {
        own->search = sk_search_start(squad, *model, choose, own, err);
        if (!own->search)
            return false;
    }
    squad->state = own;
    if (!find_process(own, err)) {
        end_process(own->process, 0);
        return false;
    }
    sk_tell_episode(sk_child_outbox(own->talk.child), squad);
    return true;
}

/* Keeps what happens between turns for the next. */
static void take_notes(sk_conversation *talk) {
    const sk_squad *squad = talk->squad;
    for (int member = 0; member < squad->size; member++) {
        const sk_agent *agent = &squad->team[squad->members[member]];
        talk->members[member].contacts +=
            squad->role->side == SK_GUARDS ? agent->sighting_count > 0 : agent->seen;
        const sk_message *message;
        for (sk_inbox inbox = sk_squad_inbox(squad, agent->id); (message = sk_inbox_next(&inbox));)
            sk_tell_message(&talk->mail, agent->id, message);
    }
}

static void keep_stepping(const sk_conversation *talk) {
    for (int member = 0; member < talk->squad->size; member++) {
        const sk_agent *agent = &talk->squad->team[talk->squad->members[member]];
        if (talk->members[member].stepping && !agent->out && agent->order == SK_ORDER_NONE)
            sk_squad_step(talk->squad, agent->id, talk->members[member].direction);
    }
}

static bool decide(sk_squad *squad, sk_error *err) {
    state *own = squad->state;
    take_notes(&own->talk);
    if (!sk_text_ok(&own->talk.mail, err))
        return false;
    if (own->search)
        return sk_search_decide(own->search, err);
    if (squad->tick % own->settings.ask_every == 0) {
        sk_tell_percepts(&own->talk);
        sk_text_add(sk_child_outbox(own->talk.child), "act\n");
        sk_child_allow(own->talk.child, timeout);
        if (!sk_hear_orders(&own->talk, err))
            return fail_agent(own, err);
    }
    keep_stepping(&own->talk);
    return true;
}

static void finish(sk_squad *squad) {
    state *own = squad->state;
    sk_score measures = sk_episode_score(squad->episode);
    if (own->failed || (!measures.finished && measures.end_time < squad->settings->duration)) {
        end_process(own->process, 0);
    } else {
        if (measures.finished) /* the tick of the last elimination has no decisions */
            take_notes(&own->talk);
        sk_tell_percepts(&own->talk);
        sk_tell_end(sk_child_outbox(own->talk.child), measures);
        sk_child_flush(own->talk.child);
        put_to_rest(own->process);
    }
    sk_text_free(&own->talk.mail);
}

#define STEPS .release = release, .start = start, .decide = decide, .finish = finish

static const sk_strategy guards = {
    .name = "external",
    .side = SK_GUARDS,
    .summary = "played by the program of --search-command",
    .options = sk_outside_options,
    STEPS,
};

static const sk_strategy hiders = {
    .name = "external",
    .side = SK_HIDERS,
    .summary = "played by the program of --hide-command",
    .options = sk_outside_options,
    STEPS,
};

static const sk_strategy propagating = {
    .name = "external-propagate",
    .summary = "as propagate, with segments chosen by the program of --search-command",
    SK_SEARCH_STRATEGY,
    .context = &(const sk_belief_model){SK_BELIEF_PROPAGATE},
    STEPS,
};

static const sk_strategy diffusing = {
    .name = "external-diffuse",
    .summary = "as diffuse, with segments chosen by the program of --search-command",
    SK_SEARCH_STRATEGY,
    .context = &(const sk_belief_model){SK_BELIEF_DIFFUSE},
    STEPS,
};

const sk_catalog sk_with_outside = {
    .strategies = (const sk_strategy *const[]){&guards, &hiders, &propagating, &diffusing, NULL},
    .base = &sk_built_in};
