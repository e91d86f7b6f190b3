/* The loop of an episode. */
#include "sim/engine.h"

const char *sk_event_name(sk_event_kind kind) {
    static const char *const names[] = {"sighted", "lost",  "eliminated", "goal",    "bark",
                                        "heard",   "state", "reached",    "blocked", "obstacle"};
    return names[kind];
}

/* Up to this many pairs of agents, trying them all is quicker than binning. */
enum { FEW_PAIRS = 40 };

void sk_engine_record(sk_episode *episode, sk_event event) {
    event.time = episode->time;
    if (!episode->unrecorded)
        (void)SK_PUSH(&episode->events, &episode->failure, event);
}

void sk_episode_keep_no_events(sk_episode *episode) {
    episode->unrecorded = true;
}

static void allocate_team(sk_episode *episode, sk_side side) {
    const sk_scenario *scenario = episode->scenario;
    sk_team *team = &episode->teams[side];
    int count = scenario->team_size[side];
    SK_ARENA_NEW(&episode->lasting, team->agents, count);
    SK_ARENA_NEW(&episode->lasting, team->movers, count);
    SK_ARENA_NEW(&episode->lasting, team->floors, count);
    SK_ARENA_NEW(&episode->lasting, team->eyes, count);
    SK_ARENA_NEW(&episode->lasting, team->first_message, count + 1);
    /* Hiders are binned to be found by sight; guards mostly to be found close together. */
    double range = scenario->longest_range;
    sk_bins_init(&team->bins, episode->world->walk->bounds, side == SK_HIDERS ? range : 0, count,
                 &episode->lasting);
    team->count = episode->lasting.failed ? 0 : count;
}

/* Only what the level calls for, so that a tick can tell by these what it may skip. */
static void allocate_stealth(sk_episode *episode) {
    const sk_scenario *scenario = episode->scenario;
    const sk_scenery *scenery = &episode->world->features.scenery;
    sk_arena *arena = &episode->lasting;
    size_t doors = scenery->doors.count, hiders = (size_t)scenario->team_size[SK_HIDERS];
    if (doors) {
        SK_ARENA_NEW(arena, episode->closed, doors);
        SK_ARENA_NEW(arena, episode->bolts, doors);
        SK_ARENA_NEW(arena, episode->doorless, (size_t)scenario->team_size[SK_GUARDS] + hiders);
        SK_ARENA_NEW(arena, episode->locked, doors * hiders);
    }
    if (scenario->longest_hearing > 0)
        SK_ARENA_NEW(arena, episode->heard, scenario->team_size[SK_GUARDS]);
    if (doors || scenario->longest_hearing > 0)
        SK_ARENA_NEW(arena, episode->were, hiders);
    if (scenario->bodies[SK_GUARDS])
        SK_ARENA_NEW(arena, episode->rest_heading, scenario->team_size[SK_GUARDS]);
    episode->plain = !scenario->stealthy && !episode->world->features.stops.count;
    episode->vision =
        sk_vision_make(episode->world->sight, scenery, episode->closed, scenario->settings.close);
}

sk_episode *sk_episode_new(const sk_scenario *scenario, sk_error *err) {
    sk_episode *episode;
    if (!SK_NEW(episode, 1, err))
        return NULL;
    episode->scenario = scenario;
    episode->world = scenario->world;
    episode->over = true;
    allocate_team(episode, SK_GUARDS);
    allocate_team(episode, SK_HIDERS);
    allocate_stealth(episode);
    int64_t guards = scenario->team_size[SK_GUARDS];
    episode->many_pairs = guards * scenario->team_size[SK_HIDERS] > FEW_PAIRS;
    episode->many_guards = guards * (guards - 1) / 2 > FEW_PAIRS;
    SK_ARENA_NEW(&episode->lasting, episode->contacts, scenario->team_size[SK_HIDERS]);
    SK_ARENA_NEW(&episode->lasting, episode->in_view, scenario->team_size[SK_HIDERS]);
    episode->finder = sk_finder_new(episode->world->paths, err);
    if (episode->finder && sk_arena_ok(&episode->lasting, err))
        return episode;
    sk_episode_free(episode);
    return NULL;
}

static void set_clock(const sk_episode *episode, sk_squad *squad) {
    squad->tick = episode->tick;
    squad->time = episode->time;
    if (episode->head_start && squad->role->side == SK_GUARDS) {
        squad->tick += episode->head_start;
        squad->time = (double)squad->tick / episode->scenario->rate;
    }
}

/* Ends the episode, however it went. It is false. */
static bool conclude(sk_episode *episode, bool whole) {
    episode->over = true;
    sk_engine_finish_tallies(episode, whole);
    for (sk_squad *squad = episode->squads; squad < episode->squads + episode->started; squad++) {
        set_clock(episode, squad);
        if (squad->role->strategy->finish)
            squad->role->strategy->finish(squad);
    }
    episode->started = 0;
    episode->overlay_count = SK_MIN(episode->overlay_count, episode->closed ? 1 : 0);
    return false;
}

