#include "strategies/skeleton/search.h"

#include "strategies/common/chase.h"
#include "strategies/skeleton/belief.h"
#include "strategies/skeleton/choose.h"

#include <string.h>

#define SETTING(flag, kind, field) SK_SETTING(flag, kind, sk_search_settings, field)

const sk_option sk_search_options[] = {
    {SETTING("regrow", NUMBER, regrow), "RATE", "0.004",
     "propagate: what an unseen segment gains per second", "[0,)"},
    {SETTING("lambda", NUMBER, lambda), "SHARE", "0.1",
     "diffuse: the neighbours' share in a segment's value, per 0.02 s", "[0,1]"},
    {SETTING("belief-every", NUMBER, belief_every), "T", "0",
     "seconds between updates of the belief; 0 is every tick", "[0,)"},
    {SETTING("w-prob", NUMBER, w_prob), "W", "1",
     "in choosing a segment, the reward for its value"},
    {SETTING("w-dist", NUMBER, w_dist), "W", "0.8",
     "in choosing a segment, the cost of its distance"},
    {SETTING("w-apart", NUMBER, w_apart), "W", "1",
     "in choosing a segment, the reward for keeping apart"},
    {SETTING("apart", CHOICE, apart), "NAME", "goals",
     "what of the other guards to keep apart from", .choices = "goals,guards,routes"},
    {0},
};

struct sk_search {
    sk_squad *squad;
    sk_search_settings settings;
    uint64_t *sure; /* if the watch gives only candidates: the segments seen so far */
    sk_segment_chooser chooser;
    void *context;
    sk_chase chase;
    sk_watch watch;
    sk_last_patch *last_patches; /* by guard */
    sk_belief belief;
    sk_choosing choosing;
    int64_t update_ticks, next_update;
    int64_t glance_ticks;
    int64_t *glanced;    /* with --miss, by segment: 1 + the glance in which it last counted */
    double give_up_time; /* by when the hider could be anywhere; INFINITY once that is said */
};

/* Whether all guards have one cone, and only walls stop it. */
static bool is_bare(const sk_scenario *scenario) {
    return !scenario->bodies[SK_GUARDS] && sk_scenery_is_empty(&scenario->world->features.scenery);
}

static sk_cone watched_cone(const sk_scenario *scenario) {
    return is_bare(scenario) ? scenario->keenest[SK_GUARDS].cone
                             : sk_scenario_widest_cone(scenario);
}

bool sk_search_prepare(sk_role *role, sk_error *err) {
    return sk_role_share(role, &sk_watch_cache,
                         sk_watch_range(role->world, watched_cone(role->scenario).range), err);
}

static bool read_belief(void *state, float *values) {
    const sk_search *search = state;
    if (!search->chase.on)
        memcpy(values, search->belief.value, (size_t)search->belief.roads->count * sizeof *values);
    return !search->chase.on;
}

static void init(sk_search *search, sk_belief_model model) {
    sk_squad *squad = search->squad;
    const sk_settings *rules = squad->settings;
    sk_settings_fill(rules, sk_search_options, &search->settings);
    search->update_ticks = sk_settings_ticks(rules, search->settings.belief_every);
    search->glance_ticks = sk_settings_ticks(rules, rules->glance);
    sk_chase_init(&search->chase, squad);
    sk_watch_init(&search->watch, squad->role->shared, watched_cone(squad->role->scenario),
                  squad->arena);
    sk_belief_init(&search->belief, model, squad, &search->settings, &search->watch,
                   (double)search->update_ticks * rules->tick);
    sk_choosing_init(&search->choosing, squad, &search->settings);
    SK_ARENA_NEW(squad->arena, search->last_patches, squad->role->team_size);
    if (rules->miss > 0)
        SK_ARENA_NEW(squad->arena, search->glanced, squad->world->roads->count);
    if (!is_bare(squad->role->scenario))
        SK_ARENA_NEW(squad->arena, search->sure, search->watch.words);
}

