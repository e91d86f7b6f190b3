#include "strategies/medusa/posts.h"

#include "base/sort.h"

enum { NEAR_SPOTS = 3 };

static int compare_turns(const void *a, const void *b, void *points) {
    const sk_post *first = (const sk_post *)points + *(const int *)a;
    const sk_post *second = (const sk_post *)points + *(const int *)b;
    return first->contour != second->contour ? SK_COMPARE(first->contour, second->contour)
                                             : SK_COMPARE(first->seq, second->seq);
}

static bool chain_contours(sk_posts *posts, sk_post *points, int count, sk_error *err) {
    int *order = NULL;
    if (!SK_NEW(posts->next, count, err) || !SK_NEW(posts->contours, count, err) ||
        !SK_NEW(order, count, err))
        return false;
    for (int point = 0; point < count; point++)
        order[point] = point;
    bool ok = sk_sort(order, (size_t)count, sizeof(int), compare_turns, points, err);
    for (int i = 0, first = 0, contour = 0; ok && i < count; i++) {
        bool last = i + 1 == count || points[order[i + 1]].contour != points[order[i]].contour;
        posts->next[order[i]] = order[last ? first : i + 1];
        posts->contours[order[i]] = contour;
        first = last ? i + 1 : first;
        contour += last;
    }
    free(order);
    return ok;
}

static bool place_posts(sk_posts *posts, const sk_world *world, sk_error *err) {
    sk_post *points = world->features.coverpoints.items;
    int count = (int)world->features.coverpoints.count;
    for (int point = 0; point < count; point++)
        if (!SK_PUSH(&posts->points.places, err,
                     sk_mesh_nearest(world->walk, points[point].at, SK_NONE)))
            return false;
    return sk_landmarks_index(&posts->points, world->walk, err) &&
           chain_contours(posts, points, count, err);
}

static bool list_views(const sk_features *features, sk_lists *sees, sk_error *err) {
    size_t view = 0;
    for (int point = 0; point < (int)features->coverpoints.count; point++) {
        for (; view < features->covers.count && features->covers.items[view].point == point; view++)
            if (!sk_lists_add(sees, features->covers.items[view].spot, err))
                return false;
        if (!sk_lists_end(sees, err))
            return false;
    }
    return true;
}

static bool list_near_spots(const sk_world *world, sk_lists *near, sk_error *err) {
    sk_landmarks spots = {0};
    bool ok = sk_landmarks_of_spots(&spots, world, err);
    for (int spot = 0; ok && spot < sk_landmarks_count(&spots); spot++) {
        int32_t ids[NEAR_SPOTS];
        int count = sk_landmarks_nearest(&spots, spots.places.items[spot], spot, NEAR_SPOTS, ids);
        ok = sk_lists_append(near, (sk_list){ids, count}, err);
    }
    sk_landmarks_free(&spots);
    return ok;
}

/* For each list of `first`, the ids in the lists of `second` that it names, once each. */
static bool compose(const sk_lists *first, const sk_lists *second, int id_count, sk_lists *result,
                    sk_error *err) {
    int *added_for; /* by id: one more than the latest list that took it */
    bool ok = SK_NEW(added_for, id_count, err);
    for (int index = 0; ok && index < sk_lists_count(first); index++) {
        sk_list middles = sk_lists_at(first, index);
        for (int i = 0; i < middles.count; i++) {
            sk_list ids = sk_lists_at(second, middles.ids[i]);
            for (int j = 0; ok && j < ids.count; j++) {
                ok = added_for[ids.ids[j]] > index || sk_lists_add(result, ids.ids[j], err);
                added_for[ids.ids[j]] = index + 1;
            }
        }
        ok = ok && sk_lists_end(result, err);
    }
    free(added_for);
    return ok;
}

/* Fills `links` with the arrows in both directions, rising and without loops. */
static bool make_mutual(const sk_lists *arrows, sk_lists *links, sk_error *err) {
    int count = sk_lists_count(arrows);
    sk_lists back = {0}, forth = {0};
    bool ok =
        sk_lists_invert(arrows, count, &back, err) && sk_lists_invert(&back, count, &forth, err);
    for (int point = 0; ok && point < count; point++) {
        sk_list a = sk_lists_at(&forth, point), b = sk_lists_at(&back, point);
        for (int i = 0, j = 0; ok && (i < a.count || j < b.count);) {
            int next_a = i < a.count ? a.ids[i] : count, next_b = j < b.count ? b.ids[j] : count;
            int other = SK_MIN(next_a, next_b);
            i += next_a == other;
            j += next_b == other;
            ok = other == point || sk_lists_add(links, other, err);
        }
        ok = ok && sk_lists_end(links, err);
    }
    sk_lists_free(&back);
    sk_lists_free(&forth);
    return ok;
}

static bool link_posts(const sk_world *world, sk_lists *links, sk_error *err) {
    int points = (int)world->features.coverpoints.count, spots = (int)world->features.spots.count;
    sk_lists sees = {0}, seers = {0}, near = {0}, near_seen = {0}, arrows = {0};
    bool ok = list_views(&world->features, &sees, err) && list_near_spots(world, &near, err) &&
              sk_lists_invert(&sees, spots, &seers, err) &&
              compose(&sees, &near, spots, &near_seen, err) &&
              compose(&near_seen, &seers, points, &arrows, err) && make_mutual(&arrows, links, err);
    sk_lists *temporary[] = {&sees, &seers, &near, &near_seen, &arrows};
    for (size_t i = 0; i < SK_COUNT(temporary); i++)
        sk_lists_free(temporary[i]);
    return ok;
}

bool sk_posts_build(sk_posts *posts, const sk_world *world, sk_posts_planner *plan, sk_error *err) {
    sk_lists links = {0};
    bool ok = place_posts(posts, world, err) &&
              (!plan ||
               (link_posts(world, &links, err) && plan(&links, &posts->plan, &posts->needed, err)));
    sk_lists_free(&links);
    return ok;
}

void sk_posts_clear(void *built) {
    sk_posts *posts = built;
    sk_landmarks_free(&posts->points);
    sk_lists_free(&posts->plan);
    free(posts->next);
    free(posts->contours);
}

static bool build_unplanned(void *posts, const sk_world *world, double key, sk_error *err) {
    (void)key;
    return sk_posts_build(posts, world, NULL, err);
}

bool sk_posts_prepare(sk_role *role, sk_error *err) {
    static const sk_cache unplanned = {sizeof(sk_posts), build_unplanned, sk_posts_clear};
    const sk_strategy *strategy = role->strategy;
    if (!sk_role_share(role, strategy->context ? strategy->context : &unplanned, 0, err))
        return false;
    int needed = ((const sk_posts *)role->shared)->needed;
    return role->size >= needed ||
           sk_scenario_warn(role->scenario, err,
                            "%s needs %d guards here and has %d, so it will leave gaps",
                            strategy->name, needed, role->size);
}