void sk_episode_free(sk_episode *episode) {
    if (!episode)
        return;
    conclude(episode, false);
    for (sk_team *team = episode->teams; team < episode->teams + SK_SIDES; team++) {
        for (int id = 0; id < team->count; id++)
            SK_VEC_FREE(&team->movers[id].path.waypoints);
        SK_VEC_FREE(&team->views);
        SK_VEC_FREE(&team->sightings);
        sk_mailbag_free(&team->sent);
        sk_mailbag_free(&team->delivered);
    }
    for (int i = 0; i < SK_MEASURE_LIMIT; i++)
        SK_VEC_FREE(&episode->tallies[i].rows);
    SK_VEC_FREE(&episode->events);
    SK_VEC_FREE(&episode->noises);
    SK_VEC_FREE(&episode->missions);
    sk_finder_free(episode->finder);
    sk_arena_free(&episode->passing);
    sk_arena_free(&episode->lasting);
    free(episode);
}

static void reset_team(sk_episode *episode, sk_side side) {
    sk_team *team = &episode->teams[side];
    for (int id = 0; id < team->count; id++) {
        team->agents[id] =
            (sk_agent){.id = id, .camera = sk_scenario_body(episode->scenario, side, id)->camera};
        team->movers[id] = (sk_mover){.path = team->movers[id].path};
    }
    for (int receiver = 0; receiver <= team->count; receiver++)
        team->first_message[receiver] = SK_NONE;
    team->views.count = 0;
    sk_mailbag_free(&team->sent);
    sk_mailbag_free(&team->delivered);
}

static void reset(sk_episode *episode, int64_t number) {
    conclude(episode, false);
    if (episode->unrecorded)
        sk_arena_reset(&episode->passing);
    else
        sk_arena_free(&episode->passing);
    episode->failure.status = SK_OK;
    episode->over = false;
    episode->number = number;
    episode->tick = episode->measured_ticks = episode->alert_ticks = episode->overlap_ticks = 0;
    episode->time = 0;
    episode->score = (sk_score){.first_sight = NAN, .reached_unseen = NAN};
    episode->head_start = 0;
    episode->events.count = episode->noises.count = 0;
    episode->in_view_count = episode->overlay_count = episode->reported.count = 0;
    episode->miss_random =
        sk_random_make(episode->scenario->settings.seed, (uint64_t)number, "miss");
    reset_team(episode, SK_GUARDS);
    reset_team(episode, SK_HIDERS);
    for (int id = 0; id < episode->teams[SK_HIDERS].count; id++)
        episode->contacts[id].tick = -1;
    sk_engine_reset_doors(episode);
    sk_engine_reset_missions(episode);
}

sk_squad sk_engine_squad(sk_episode *episode, const sk_role *role) {
    sk_random side_random =
        sk_random_make(role->settings->seed, (uint64_t)episode->number, sk_side_name(role->side));
    return (sk_squad){.role = role,
                      .world = role->world,
                      .settings = role->settings,
                      .size = role->size,
                      .members = role->members,
                      .team = episode->teams[role->side].agents,
                      .episode_number = episode->number,
                      .tick = episode->tick,
                      .time = episode->time,
                      .random = sk_random_fork(&side_random, (uint64_t)role->members[0]),
                      .arena = &episode->passing,
                      .finder = episode->finder,
                      .vision = &episode->vision,
                      .episode = episode};
}

static void sense(sk_episode *episode) {
    if (episode->plain) {
        sk_engine_sense(episode);
        return;
    }
    if (episode->rest_heading)
        sk_engine_swing_cameras(episode);
    if (episode->closed)
        sk_engine_open_doors(episode);
    sk_engine_sense(episode);
    if (episode->heard)
        sk_engine_listen(episode);
    sk_engine_judge_missions(episode);
}

/* Passes on a failure that a call inside the tick could not return. */
static bool sound(sk_episode *episode, sk_error *err) {
    if (episode->failure.status == SK_OK)
        return sk_arena_ok(&episode->passing, err);
    *err = episode->failure;
    return false;
}

static bool start_squads(sk_episode *episode, sk_side side, sk_error *err) {
    const sk_scenario *scenario = episode->scenario;
    for (const sk_role *role = scenario->roles + episode->started;
         role < scenario->roles + scenario->role_count && role->side <= side; role++) {
        sk_squad *squad = &episode->squads[episode->started];
        *squad = sk_engine_squad(episode, role);
        if (role->strategy->start && !role->strategy->start(squad, err))
            return false;
        episode->started++;
    }
    return sound(episode, err);
}

