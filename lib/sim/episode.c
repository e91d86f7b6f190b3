/* The loop of an episode, and its measures. */
#include "sim/engine.h"

#include <string.h>

const char *sk_event_name(sk_event_kind kind) {
    static const char *const names[] = {"sighted", "lost", "eliminated", "goal", "bark"};
    return names[kind];
}

const char *const sk_measure_names[SK_MEASURE_COUNT] = {"alert_pct",   "overlap_pct",   "sightings",
                                                        "first_sight", "caught",        "finished",
                                                        "end_time",    "reached_unseen"};

void sk_measures_list(const sk_measures *measures, double values[SK_MEASURE_COUNT]) {
    const double list[SK_MEASURE_COUNT] = {
        measures->alert_pct,   measures->overlap_pct,   (double)measures->sightings,
        measures->first_sight, measures->caught,        measures->finished,
        measures->end_time,    measures->reached_unseen};
    memcpy(values, list, sizeof list);
}

void sk_engine_record(sk_episode *episode, sk_event event) {
    event.time = episode->time;
    (void)SK_PUSH(&episode->events, &episode->failure, event);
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

sk_episode *sk_episode_new(const sk_scenario *scenario, sk_error *err) {
    sk_episode *episode;
    if (!SK_NEW(episode, 1, err))
        return NULL;
    episode->scenario = scenario;
    episode->world = scenario->world;
    episode->over = true;
    allocate_team(episode, SK_GUARDS);
    allocate_team(episode, SK_HIDERS);
    SK_ARENA_NEW(&episode->lasting, episode->contacts, scenario->team_size[SK_HIDERS]);
    SK_ARENA_NEW(&episode->lasting, episode->in_view, scenario->team_size[SK_HIDERS]);
    episode->finder = sk_finder_new(episode->world->paths, err);
    if (episode->finder && sk_arena_ok(&episode->lasting, err))
        return episode;
    sk_episode_free(episode);
    return NULL;
}

/* Ends the episode, however it went. */
static void conclude(sk_episode *episode) {
    episode->over = true;
    for (int i = 0; i < episode->started; i++) {
        sk_squad *squad = &episode->squads[i];
        if (squad->brief->strategy->finish)
            squad->brief->strategy->finish(squad);
    }
    episode->started = 0;
}

void sk_episode_free(sk_episode *episode) {
    if (!episode)
        return;
    conclude(episode);
    for (sk_team *team = episode->teams; team < episode->teams + SK_SIDES; team++) {
        for (int id = 0; id < team->count; id++)
            SK_VEC_FREE(&team->movers[id].path.waypoints);
        SK_VEC_FREE(&team->views);
        SK_VEC_FREE(&team->sightings);
        sk_mailbag_free(&team->sent);
        sk_mailbag_free(&team->delivered);
    }
    SK_VEC_FREE(&episode->events);
    sk_finder_free(episode->finder);
    sk_arena_free(&episode->passing);
    sk_arena_free(&episode->lasting);
    free(episode);
}

static void reset_team(sk_team *team) {
    for (int id = 0; id < team->count; id++) {
        team->agents[id] = (sk_agent){.id = id};
        team->movers[id] = (sk_mover){.path = team->movers[id].path};
    }
    for (int receiver = 0; receiver <= team->count; receiver++)
        team->first_message[receiver] = SK_NONE;
    team->views.count = 0;
    sk_mailbag_free(&team->sent);
    sk_mailbag_free(&team->delivered);
}

static void reset(sk_episode *episode, int64_t number) {
    conclude(episode);
    sk_arena_free(&episode->passing);
    episode->passing = (sk_arena){0};
    episode->failure.status = SK_OK;
    episode->over = false;
    episode->number = number;
    episode->tick = episode->measured_ticks = episode->alert_ticks = episode->overlap_ticks = 0;
    episode->time = 0;
    episode->measures = (sk_measures){.first_sight = NAN, .reached_unseen = NAN};
    episode->events.count = 0;
    episode->in_view_count = 0;
    episode->miss_random =
        sk_random_make((uint64_t)episode->scenario->settings.seed, (uint64_t)number, "miss");
    reset_team(&episode->teams[SK_GUARDS]);
    reset_team(&episode->teams[SK_HIDERS]);
    for (int id = 0; id < episode->teams[SK_HIDERS].count; id++)
        episode->contacts[id].tick = -1;
}

static sk_squad make_squad(sk_episode *episode, const sk_brief *brief) {
    sk_random side_random = sk_random_make((uint64_t)brief->settings->seed,
                                           (uint64_t)episode->number, sk_side_name(brief->side));
    return (sk_squad){.brief = brief,
                      .world = brief->world,
                      .settings = brief->settings,
                      .size = brief->size,
                      .members = brief->members,
                      .team = episode->teams[brief->side].agents,
                      .episode_number = episode->number,
                      .tick = episode->tick,
                      .time = episode->time,
                      .random = sk_random_fork(&side_random, (uint64_t)brief->members[0]),
                      .arena = &episode->passing,
                      .finder = episode->finder,
                      .episode = episode};
}

static void sense(sk_episode *episode) {
    sk_engine_sense(episode);
    if (episode->world->features.goals.count > 0)
        sk_engine_judge_goals(episode);
}

/* Passes on a failure that a call inside the tick could not return. */
static bool sound(sk_episode *episode, sk_error *err) {
    if (episode->failure.status == SK_OK)
        return sk_arena_ok(&episode->passing, err);
    *err = episode->failure;
    return false;
}

static bool abandon(sk_episode *episode) {
    conclude(episode);
    return false;
}

bool sk_episode_start(sk_episode *episode, int64_t number, sk_error *err) {
    reset(episode, number);
    if (!sk_engine_place(episode))
        return sk_fail_memory(err) || abandon(episode);
    sense(episode);
    for (int i = 0; i < episode->scenario->brief_count; i++) {
        const sk_brief *brief = &episode->scenario->briefs[i];
        episode->squads[i] = make_squad(episode, brief);
        if (brief->strategy->start && !brief->strategy->start(&episode->squads[i], err))
            return abandon(episode);
        episode->started++;
    }
    return sound(episode, err) || abandon(episode);
}

static bool decide(sk_episode *episode, sk_error *err) {
    for (int i = 0; i < episode->started; i++) {
        sk_squad *squad = &episode->squads[i];
        squad->tick = episode->tick;
        squad->time = episode->time;
        if (!squad->brief->strategy->decide(squad, err))
            return false;
    }
    return true;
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
    if (episode->measures.finished) { /* the last hider went out at this tick's sensing */
        measure(episode);
        conclude(episode);
        return true;
    }
    if (episode->world->features.goals.count > 0)
        sk_engine_dismiss(episode);
    if (!decide(episode, err))
        return abandon(episode);
    sk_engine_move(episode);
    measure(episode);
    episode->tick++;
    /* Dividing gives 0.06 where multiplying gives 0.06000000000000001. */
    episode->time = (double)episode->tick / scenario->rate;
    if (episode->tick == scenario->ticks) {
        episode->time = scenario->settings.duration;
        conclude(episode);
    } else {
        for (sk_team *team = episode->teams; team < episode->teams + SK_SIDES; team++)
            if (team->sent.messages.count || team->delivered.messages.count)
                sk_team_deliver(team, &episode->failure);
        sense(episode);
    }
    return sound(episode, err) || abandon(episode);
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

sk_measures sk_episode_measures(const sk_episode *episode) {
    sk_measures measures = episode->measures;
    double ticks = (double)SK_MAX(episode->measured_ticks, 1);
    measures.alert_pct = 100 * (double)episode->alert_ticks / ticks;
    measures.overlap_pct = 100 * (double)episode->overlap_ticks / ticks;
    measures.end_time = episode->time;
    return measures;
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

bool sk_episode_belief(const sk_episode *episode, float *values) {
    for (int i = 0; i < episode->started; i++) {
        const sk_squad *squad = &episode->squads[i];
        if (squad->brief->side == SK_GUARDS && squad->belief)
            return squad->belief(squad->state, values);
    }
    return false;
}

sk_squad *sk_episode_take_over(sk_episode *episode, sk_side side, int id) {
    static const sk_strategy by_hand = {.name = "hand"};
    const sk_scenario *scenario = episode->scenario;
    sk_team *team = &episode->teams[side];
    if (id < 0 || id >= team->count)
        return NULL;
    if (!team->agents[id].steered)
        team->agents[id].order = SK_ORDER_NONE;
    team->agents[id].steered = true;
    episode->hand_briefs[side] =
        (sk_brief){.strategy = &by_hand,
                   .world = episode->world,
                   .settings = &scenario->settings,
                   .side = side,
                   .body = {scenario->body[SK_GUARDS], scenario->body[SK_HIDERS]},
                   .team_size = team->count,
                   .size = 1,
                   .members = &team->agents[id].id};
    episode->hands[side] = make_squad(episode, &episode->hand_briefs[side]);
    return &episode->hands[side];
}

bool sk_episode_place(sk_episode *episode, sk_side side, int id, sk_point position,
                      double heading) {
    if (!sk_point_in_limits(position) || !isfinite(heading) ||
        !sk_episode_take_over(episode, side, id))
        return false;
    sk_agent *agent = &episode->teams[side].agents[id];
    if (agent->out)
        return false;
    sk_engine_put(episode->world, &episode->teams[side], id,
                  sk_mesh_nearest(episode->world->walk, position, SK_NONE));
    agent->facing = sk_direction(heading);
    agent->order = SK_ORDER_NONE;
    return true;
}
