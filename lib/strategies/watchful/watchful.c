/* `watchful`: guards that are fair. Each must notice a hider before it gives chase, and knows only
 * what it has seen, heard or been told. docs/stealth.md has the table of states. */
#include "strategies/watchful/guards.h"

#include <string.h>

static const sk_option options[] = {
    {SK_LATER_SETTING("notice", NUMBER, settings, notice), "T", "0.8",
     "watchful: seconds of sight before a guard gives chase", "[0,)"},
    {SK_LATER_SETTING("call", NUMBER, settings, call), "L", "15",
     "watchful: how far, by path, a chasing guard calls others", "[0,)"},
    {SK_LATER_SETTING("give-up", NUMBER, settings, give_up), "T", "30",
     "watchful: seconds of searching before guards go back", "[0,)"},
    {0},
};

/* In seconds: between one guard's barks, and for looking round. */
static const double bark_gap = 2, look_time = 2.1;

static const char *const state_names[] = {"patrolling", "suspicious", "chasing", "searching",
                                          "returning"};

/* ---- One guard ---- */

static void bark(watch *all, int id, const char *text) {
    guard *own = &all->guards[id];
    own->unsaid = all->squad->tick < own->next_bark ? text : NULL;
    if (own->unsaid || !text)
        return;
    own->next_bark = all->squad->tick + ticks(all, bark_gap) + 1;
    sk_squad_bark(all->squad, id, text);
}

void sk_watchful_become(watch *all, int id, state next, const char *words) {
    guard *own = &all->guards[id];
    if (own->doing == next)
        return;
    own->doing = next;
    own->walking = false;
    own->turns = 0;
    own->next_move = all->squad->tick;
    own->place = SK_NONE;
    sk_squad_stop(all->squad, id);
    sk_squad_run(all->squad, id, next == CHASING);
    sk_squad_set_state(all->squad, id, state_names[next]);
    bark(all, id, words);
}

static bool is_caught(const watch *all, const sk_agent *agent, const sk_sighting *hider) {
    const sk_settings *rules = all->squad->settings;
    return rules->rules == SK_RULES_ELIMINATE ||
           (rules->rules == SK_RULES_CATCH &&
            sk_distance_squared(agent->position, hider->position) <= rules->reach * rules->reach);
}

static void look(watch *all, const sk_agent *agent, guard *own) {
    hunt *chase = own->hunt && own->hunt->doing == CHASING ? own->hunt : NULL;
    own->sees = NULL;
    for (int i = 0; i < agent->sighting_count; i++) {
        const sk_sighting *hider = &agent->sightings[i];
        bool caught = is_caught(all, agent, hider);
        if (chase && hider->id == chase->quarry.id) {
            chase->quarry = *hider;
            chase->seen = true;
            chase->caught |= caught;
        }
        if (!caught &&
            (!own->sees || sk_distance_squared(agent->position, hider->position) <
                               sk_distance_squared(agent->position, own->sees->position)))
            own->sees = hider;
    }
    if (own->doing == CHASING || (!own->sees && own->awareness == 0))
        return;
    double step = all->squad->settings->tick / SK_MAX(all->settings.notice, 1e-9);
    own->awareness = sk_clamp(own->awareness + (own->sees ? step : -step / 2), 0, 1);
    if (own->awareness > 1 - 1e-9)
        own->awareness = 1;
}

static void act_as_camera(watch *all, int id, guard *own) {
    sk_squad *squad = all->squad;
    if (own->hunt && (!own->sees || own->hunt->doing != CHASING || own->hunt->size == 0))
        sk_hunt_set(all, id, NULL);
    if (!own->sees || own->awareness < 1 || own->hunt)
        return;
    int nearest = SK_NONE;
    double least = INFINITY;
    for (int i = 0; i < squad->size; i++) {
        const sk_agent *other = &squad->team[squad->members[i]];
        double distance = sk_squad_distance(squad, squad->team[id].position, other->position);
        nearest = distance < least && !other->steered ? other->id : nearest;
        least = nearest == other->id ? distance : least;
    }
    if (nearest == SK_NONE)
        return;
    bark(all, id, "intruder on camera");
    if (all->guards[nearest].doing != CHASING)
        sk_hunt_begin(all, nearest, own->sees, "on my way");
    sk_hunt_set(all, id, all->guards[nearest].hunt);
}

