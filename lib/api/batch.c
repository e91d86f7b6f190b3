/* Batches. The caller's team is given a strategy that does nothing, and each step gives orders in
 * its place. So an episode plays as it would in simulate for an outside agent that stepped alike.
 */
#include "api/batch.h"

#include "strategies/list.h"

#include <string.h>

/* Games in one thread's job; and what is taken for a slip. */
enum { CHUNK = 32, SIZE_LIMIT = 1 << 20, THREAD_LIMIT = 1024, LIDAR_LIMIT = 3600 };
static const double float_limit = 1 << 30;

static bool await_orders(sk_squad *squad, sk_error *err) {
    (void)squad, (void)err;
    return true;
}

static const sk_strategy callers[SK_SIDES] = {{"external", SK_GUARDS, .decide = await_orders},
                                              {"external", SK_HIDERS, .decide = await_orders}};

static const sk_catalog catalog = {(const sk_strategy *const[]){&callers[0], &callers[1], NULL},
                                   NULL, &sk_built_in};

static bool check_option(const char *name, int value, int least, int most, sk_error *err) {
    return (value >= least && value <= most) ||
           sk_fail(err, "%s is %d, but must be from %d to %d", name, value, least, most);
}

static bool check_options(const skulk_batch_options *options, size_t levels, sk_error *err) {
    return check_option("size", options->size, 1, SIZE_LIMIT, err) &&
           check_option("threads", options->threads, 1, THREAD_LIMIT, err) &&
           check_option("lidar", options->lidar, 0, LIDAR_LIMIT, err) &&
           check_option("ask_every", options->ask_every, 1, INT32_MAX, err) &&
           (levels > 0 || sk_fail(err, "a batch needs a level")) &&
           (levels <= (size_t)options->size ||
            sk_fail(err, "size is %d, too few for a game on each of %zu maps", options->size,
                    levels));
}

static bool plays(const skulk_batch *batch, sk_side side) {
    return side == SK_GUARDS ? batch->options.guards : batch->options.hiders;
}

static bool find_roles(skulk_batch *batch, sk_batch_level *level, sk_error *err) {
    const sk_scenario *scenario = level->scenario, *first = batch->levels[0].scenario;
    batch->agents = 0;
    for (sk_side side = SK_GUARDS; side <= SK_HIDERS; side++) {
        const char *team = sk_side_name(side);
        int role = scenario->role_count - 1;
        while (role >= 0 && scenario->roles[role].strategy != &callers[side])
            role--;
        level->roles[side] = role;
        if (plays(batch, side) && role < 0)
            return sk_fail(err, "there is no %s to control", team);
        if (!plays(batch, side) && role >= 0)
            return sk_fail(err, "the %ss' strategy is external, but they are not controlled", team);
        if (scenario->team_size[side] != first->team_size[side] ||
            (role >= 0 &&
             scenario->roles[role].size != first->roles[batch->levels[0].roles[side]].size))
            return sk_fail(err, "the maps differ in their numbers of %ss: make a batch of each",
                           team);
        batch->agents += role < 0 ? 0 : scenario->roles[role].size;
    }
    return true;
}

static bool make_levels(skulk_batch *batch, skulk_level *const *levels, size_t count,
                        const char *words, sk_error *err) {
    sk_settings settings = sk_settings_default(&catalog, &batch->arena);
    settings.motion = SK_MOTION_COMPASS;
    if (!sk_settings_parse(&settings, words, err))
        return false;
    if (batch->options.guards && !strstr(settings.search, callers[SK_GUARDS].name))
        settings.search = callers[SK_GUARDS].name;
    if (batch->options.hiders && !strstr(settings.hide, callers[SK_HIDERS].name))
        settings.hide = callers[SK_HIDERS].name;
    unsigned needs;
    if (!sk_scenario_check(&settings, &needs, err))
        return false;
    if (!SK_ARENA_NEW(&batch->arena, batch->levels, count))
        return sk_fail_memory(err);
    batch->level_count = count;
    for (size_t i = 0; i < count; i++) {
        sk_batch_level *level = &batch->levels[i];
        level->scenario = sk_api_scenario(levels[i], &settings, err);
        if (!level->scenario || !find_roles(batch, level, err))
            return sk_fail_in(err, "level %zu", i);
        sk_box box = level->scenario->world->sight->bounds;
        level->corner = box.min;
        level->shrink = 1 / sk_distance(box.min, box.max);
    }
    return true;
}

