#include "sim/choose.h"

#include "sim/belief.h"

#include <string.h>

/* The most distances that one episode keeps in rows: 128 MB. */
enum { KEPT_DISTANCES = 16 << 20 };

void sk_choosing_init(sk_choosing *choosing, sk_squad *squad) {
    int count = sk_padded(squad->world->roads->count);
    int guards = squad->brief->team_size;
    *choosing =
        (sk_choosing){.squad = squad, .row_count = SK_MIN(guards, KEPT_DISTANCES / count + 1)};
    SK_ARENA_NEW(squad->arena, choosing->rows, choosing->row_count);
    SK_ARENA_NEW(squad->arena, choosing->distance, count);
    SK_ARENA_NEW(squad->arena, choosing->apart, count);
    SK_ARENA_NEW(squad->arena, choosing->score, count);
    SK_ARENA_NEW(squad->arena, choosing->estimate, count);
    SK_ARENA_NEW(squad->arena, choosing->shortlist, count);
    if (SK_ARENA_NEW(squad->arena, choosing->goal_segments, guards))
        for (int id = 0; id < guards; id++)
            choosing->goal_segments[id] = SK_NONE;
}

/* Distances from a point that has to do with `guard`, which is `segment`'s stand unless that is
 * SK_NONE. NULL if memory runs out. */
static const double *distances_from(sk_choosing *choosing, int guard, sk_point point, int segment) {
    const sk_roads *roads = choosing->squad->world->roads;
    if (segment != SK_NONE && roads->between)
        return roads->between + (size_t)segment * (size_t)roads->count;
    sk_distance_row *row = &choosing->rows[guard % choosing->row_count];
    if (row->distances && sk_same(row->from, point))
        return row->distances;
    if (!row->distances &&
        !SK_ARENA_NEW(choosing->squad->arena, row->distances, sk_padded(roads->count)))
        return NULL;
    row->from = point;
    sk_squad_segment_distances(choosing->squad, point, row->distances);
    return row->distances;
}

SK_KERNEL void take_least(double *restrict apart, const double *restrict distances, int padded) {
    for (int block = 0; block < padded; block += SK_LANES, apart += SK_LANES, distances += SK_LANES)
        for (int lane = 0; lane < SK_LANES; lane++)
            apart[lane] = SK_MIN(apart[lane], distances[lane]);
}

SK_WIDE void take_least_wide(double *restrict apart, const double *restrict distances, int padded) {
    take_least(apart, distances, padded);
}

/* The segments are all in one region, so a point reaches all of them or none. */
static void keep_apart(sk_choosing *choosing, int guard, sk_point point, int segment) {
    const double *distances = distances_from(choosing, guard, point, segment);
    int padded = sk_padded(choosing->squad->world->roads->count);
    if (!distances || distances[0] == INFINITY)
        return;
    if (choosing->alone)
        memcpy(choosing->apart, distances, (size_t)padded * sizeof *distances);
    else if (SK_HAS_WIDE())
        take_least_wide(choosing->apart, distances, padded);
    else
        take_least(choosing->apart, distances, padded);
    choosing->alone = false;
}

/* A route counts as the segments nearest to points along it, one longest segment apart. */
static void keep_apart_from_route(sk_choosing *choosing, int guard) {
    const sk_squad *squad = choosing->squad;
    const sk_roads *roads = squad->world->roads;
    int count;
    const sk_place *waypoints = sk_squad_route(squad, guard, &count);
    /* Without the table each point costs a search of the whole map, so few are taken. */
    double spacing = SK_MAX(roads->graph->longest, roads->diameter / (roads->between ? 200 : 10));
    sk_point from = squad->team[guard].position;
    double along = 0;
    for (int i = 0; i < count; from = waypoints[i++].at) {
        double length = sk_distance(from, waypoints[i].at);
        while (along < length) {
            sk_point point = sk_lerp(from, waypoints[i].at, along / length);
            int segment = sk_watch_nearest(squad->world, sk_mesh_locate(squad->world->sight, point),
                                           (sk_point){0, 0});
            keep_apart(choosing, guard, roads->stands[segment].at, segment);
            along += spacing;
        }
        along -= length;
    }
}

static void measure_apart(sk_choosing *choosing, int guard) {
    const sk_squad *squad = choosing->squad;
    int count = squad->world->roads->count;
    int mode = squad->settings->apart;
    choosing->alone = true;
    for (int id = 0; id < squad->brief->team_size; id++) {
        const sk_agent *other = &squad->team[id];
        if (id == guard || (mode != SK_APART_GUARDS && other->order != SK_ORDER_GO))
            continue;
        if (mode == SK_APART_GUARDS)
            keep_apart(choosing, id, other->position, SK_NONE);
        else
            keep_apart(choosing, id, other->goal, choosing->goal_segments[id]);
        if (mode == SK_APART_ROUTES)
            keep_apart_from_route(choosing, id);
    }
    if (choosing->alone)
        memset(choosing->apart, 0, (size_t)count * sizeof(double));
}

