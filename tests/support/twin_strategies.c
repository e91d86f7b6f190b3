/* The plain twin's strategies. */
#include "support/twin.h"

#include "support/check.h"

static sk_error err;

static bool is(const char *strategy, const char *name) {
    return strcmp(strategy, name) == 0;
}

static void distances_from(twin *game, const sk_targets *targets, sk_point from,
                           double *distances) {
    sk_place place = sk_mesh_locate(game->world->walk, from);
    CHECK_OK(sk_targets_distances(targets, game->finder, place, distances, &err), err);
}

/* ---- The belief ---- */

static float floored(float value) {
    return value < 1e-30F ? 0 : value;
}

static bool guard_sees_segment(const twin *game, const twin_agent *guard, int id) {
    const twin_segment *segment = &game->segments[id];
    if (sk_distance_squared(guard->at, segment->middle) <= 0.3 * 0.3 ||
        (guard->target == id && !guard->going))
        return true;
    sk_point points[] = {segment->middle, segment->ends.a, segment->ends.b};
    for (int i = 0; i < 3; i++)
        if (!twin_faces(guard, points[i]))
            return false;
    for (int i = 0; i < 3; i++)
        if (!twin_sees(game, guard, points[i]))
            return false;
    return true;
}

static void look_at_segments(twin *game) {
    int64_t glance = game->tick / twin_ticks(game, game->settings.glance);
    for (int i = 0; i < game->segment_count; i++) {
        twin_segment *segment = &game->segments[i];
        segment->seen = false;
        for (int g = 0; g < game->count[SK_GUARDS] && !segment->seen; g++)
            segment->seen = guard_sees_segment(game, &game->agents[SK_GUARDS][g], i);
        if (game->settings.miss > 0 && segment->last_glance == glance)
            segment->seen = false;
        if (!segment->seen)
            continue;
        segment->last_glance = glance;
        game->value[i] = floored(game->value[i] * (float)game->settings.miss);
    }
}

static void reach(twin *game, int id, double time) {
    twin_segment *segment = &game->segments[id];
    segment->reached = true;
    segment->hand_on_time = time + sk_distance(segment->ends.a, segment->ends.b) /
                                       (game->settings.speed * game->settings.hider_speed);
}

static void run_wave(twin *game) {
    for (;;) {
        int first = 0;
        for (int i = 0; i < game->segment_count; i++)
            if (game->segments[i].hand_on_time < game->segments[first].hand_on_time)
                first = i;
        twin_segment *front = &game->segments[first];
        double time = front->hand_on_time;
        if (time > game->time)
            return;
        front->hand_on_time = INFINITY;
        for (size_t i = 0; i < front->neighbours.count && game->value[first] > 0.1F; i++) {
            int next = front->neighbours.items[i];
            if (game->segments[next].reached)
                continue;
            reach(game, next, time);
            float handed = game->value[first] * (float)(1 - 1.5 * game->longest / game->diameter);
            if (game->segments[next].seen)
                handed *= (float)game->settings.miss;
            game->value[next] = fmaxf(game->value[next], floored(handed));
        }
    }
}

static float neighbours_sum(const twin *game, int id) {
    float sum = 0;
    for (size_t i = 0; i < game->segments[id].neighbours.count; i++)
        sum += game->value[game->segments[id].neighbours.items[i]];
    return sum;
}

static float regrown(const twin *game, int id, float gain) {
    bool grows = game->value[id] > 0 || neighbours_sum(game, id) > 0;
    return grows ? SK_MIN(game->value[id] + gain, 1) : 0;
}

static float diffused(const twin *game, int id, double keep) {
    float neighbours = (float)SK_MAX(game->segments[id].neighbours.count, 1);
    return (float)keep * game->value[id] +
           (float)(1 - keep) / neighbours * neighbours_sum(game, id);
}

static void divide_by_largest(twin *game, float unless_at_least) {
    float largest = 0;
    for (int i = 0; i < game->segment_count; i++)
        largest = SK_MAX(largest, game->value[i]);
    for (int i = 0; i < game->segment_count && largest < unless_at_least; i++)
        game->value[i] = largest > 0 ? floored(game->value[i] / largest) : !game->segments[i].seen;
}

static void update_belief(twin *game, double interval) {
    bool wave = is(game->settings.search, "propagate");
    double keep = sk_pow(1 - game->search.lambda, interval / 0.02);
    float gain = (float)(game->search.regrow * interval);
    look_at_segments(game);
    if (wave)
        run_wave(game);
    for (int i = 0; i < game->segment_count; i++)
        game->next_value[i] = game->segments[i].seen ? game->value[i]
                              : wave                 ? regrown(game, i, gain)
                                                     : diffused(game, i, keep);
    memcpy(game->value, game->next_value, (size_t)game->segment_count * sizeof(float));
    if (!wave)
        divide_by_largest(game, INFINITY);
}

