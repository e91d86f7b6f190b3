#include "sim/tactics/forecast.h"

#include "sim/body.h"

/* The moments' spans start at this share of the time in which a guard crosses the level, and grow
 * by this factor. */
static const double FIRST_SPAN = 0.016, GROWTH = 1.18, PATIENCE = 0.4;

/* Beside sight itself, which is worth 1: for each moment after a hider was found at rest (it need
 * not be stared at to stay found), and after it was seen at all (which is news to plan on). */
static const double FOUND = 0.6, NEWS = 0.5;

/* The share of its gain that a walk as long as the forecast forfeits. */
static const double TOIL = 0.2;

static int count_futures(sk_futures futures) {
    futures -= futures >> 1 & UINT64_C(0x5555555555555555);
    futures =
        (futures & UINT64_C(0x3333333333333333)) + (futures >> 2 & UINT64_C(0x3333333333333333));
    futures = (futures + (futures >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (int)(futures * UINT64_C(0x0101010101010101) >> 56);
}

void sk_forecast_init(sk_forecast *forecast, const sk_squad *squad) {
    const sk_body *body = &squad->brief->body[SK_GUARDS];
    sk_walker walker = sk_walker_make(squad, SK_GUARDS);
    double crossing = squad->world->size * walker.per_length;
    forecast->atlas = squad->brief->shared;
    forecast->body = body;
    forecast->moments = sk_moments_make(FIRST_SPAN * crossing, GROWTH, PATIENCE * crossing);
    for (int i = 0; i < SK_MOMENTS; i++) {
        double span = forecast->moments.span[i];
        forecast->turns[i] = sk_direction(span < 180 * walker.per_degree ? span * body->turn : 180);
    }
}

static void add_to_cluster(sk_whereabouts *all, int moment, sk_cluster added) {
    sk_cluster *clusters = all->clusters[moment];
    for (int i = all->counts[moment] - 1; i >= 0; i--) {
        if (clusters[i].site == added.site) {
            clusters[i].futures |= added.futures;
            return;
        }
    }
    clusters[all->counts[moment]++] = added;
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

static void add_futures(sk_forecast *forecast, const sk_particle *particle, sk_futures futures) {
    const sk_track *track = &particle->track;
    int stop = 0;
    for (int moment = 0; moment < SK_MOMENTS; moment++) {
        sk_point at = sk_track_at(track, forecast->time + forecast->moments.offset[moment], &stop);
        add_to_cluster(&forecast->all, moment,
                       (sk_cluster){at, site_of(forecast->atlas, at, particle->site), futures});
        if (stop == track->count - 1)
            forecast->resting[moment] |= futures;
    }
}

void sk_forecast_draw(sk_forecast *forecast, const sk_quarry *quarry) {
    forecast->time = quarry->squad->time;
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
            add_futures(forecast, pending, futures);
            futures = 0;
        }
        pending = &quarry->particles[i];
        futures |= (sk_futures)1 << future;
    }
    add_futures(forecast, pending, futures);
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
            forecast->body->range + forecast->body->speed * forecast->moments.offset[moment];
        int count = 0;
        for (int i = 0; i < forecast->all.counts[moment]; i++) {
            sk_cluster cluster = forecast->all.clusters[moment][i];
            cluster.futures &= ~(found | others->seen[moment]);
            task->left.clusters[moment][count] = cluster;
            count += cluster.futures && (moment == SK_MOMENTS - 1 ||
                                         sk_distance_squared(guard, cluster.at) <= reach * reach);
        }
        task->left.counts[moment] = count;
    }
}

/* Where a guard is at one moment, and which way it faces. */
typedef struct {
    sk_point at, facing;
    const uint64_t *view;
} pose;

/* Lists the clusters in a view. Which they are cannot be guessed, so it takes no branch on that. */
static int list_in_view(const sk_whereabouts *where, int moment, const uint64_t *view,
                        const sk_cluster **listed) {
    int count = 0;
    for (int i = 0; i < where->counts[moment]; i++) {
        listed[count] = &where->clusters[moment][i];
        count += sk_view_holds(view, where->clusters[moment][i].site) ? 1 : 0;
    }
    return count;
}

