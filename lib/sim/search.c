#include "sim/search.h"

#include "sim/belief.h"
#include "sim/chase.h"
#include "sim/choose.h"

#include <string.h>

struct sk_search {
    sk_squad *squad;
    sk_chooser chooser;
    void *context;
    sk_chase chase;
    sk_watch watch;
    sk_stance *stances; /* by guard */
    sk_belief belief;
    sk_choosing choosing;
    int64_t update_ticks, next_update;
    int64_t glance_ticks;
    int64_t *glanced;    /* with --miss, by segment: 1 + the glance in which it last counted */
    double give_up_time; /* by when the hider could be anywhere; INFINITY once that is said */
};

sk_search *sk_search_start(sk_squad *squad, sk_belief_model model, sk_chooser chooser,
                           void *context, sk_error *err) {
    const sk_settings *settings = squad->settings;
    if (!squad->world->watch_map) {
        sk_error_set(err, SK_FAILED, "%s searches, but does not declare SK_WATCHES_SEGMENTS",
                     squad->brief->strategy->name);
        return NULL;
    }
    sk_search *search;
    if (SK_ARENA_NEW(squad->arena, search, 1)) {
        *search = (sk_search){.squad = squad,
                              .chooser = chooser,
                              .context = context,
                              .update_ticks = sk_settings_ticks(settings, settings->belief_every),
                              .glance_ticks = sk_settings_ticks(settings, settings->glance),
                              .give_up_time = INFINITY};
        sk_chase_init(&search->chase, squad);
        sk_watch_init(&search->watch, squad->world, &squad->brief->body[SK_GUARDS], squad->arena);
        sk_belief_init(&search->belief, model, squad, &search->watch,
                       (double)search->update_ticks * settings->tick);
        sk_choosing_init(&search->choosing, squad);
        SK_ARENA_NEW(squad->arena, search->stances, squad->brief->team_size);
        if (settings->miss > 0)
            SK_ARENA_NEW(squad->arena, search->glanced, squad->world->roads->count);
    }
    if (!search || !sk_arena_ok(squad->arena, err)) {
        (void)sk_fail_memory(err);
        return NULL;
    }
    sk_belief_reset(&search->belief, 1); /* a hider not yet seen may be anywhere */
    return search;
}

/* The idle member nearest by path; SK_NONE if none is idle, or can get there. */
static int nearest_idle(sk_squad *squad, sk_point place) {
    int best = SK_NONE;
    double shortest = INFINITY;
    for (int i = 0; i < squad->size; i++) {
        const sk_agent *guard = &squad->team[squad->members[i]];
        if (guard->order != SK_ORDER_NONE || sk_distance(guard->position, place) > shortest)
            continue;
        double distance = sk_squad_distance(squad, guard->position, place);
        if (distance < shortest - SK_TIE) {
            shortest = distance;
            best = guard->id;
        }
    }
    return best;
}

static void begin_search(sk_search *search) {
    sk_squad *squad = search->squad;
    sk_belief_reset(&search->belief, 0);
    for (int i = 0; i < squad->size; i++)
        search->choosing.terms.goal_segments[squad->members[i]] = SK_NONE;
    for (int i = 0; i < search->chase.quarry_count; i++) {
        const sk_sighting *hider = &search->chase.quarry[i];
        int seed = sk_watch_nearest(
            squad->world, sk_mesh_locate(squad->world->sight, hider->position), hider->facing);
        sk_belief_seed(&search->belief, seed, squad->time);
        int guard = nearest_idle(squad, hider->position);
        if (guard != SK_NONE && sk_squad_choose(squad, guard, hider->position, "hider", hider->id))
            sk_squad_bark(squad, guard, "checking the last known place");
    }
    for (int i = 0; squad->size > 1 && i < squad->size; i++) {
        if (squad->team[squad->members[i]].order == SK_ORDER_NONE) {
            sk_squad_bark(squad, squad->members[i], "splitting up");
            break;
        }
    }
    search->next_update = squad->tick;
    double speed = squad->brief->body[SK_HIDERS].speed;
    search->give_up_time =
        speed > 0 ? squad->time + squad->world->roads->diameter / speed : INFINITY;
}