/* ---- Guards ---- */

static int seed_for(const twin *game, const twin_agent *hider) {
    for (int demands = 2;; demands--) {
        int best = -1;
        double least = INFINITY;
        for (int i = 0; i < game->segment_count; i++) {
            sk_point offset = sk_sub(game->segments[i].middle, hider->last_at);
            if (sk_dot(offset, offset) < least &&
                (demands < 2 || sk_dot(hider->last_facing, offset) >= 0.6 * sk_length(offset)) &&
                (demands < 1 || twin_clear(game, hider->last_at, game->segments[i].middle))) {
                least = sk_dot(offset, offset);
                best = i;
            }
        }
        if (best >= 0)
            return best;
    }
}

static void send_nearest_guard(twin *game, sk_point place) {
    const sk_mesh *walk = game->world->walk;
    twin_agent *nearest = NULL;
    double least = INFINITY;
    for (int g = 0; g < game->count[SK_GUARDS]; g++) {
        twin_agent *guard = &game->agents[SK_GUARDS][g];
        double length;
        CHECK_OK(sk_path_length(game->finder, sk_mesh_locate(walk, guard->at),
                                sk_mesh_locate(walk, place), &length, &err),
                 err);
        if (!guard->going && length < least - 1e-9) {
            least = length;
            nearest = guard;
        }
    }
    if (nearest)
        twin_go(game, nearest, place);
}

static void start_search(twin *game) {
    game->search_tick = game->tick;
    for (int i = 0; i < game->segment_count; i++) {
        game->value[i] = 0;
        game->segments[i].reached = false;
        game->segments[i].hand_on_time = INFINITY;
    }
    for (int h = 0; h < game->count[SK_HIDERS]; h++) {
        const twin_agent *hider = &game->agents[SK_HIDERS][h];
        if (!hider->was_seen)
            continue;
        int seed = seed_for(game, hider);
        game->value[seed] = 1;
        reach(game, seed, game->time);
        send_nearest_guard(game, hider->last_at);
    }
}

static void measure_apart(twin *game, const twin_agent *guard) {
    bool from_goals = game->search.apart == SK_APART_GOALS;
    bool first = true;
    memset(game->apart, 0, (size_t)game->segment_count * sizeof(double));
    for (int g = 0; g < game->count[SK_GUARDS]; g++) {
        const twin_agent *other = &game->agents[SK_GUARDS][g];
        if (other == guard || (from_goals && !other->going))
            continue;
        distances_from(game, game->segment_targets, from_goals ? other->goal : other->at,
                       game->scratch);
        for (int i = 0; i < game->segment_count; i++)
            game->apart[i] = first ? game->scratch[i] : SK_MIN(game->apart[i], game->scratch[i]);
        first = false;
    }
}

static void choose_segment(twin *game, twin_agent *guard) {
    const sk_search_settings *settings = &game->search;
    divide_by_largest(game, 0.2F);
    measure_apart(game, guard);
    distances_from(game, game->segment_targets, guard->at, game->distance);
    int best = -1;
    double best_score = -INFINITY;
    for (int i = 0; i < game->segment_count; i++) {
        double score = settings->w_prob * game->value[i] -
                       settings->w_dist * game->distance[i] / game->diameter +
                       settings->w_apart * game->apart[i] / game->diameter;
        game->scratch[i] = game->value[i] > 0.1F ? score : -INFINITY;
        best_score = SK_MAX(best_score, game->scratch[i]);
    }
    for (int i = game->segment_count - 1; i >= 0; i--)
        if (game->value[i] > 0.1F && game->scratch[i] >= best_score - 1e-9)
            best = i;
    if (best < 0)
        guard->going = false;
    else if (best != guard->target)
        twin_go(game, guard, game->segments[best].stand.at);
    guard->target = best;
}

static void search(twin *game) {
    int64_t every = twin_ticks(game, game->search.belief_every);
    if ((game->tick - game->search_tick) % every != 0)
        return;
    update_belief(game, (double)every * game->settings.tick);
    for (int g = 0; g < game->count[SK_GUARDS]; g++) {
        twin_agent *guard = &game->agents[SK_GUARDS][g];
        if (!guard->going || (guard->target >= 0 && game->segments[guard->target].seen))
            choose_segment(game, guard);
    }
}