static bool make_games(skulk_batch *batch, sk_error *err) {
    int size = batch->options.size, rays = batch->options.lidar;
    const int *teams = batch->levels[0].scenario->team_size;
    batch->features = SK_OWN_FEATURES + rays + SK_OTHER_FEATURES * (teams[0] + teams[1] - 1);
    batch->lines = rays % 2 ? rays : rays / 2;
    double floats = (double)size * SK_MAX(batch->agents, 1) * batch->features;
    if (floats > float_limit)
        return sk_fail(err,
                       "the observations would be %.3g floats, and the limit is %.3g: lower size "
                       "or the numbers of agents",
                       floats, float_limit);
    size_t per_game = (size_t)batch->agents * (size_t)batch->lines;
    sk_corridor *corridors;
    SK_ARENA_NEW(&batch->arena, corridors, (size_t)size * per_game);
    SK_ARENA_NEW(&batch->arena, batch->directions, batch->lines);
    SK_ARENA_NEW(&batch->arena, batch->games, size);
    SK_ARENA_NEW(&batch->arena, batch->wholes, size);
    SK_ARENA_NEW(&batch->arena, batch->ended, size);
    if (!sk_arena_ok(&batch->arena, err))
        return false;
    for (int line = 0; line < batch->lines; line++)
        batch->directions[line] = sk_lidar_direction(line, rays);
    for (size_t i = 0; i < (size_t)size; i++) {
        const sk_batch_level *level = &batch->levels[i % batch->level_count];
        batch->wholes[i].scenario = level->scenario;
        if (!sk_api_open(&batch->wholes[i], err))
            return false;
        sk_batch_game *game = &batch->games[i];
        *game = (sk_batch_game){level, batch->wholes[i].play.episode,
                                .corridors = corridors + i * per_game};
        sk_episode_keep_no_events(game->episode);
        for (sk_side side = SK_GUARDS; side <= SK_HIDERS; side++) {
            int count;
            game->teams[side] = sk_episode_team(game->episode, side, &count);
            if (plays(batch, side))
                game->squads[side] = sk_episode_squad(game->episode, level->roles[side]);
        }
    }
    batch->pool = sk_pool_new(SK_MIN(batch->options.threads, (size + CHUNK - 1) / CHUNK), err);
    return batch->pool != NULL;
}

skulk_batch *skulk_batch_new(skulk_level *const *levels, size_t count, const char *settings,
                             const skulk_batch_options *options, skulk_error *error) {
    sk_error err;
    skulk_batch *batch = NULL;
    bool ok = check_options(options, count, &err) && SK_NEW(batch, 1, &err);
    if (ok)
        batch->options = *options;
    ok = ok && make_levels(batch, levels, count, settings ? settings : "", &err) &&
         make_games(batch, &err);
    if (sk_api_report(ok, &err, error))
        return batch;
    skulk_batch_free(batch);
    return NULL;
}

void skulk_batch_free(skulk_batch *batch) {
    if (!batch)
        return;
    sk_pool_free(batch->pool);
    for (int i = 0; batch->wholes && i < batch->options.size; i++)
        sk_api_close(&batch->wholes[i]);
    for (size_t i = 0; i < batch->level_count; i++)
        sk_scenario_free(batch->levels[i].scenario);
    sk_arena_free(&batch->arena);
    free(batch);
}

bool skulk_batch_agent(const skulk_batch *batch, int index, skulk_team *team, int *id) {
    const sk_batch_level *level = batch->levels;
    for (sk_side side = SK_GUARDS; side <= SK_HIDERS && index >= 0; side++) {
        if (!plays(batch, side))
            continue;
        const sk_role *role = &level->scenario->roles[level->roles[side]];
        if (index < role->size) {
            *team = side == SK_GUARDS ? SKULK_GUARDS : SKULK_HIDERS;
            *id = role->members[index];
            return true;
        }
        index -= role->size;
    }
    return false;
}

