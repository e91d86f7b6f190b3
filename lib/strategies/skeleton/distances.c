#include "strategies/skeleton/distances.h"

#include "base/vectors.h"
#include "strategies/skeleton/watch.h"

#include <string.h>

/* The most distances that one episode keeps in rows: 128 MB. */
enum { KEPT_DISTANCES = 16 << 20 };

void sk_distances_init(sk_distances *known, sk_squad *squad, int mode) {
    int padded = sk_padded(squad->world->roads->count);
    int guards = squad->role->team_size;
    *known = (sk_distances){.squad = squad,
                            .mode = mode,
                            .sorted_tick = -1,
                            .row_count = 2 * SK_MIN(guards, KEPT_DISTANCES / 2 / padded + 1)};
    SK_ARENA_NEW(squad->arena, known->rows, known->row_count);
    SK_ARENA_NEW(squad->arena, known->mates, guards);
    SK_ARENA_NEW(squad->arena, known->loose, guards);
    sk_least_init(&known->tabled, guards, padded, squad->arena);
    SK_ARENA_NEW(squad->arena, known->apart, padded);
    if (SK_ARENA_NEW(squad->arena, known->goal_segments, guards))
        for (int id = 0; id < guards; id++)
            known->goal_segments[id] = SK_NONE;
}

static const double *table_row(const sk_distances *known, int segment) {
    const sk_roads *roads = known->squad->world->roads;
    return roads->between + (size_t)segment * (size_t)roads->count;
}

/* Its distances are NULL if memory runs out. */
static sk_rough_row kept_row(sk_distances *known, sk_distance_row *row, sk_point point,
                             bool exact) {
    sk_squad *squad = known->squad;
    sk_rough_row rough = {point, row->distances, 0, row};
    if (row->distances && sk_same(row->from, point))
        return rough;
    if (row->distances && !exact) {
        rough.error = sk_squad_distance(squad, row->from, point);
        if (rough.error < INFINITY)
            return rough;
    }
    if (row->distances ||
        SK_ARENA_NEW(squad->arena, row->distances, sk_padded(squad->world->roads->count))) {
        row->from = point;
        sk_squad_segment_distances(squad, point, row->distances);
    }
    return (sk_rough_row){point, row->distances, 0, row};
}

/* `point` is the stand of `segment`, unless that is SK_NONE. */
static sk_rough_row mate_row(sk_distances *known, int mate, sk_point point, int segment,
                             bool exact) {
    if (segment != SK_NONE && known->squad->world->roads->between)
        return (sk_rough_row){point, table_row(known, segment), 0, NULL};
    return kept_row(known, &known->rows[(2 * mate + 1) % known->row_count], point, exact);
}

/* The segments are all in one region, so a point reaches all of them or none. */
static bool reaches_segments(sk_rough_row row) {
    return row.distances && row.distances[0] < INFINITY && row.error < INFINITY;
}

static void keep_apart(sk_distances *known, sk_rough_row row) {
    int padded = sk_padded(known->squad->world->roads->count);
    if (!reaches_segments(row))
        return;
    if (known->alone)
        memcpy(known->apart, row.distances, (size_t)padded * sizeof(double));
    else
        sk_least_lower(known->apart, row.distances, padded);
    known->alone = false;
    known->apart_error = SK_MAX(known->apart_error, row.error);
}

/* A route counts as the segments nearest to points along it, one longest segment apart. */
static void keep_apart_from_route(sk_distances *known, int guard) {
    const sk_squad *squad = known->squad;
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
            int segment = sk_watch_nearest(
                squad->role->shared, sk_mesh_locate(squad->world->sight, point), (sk_point){0, 0});
            keep_apart(known, mate_row(known, guard, roads->stands[segment].at, segment, true));
            along += spacing;
        }
        along -= length;
    }
}

/* Gives `tabled` the row of a guard's goal. False if it may count in some other way. */
static bool table_goal(sk_distances *known, int id) {
    if (known->mode != SK_APART_GOALS || !known->squad->world->roads->between)
        return false;
    int segment = known->goal_segments[id];
    bool going = known->squad->team[id].order == SK_ORDER_GO;
    sk_least_set(&known->tabled, id,
                 going && segment != SK_NONE ? table_row(known, segment) : NULL);
    return !going || segment != SK_NONE;
}

