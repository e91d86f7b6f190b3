#include "sim/terms.h"

#include "base/vectors.h"
#include "sim/watch.h"

#include <string.h>

/* The most distances that one episode keeps in rows: 128 MB. */
enum { KEPT_DISTANCES = 16 << 20 };

void sk_terms_init(sk_terms *terms, sk_squad *squad) {
    int padded = sk_padded(squad->world->roads->count);
    int guards = squad->brief->team_size;
    *terms = (sk_terms){.squad = squad,
                        .row_count = 2 * SK_MIN(guards, KEPT_DISTANCES / 2 / padded + 1)};
    SK_ARENA_NEW(squad->arena, terms->rows, terms->row_count);
    SK_ARENA_NEW(squad->arena, terms->mates, guards);
    SK_ARENA_NEW(squad->arena, terms->apart, padded);
    if (SK_ARENA_NEW(squad->arena, terms->goal_segments, guards))
        for (int id = 0; id < guards; id++)
            terms->goal_segments[id] = SK_NONE;
}

static const double *table_row(const sk_terms *terms, int segment) {
    const sk_roads *roads = terms->squad->world->roads;
    return roads->between + (size_t)segment * (size_t)roads->count;
}

/* Its distances are NULL if memory runs out. */
static sk_rough_row kept_row(sk_terms *terms, sk_distance_row *row, sk_point point, bool exact) {
    sk_squad *squad = terms->squad;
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
static sk_rough_row mate_row(sk_terms *terms, int mate, sk_point point, int segment, bool exact) {
    if (segment != SK_NONE && terms->squad->world->roads->between)
        return (sk_rough_row){point, table_row(terms, segment), 0, NULL};
    return kept_row(terms, &terms->rows[(2 * mate + 1) % terms->row_count], point, exact);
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
static bool reaches_segments(sk_rough_row row) {
    return row.distances && row.distances[0] < INFINITY && row.error < INFINITY;
}

static void keep_apart(sk_terms *terms, sk_rough_row row) {
    int padded = sk_padded(terms->squad->world->roads->count);
    if (!reaches_segments(row))
        return;
    if (terms->alone)
        memcpy(terms->apart, row.distances, (size_t)padded * sizeof(double));
    else if (SK_HAS_WIDE())
        take_least_wide(terms->apart, row.distances, padded);
    else
        take_least(terms->apart, row.distances, padded);
    terms->alone = false;
    terms->apart_error = SK_MAX(terms->apart_error, row.error);
}

/* A route counts as the segments nearest to points along it, one longest segment apart. */
static void keep_apart_from_route(sk_terms *terms, int guard) {
    const sk_squad *squad = terms->squad;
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
            keep_apart(terms, mate_row(terms, guard, roads->stands[segment].at, segment, true));
            along += spacing;
        }
        along -= length;
    }
}

static void measure_apart(sk_terms *terms, bool exact) {
    const sk_squad *squad = terms->squad;
    int mode = squad->settings->apart;
    /* Old rows pay only on a large map, and serve only while no row is used for two points. */
    exact |= squad->world->roads->between || mode == SK_APART_ROUTES ||
             terms->row_count < 2 * squad->brief->team_size;
    terms->alone = true;
    terms->apart_error = 0;
    terms->mate_count = 0;
    for (int id = 0; id < squad->brief->team_size; id++) {
        const sk_agent *mate = &squad->team[id];
        if (id == terms->guard || (mode != SK_APART_GUARDS && mate->order != SK_ORDER_GO))
            continue;
        sk_rough_row row = mode == SK_APART_GUARDS
                               ? mate_row(terms, id, mate->position, SK_NONE, exact)
                               : mate_row(terms, id, mate->goal, terms->goal_segments[id], exact);
        keep_apart(terms, row);
        if (reaches_segments(row))
            terms->mates[terms->mate_count++] = row;
        if (mode == SK_APART_ROUTES)
            keep_apart_from_route(terms, id);
    }
    if (terms->alone)
        memset(terms->apart, 0, (size_t)squad->world->roads->count * sizeof(double));
}

bool sk_terms_measure(sk_terms *terms, int guard, int near, bool exact) {
    sk_squad *squad = terms->squad;
    sk_point position = squad->team[guard].position;
    terms->guard = guard;
    measure_apart(terms, exact);
    if (exact || !squad->world->roads->between) {
        terms->own = kept_row(terms, &terms->rows[2 * guard % terms->row_count], position, exact);
    } else {
        if (near == SK_NONE)
            near = sk_watch_nearest(squad->world, sk_squad_eye(squad, guard), (sk_point){0, 0});
        terms->own = (sk_rough_row){position, table_row(terms, near),
                                    sk_squad_segment_distance(squad, guard, near), NULL};
    }
    return reaches_segments(terms->own);
}

bool sk_terms_sharpen(sk_terms *terms, double own_weight, double apart_weight) {
    sk_rough_row *worst = &terms->own;
    double most = terms->own.row ? fabs(own_weight) * terms->own.error : 0;
    for (sk_rough_row *mate = terms->mates; mate < terms->mates + terms->mate_count; mate++) {
        if (fabs(apart_weight) * mate->error > most) {
            most = fabs(apart_weight) * mate->error;
            worst = mate;
        }
    }
    if (most == 0 || !worst->row)
        return false;
    *worst = kept_row(terms, worst->row, worst->point, true);
    if (worst != &terms->own)
        measure_apart(terms, false);
    return true;
}

double sk_terms_own(const sk_terms *terms, int segment) {
    return terms->own.error == 0 ? terms->own.distances[segment]
                                 : sk_squad_segment_distance(terms->squad, terms->guard, segment);
}

double sk_terms_apart(const sk_terms *terms, int segment) {
    if (terms->apart_error == 0)
        return terms->apart[segment];
    sk_point stand = terms->squad->world->roads->stands[segment].at;
    double most = terms->apart[segment] + terms->apart_error;
    double least = INFINITY;
    for (const sk_rough_row *mate = terms->mates; mate < terms->mates + terms->mate_count; mate++) {
        double distance = mate->distances[segment];
        if (mate->error > 0 && distance - mate->error <= most)
            distance = sk_squad_distance(terms->squad, mate->point, stand);
        least = SK_MIN(least, distance);
    }
    return least;
}
