#include "strategies/tactics/escapes.h"

static const double golden_ratio = 0.618033988749895;

void sk_escapes_init(sk_escapes *escapes, const sk_squad *squad) {
    *escapes =
        (sk_escapes){.atlas = squad->role->shared, .walker = sk_walker_make(squad, SK_HIDERS)};
    SK_ARENA_NEW(squad->arena, escapes->known, escapes->atlas->spot_count * SK_ESCAPES);
}

void sk_escapes_free(sk_escapes *escapes) {
    sk_walker_free(&escapes->walker);
    SK_VEC_FREE(&escapes->waypoints);
}

static void find(sk_escapes *escapes, int spot, int sample, sk_escape *found) {
    const sk_atlas *atlas = escapes->atlas;
    sk_walker *walker = &escapes->walker;
    double share = (sample + 0.5) * golden_ratio;
    int goal = (int)((share - floor(share)) * atlas->spot_count);
    sk_path_find(walker->finder, atlas->sites[spot], atlas->sites[goal], &walker->path,
                 &walker->failure);
    *found = (sk_escape){(int32_t)escapes->waypoints.count, 1};
    size_t count = SK_MIN(walker->path.waypoints.count, SK_TRACK_STOPS);
    for (size_t i = 0; i < count; i++)
        if (SK_PUSH(&escapes->waypoints, &walker->failure, walker->path.waypoints.items[i]))
            found->count = (int32_t)escapes->waypoints.count - found->first;
}

void sk_escapes_add(sk_escapes *escapes, sk_track *track, int spot, int sample, double time) {
    sk_escape *escape = &escapes->known[spot * SK_ESCAPES + sample];
    if (!escape->count)
        find(escapes, spot, sample, escape);
    if (escape->count > 1)
        sk_track_follow(track, &escapes->walker, escapes->waypoints.items + escape->first,
                        (size_t)escape->count, time);
}