/* Within a tick only the guard that chose last has changed, unless a chooser gave other orders. */
static void sort_team(sk_distances *known, int guard, bool afresh) {
    if (afresh || known->sorted_tick != known->squad->tick || !table_goal(known, known->guard)) {
        known->sorted_tick = known->squad->tick;
        known->loose_count = 0;
        for (int id = 0; id < known->squad->role->team_size; id++)
            if (!table_goal(known, id))
                known->loose[known->loose_count++] = id;
    }
    sk_least_set(&known->tabled, guard, NULL);
    known->guard = guard;
}

static void measure_apart(sk_distances *known, bool exact) {
    const sk_squad *squad = known->squad;
    int mode = known->mode;
    /* Old rows pay only on a large map, and serve only while no row is used for two points. */
    exact |= squad->world->roads->between || mode == SK_APART_ROUTES ||
             known->row_count < 2 * squad->role->team_size;
    known->alone = true;
    known->apart_error = 0;
    known->mate_count = 0;
    keep_apart(known, (sk_rough_row){.distances = sk_least_row(&known->tabled)});
    for (int i = 0; i < known->loose_count; i++) {
        int id = known->loose[i];
        const sk_agent *mate = &squad->team[id];
        if (id == known->guard || mate->camera ||
            (mode != SK_APART_GUARDS && mate->order != SK_ORDER_GO))
            continue;
        sk_rough_row row = mode == SK_APART_GUARDS
                               ? mate_row(known, id, mate->position, SK_NONE, exact)
                               : mate_row(known, id, mate->goal, known->goal_segments[id], exact);
        keep_apart(known, row);
        if (reaches_segments(row))
            known->mates[known->mate_count++] = row;
        if (mode == SK_APART_ROUTES)
            keep_apart_from_route(known, id);
    }
    if (known->alone)
        memset(known->apart, 0, (size_t)squad->world->roads->count * sizeof(double));
}

bool sk_distances_measure(sk_distances *known, int guard, int near, bool exact) {
    sk_squad *squad = known->squad;
    sk_point position = squad->team[guard].position;
    sort_team(known, guard, exact);
    measure_apart(known, exact);
    if (exact || !squad->world->roads->between) {
        known->own = kept_row(known, &known->rows[2 * guard % known->row_count], position, exact);
    } else {
        if (near == SK_NONE)
            near = sk_watch_nearest(squad->role->shared, sk_agent_eye(&squad->team[guard]),
                                    (sk_point){0, 0});
        known->own = (sk_rough_row){position, table_row(known, near),
                                    sk_squad_segment_distance(squad, guard, near), NULL};
    }
    return reaches_segments(known->own);
}

bool sk_distances_sharpen(sk_distances *known, double own_weight, double apart_weight) {
    sk_rough_row *worst = &known->own;
    double most = known->own.row ? fabs(own_weight) * known->own.error : 0;
    for (sk_rough_row *mate = known->mates; mate < known->mates + known->mate_count; mate++) {
        if (fabs(apart_weight) * mate->error > most) {
            most = fabs(apart_weight) * mate->error;
            worst = mate;
        }
    }
    if (most == 0 || !worst->row)
        return false;
    *worst = kept_row(known, worst->row, worst->point, true);
    if (worst != &known->own)
        measure_apart(known, false);
    return true;
}

double sk_distances_own(const sk_distances *known, int segment) {
    return known->own.error == 0 ? known->own.distances[segment]
                                 : sk_squad_segment_distance(known->squad, known->guard, segment);
}

double sk_distances_apart(const sk_distances *known, int segment) {
    if (known->apart_error == 0)
        return known->apart[segment];
    sk_point stand = known->squad->world->roads->stands[segment].at;
    double most = known->apart[segment] + known->apart_error;
    double least = INFINITY;
    for (const sk_rough_row *mate = known->mates; mate < known->mates + known->mate_count; mate++) {
        double distance = mate->distances[segment];
        if (mate->error > 0 && distance - mate->error <= most)
            distance = sk_squad_distance(known->squad, mate->point, stand);
        least = SK_MIN(least, distance);
    }
    return least;
}