/* A look can fail once a glance, so a segment is evidence once a glance too. */
static void keep_fresh_glances(sk_search *search) {
    sk_watch *watch = &search->watch;
    int64_t glance = 1 + search->squad->tick / search->glance_ticks;
    for (int word = 0; word < watch->words; word++) {
        for (uint64_t bits = watch->seen[word]; bits; bits &= bits - 1) {
            int64_t *counted = &search->glanced[64 * word + __builtin_ctzll(bits)];
            if (*counted == glance)
                watch->seen[word] ^= bits & -bits;
            *counted = glance;
        }
    }
}

static void update_belief(sk_search *search) {
    const sk_squad *squad = search->squad;
    sk_watch_clear(&search->watch);
    for (int id = 0; id < squad->brief->team_size; id++) {
        const sk_agent *guard = &squad->team[id];
        sk_place eye = {guard->position, guard->eye_triangle};
        sk_watch_look(&search->watch, &search->stances[id], &eye, &guard->facing);
        /* Having come as near as it can counts as seeing, or a guard sent to a segment that lies in
         * a wall would wait there for ever. */
        int goal = search->choosing.terms.goal_segments[id];
        if (guard->order == SK_ORDER_NONE && goal != SK_NONE)
            sk_watch_add(&search->watch, goal);
    }
    if (search->glanced)
        keep_fresh_glances(search);
    sk_belief_update(&search->belief, squad->time);
}

static bool pick_segment(sk_search *search, int guard, int *segment, sk_error *err) {
    sk_belief_revive(&search->belief);
    if (!search->chooser) {
        const sk_patch *patch = search->stances[guard].patch;
        *segment = sk_choosing_best(&search->choosing, guard, patch ? patch->anchor : SK_NONE,
                                    search->belief.value);
        return true;
    }
    sk_terms *terms = &search->choosing.terms;
    if (!sk_terms_measure(terms, guard, SK_NONE, true))
        return true;
    const sk_roads *roads = search->squad->world->roads;
    sk_choice choice = {guard,        roads->count,   search->belief.value, terms->own.distances,
                        terms->apart, roads->diameter};
    if (!search->chooser(search->context, search->squad, &choice, segment, err))
        return false;
    if (*segment < SK_NONE || *segment >= choice.count)
        return sk_fail(err, "%s chose segment %d of %d", search->squad->brief->strategy->name,
                       *segment, choice.count);
    return true;
}

static bool send_on(sk_search *search, int guard, sk_error *err) {
    sk_squad *squad = search->squad;
    int segment = SK_NONE;
    if (!pick_segment(search, guard, &segment, err))
        return false;
    int *goal = &search->choosing.terms.goal_segments[guard];
    if (segment == *goal && segment != SK_NONE) /* with --miss, it may be worth another look */
        return true;
    bool sent =
        segment != SK_NONE &&
        sk_squad_choose(squad, guard, squad->world->roads->stands[segment].at, "segment", segment);
    if (!sent)
        sk_squad_stop(squad, guard);
    *goal = sent ? segment : SK_NONE;
    return true;
}

bool sk_search_decide(sk_search *search, sk_error *err) {
    sk_squad *squad = search->squad;
    sk_chase_state state = sk_chase_decide(&search->chase, squad);
    if (state == SK_CHASE_ON)
        return true;
    if (state == SK_CHASE_JUST_LOST)
        begin_search(search);
    if (squad->tick < search->next_update)
        return true;
    search->next_update = squad->tick + search->update_ticks;
    update_belief(search);
    if (squad->time >= search->give_up_time) {
        search->give_up_time = INFINITY;
        sk_squad_bark(squad, squad->members[0], "giving up");
    }
    for (int i = 0; i < squad->size; i++) {
        int guard = squad->members[i];
        int goal = search->choosing.terms.goal_segments[guard];
        bool due = squad->team[guard].order == SK_ORDER_NONE ||
                   (goal != SK_NONE && sk_watch_sees(&search->watch, goal));
        if (due && !send_on(search, guard, err))
            return false;
    }
    return true;
}

bool sk_search_belief(void *search, float *values) {
    const sk_search *searching = search;
    if (searching->chase.on)
        return false;
    memcpy(values, searching->belief.value,
           (size_t)searching->belief.roads->count * sizeof *values);
    return true;
}