static void investigate(watch *all, const sk_agent *agent, guard *own) {
    sk_squad *squad = all->squad;
    /* A turn may take no time, so each is less than the width of the cone. */
    double turns = sk_clamp(floor(360 / sk_squad_body(squad, agent->id)->cone.fov) + 1, 3, 36);
    if (own->sees || agent->hears) {
        own->clue = own->sees ? own->sees->position : sk_squad_noise(squad, agent->id);
        if (own->sees || own->turns > 0)
            own->next_move = squad->tick;
        own->walking = false;
        own->turns = 0;
    }
    if (own->sees) {
        sk_squad_face(squad, agent->id, sk_sub(own->clue, agent->position));
    } else if (squad->tick < own->next_move) {
        return;
    } else if (!own->walking) {
        own->walking = true;
        own->next_move = squad->tick + ticks(all, squad->settings->replan);
        sk_squad_choose(squad, agent->id, own->clue, "clue", SK_NONE);
    } else if (agent->order == SK_ORDER_NONE && own->turns++ < turns) {
        own->next_move = squad->tick + ticks(all, look_time / turns);
        sk_squad_face(squad, agent->id, sk_rotate(agent->facing, sk_direction(360 / turns)));
    } else if (agent->order == SK_ORDER_NONE) {
        sk_watchful_become(all, agent->id, RETURNING, "it was nothing");
    }
}

/* To the nearest waypoint of its round, or else to its post. */
static void go_back(watch *all, const sk_agent *agent, guard *own) {
    sk_squad *squad = all->squad;
    sk_round *round = &own->round;
    if (!own->walking) {
        double least = INFINITY;
        for (int i = 0; i < round->count; i++) {
            double distance = sk_squad_distance(squad, agent->position, round->stops[i].at);
            round->next = distance < least ? i : round->next;
            least = SK_MIN(least, distance);
        }
        own->walking = true;
        sk_squad_choose(squad, agent->id, round->count ? round->stops[round->next].at : own->post,
                        round->count ? "waypoint" : "post", round->count ? round->next : SK_NONE);
    } else if (agent->order == SK_ORDER_NONE) {
        sk_watchful_become(all, agent->id, PATROLLING, NULL);
        round->doing = SK_ROUND_WALKING;
        if (!round->count || isnan(round->stops[round->next].heading))
            sk_squad_face(squad, agent->id, round->count > 1 ? agent->facing : own->post_facing);
    }
}

/* It has been handed back, perhaps somewhere else, and took no orders while it was steered. */
static void resume(watch *all, const sk_agent *agent, guard *own) {
    own->hand_backs = agent->hand_backs;
    if (own->doing == PATROLLING && own->round.count == 0)
        sk_watchful_become(all, agent->id, RETURNING, NULL);
    own->walking = false;
    sk_squad_run(all->squad, agent->id, own->doing == CHASING);
    sk_squad_set_state(all->squad, agent->id, state_names[own->doing]);
}

static void act(watch *all, const sk_agent *agent, guard *own) {
    int id = agent->id;
    if (own->hand_backs != agent->hand_backs)
        resume(all, agent, own);
    if ((own->doing == PATROLLING || own->doing == RETURNING) && (own->sees || agent->hears))
        sk_watchful_become(all, id, SUSPICIOUS, own->sees ? "who's there?" : "what was that?");
    if (own->sees && own->doing == CHASING && !own->hunt->seen) {
        own->hunt->quarry = *own->sees; /* the one that it was after is gone */
        own->hunt->seen = true;
        own->hunt->caught = false;
    } else if (own->sees && own->doing == SEARCHING) {
        sk_hunt_begin(all, id, own->sees, "there!");
    } else if (own->sees && own->doing == SUSPICIOUS && own->awareness == 1) {
        sk_hunt_begin(all, id, own->sees, "intruder!");
    }
    if (own->doing == SEARCHING && agent->hears &&
        all->squad->time > own->hunt->whereabouts.lost_time + 1) {
        sk_point noise = sk_squad_noise(all->squad, id);
        sk_whereabouts_start(&own->hunt->whereabouts, all->squad, (sk_sighting){.position = noise});
        own->walking = sk_squad_choose(all->squad, id, noise, "clue", SK_NONE);
        bark(all, id, "over there");
    }
    if (own->doing == PATROLLING)
        sk_round_walk(&own->round, all->squad, agent);
    if (own->doing == SUSPICIOUS)
        investigate(all, agent, own);
    if (own->doing == RETURNING)
        go_back(all, agent, own);
    if (own->unsaid)
        bark(all, id, own->unsaid);
}

/* ---- The squad ---- */