sk_search *sk_search_start(sk_squad *squad, sk_belief_model model, sk_segment_chooser chooser,
                           void *context, sk_error *err) {
    if (squad->role->strategy->prepare != sk_search_prepare) {
        sk_fail(err, "%s searches, but is not an SK_SEARCH_STRATEGY", squad->role->strategy->name);
        return NULL;
    }
    sk_search *search;
    if (SK_ARENA_NEW(squad->arena, search, 1)) {
        *search = (sk_search){
            .squad = squad, .chooser = chooser, .context = context, .give_up_time = INFINITY};
        init(search, model);
    }
    if (!search || !sk_arena_ok(squad->arena, err)) {
        (void)sk_fail_memory(err);
        return NULL;
    }
    sk_belief_reset(&search->belief, 1); /* a hider not yet seen may be anywhere */
    sk_episode_show(squad->episode, (sk_overlay){.name = "belief",
                                                 .on = SK_ON_SEGMENTS,
                                                 .count = squad->world->roads->count,
                                                 .every = 0.2,
                                                 .read = read_belief,
                                                 .state = search});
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
        search->choosing.known.goal_segments[squad->members[i]] = SK_NONE;
    for (int i = 0; i < search->chase.quarry_count; i++) {
        const sk_sighting *hider = &search->chase.quarry[i];
        int seed = sk_watch_nearest(
            search->watch.map, sk_mesh_locate(squad->world->sight, hider->position), hider->facing);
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
    double speed = squad->role->body[SK_HIDERS].speed;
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

/* Looks with the widest cone through walls alone, and keeps what this guard really notices. */
static void look_with_care(sk_search *search, const sk_agent *guard) {
    const sk_squad *squad = search->squad;
    sk_watch *watch = &search->watch;
    sk_place eye = sk_agent_eye(guard);
    memcpy(search->sure, watch->seen, (size_t)watch->words * sizeof *watch->seen);
    sk_watch_look(watch, &search->last_patches[guard->id], &eye, &guard->facing);
    for (int word = 0; word < watch->words; word++)
        for (uint64_t bits = watch->seen[word] & ~search->sure[word]; bits; bits &= bits - 1)
            if (!sk_watch_confirm(watch, squad->vision, &sk_squad_body(squad, guard->id)->cone, eye,
                                  guard->facing, 64 * word + __builtin_ctzll(bits)))
                watch->seen[word] ^= bits & -bits;
}

static void update_belief(sk_search *search) {
    const sk_squad *squad = search->squad;
    sk_watch_clear(&search->watch);
    for (int id = 0; id < squad->role->team_size; id++) {
        const sk_agent *guard = &squad->team[id];
        sk_place eye = sk_agent_eye(guard);
        if (search->sure)
            look_with_care(search, guard);
        else
            sk_watch_look(&search->watch, &search->last_patches[id], &eye, &guard->facing);
        /* Having come as near as it can counts as seeing, or a guard sent to a segment that lies in
         * a wall would wait there for ever. */
        int goal = search->choosing.known.goal_segments[id];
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
        const sk_patch_view *patch = search->last_patches[guard].patch;
        *segment = sk_choosing_best(&search->choosing, guard, patch ? patch->anchor : SK_NONE,
                                    search->belief.value);
        return true;
    }
    sk_distances *known = &search->choosing.known;
    if (!sk_distances_measure(known, guard, SK_NONE, true))
        return true;
    const sk_roads *roads = search->squad->world->roads;
    sk_choice choice = {guard,        roads->count,   search->belief.value, known->own.distances,
                        known->apart, roads->diameter};
    if (!search->chooser(search->context, search->squad, &choice, segment, err))
        return false;
    if (*segment < SK_NONE || *segment >= choice.count)
        return sk_fail(err, "%s chose segment %d of %d", search->squad->role->strategy->name,
                       *segment, choice.count);
    return true;
}

static bool send_on(sk_search *search, int guard, sk_error *err) {
    sk_squad *squad = search->squad;
    int segment = SK_NONE;
    if (!pick_segment(search, guard, &segment, err))
        return false;
    int *goal = &search->choosing.known.goal_segments[guard];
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
        int goal = search->choosing.known.goal_segments[guard];
        bool due = squad->team[guard].order == SK_ORDER_NONE ||
                   (goal != SK_NONE && sk_watch_sees(&search->watch, goal));
        if (due && !send_on(search, guard, err))
            return false;
    }
    return true;
}
