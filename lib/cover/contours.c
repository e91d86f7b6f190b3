#include "cover/cover.h"

enum { SPOTS_IN_COMMON = 2 };

/* `shared` is all zero before and after. */
static bool add_neighbours(const sk_lists *sees, const sk_lists *seers, int32_t point,
                           int32_t *shared, sk_lists *neighbours, sk_error *err) {
    sk_list spots = sk_lists_at(sees, point);
    for (int32_t i = 0; i < spots.count; i++) {
        sk_list others = sk_lists_at(seers, spots.ids[i]);
        for (int32_t j = 0; j < others.count; j++)
            if (++shared[others.ids[j]] == SPOTS_IN_COMMON &&
                !sk_lists_add(neighbours, others.ids[j], err))
                return false;
    }
    for (int32_t i = 0; i < spots.count; i++) {
        sk_list others = sk_lists_at(seers, spots.ids[i]);
        for (int32_t j = 0; j < others.count; j++)
            shared[others.ids[j]] = 0;
    }
    return sk_lists_end(neighbours, err);
}

static bool link_points(const sk_lists *sees, int32_t spot_count, sk_lists *links, sk_error *err) {
    int32_t count = sk_lists_count(sees);
    sk_lists seers = {0}, unsorted = {0};
    int32_t *shared = NULL;
    bool ok = SK_NEW(shared, count, err) && sk_lists_invert(sees, spot_count, &seers, err);
    for (int32_t point = 0; ok && point < count; point++)
        ok = add_neighbours(sees, &seers, point, shared, &unsorted, err);
    /* Links are mutual, so inverting only sorts them. */
    ok = ok && sk_lists_invert(&unsorted, count, links, err);
    free(shared);
    sk_lists_free(&seers);
    sk_lists_free(&unsorted);
    return ok;
}

typedef struct {
    bool reached;
    int32_t parent;
    int32_t tried; /* how many of its links */
} visit;

static bool add_contour(const sk_lists *links, int32_t root, visit *visits, sk_lists *contours,
                        sk_error *err) {
    visits[root] = (visit){true, SK_NONE, 0};
    for (int32_t point = root; point != SK_NONE;) {
        sk_list next = sk_lists_at(links, point);
        if (visits[point].tried == next.count) {
            if (!sk_lists_add(contours, point, err))
                return false;
            point = visits[point].parent;
            continue;
        }
        int32_t other = next.ids[visits[point].tried++];
        if (!visits[other].reached) {
            visits[other] = (visit){true, point, 0};
            point = other;
        }
    }
    return sk_lists_end(contours, err);
}

bool sk_contours_find(const sk_lists *sees, int32_t spot_count, sk_lists *contours, sk_error *err) {
    int32_t count = sk_lists_count(sees);
    sk_lists links = {0};
    visit *visits = NULL;
    bool ok = SK_NEW(visits, count, err) && link_points(sees, spot_count, &links, err);
    for (int32_t root = 0; ok && root < count; root++)
        if (!visits[root].reached)
            ok = add_contour(&links, root, visits, contours, err);
    free(visits);
    sk_lists_free(&links);
    return ok;
}