static bool decide(sk_squad *squad, sk_error *err) {
    watch *all = squad->state;
    for (hunt *each = all->hunts; each < all->hunts + all->hunt_count; each++)
        each->seen = false;
    for (int i = 0; i < all->minded_count; i++)
        look(all, &squad->team[all->minded[i]], &all->guards[all->minded[i]]);
    for (int i = 0; i < all->minded_count; i++) {
        const sk_agent *agent = &squad->team[all->minded[i]];
        if (agent->camera)
            act_as_camera(all, agent->id, &all->guards[agent->id]);
        else
            act(all, agent, &all->guards[agent->id]);
    }
    for (hunt *each = all->hunts; each < all->hunts + all->hunt_count; each++) {
        if (!sk_arena_ok(squad->arena, err))
            return false;
        if (each->size > 0)
            sk_hunt_run(all, each);
    }
    return sk_arena_ok(squad->arena, err);
}

static bool read_awareness(void *context, float *values) {
    const watch *all = context;
    for (int id = 0; id < all->squad->role->team_size; id++)
        values[id] = (float)all->guards[id].awareness;
    return true;
}

static bool read_whereabouts(void *context, float *values) {
    const watch *all = context;
    int32_t cells = ((const sk_search_grounds *)all->squad->role->shared)->lattice.floor.count;
    bool any = false;
    for (const hunt *each = all->hunts; each < all->hunts + all->hunt_count; each++) {
        if (each->size == 0 || each->doing != SEARCHING)
            continue;
        if (!any)
            memset(values, 0, (size_t)cells * sizeof *values);
        any = true;
        for (int32_t i = 0; i < each->whereabouts.listed_count; i++) {
            int32_t place = each->whereabouts.listed[i];
            float tenths = ceilf(10 * sk_whereabouts_worth(&each->whereabouts, place));
            if (place < cells)
                values[place] = SK_MAX(values[place], tenths / 10);
        }
    }
    return any;
}

static void show(watch *all) {
    const sk_squad *squad = all->squad;
    const sk_floor *floor = &((const sk_search_grounds *)squad->role->shared)->lattice.floor;
    sk_episode_show(squad->episode, (sk_overlay){.name = "awareness",
                                                 .on = SK_ON_GUARDS,
                                                 .count = squad->role->team_size,
                                                 .read = read_awareness,
                                                 .state = all});
    sk_episode_show(squad->episode, (sk_overlay){.name = "belief",
                                                 .on = SK_ON_CELLS,
                                                 .count = floor->count,
                                                 .places = floor->centres,
                                                 .side = floor->cell,
                                                 .every = search_interval,
                                                 .read = read_whereabouts,
                                                 .state = all});
    all->alarms = sk_episode_report(squad->episode, "alarms");
    all->alarms->number = 0;
}

static bool start(sk_squad *squad, sk_error *err) {
    int team = squad->role->team_size;
    watch *all;
    if (!SK_ARENA_NEW(squad->arena, all, 1))
        return sk_fail_memory(err);
    SK_ARENA_NEW(squad->arena, all->guards, team);
    SK_ARENA_NEW(squad->arena, all->minded, team);
    SK_ARENA_NEW(squad->arena, all->hunts, team + 1);
    SK_ARENA_NEW(squad->arena, all->ids, team);
    SK_ARENA_NEW(squad->arena, all->goals, team);
    if (!sk_arena_ok(squad->arena, err))
        return false;
    all->squad = squad;
    sk_settings_fill(squad->settings, options, &all->settings);
    for (int i = 0; i < squad->size; i++) {
        const sk_agent *agent = &squad->team[squad->members[i]];
        all->minded[all->minded_count++] = agent->id;
        all->guards[agent->id] = (guard){.round = sk_round_make(squad, agent->id),
                                         .post = agent->position,
                                         .post_facing = agent->facing};
        sk_squad_set_state(squad, agent->id, state_names[PATROLLING]);
    }
    for (int id = 0; id < team; id++)
        if (squad->team[id].camera)
            all->minded[all->minded_count++] = id;
    squad->state = all;
    show(all);
    return true;
}

static bool prepare(sk_role *role, sk_error *err) {
    return sk_round_prepare(role, err) && sk_search_grounds_prepare(role, err);
}

const sk_strategy sk_search_watchful = {
    .name = "watchful",
    .side = SK_GUARDS,
    .summary = "keep to the patrols, notice, call, chase, search and go back, knowing no more than "
               "is fair",
    .flags = SK_ONE_PER_PATROL,
    .options = options,
    .prepare = prepare,
    .start = start,
    .decide = decide,
};