static bool decide(sk_episode *episode, sk_error *err) {
    for (sk_squad *squad = episode->squads; squad < episode->squads + episode->started; squad++) {
        set_clock(episode, squad);
        if (!squad->role->strategy->decide(squad, err))
            return false;
    }
    return true;
}

static void advance_clock(sk_episode *episode) {
    episode->tick++;
    /* Dividing gives 0.06 where multiplying gives 0.06000000000000001. */
    episode->time = (double)episode->tick / episode->scenario->rate;
}

static void deliver(sk_episode *episode) {
    for (sk_team *team = episode->teams; team < episode->teams + SK_SIDES; team++)
        if (team->sent.messages.count || team->delivered.messages.count)
            sk_team_deliver(team, &episode->failure);
}

/* --delay: the guards play alone, and none of it is kept. */
static bool give_head_start(sk_episode *episode, sk_error *err) {
    if (!sk_engine_place(episode, true, false))
        return sk_fail_memory(err);
    sense(episode);
    if (!start_squads(episode, SK_GUARDS, err))
        return false;
    while (episode->tick < episode->scenario->delay_ticks) {
        if (!decide(episode, err) || !sound(episode, err))
            return false;
        sk_engine_move(episode);
        sk_team_bin(&episode->teams[SK_GUARDS]);
        advance_clock(episode);
        deliver(episode);
        sense(episode);
        episode->events.count = 0;
    }
    episode->head_start = episode->tick;
    episode->tick = 0;
    episode->time = 0;
    return true;
}

static bool start(sk_episode *episode, sk_arranger *arrange, void *context, sk_error *err) {
    bool delayed = episode->scenario->delay_ticks > 0;
    if (delayed && !give_head_start(episode, err))
        return false;
    if (!sk_engine_place(episode, !delayed, true))
        return sk_fail_memory(err);
    if (arrange) {
        arrange(context);
        episode->noises.count = 0;
        sk_team_bin(&episode->teams[SK_GUARDS]);
    }
    sense(episode);
    if (!start_squads(episode, SK_HIDERS, err))
        return false;
    sk_engine_start_tallies(episode);
    return sound(episode, err);
}

bool sk_episode_start_arranged(sk_episode *episode, int64_t number, sk_arranger *arrange,
                               void *context, sk_error *err) {
    reset(episode, number);
    return start(episode, arrange, context, err) || conclude(episode, false);
}

bool sk_episode_start(sk_episode *episode, int64_t number, sk_error *err) {
    return sk_episode_start_arranged(episode, number, NULL, NULL, err);
}

static void measure(sk_episode *episode) {
    episode->measured_ticks++;
    episode->alert_ticks += episode->in_view_count > 0;
    episode->overlap_ticks += sk_engine_overlap(episode);
}

bool sk_episode_step(sk_episode *episode, sk_error *err) {
    const sk_scenario *scenario = episode->scenario;
    if (episode->over)
        return true;
    if (episode->tallies_started)
        sk_engine_tally(episode);
    if (episode->score.finished) { /* the last hider went out at this tick's sensing */
        measure(episode);
        conclude(episode, true);
        return sound(episode, err);
    }
    if (episode->missions.count)
        sk_engine_dismiss(episode);
    if (!decide(episode, err))
        return conclude(episode, false);
    sk_engine_move(episode);
    measure(episode);
    advance_clock(episode);
    if (episode->tick == scenario->ticks) {
        episode->time = scenario->settings.duration;
        conclude(episode, true);
    } else {
        deliver(episode);
        sense(episode);
    }
    return sound(episode, err) || conclude(episode, false);
}

bool sk_episode_finish(sk_episode *episode, sk_error *err) {
    while (!episode->over)
        if (!sk_episode_step(episode, err))
            return false;
    return true;
}

bool sk_episode_over(const sk_episode *episode) {
    return episode->over;
}

int64_t sk_episode_tick(const sk_episode *episode) {
    return episode->tick;
}

double sk_episode_time(const sk_episode *episode) {
    return episode->time;
}

const sk_scenario *sk_episode_scenario(const sk_episode *episode) {
    return episode->scenario;
}

const sk_agent *sk_episode_team(const sk_episode *episode, sk_side side, int *count) {
    *count = episode->teams[side].count;
    return episode->teams[side].agents;
}

const sk_event *sk_episode_events(const sk_episode *episode, size_t *count) {
    *count = episode->events.count;
    return episode->events.items;
}

const sk_message *sk_episode_messages(const sk_episode *episode, sk_side side, int *count) {
    *count = (int)episode->teams[side].delivered.messages.count;
    return episode->teams[side].delivered.messages.items;
}

const sk_vision *sk_episode_vision(const sk_episode *episode) {
    return &episode->vision;
}

const char *sk_episode_state(const sk_episode *episode, sk_side side, int id) {
    return episode->teams[side].movers[id].state;
}
