#include "strategies/tactics/hideouts.h"

enum { ERRANDS = 3 };

/* Where sites times corners are more than this, only an even sample of the sites is rated. */
static const double MOST_WORK = 1e6;

/* The hider notices a guard at this share of its range, and slips past one to what is farther for
 * itself by the second share of that gap. With the third share of the floor to flee to, it is not
 * trapped. */
static const double MEETING = 0.5, SLIPPING = 0.3, ENOUGH = 0.3;

typedef struct {
    sk_hideouts *made;
    const sk_atlas *atlas;
    const sk_cone *cone;
    sk_finder *finder;
    sk_path path;
    int32_t *seen_on; /* by site: the last errand that saw it */
    double *from_hider, *from_guard;
    double *from_rated; /* by site: from the nearest that is rated, whose trap it shares */
} survey;

/* Walks the path backward, toward its start. Returns the site at which the guard is so far from it.
 */
static int32_t walk_errand(survey *work, int32_t errand, double distance) {
    const sk_atlas *atlas = work->atlas;
    const sk_place *waypoints = work->path.waypoints.items;
    int32_t met = SK_NONE;
    double left = work->path.length;
    for (size_t i = work->path.waypoints.count; i-- > 1;) {
        sk_point leg = sk_sub(waypoints[i - 1].at, waypoints[i].at), facing = sk_unit(leg);
        int steps = 1 + (int)(sk_length(leg) / (3 * atlas->pitch));
        for (int step = 0; step < steps; step++, left -= sk_length(leg) / steps) {
            sk_point at = sk_step(waypoints[i].at, leg, (double)step / steps);
            int32_t own = sk_atlas_site(atlas, at);
            met = left >= distance || met == SK_NONE ? own : met;
            for (int32_t site = SK_NONE;
                 (site = sk_view_next(atlas, sk_atlas_view(atlas, own), site)) != SK_NONE;) {
                if (work->seen_on[site] != errand &&
                    sk_cone_holds(work->cone, facing, sk_sub(atlas->sites[site].at, at))) {
                    work->seen_on[site] = errand;
                    work->made->traffic[site]++;
                }
            }
        }
    }
    return met;
}

/* Guards come to the site from a few others. The hider can flee to what it is nearer to. */
static bool rate_site(survey *work, int32_t site, sk_random *random, sk_error *err) {
    const sk_atlas *atlas = work->atlas;
    if (!sk_targets_distances(atlas->targets, work->finder, atlas->sites[site], work->from_hider,
                              err))
        return false;
    double trap = 0;
    for (int errand = 1; errand <= ERRANDS; errand++) {
        sk_place from = atlas->sites[sk_random_below(random, atlas->site_count)];
        if (!sk_path_find(work->finder, atlas->sites[site], from, &work->path, err))
            return false;
        int32_t met = walk_errand(work, site * ERRANDS + errand, MEETING * work->cone->range);
        if (met == SK_NONE)
            continue;
        if (!sk_targets_distances(atlas->targets, work->finder, atlas->sites[met], work->from_guard,
                                  err))
            return false;
        int refuges = 0;
        for (int32_t other = 0; other < atlas->site_count; other++)
            refuges += work->from_hider[other] <
                       work->from_guard[other] + SLIPPING * work->from_hider[met];
        trap += SK_MAX(1 - refuges / (ENOUGH * atlas->site_count), 0) / ERRANDS;
    }
    for (int32_t other = 0; other < atlas->site_count; other++) {
        if (work->from_hider[other] < work->from_rated[other]) {
            work->from_rated[other] = work->from_hider[other];
            work->made->trap[other] = trap;
        }
    }
    return true;
}

bool sk_hideouts_rate(sk_hideouts *hideouts, sk_role *role, sk_error *err) {
    const sk_cone *cone = &role->body[SK_GUARDS].cone;
    if (!(hideouts->ground = sk_scenario_cache(role->scenario, &sk_ground_cache, cone->range, err)))
        return false;
    survey work = {.made = hideouts, .atlas = &hideouts->ground->atlas, .cone = cone};
    int count = work.atlas->site_count;
    sk_arena *arena = &role->scenario->arena;
    SK_ARENA_NEW(arena, hideouts->traffic, count);
    SK_ARENA_NEW(arena, hideouts->trap, count);
    SK_ARENA_NEW(arena, work.seen_on, count);
    SK_ARENA_NEW(arena, work.from_hider, count);
    SK_ARENA_NEW(arena, work.from_guard, count);
    SK_ARENA_NEW(arena, work.from_rated, count);
    bool ok = sk_arena_ok(arena, err) && (work.finder = sk_finder_new(role->world->paths, err));
    sk_random random = sk_random_make(0, 0, "errands");
    for (int32_t site = 0; ok && site < count; site++)
        work.from_rated[site] = INFINITY;
    int stride = 1 + (int)(count * (role->world->walk->corner_count / MOST_WORK));
    for (int32_t site = 0; ok && site < count; site += stride)
        ok = rate_site(&work, site, &random, err);
    double total = 1e-9;
    for (int32_t site = 0; ok && site < count; site++)
        total += hideouts->traffic[site];
    for (int32_t site = 0; ok && site < count; site++)
        hideouts->traffic[site] *= count / total;
    sk_finder_free(work.finder);
    SK_VEC_FREE(&work.path.waypoints);
    return ok;
}
