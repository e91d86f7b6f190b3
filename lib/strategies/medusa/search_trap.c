/* --search trap: guards hold a small vertex cover of the graph of coverage points and scan there,
 * so that every link is watched, while one visits the other points.
 *
 * A team that is too small holds the points with most links. Spare guards share the visiting. */
#include "strategies/medusa/crew.h"

#include "base/sort.h"
#include "cover/setcover.h"

/* A few hundredths of a second. */
#define COVER_EFFORT 0.02

typedef struct {
    sk_crew crew;
    bool posted;   /* the holders have their orders */
    bool *holding; /* by member */
} state;

static int compare_degrees(const void *a, const void *b, void *links) {
    return SK_COMPARE(sk_lists_at(links, *(const int32_t *)b).count,
                      sk_lists_at(links, *(const int32_t *)a).count);
}

/* The plan is one list: the cover, most links first. */
static bool plan_cover(const sk_lists *links, sk_lists *plan, int *needed, sk_error *err) {
    sk_lists ends = {0};
    bool ok = true;
    for (int32_t point = 0; point < sk_lists_count(links); point++) {
        sk_list others = sk_lists_at(links, point);
        for (int32_t i = 0; ok && i < others.count; i++)
            if (point < others.ids[i])
                ok = sk_lists_append(&ends, (sk_list){(int32_t[]){point, others.ids[i]}, 2}, err);
    }
    int32_t lower_bound;
    ok = ok &&
         sk_setcover_fewest(&ends, sk_lists_count(links), COVER_EFFORT, &plan->ids, &lower_bound,
                            err) &&
         sk_lists_end(plan, err) &&
         sk_sort(plan->ids.items, plan->ids.count, sizeof(int32_t), compare_degrees, (void *)links,
                 err);
    *needed = (int)plan->ids.count + 1;
    sk_lists_free(&ends);
    return ok;
}

static bool build(void *posts, const sk_world *world, double key, sk_error *err) {
    (void)key;
    return sk_posts_build(posts, world, plan_cover, err);
}

static bool start(sk_squad *squad, sk_error *err) {
    state *own;
    if (!SK_ARENA_NEW(squad->arena, own, 1))
        return sk_fail_memory(err);
    SK_ARENA_NEW(squad->arena, own->holding, squad->size);
    squad->state = own;
    return sk_crew_start(&own->crew, squad, err);
}

/* A point's score is the negative of its visits, and -INFINITY if it is held. */
static void post_holders(state *own) {
    sk_list cover = sk_lists_at(&own->crew.posts->plan, 0);
    for (int i = 0; i < cover.count && own->crew.idle_count > 1; i++) {
        int member = sk_crew_nearest_idle(&own->crew, cover.ids[i], NULL);
        if (member == SK_NONE)
            continue;
        sk_crew_send_to_point(&own->crew, member, cover.ids[i]);
        own->holding[member] = true;
        own->crew.scores[cover.ids[i]] = -INFINITY;
    }
    own->posted = true;
}

static bool decide(sk_squad *squad, sk_error *err) {
    (void)err;
    state *own = squad->state;
    sk_crew *crew = &own->crew;
    if (!sk_crew_advance(crew))
        return true;
    if (!own->posted)
        post_holders(own);
    for (int member = 0; member < squad->size; member++) {
        if (!crew->records[member].idle || own->holding[member])
            continue;
        int point =
            sk_landmarks_best(&crew->posts->points, crew->records[member].place, crew->scores);
        if (point != SK_NONE) {
            sk_crew_send_to_point(crew, member, point);
            crew->scores[point]--;
        }
    }
    return true;
}

const sk_strategy sk_search_trap = {
    .name = "trap",
    .side = SK_GUARDS,
    .summary = "hold the coverage points that cut the level up, while one guard visits the rest",
    .flags = SK_NEEDS_COVERPOINTS,
    .context = &(const sk_cache){sizeof(sk_posts), build, sk_posts_clear},
    .prepare = sk_posts_prepare,
    .start = start,
    .decide = decide,
};
