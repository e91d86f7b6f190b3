/* Private to path: the graph of taut moves.
 *
 * A shortest path turns only at a bend (a corner that is not convex), touching its obstacle on the
 * inside of the turn. Bend b has two nodes: 2b for passing with the obstacle on the right, and
 * 2b + 1 on the left. A node's exits are the nodes that it sees along a line that grazes both. A
 * path that runs straight past a bend stops there too, which keeps the graph small on grids. */
#ifndef SK_PATH_GRAPH_H
#define SK_PATH_GRAPH_H

#include "base/heap.h"
#include "geom/predicates.h"
#include "path/path.h"
#include "sight/glance.h"

enum { SK_LANDMARKS = 32 };

/* Ordered from the sharpest turn, so those that are taut after any one arrival come first. */
typedef struct {
    const int32_t *nodes; /* NULL if they are not stored */
    int32_t count;
} sk_exits;

/* A node in sight of a place, as reached from it. Going to the place, the node is `node ^ 1`. */
typedef struct {
    double length;
    int32_t node;
} sk_link;

typedef SK_VEC(sk_link) sk_link_list;

/* The distances from the landmarks to one point. */
typedef struct {
    float to[SK_LANDMARKS];
} sk_bearings;

struct sk_paths {
    const sk_mesh *mesh;
    sk_sight *sight;
    int32_t bend_count;
    int32_t *bend_of;   /* by corner, or SK_NONE */
    int32_t *corner_of; /* by bend */
    sk_point *points;   /* by bend */
    sk_exits *exits;    /* by node */
    bool exits_stored;

    /* A small map has all paths, by [bend to start from][node to end at]. */
    double *table_lengths;
    int16_t *table_parents;

    /* A large one, once prepared for many queries, has landmarks (Goldberg and Harrelson 2005). */
    bool *is_landmark;     /* by bend */
    sk_bearings *bearings; /* by bend */
    double bearing_error;  /* of a difference of two */

    sk_arena arena;
};

/* What one search knows of a node. */
typedef struct {
    double length;   /* of the best way there */
    double estimate; /* no more than the rest of the way */
    int32_t parent;  /* a node, or SK_NONE at the start */
    uint32_t search; /* the label is void unless this is the finder's */
} sk_node_label;

/* A place's links, kept in case it is asked about again. */
typedef struct {
    sk_point at;
    bool known;
    sk_link_list links;
} sk_end;

enum { SK_GOALS_KEPT = 4096 };

struct sk_finder {
    const sk_paths *paths;
    sk_barrier barrier;
    sk_glance glance;
    int32_t *scratch_exits;
    sk_node_label *labels; /* by node */
    double *to_goal;       /* by node: its link to the goal, or 0 */
    uint32_t search;
    sk_heap open;
    sk_end start, goals[SK_GOALS_KEPT];
    SK_VEC(int32_t) trail; /* the bends of the latest path, from its end */
    sk_path path;
    sk_glimpse *marks; /* by triangle */
    sk_arena arena;
};

/* The node reached by going straight from a point to a corner in sight, or SK_NONE if no taut path
 * could go on from there. */
static inline int32_t sk_node_reached(const sk_paths *paths, sk_point from, int32_t corner) {
    int32_t bend = paths->bend_of[corner];
    if (bend == SK_NONE)
        return SK_NONE;
    const sk_mesh *mesh = paths->mesh;
    sk_point at = mesh->points[corner];
    sk_point next = mesh->points[mesh->corners[corner].next];
    int one_wall = sk_orient(from, at, next);
    int other_wall = sk_orient(from, at, mesh->points[mesh->corners[corner].previous]);
    if (one_wall == 0 && other_wall == 0)
        return 2 * bend + (sk_dot_sign(from, at, at, next) < 0);
    return one_wall + other_wall == 0 ? SK_NONE : 2 * bend + (one_wall + other_wall > 0);
}

/* A node's exits: stored, or else worked out and valid until the finder's next glance. */
sk_exits sk_finder_look_for_exits(sk_finder *finder, int32_t node);

static inline sk_exits sk_finder_exits(sk_finder *finder, int32_t node) {
    sk_exits stored = finder->paths->exits[node];
    return stored.nodes ? stored : sk_finder_look_for_exits(finder, node);
}

/* Turns the finder's latest glance, taken at that point, into links. */
bool sk_finder_link(const sk_finder *finder, sk_point at, sk_link_list *links, sk_error *err);

/* Makes `end` hold a place's links. */
bool sk_finder_set_end(sk_finder *finder, sk_end *end, sk_place place, sk_error *err);

/* Labels every node that a taut path reaches from a point with those links. */
bool sk_finder_flood(sk_finder *finder, sk_point from, const sk_link_list *links, sk_error *err);

/* Searches from one place to another that is out of its sight, and leaves the trail. */
bool sk_finder_search(sk_finder *finder, sk_place from, sk_place to, sk_error *err);

static inline double sk_finder_length(const sk_finder *finder, int32_t node) {
    return finder->labels[node].search == finder->search ? finder->labels[node].length : INFINITY;
}

/* Runs a job for each of `count` items, with a finder for each thread. */
typedef bool sk_finder_job(void *context, sk_finder *finder, int32_t item, sk_error *err);
bool sk_finders_run(const sk_paths *paths, int threads, int32_t count, sk_finder_job *job,
                    void *context, sk_error *err);

bool sk_paths_store_exits(sk_paths *paths, int threads, sk_error *err);
bool sk_paths_add_table(sk_paths *paths, sk_error *err);
bool sk_paths_add_landmarks(sk_paths *paths, int threads, sk_error *err);

/* Looks up the trail between two places that are out of each other's sight. */
bool sk_finder_look_up(sk_finder *finder, sk_place from, sk_place to, sk_error *err);

/* The bearings of the point of the finder's latest glance, from those of the bends. */
sk_bearings sk_finder_bearings(const sk_finder *finder, sk_point at, const sk_bearings *by_bend);

#endif
