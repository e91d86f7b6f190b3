#include "strategies/tactics/track.h"

/* An agent walks on when it has this many degrees left to turn. */
static const double ALIGNED = 5;

sk_walker sk_walker_make(const sk_squad *squad, sk_side side) {
    sk_walker walker = {.finder = squad->finder, .tick = squad->settings->tick};
    sk_walker_suit(&walker, squad, &squad->role->body[side]);
    return walker;
}

/* An agent that cannot move or turn is foreseen as a very slow one. */
void sk_walker_suit(sk_walker *walker, const sk_squad *squad, const sk_body *body) {
    walker->per_length = 1 / SK_MAX(body->speed, 1e-9);
    walker->per_degree =
        squad->settings->motion == SK_MOTION_PATH ? 1 / SK_MAX(body->turn, 1e-9) : 0;
}

bool sk_walker_ok(const sk_walker *walker, sk_error *err) {
    if (walker->failure.status != SK_OK)
        *err = walker->failure;
    return walker->failure.status == SK_OK;
}

void sk_walker_free(sk_walker *walker) {
    SK_VEC_FREE(&walker->path.waypoints);
}

void sk_track_start(sk_track *track, sk_place from, sk_point facing, double time) {
    track->count = 1;
    track->triangle = from.triangle;
    track->stops[0] = (sk_track_stop){from.at, facing, time, INFINITY};
}

/* Degrees between unit vectors, to within 0.01 (Abramowitz and Stegun, 4.4.45). */
static double angle_between(sk_point a, sk_point b) {
    double cosine = sk_dot(a, b), x = SK_MIN(fabs(cosine), 1);
    double acute = sqrt(1 - x) * (89.99613 + x * (-12.15326 + x * (4.25484 - 1.07311 * x)));
    return cosine < 0 ? 180 - acute : acute;
}

static void follow(sk_track *track, const sk_walker *walker, const sk_place *waypoints,
                   size_t count, double time) {
    for (size_t i = 1; i < count && track->count < SK_TRACK_STOPS; i++) {
        sk_track_stop *last = &track->stops[track->count - 1];
        sk_place next = waypoints[i];
        double length = sk_distance(last->at, next.at);
        if (length == 0)
            continue;
        sk_point facing = sk_scale(sk_sub(next.at, last->at), 1 / length);
        double turn = (angle_between(last->facing, facing) - ALIGNED) * walker->per_degree;
        /* Whole ticks save half of one on the turn, and waste half of one on arriving. */
        last->departure = SK_MAX(last->arrival, time) + SK_MAX(turn - walker->tick / 2, 0);
        double arrival = last->departure + length * walker->per_length + walker->tick / 2;
        track->stops[track->count++] = (sk_track_stop){next.at, facing, arrival, INFINITY};
        track->triangle = next.triangle;
    }
}

bool sk_track_extend(sk_track *track, sk_walker *walker, sk_place goal, double time) {
    sk_place from = {sk_track_end(track)->at, track->triangle};
    sk_finder_bar(walker->finder, walker->locks);
    bool ok = sk_path_find(walker->finder, from, goal, &walker->path, &walker->failure);
    sk_finder_bar(walker->finder, (sk_barrier){0});
    if (!ok)
        return false;
    follow(track, walker, walker->path.waypoints.items, walker->path.waypoints.count, time);
    return walker->path.waypoints.count > 0;
}

sk_point sk_track_turning(const sk_track *track, double time, int stop, double turn) {
    const sk_track_stop *last = &track->stops[stop];
    if (stop == track->count - 1)
        return last->facing;
    if (time >= last->departure)
        return last[1].facing;
    return sk_turn_toward(last->facing, last[1].facing,
                          sk_direction((time - last->arrival) * turn));
}

sk_moments sk_moments_make(double first_span, double growth, double patience) {
    sk_moments moments;
    double elapsed = 0, total = 0;
    for (int i = 0; i < SK_MOMENTS; i++) {
        moments.span[i] = i == 0 ? first_span : moments.span[i - 1] * growth;
        elapsed += moments.span[i];
        moments.offset[i] = elapsed;
        moments.worth[i] = moments.span[i] * sk_exp(-elapsed / patience);
        total += moments.worth[i];
    }
    for (int i = 0; i < SK_MOMENTS; i++)
        moments.worth[i] /= total;
    return moments;
}