static void run_at_hiders(twin *game, bool cheating) {
    for (int g = 0; g < game->count[SK_GUARDS]; g++) {
        twin_agent *guard = &game->agents[SK_GUARDS][g];
        const twin_agent *nearest = NULL;
        for (int h = 0; h < game->count[SK_HIDERS]; h++) {
            const twin_agent *hider = &game->agents[SK_HIDERS][h];
            if ((cheating ? !hider->out : hider->seen) &&
                (!nearest || sk_distance_squared(guard->at, hider->at) <
                                 sk_distance_squared(guard->at, nearest->at)))
                nearest = hider;
        }
        if (nearest && !guard->camera)
            twin_go(game, guard, nearest->at);
    }
}

static void wander(twin *game, sk_side side) {
    for (int id = 0; id < game->count[side]; id++) {
        twin_agent *agent = &game->agents[side][id];
        if (agent->out || agent->camera || agent->stepping)
            continue;
        int action = sk_random_below(&game->random[side], 17);
        agent->stepping = action < 16;
        agent->aim = sk_compass[action % 16];
    }
}

static void roam(twin *game, sk_side side) {
    for (int id = 0; id < game->count[side]; id++) {
        twin_agent *agent = &game->agents[side][id];
        if (!agent->out && !agent->camera && !agent->going)
            twin_go(game, agent, sk_mesh_sample(game->world->walk, &agent->random).at);
    }
}

static void chase_or_search(twin *game) {
    bool cheating = is(game->settings.search, "cheat");
    bool was_chasing = game->chasing;
    game->chasing = cheating;
    for (int h = 0; h < game->count[SK_HIDERS]; h++)
        game->chasing |=
            game->agents[SK_HIDERS][h].seen && game->settings.rules != SK_RULES_ELIMINATE;
    if (game->chasing) {
        int64_t now = game->tick + game->head_start;
        if (!was_chasing)
            game->chase_tick = now;
        if ((now - game->chase_tick) % twin_ticks(game, game->settings.replan) == 0)
            run_at_hiders(game, cheating);
        return;
    }
    for (int g = 0; g < game->count[SK_GUARDS] && was_chasing; g++) {
        game->agents[SK_GUARDS][g].going = false;
        game->agents[SK_GUARDS][g].target = -1;
    }
    if (is(game->settings.search, "random")) {
        roam(game, SK_GUARDS);
        return;
    }
    if (was_chasing)
        start_search(game);
    search(game);
}

/* ---- Hiders ---- */

static void pick_spot(twin *game, twin_agent *hider) {
    int count = (int)game->world->features.spots.count;
    const sk_place *spots = game->world->spot_places;
    int *open;
    int open_count = 0;
    CHECK_OK(SK_NEW(open, count, &err), err);
    for (int i = 0; i < count; i++)
        if (!sk_same(spots[i].at, hider->at))
            open[open_count++] = i;
    CHECK(open_count > 0);
    int best = open[0];
    if (is(game->settings.hide, "random")) {
        best = open[sk_random_below(&hider->random, open_count)];
    } else {
        double *sums = game->scratch;
        memset(sums, 0, (size_t)count * sizeof *sums);
        for (int g = 0; g < game->count[SK_GUARDS]; g++) {
            distances_from(game, game->spot_targets, game->agents[SK_GUARDS][g].at, game->distance);
            for (int i = 0; i < count; i++)
                sums[i] += game->distance[i];
        }
        for (int i = 0; i < open_count; i++)
            if (sums[open[i]] > sums[best] + 1e-9 * game->world->size)
                best = open[i];
    }
    free(open);
    hider->leave_time = NAN;
    twin_go(game, hider, spots[best].at);
}

static void hide(twin *game) {
    for (int h = 0; h < game->count[SK_HIDERS]; h++) {
        twin_agent *hider = &game->agents[SK_HIDERS][h];
        if (hider->out || hider->going)
            continue;
        if (hider->seen || game->time >= hider->leave_time)
            pick_spot(game, hider);
        else if (isnan(hider->leave_time) && !is(game->settings.hide, "farthest"))
            hider->leave_time = game->time + sk_random_between(&hider->random, 5, 20);
    }
}

static void run_errands(twin *game) {
    for (int h = 0; h < game->count[SK_HIDERS]; h++) {
        twin_agent *hider = &game->agents[SK_HIDERS][h];
        const sk_stop *stop = twin_stop(game, hider, hider->stops_done);
        if (stop && !hider->out && !hider->going)
            twin_go(game, hider, stop->at);
    }
}

void twin_decide(twin *game) {
    if (is(game->settings.search, "wander"))
        wander(game, SK_GUARDS);
    else
        chase_or_search(game);
    if (is(game->settings.hide, "wander"))
        wander(game, SK_HIDERS);
    else if (is(game->settings.hide, "stroll"))
        roam(game, SK_HIDERS);
    else if (is(game->settings.hide, "errand"))
        run_errands(game);
    else if (!is(game->settings.hide, "still"))
        hide(game);
}