static sk_futures seen_from(const sk_forecast *forecast, const sk_whereabouts *where, int moment,
                            const pose *eye) {
    const sk_cluster *listed[SK_FUTURES];
    int count = list_in_view(where, moment, eye->view, listed);
    sk_futures seen = 0;
    for (int i = 0; i < count; i++)
        seen |= listed[i]->futures *
                sk_cone_holds(forecast->body, eye->facing, sk_sub(listed[i]->at, eye->at));
    return seen;
}

/* The mean direction of the futures in view, leaving out those that lie behind the likeliest; zero
 * if there are none. */
static sk_point best_aim(const sk_whereabouts *where, int moment, const pose *eye) {
    const sk_cluster *listed[SK_FUTURES];
    int count = list_in_view(where, moment, eye->view, listed), most = 0;
    sk_point pulls[SK_FUTURES], strongest = {0, 0}, sum = {0, 0};
    for (int i = 0; i < count; i++) {
        int futures = count_futures(listed[i]->futures);
        sk_point offset = sk_sub(listed[i]->at, eye->at);
        pulls[i] = sk_scale(offset, futures / (sk_length(offset) + 1e-100));
        strongest = futures > most ? offset : strongest;
        most = SK_MAX(most, futures);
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
    for (int moment = SK_MOMENTS - 1; moment >= first; moment--) {
        sk_point aim = best_aim(&task->left, moment, &eye);
        aims[moment] = next = aim.x != 0 || aim.y != 0 ? aim : next;
    }
    for (int moment = first; moment < SK_MOMENTS; moment++) {
        eye.facing = turn_toward(eye.facing, aims[moment], forecast->turns[moment]);
        poses[moment] = eye;
    }
    return next;
}

static pose pose_at(const sk_atlas *atlas, sk_point at, sk_point facing, int32_t guess) {
    return (pose){at, facing, sk_atlas_view(atlas, site_of(atlas, at, guess))};
}

/* A walk too long for the forecast is taken to have ended by its last moment, so that far goals
 * still differ. Returns the first aim. */
static sk_point play_round(const sk_forecast *forecast, const sk_task *task, const sk_round *round,
                           pose *poses) {
    const sk_track *track = &round->track;
    const double *offsets = forecast->moments.offset;
    int moment = 0, stop = 0;
    for (; moment < SK_MOMENTS - 1; moment++) {
        double time = forecast->time + offsets[moment];
        sk_point at = sk_track_at(track, time, &stop);
        if (stop == track->count - 1)
            break;
        poses[moment] = pose_at(forecast->atlas, at, sk_track_facing(track, time, stop), SK_NONE);
    }
    const sk_stop *last = sk_track_end(track);
    pose end = pose_at(forecast->atlas, last->at, last->facing, round->site);
    return watch(forecast, task, end, moment, poses);
}

sk_outlook sk_forecast_judge(const sk_forecast *forecast, const sk_task *task,
                             const sk_round *round) {
    pose poses[SK_MOMENTS];
    sk_outlook outlook = {.aim = play_round(forecast, task, round, poses)};
    double lateness = (sk_track_end(&round->track)->arrival - forecast->time) /
                      forecast->moments.offset[SK_MOMENTS - 1];
    sk_futures found = 0, ever = 0;
    for (int moment = 0; moment < SK_MOMENTS; moment++) {
        sk_futures seen = seen_from(forecast, &task->left, moment, &poses[moment]);
        found |= seen & forecast->resting[moment];
        ever |= seen;
        double worth = forecast->moments.worth[moment] / SK_FUTURES;
        if (moment == SK_MOMENTS - 1 && lateness > 1)
            worth /= lateness * lateness;
        outlook.gain += worth * (count_futures(seen & ~found) +
                                 FOUND * count_futures(found & task->unfound[moment]) +
                                 NEWS * count_futures(ever & task->unseen[moment]));
    }
    outlook.gain *= 1 - TOIL * SK_MIN(lateness, 1);
    return outlook;
}

void sk_forecast_cover(const sk_forecast *forecast, const sk_task *task, const sk_round *round,
                       sk_coverage *coverage) {
    pose poses[SK_MOMENTS];
    play_round(forecast, task, round, poses);
    for (int moment = 0; moment < SK_MOMENTS; moment++)
        coverage->seen[moment] |= seen_from(forecast, &forecast->all, moment, &poses[moment]);
}
