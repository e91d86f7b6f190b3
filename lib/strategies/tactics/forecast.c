#include "strategies/tactics/forecast.h"

/* The moments' spans start at this share of the time in which a guard crosses the level, and grow
 * by this factor. */
static const double FIRST_SPAN = 0.016, GROWTH = 1.14;

/* For keeping the hider in sight, and for finding one that is elusive. */
static const sk_priorities WATCHING = {.patience = 1.5, .found = 0.2, .news = 0.3, .toil = 0.03};
static const sk_priorities HUNTING = {.patience = 0.15, .found = 0.4, .news = 1, .toil = 0.25};

/* A hider whose chance of going straight on is above this is expected to. */
static const double RESTLESS = 0.6;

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

void sk_forecast_init(sk_forecast *forecast, const sk_squad *squad, const sk_atlas *fine) {
    forecast->atlas = fine;
    forecast->squad = squad;
    forecast->crossing = squad->world->size * sk_walker_make(squad, SK_GUARDS).per_length;
    SK_ARENA_NEW(squad->arena, forecast->slots, SK_MOMENTS * fine->site_count);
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
        int32_t own = site_of(forecast->atlas, at, site);
        add_to_cluster(forecast, moment,
                       (sk_cluster){at, own, 0, futures, forecast->atlas->zones[own]});
        if (stop == track->count - 1)
            forecast->resting[moment] |= futures;
    }
}

/* A hider in sight goes on from its goal in every other future, or in all if it is restless. Those
 * give the guards that cannot see more of this walk a reason to be well placed for the next. */
static void add_futures(sk_forecast *forecast, sk_quarry *quarry, const sk_particle *particle,
                        sk_futures futures) {
    const sk_track_stop *last = sk_track_end(&particle->track);
    /* The spots have the same numbers in both atlases. */
    int32_t spot = particle->site < forecast->atlas->spot_count ? particle->site : SK_NONE;
    sk_futures going_on = quarry->in_sight && particle->site != SK_NONE ? futures : 0;
    if (sk_quarry_restless(quarry) < RESTLESS)
        going_on &= UINT64_C(0x5555555555555555);
    int arrived = 0;
    while (arrived < SK_MOMENTS &&
           forecast->time + forecast->moments.offset[arrived] < last->arrival)
        arrived++;
    add_track(forecast, &particle->track, spot, futures, 0, arrived);
    if (futures != going_on)
        add_track(forecast, &particle->track, spot, futures & ~going_on, arrived, SK_MOMENTS);
    while (going_on && arrived < SK_MOMENTS) {
        int sample = __builtin_ctzll(going_on) / 2;
        sk_futures pair = going_on & (sk_futures)3 << 2 * sample;
        const int32_t *onward = quarry->intent.onward;
        int32_t goal = onward[(sample + (onward[sample] == particle->site)) % SK_ONWARD];
        going_on &= ~pair;
        sk_track next;
        sk_track_start(&next, (sk_place){last->at, particle->track.triangle}, last->facing,
                       last->arrival);
        sk_track_extend(&next, &quarry->walker, quarry->intent.atlas->sites[goal], forecast->time);
        add_track(forecast, &next, SK_NONE, pair, arrived, SK_MOMENTS);
    }
}

/* The futures from `first` up to `end`. */
static void add_quarry(sk_forecast *forecast, sk_quarry *quarry, int first, int end) {
    const sk_particle *pending = NULL;
    sk_futures futures = 0;
    for (int future = first; future < end; future++) {
        const sk_particle *particle =
            &quarry->particles[(future - first) * quarry->count / (end - first)];
        if (pending && !same_walk(pending, particle)) {
            add_futures(forecast, quarry, pending, futures);
            futures = 0;
        }
        pending = particle;
        futures |= (sk_futures)1 << future;
    }
    if (pending)
        add_futures(forecast, quarry, pending, futures);
}

void sk_forecast_draw(sk_forecast *forecast, sk_quarry *const *quarries, int count) {
    bool elusive = true;
    for (int i = 0; i < count; i++)
        elusive = elusive && sk_quarry_elusive(quarries[i]);
    forecast->time = forecast->squad->time;
    set_priorities(forecast, elusive ? &HUNTING : &WATCHING);
    for (int moment = 0; moment < SK_MOMENTS; moment++) {
        forecast->all.counts[moment] = 0;
        forecast->resting[moment] = 0;
    }
    for (int i = 0; i < count; i++)
        add_quarry(forecast, quarries[i], i * SK_FUTURES / count, (i + 1) * SK_FUTURES / count);
}

static void take_body(const sk_forecast *forecast, const sk_body *body, sk_task *task) {
    bool turns = forecast->squad->settings->motion == SK_MOTION_PATH;
    for (int i = 0; i < SK_MOMENTS && body != task->body; i++)
        task->turns[i] =
            sk_direction(turns ? SK_MIN(forecast->moments.span[i] * body->turn, 180) : 180);
    task->body = body;
}

void sk_forecast_assign(const sk_forecast *forecast, const sk_agent *guard,
                        const sk_coverage *others, sk_task *task) {
    take_body(forecast, sk_squad_body(forecast->squad, guard->id), task);
    sk_futures found = 0, ever = 0;
    for (int moment = 0; moment < SK_MOMENTS; moment++) {
        ever |= others->seen[moment];
        found |= others->seen[moment] & forecast->resting[moment];
        task->unfound[moment] = ~found;
        task->unseen[moment] = ~ever;
        double reach =
            task->body->cone.range + task->body->speed * forecast->moments.offset[moment];
        int count = 0;
        for (int i = 0; i < forecast->all.counts[moment]; i++) {
            sk_cluster cluster = forecast->all.clusters[moment][i];
            cluster.futures &= ~(found | others->seen[moment]);
            task->left.clusters[moment][count] = cluster;
            count += cluster.futures &&
                     (moment == SK_MOMENTS - 1 ||
                      sk_distance_squared(guard->position, cluster.at) <= reach * reach);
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

static inline sk_futures seen_from(const sk_forecast *forecast, const sk_task *task,
                                   const sk_cluster *clusters, const pose *eye) {
    sk_futures seen = 0;
    for (uint64_t bits = eye->in_view; bits; bits &= bits - 1) {
        const sk_cluster *cluster = &clusters[__builtin_ctzll(bits)];
        sk_cone cone = sk_cone_into(forecast->squad->vision, task->body->cone, cluster->zone);
        seen |= cluster->futures * sk_cone_holds(&cone, eye->facing, sk_sub(cluster->at, eye->at));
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

/* Stands from moment `first` on, turning ahead of time to whatever comes into view next. Returns
 * the first aim. */
static sk_point watch(const sk_task *task, pose eye, int first, pose *poses) {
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
            sk_turn_toward(eye.facing, aims[moment], task->turns[moment]);
    return next;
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
        poses[moment] = pose_at(forecast->atlas, at,
                                sk_track_turning(track, time, stop, task->body->turn), SK_NONE);
        poses[moment].in_view = clusters_in_view(&task->left, moment, poses[moment].view);
    }
    const sk_track_stop *last = sk_track_end(track);
    pose end = pose_at(forecast->atlas, last->at, last->facing, round->site);
    return watch(task, end, moment, poses);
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
        sk_futures seen = seen_from(forecast, task, task->left.clusters[moment], &poses[moment]);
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
            seen_from(forecast, task, forecast->all.clusters[moment], &poses[moment]);
    }
}