int skulk_batch_features(const skulk_batch *batch) {
    return batch->features;
}

const skulk_game *skulk_batch_game(const skulk_batch *batch, int index) {
    return index >= 0 && index < batch->options.size ? &batch->wholes[index] : NULL;
}

void skulk_batch_measure(const skulk_batch *batch, const char *name, double *values) {
    for (int i = 0; i < batch->options.size; i++)
        values[i] = sk_api_reading(&batch->ended[i], name);
}

/* ---- Stepping ---- */

static bool start_game(skulk_batch *batch, size_t index, sk_error *err) {
    sk_batch_game *game = &batch->games[index];
    memset(game->corridors, 0, (size_t)batch->agents * (size_t)batch->lines * sizeof(sk_corridor));
    return sk_episode_start(game->episode, batch->wholes[index].play.number, err);
}

static bool step_game(skulk_batch *batch, size_t index, sk_error *err) {
    const skulk_batch_results *results = &batch->results;
    const sk_batch_game *game = &batch->games[index];
    size_t agent = index * (size_t)batch->agents;
    if (!sk_batch_play(batch, game, batch->actions + agent, results->rewards + agent, err))
        return false;
    bool over = sk_episode_over(game->episode);
    results->terminated[index] = over && sk_episode_score(game->episode).finished;
    results->truncated[index] = over && !results->terminated[index];
    if (!over)
        return true;
    batch->ended[index] = sk_episode_readings(game->episode);
    if (results->last_observations)
        sk_batch_observe(batch, game, results->last_observations + agent * (size_t)batch->features);
    if (batch->options.once)
        return true;
    batch->wholes[index].play.number += batch->options.size;
    return start_game(batch, index, err);
}

static bool run_chunk(void *context, size_t chunk, int worker, sk_error *err) {
    (void)worker;
    skulk_batch *batch = context;
    size_t floats = (size_t)batch->agents * (size_t)batch->features;
    for (size_t i = chunk * CHUNK; i < SK_MIN((chunk + 1) * CHUNK, (size_t)batch->options.size);
         i++) {
        if (!(batch->started ? step_game(batch, i, err) : start_game(batch, i, err)))
            return false;
        sk_batch_observe(batch, &batch->games[i], batch->results.observations + i * floats);
    }
    return true;
}

static bool run(skulk_batch *batch, sk_error *err) {
    size_t chunks = ((size_t)batch->options.size + CHUNK - 1) / CHUNK;
    return batch->started = sk_pool_run(batch->pool, chunks, run_chunk, batch, err);
}

bool skulk_batch_reset(skulk_batch *batch, uint64_t seed, int64_t first, float *observations,
                       skulk_error *error) {
    sk_error err;
    if (seed >> 53 || (uint64_t)first >> 53)
        return sk_api_report(sk_fail(&err, "a seed or an episode must be from 0 to 2^53 - 1"), &err,
                             error);
    /* Nothing that is prepared depends on the seed. */
    for (size_t i = 0; i < batch->level_count; i++)
        batch->levels[i].scenario->settings.seed = seed;
    for (int i = 0; i < batch->options.size; i++) {
        batch->wholes[i].play.number = first + i;
        batch->ended[i].count = 0;
    }
    batch->started = false;
    batch->results.observations = observations;
    return sk_api_report(run(batch, &err), &err, error);
}

static bool check_actions(const skulk_batch *batch, const int64_t *actions, sk_error *err) {
    size_t agents = (size_t)batch->agents;
    for (size_t i = 0; i < (size_t)batch->options.size * agents; i++)
        if ((uint64_t)actions[i] > SK_COMPASS_POINTS)
            return sk_fail(err,
                           "the action of agent %zu in game %zu is %lld, but must be from 0 to %d",
                           i % agents, i / agents, (long long)actions[i], SK_COMPASS_POINTS);
    return batch->started || sk_fail(err, "no games are under way: reset the batch first");
}

bool skulk_batch_step(skulk_batch *batch, const int64_t *actions,
                      const skulk_batch_results *results, skulk_error *error) {
    sk_error err;
    batch->actions = actions;
    batch->results = *results;
    return sk_api_report(check_actions(batch, actions, &err) && run(batch, &err), &err, error);
}