sk_choice sk_choosing_terms(sk_choosing *choosing, int guard, const float *value) {
    sk_squad *squad = choosing->squad;
    measure_apart(choosing, guard);
    sk_squad_segment_distances(squad, squad->team[guard].position, choosing->distance);
    return (sk_choice){.guard = guard,
                       .count = squad->world->roads->count,
                       .value = value,
                       .distance = choosing->distance,
                       .apart = choosing->apart,
                       .diameter = squad->world->roads->diameter};
}

typedef struct {
    double value, distance, apart;
} weights;

SK_KERNEL double score_of(weights by, float value, double distance, double apart) {
    return by.value * value - by.distance * distance + by.apart * apart;
}

/* Scores every segment by these distances, and returns the best score. */
SK_KERNEL float estimate(const sk_choosing *choosing, weights by, const float *value,
                         const double *distances, float *restrict estimates) {
    const double *apart = choosing->apart;
    ptrdiff_t padded = sk_padded(choosing->squad->world->roads->count);
    float best[SK_LANES];
    for (int lane = 0; lane < SK_LANES; lane++)
        best[lane] = -INFINITY;
    for (ptrdiff_t block = 0; block < padded; block += SK_LANES) {
        for (ptrdiff_t lane = 0; lane < SK_LANES; lane++) {
            ptrdiff_t i = block + lane;
            float score = (float)score_of(by, value[i], distances[i], apart[i]);
            estimates[i] = score + (value[i] > SK_BELIEF_THRESHOLD ? 0 : -INFINITY);
            best[lane] = best[lane] > estimates[i] ? best[lane] : estimates[i];
        }
    }
    return sk_lanes_most(best);
}

SK_WIDE float estimate_wide(const sk_choosing *choosing, weights by, const float *value,
                            const double *distances, float *restrict estimates) {
    return estimate(choosing, by, value, distances, estimates);
}

/* Distances to every segment, each within `error` of the guard's own. */
typedef struct {
    const double *distances;
    double error;
} rough_distances;

/* Where there is a table, the row of a segment near the guard will do, by the triangle inequality.
 */
static rough_distances rough_distances_from(sk_choosing *choosing, int guard) {
    sk_squad *squad = choosing->squad;
    sk_point position = squad->team[guard].position;
    if (!squad->world->roads->between) {
        sk_squad_segment_distances(squad, position, choosing->distance);
        return (rough_distances){choosing->distance,
                                 choosing->distance[0] < INFINITY ? 0 : INFINITY};
    }
    int near = sk_watch_nearest(squad->world, sk_squad_eye(squad, guard), (sk_point){0, 0});
    return (rough_distances){distances_from(choosing, guard, position, near),
                             sk_squad_segment_distance(squad, guard, near)};
}

/* Lists by id the segments whose estimate is above `floor`. */
static int make_shortlist(sk_choosing *choosing, float floor) {
    int count = 0;
    for (int block = 0; block < choosing->squad->world->roads->count; block += SK_LANES)
        for (unsigned lanes = sk_lanes_above(choosing->estimate + block, floor); lanes;
             lanes &= lanes - 1)
            choosing->shortlist[count++] = block + __builtin_ctz(lanes);
    return count;
}

/* Scores the shortlist exactly, best estimate first, until the rest cannot catch up. */
static int best_of_shortlist(sk_choosing *choosing, int guard, weights by, const float *value,
                             rough_distances rough, int count, double slack) {
    const int *shortlist = choosing->shortlist;
    int favourite = 0;
    for (int i = 1; i < count; i++)
        if (choosing->estimate[shortlist[i]] > choosing->estimate[shortlist[favourite]])
            favourite = i;
    double best = -INFINITY;
    for (int turn = 0; turn < count; turn++) {
        int segment = shortlist[(favourite + turn) % count];
        choosing->score[segment] = -INFINITY;
        if (choosing->estimate[segment] + slack < best)
            continue;
        double distance = rough.error > 0
                              ? sk_squad_segment_distance(choosing->squad, guard, segment)
                              : rough.distances[segment];
        choosing->score[segment] = score_of(by, value[segment], distance, choosing->apart[segment]);
        best = SK_MAX(best, choosing->score[segment]);
    }
    for (int i = 0; i < count; i++)
        if (choosing->score[shortlist[i]] >= best - SK_TIE)
            return shortlist[i];
    return SK_NONE;
}

int sk_choosing_best(sk_choosing *choosing, int guard, const float *value) {
    const sk_settings *settings = choosing->squad->settings;
    double diameter = choosing->squad->world->roads->diameter;
    weights by = {settings->w_prob, settings->w_dist / diameter, settings->w_apart / diameter};
    measure_apart(choosing, guard);
    rough_distances rough = rough_distances_from(choosing, guard);
    if (rough.error == INFINITY)
        return SK_NONE;
    float top = SK_HAS_WIDE()
                    ? estimate_wide(choosing, by, value, rough.distances, choosing->estimate)
                    : estimate(choosing, by, value, rough.distances, choosing->estimate);
    if (top == -INFINITY)
        return SK_NONE;
    /* How far a score may be from its estimate, rounding to floats and ties included. */
    double slack = fabs(by.distance) * rough.error;
    slack += 1e-6 * (1 + slack + fabs((double)top));
    int count = make_shortlist(choosing, (float)(top - 2 * slack));
    return count == 1 ? choosing->shortlist[0]
                      : best_of_shortlist(choosing, guard, by, value, rough, count, slack);
}
