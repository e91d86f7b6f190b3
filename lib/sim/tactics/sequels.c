#include "sim/tactics/sequels.h"

static const double golden_ratio = 0.618033988749895;

void sk_sequels_init(sk_sequels *sequels, const sk_squad *squad) {
    *sequels =
        (sk_sequels){.atlas = squad->brief->shared, .walker = sk_walker_make(squad, SK_HIDERS)};
    SK_ARENA_NEW(squad->arena, sequels->known, sequels->atlas->spot_count * SK_SEQUELS);
}

void sk_sequels_free(sk_sequels *sequels) {
    sk_walker_free(&sequels->walker);
    SK_VEC_FREE(&sequels->waypoints);
}

static void find(sk_sequels *sequels, int spot, int sample, sk_sequel *found) {
    const sk_atlas *atlas = sequels->atlas;
    sk_walker *walker = &sequels->walker;
    double share = (sample + 0.5) * golden_ratio;
    int goal = (int)((share - floor(share)) * atlas->spot_count);
    sk_path_find(walker->finder, atlas->sites[spot], atlas->sites[goal], &walker->path,
                 &walker->failure);
    *found = (sk_sequel){(int32_t)sequels->waypoints.count, 1};
    size_t count = SK_MIN(walker->path.waypoints.count, SK_TRACK_STOPS);
    for (size_t i = 0; i < count; i++)
        if (SK_PUSH(&sequels->waypoints, &walker->failure, walker->path.waypoints.items[i]))
            found->count = (int32_t)sequels->waypoints.count - found->first;
}

void sk_sequels_add(sk_sequels *sequels, sk_track *track, int spot, int sample, double time) {
    sk_sequel *sequel = &sequels->known[spot * SK_SEQUELS + sample];
    if (!sequel->count)
        find(sequels, spot, sample, sequel);
    if (sequel->count > 1)
        sk_track_follow(track, &sequels->walker, sequels->waypoints.items + sequel->first,
                        (size_t)sequel->count, time);
}
