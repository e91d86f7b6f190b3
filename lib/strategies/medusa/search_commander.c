/* --search commander: as coverage, but the leader holds the only bandit, and sends each guard that
 * reports "done" round the best contour that nobody has. */
#include "strategies/medusa/crew.h"

typedef struct {
    sk_crew crew;
    int *walkers;  /* by contour: how many guards have it */
    int *starters; /* by point: how many of them began there */
    bool *counted; /* by member: it is in those counts */
    double *open_scores;
} state;

static bool start(sk_squad *squad, sk_error *err) {
    size_t points = squad->world->features.coverpoints.count;
    state *own;
    if (!SK_ARENA_NEW(squad->arena, own, 1))
        return sk_fail_memory(err);
    SK_ARENA_NEW(squad->arena, own->walkers, points);
    SK_ARENA_NEW(squad->arena, own->starters, points);
    SK_ARENA_NEW(squad->arena, own->open_scores, points);
    SK_ARENA_NEW(squad->arena, own->counted, squad->size);
    squad->state = own;
    return sk_crew_start(&own->crew, squad, err);
}

static void count_walker(state *own, int member, bool walking) {
    if (own->counted[member] == walking)
        return;
    int point = own->crew.records[member].point;
    own->counted[member] = walking;
    own->walkers[own->crew.posts->contours[point]] += walking ? 1 : -1;
    own->starters[point] += walking ? 1 : -1;
}

static int best_free_point(state *own, sk_place from, bool whole_contour) {
    const sk_posts *posts = own->crew.posts;
    for (int point = 0; point < sk_landmarks_count(&posts->points); point++) {
        int rivals = whole_contour ? own->walkers[posts->contours[point]] : own->starters[point];
        own->open_scores[point] = rivals > 0 ? -INFINITY : own->crew.scores[point];
    }
    return sk_landmarks_best(&posts->points, from, own->open_scores);
}

/* With more guards than contours, they at least start from different points. */
static int best_point(state *own, sk_place from) {
    int point = best_free_point(own, from, true);
    if (point == SK_NONE)
        point = best_free_point(own, from, false);
    if (point == SK_NONE)
        point = sk_landmarks_best(&own->crew.posts->points, from, own->crew.scores);
    return point;
}

static bool decide(sk_squad *squad, sk_error *err) {
    (void)err;
    state *own = squad->state;
    sk_crew *crew = &own->crew;
    if (!sk_crew_advance(crew))
        return true;
    sk_bandit_scores(&crew->bandit, sk_landmarks_count(&crew->posts->points), crew->scores);
    for (int member = 0; member < squad->size; member++)
        if (crew->records[member].idle)
            count_walker(own, member, false);
    for (int member = 0; member < squad->size; member++) {
        const sk_crew_record *record = &crew->records[member];
        int point = record->idle ? best_point(own, record->place) : SK_NONE;
        if (point != SK_NONE) {
            sk_crew_send_round_contour(crew, member, point);
            count_walker(own, member, true);
        }
    }
    return true;
}

const sk_strategy sk_search_commander = {
    .name = "commander",
    .side = SK_GUARDS,
    .summary = "one guard learns from all reports, and sends each to a contour of its own",
    .flags = SK_NEEDS_COVERPOINTS,
    .prepare = sk_posts_prepare,
    .start = start,
    .decide = decide,
};
