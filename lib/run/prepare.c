#include "run/prepare.h"

#include "run/stages.h"
#include "sim/world.h"

static bool skeletonize(sk_map *map, sk_error *err) {
    return sk_map_skeletonize(map, sk_skeleton_defaults(), err);
}

static bool segmentize(sk_map *map, sk_error *err) {
    return sk_map_segmentize(map, SK_SEGMENT_LENGTH, err);
}

static bool hidespots(sk_map *map, sk_error *err) {
    return sk_map_hidespots(map, sk_spots_defaults(), err);
}

static bool coverpoints(sk_map *map, sk_error *err) {
    return sk_map_coverpoints(map, sk_coverpoints_defaults(), err);
}

static const struct {
    unsigned need;
    const char *table, *later; /* what it makes; with the second there, that is not wanted */
    const char *tool;
    bool (*make)(sk_map *map, sk_error *err);
} stages[] = {
    {SK_NEEDS_SEGMENTS, "skeleton", "segments", "skeletonize", skeletonize},
    {SK_NEEDS_SEGMENTS, "segments", "segments", "segmentize", segmentize},
    {SK_NEEDS_SPOTS, "spots", "spots", "hidespots", hidespots},
    {SK_NEEDS_COVERPOINTS, "coverpoints", "coverpoints", "coverpoints", coverpoints},
};

bool sk_dataset_prepare(sk_dataset *dataset, const char *map, unsigned needs, int threads,
                        bool *made, sk_error *err) {
    for (size_t i = 0; i < SK_COUNT(stages); i++) {
        sk_map work = {map, dataset, .threads = threads};
        bool lacking = (needs & stages[i].need) == stages[i].need &&
                       !sk_map_has(&work, stages[i].table) && !sk_map_has(&work, stages[i].later);
        bool ok =
            !lacking || (stages[i].make(&work, err) &&
                         sk_map_record_tables(&work, (sk_maker){stages[i].tool, "", ""}, err) &&
                         sk_dataset_settle(dataset, err));
        *made |= lacking;
        sk_map_free(&work);
        if (!ok)
            return sk_fail_in(err, "cannot make the %s", stages[i].table);
    }
    return true;
}
