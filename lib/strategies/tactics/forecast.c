#include "strategies/tactics/forecast.h"

/* The moments' spans start at this share of the time in which a guard crosses the level, and grow
 * by this factor. */
static const double FIRST_SPAN = 0.016, GROWTH = 1.14;

/* For keeping the hider in sight, and for finding one that is elusive. */
static const sk_priorities WATCHING = {.patience = 0.8, .found = 0.2, .news = 0.3, .toil = 0.05};
static const sk_priorities HUNTING = {.patience = 0.15, .found = 0.4, .news = 1, .toil = 0.25};

static int count_futures(sk_futures futures) {
    futures -= futures >> 1 & UINT64_C(0x5555555555555555);
    futures =
        (futures & UINT64_C(0x3333333333333333)) + (futures >> 2 & UINT64_C(0x3333333333333333));
    futures = (futures + (futures >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (int)(futures * UINT64_C(0x0101010101010101) >> 56);
}

static void set_priorities(sk_forecast *forecast, const sk_priorities *priorities) {
    if (forecast->priorities == priorities)
        return;
    forecast->priorities = priorities;
    forecast->moments = sk_moments_make(FIRST_SPAN * forecast->crossing, GROWTH,
                                        priorities->patience * forecast->crossing);
}

void sk_forecast_init(sk_forecast *forecast, const sk_squad *squad) {
    const sk_body *body = &squad->role->body[SK_GUARDS];
    sk_walker walker = sk_walker_make(squad, SK_GUARDS);
    forecast->atlas = squad->role->shared;
    forecast->body = body;
    forecast->crossing = squad->world->size * walker.per_length;
    set_priorities(forecast, &WATCHING);
    sk_escapes_init(&forecast->escapes, squad);
    SK_ARENA_NEW(squad->arena, forecast->slots, SK_MOMENTS * forecast->atlas->site_count);
    for (int i = 0; i < SK_MOMENTS; i++) {
        double span = forecast->moments.span[i];
        forecast->turns[i] = sk_direction(span < 180 * walker.per_degree ? span * body->turn : 180);
    }
}

void sk_forecast_free(sk_forecast *forecast) {
    sk_escapes_free(&forecast->escapes);
}

bool sk_forecast_ok(const sk_forecast *forecast, sk_error *err) {
    return sk_walker_ok(&forecast->escapes.walker, err);
}

static void add_to_cluster(sk_forecast *forecast, int moment, sk_cluster added) {
    sk_cluster *clusters = forecast->all.clusters[moment];
    int *count = &forecast->all.counts[moment];
    uint8_t *slot = &forecast->slots[moment * forecast->atlas->site_count + added.site];
    if (*slot < *count && clusters[*slot].site == added.site) {
        clusters[*slot].futures |= added.futures;
        return;
    }
    *slot = (uint8_t)*count;
    clusters[(*count)++] = added;
}

/* A known site's view is exact, where a cell's is only near. */
static int32_t site_of(const sk_atlas *atlas, sk_point at, int32_t guess) {
    return guess != SK_NONE && sk_same(atlas->sites[guess].at, at) ? guess
                                                                   : sk_atlas_site(atlas, at);
}

static bool same_walk(const sk_particle *a, const sk_particle *b) {
    return a->site == b->site &&
           sk_track_end(&a->track)->arrival == sk_track_end(&b->track)->arrival;
}

/* For the moments from `first` up to `end`. */
static void add_track(sk_forecast *forecast, const sk_track *track, int32_t site,
                      sk_futures futures, int first, int end) {
    for (int moment = first, stop = 0; moment < end; moment++) {
        sk_point at = sk_track_at(track, forecast->time + forecast->moments.offset[moment], &stop);
        add_to_cluster(forecast, moment,
                       (sk_cluster){at, site_of(forecast->atlas, at, site), 0, futures});
        if (stop == track->count - 1)
            forecast->resting[moment] |= futures;
    }
}

/* In every other future, a hider in sight goes on from its spot. Those give the guards that cannot
 * see more of this walk a reason to be well placed for the next. */
static void add_futures(sk_forecast *forecast, const sk_particle *particle, sk_futures futures,
                        bool in_sight) {
    const sk_track_stop *last = sk_track_end(&particle->track);
    bool on_spot =
        particle->site != SK_NONE && sk_same(last->at, forecast->atlas->sites[particle->site].at);
    sk_futures going_on = in_sight && on_spot ? futures & UINT64_C(0x5555555555555555) : 0;
    int arrived = 0;
    while (arrived < SK_MOMENTS &&
           forecast->time + forecast->moments.offset[arrived] < last->arrival)
        arrived++;
    add_track(forecast, &particle->track, particle->site, futures, 0, arrived);
    if (futures != going_on)
        add_track(forecast, &particle->track, particle->site, futures & ~going_on, arrived,
                  SK_MOMENTS);
    for (; going_on && arrived < SK_MOMENTS; going_on &= going_on - 1) {
        sk_track escape;
        sk_track_start(&escape, forecast->atlas->sites[particle->site], last->facing,
                       last->arrival);
        sk_escapes_add(&forecast->escapes, &escape, particle->site, __builtin_ctzll(going_on) / 2,
                       forecast->time);
        add_track(forecast, &escape, SK_NONE, going_on & -going_on, arrived, SK_MOMENTS);
    }
}

void sk_forecast_draw(sk_forecast *forecast, const sk_quarry *quarry) {
    forecast->time = quarry->squad->time;
    set_priorities(forecast, sk_quarry_elusive(quarry) ? &HUNTING : &WATCHING);
    for (int moment = 0; moment < SK_MOMENTS; moment++) {
        forecast->all.counts[moment] = 0;
        forecast->resting[moment] = 0;
    }
    double total = 0;
    for (int i = 0; i < quarry->count; i++)
        total += quarry->particles[i].weight;
    double reached = quarry->particles[0].weight;
    const sk_particle *pending = NULL;
    sk_futures futures = 0;
    for (int future = 0, i = 0; future < SK_FUTURES; future++) {
        while (reached <= total * (future + 0.5) / SK_FUTURES && i + 1 < quarry->count)
            reached += quarry->particles[++i].weight;
        if (pending && !same_walk(pending, &quarry->particles[i])) {
            add_futures(forecast, pending, futures, quarry->in_sight);
            futures = 0;
        }
        pending = &quarry->particles[i];
        futures |= (sk_futures)1 << future;
    }
    add_futures(forecast, pending, futures, quarry->in_sight);
}

void sk_forecast_assign(const sk_forecast *forecast, sk_point guard, const sk_coverage *others,
                        sk_task *task) {
    sk_futures found = 0, ever = 0;
    for (int moment = 0; moment < SK_MOMENTS; moment++) {
        ever |= others->seen[moment];
        found |= others->seen[moment] & forecast->resting[moment];
        task->unfound[moment] = ~found;
        task->unseen[moment] = ~ever;
        double reach =
            forecast->body->cone.range + forecast->body->speed * forecast->moments.offset[moment];
        int count = 0;
        for (int i = 0; i < forecast->all.counts[moment]; i++) {
            sk_cluster cluster = forecast->all.clusters[moment][i];
            cluster.futures &= ~(found | others->seen[moment]);
            task->left.clusters[moment][count] = cluster;
            count += cluster.futures && (moment == SK_MOMENTS - 1 ||
                                         sk_distance_squared(guard, cluster.at) <= reach * reach);
        }
        task->left.counts[moment] = count;
        for (sk_cluster *left = task->left.clusters[moment]; count > 0; count--, left++)
            left->weight = count_futures(left->futures);
    }
}

/* Where a guard is at one moment, and which way it faces. */
typedef struct {
    sk_point at, facing;
    const uint64_t *view;
    uint64_t in_view; /* a bit for each of that moment's clusters */
} pose;

/* Which they are cannot be guessed, so it takes no branch on that. */
static inline uint64_t clusters_in_view(const sk_hider_future *where, int moment,
                                        const uint64_t *view) {
    uint64_t bits = 0;
    for (int i = where->counts[moment] - 1; i >= 0; i--)
        bits = 2 * bits + sk_view_holds(view, where->clusters[moment][i].site);
    return bits;
}

static inline sk_futures seen_from(const sk_forecast *forecast, const sk_cluster *clusters,
                                   const pose *eye) {
    sk_futures seen = 0;
    for (uint64_t bits = eye->in_view; bits; bits &= bits - 1) {
        const sk_cluster *cluster = &clusters[__builtin_ctzll(bits)];
        seen |= cluster->futures *
                sk_cone_holds(&forecast->body->cone, eye->facing, sk_sub(cluster->at, eye->at));
    }
    return seen;
}

/* The mean direction of the futures in view, leaving out those that lie behind the likeliest. */
static sk_point best_aim(const sk_cluster *clusters, const pose *eye) {
    int count = 0, most = 0;
    sk_point pulls[SK_FUTURES], strongest = {0, 0}, sum = {0, 0};
    for (uint64_t bits = eye->in_view; bits; bits &= bits - 1) {
        const sk_cluster *cluster = &clusters[__builtin_ctzll(bits)];
        sk_point offset = sk_sub(cluster->at, eye->at);
        pulls[count++] = sk_scale(offset, cluster->weight / (sk_length(offset) + 1e-100));
        strongest = cluster->weight > most ? offset : strongest;
        most = SK_MAX(most, cluster->weight);
    }
    for (int i = 0; i < count; i++)
        sum = sk_step(sum, pulls[i], sk_dot(pulls[i], strongest) > 0);
    return sk_unit(sum);
}

static sk_point turn_toward(sk_point facing, sk_point aim, sk_point turn) {
    if (aim.x == 0 && aim.y == 0)
        return facing;
    if (sk_dot(facing, aim) >= turn.x)
        return aim;
    return sk_rotate(facing, (sk_point){turn.x, sk_cross(facing, aim) < 0 ? -turn.y : turn.y});
}

/* Stands from moment `first` on, turning ahead of time to whatever comes into view next. Returns
 * the first aim. */
static sk_point watch(const sk_forecast *forecast, const sk_task *task, pose eye, int first,
                      pose *poses) {
    sk_point aims[SK_MOMENTS], next = {0, 0};
    for (int moment = first; moment < SK_MOMENTS; moment++) {
        poses[moment] = eye;
        poses[moment].in_view = clusters_in_view(&task->left, moment, eye.view);
    }
    for (int moment = SK_MOMENTS - 1; moment >= first; moment--) {
        if (poses[moment].in_view)
            next = best_aim(task->left.clusters[moment], &poses[moment]);
        aims[moment] = next;
    }
    for (int moment = first; moment < SK_MOMENTS; moment++)
        poses[moment].facing = eye.facing =
            turn_toward(eye.facing, aims[moment], forecast->turns[moment]);
    return next;
}

/* For the `stop` that sk_track_at gave. */
static sk_point facing_at(const sk_forecast *forecast, const sk_track *track, double time,
                          int stop) {
    const sk_track_stop *last = &track->stops[stop];
    if (time >= last->departure)
        return last[1].facing;
    return turn_toward(last->facing, last[1].facing,
                       sk_direction((time - last->arrival) * forecast->body->turn));
}

static pose pose_at(const sk_atlas *atlas, sk_point at, sk_point facing, int32_t guess) {
    return (pose){at, facing, sk_atlas_view(atlas, site_of(atlas, at, guess)), 0};
}

/* A walk too long for the forecast is taken to have ended by its last moment, so that far goals
 * still differ. Returns the first aim. */
static sk_point play_round(const sk_forecast *forecast, const sk_task *task,
                           const sk_lookahead *round, pose *poses) {
    const sk_track *track = &round->track;
    const double *offsets = forecast->moments.offset;
    int moment = 0, stop = 0;
    for (; moment < SK_MOMENTS - 1; moment++) {
        double time = forecast->time + offsets[moment];
        sk_point at = sk_track_at(track, time, &stop);
        if (stop == track->count - 1)
            break;
        poses[moment] =
            pose_at(forecast->atlas, at, facing_at(forecast, track, time, stop), SK_NONE);
        poses[moment].in_view = clusters_in_view(&task->left, moment, poses[moment].view);
    }
    const sk_track_stop *last = sk_track_end(track);
    pose end = pose_at(forecast->atlas, last->at, last->facing, round->site);
    return watch(forecast, task, end, moment, poses);
}

sk_outlook sk_forecast_judge(const sk_forecast *forecast, const sk_task *task,
                             const sk_lookahead *round) {
    const sk_priorities *by = forecast->priorities;
    pose poses[SK_MOMENTS];
    sk_outlook outlook = {.aim = play_round(forecast, task, round, poses)};
    double lateness = (sk_track_end(&round->track)->arrival - forecast->time) /
                      forecast->moments.offset[SK_MOMENTS - 1];
    sk_futures found = 0, ever = 0;
    for (int moment = 0; moment < SK_MOMENTS; moment++) {
        sk_futures seen = seen_from(forecast, task->left.clusters[moment], &poses[moment]);
        found |= seen & forecast->resting[moment];
        ever |= seen;
        double worth = forecast->moments.worth[moment] / SK_FUTURES;
        if (moment == SK_MOMENTS - 1 && lateness > 1)
            worth /= lateness * lateness;
        outlook.gain += worth * (count_futures(seen & ~found) +
                                 by->found * count_futures(found & task->unfound[moment]) +
                                 by->news * count_futures(ever & task->unseen[moment]));
    }
    outlook.gain *= 1 - by->toil * SK_MIN(lateness, 1);
    return outlook;
}

void sk_forecast_cover(const sk_forecast *forecast, const sk_task *task, const sk_lookahead *round,
                       sk_coverage *coverage) {
    pose poses[SK_MOMENTS];
    play_round(forecast, task, round, poses);
    for (int moment = 0; moment < SK_MOMENTS; moment++) {
        poses[moment].in_view = clusters_in_view(&forecast->all, moment, poses[moment].view);
        coverage->seen[moment] |=
            seen_from(forecast, forecast->all.clusters[moment], &poses[moment]);
    }
}
