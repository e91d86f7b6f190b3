#include "sim/choose.h"

#include "sim/belief.h"

#include <string.h>

/* The most distances that one episode keeps in rows: 128 MB. */
enum { KEPT_DISTANCES = 16 << 20 };

void sk_choosing_init(sk_choosing *choosing, sk_squad *squad) {
    int count = squad->world->roads->count;
    int guards = squad->brief->team_size;
    *choosing =
        (sk_choosing){.squad = squad, .row_count = SK_MIN(guards, KEPT_DISTANCES / count + 1)};
    SK_ARENA_NEW(squad->arena, choosing->rows, choosing->row_count);
    SK_ARENA_NEW(squad->arena, choosing->distance, count);
    SK_ARENA_NEW(squad->arena, choosing->apart, count);
    SK_ARENA_NEW(squad->arena, choosing->score, count);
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
    if (!row->distances && !SK_ARENA_NEW(choosing->squad->arena, row->distances, roads->count))
        return NULL;
    row->from = point;
    sk_squad_segment_distances(choosing->squad, point, row->distances);
    return row->distances;
}

static void keep_apart(sk_choosing *choosing, int guard, sk_point point, int segment) {
    const double *distances = distances_from(choosing, guard, point, segment);
    int count = choosing->squad->world->roads->count;
    for (int i = 0; distances && i < count; i++)
        choosing->apart[i] = SK_MIN(choosing->apart[i], distances[i]);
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
            int segment = sk_watch_nearest(squad->world, point, (sk_point){0, 0});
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
    for (int i = 0; i < count; i++)
        choosing->apart[i] = INFINITY;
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
    for (int i = 0; i < count; i++)
        choosing->apart[i] = choosing->apart[i] < INFINITY ? choosing->apart[i] : 0;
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

int sk_choosing_best(sk_choosing *choosing, int guard, const float *value) {
    const sk_settings *settings = choosing->squad->settings;
    sk_choice terms = sk_choosing_terms(choosing, guard, value);
    double per_distance = settings->w_dist / terms.diameter;
    double per_apart = settings->w_apart / terms.diameter;
    double best = -INFINITY;
    for (int i = 0; i < terms.count; i++) {
        double score = settings->w_prob * value[i] - per_distance * terms.distance[i] +
                       per_apart * terms.apart[i];
        bool eligible = value[i] > SK_BELIEF_THRESHOLD && terms.distance[i] < INFINITY;
        choosing->score[i] = eligible ? score : -INFINITY;
        best = SK_MAX(best, choosing->score[i]);
    }
    for (int i = 0; i < terms.count && best > -INFINITY; i++)
        if (choosing->score[i] >= best - SK_TIE)
            return i;
    return SK_NONE;
}
