#include "cover/cover.h"

#include "cover/setcover.h"
#include "cover/sightings.h"

sk_cover_settings sk_cover_defaults(sk_box bounds) {
    return (sk_cover_settings){.method = SK_COVER_FEWEST,
                               .cell = sk_box_size(bounds) / 100,
                               .sight = sk_box_size(bounds) / 5,
                               .effort = 1,
                               .max_cliques = 100000,
                               .threads = 1};
}

static bool add_walkable(const sk_mesh *walk, const sk_cover_points *from, sk_cover_points *to,
                         sk_error *err) {
    for (size_t i = 0; i < from->count; i++)
        if (sk_mesh_holds(walk, from->items[i]) && !SK_PUSH(to, err, from->items[i]))
            return false;
    return true;
}

static bool list_candidates(const sk_mesh *walk, const sk_cover_points *centres,
                            const sk_cover_points *spots, const sk_cover_points *given,
                            sk_cover_points *candidates, sk_error *err) {
    if (!given)
        return add_walkable(walk, centres, candidates, err) &&
               add_walkable(walk, spots, candidates, err);
    return add_walkable(walk, given, candidates, err) &&
           (candidates->count > 0 ||
            sk_fail(err, "none of the %zu candidates is walkable: give them in the map's units",
                    given->count));
}

static bool choose_points(const sk_lists *seers, const sk_cover_points *candidates,
                          const sk_cover_settings *settings, sk_cover_points *points,
                          int32_t *lower_bound, sk_error *err) {
    int32_t count = (int32_t)candidates->count;
    if (candidates->count == 0)
        return sk_fail(err, "no spot and no cell's centre is walkable: lower --cell");
    bool cliques = settings->method == SK_COVER_CLIQUE;
    sk_ids fewest = {0}, by_cliques = {0};
    bool ok =
        (!cliques || sk_setcover_cliques(seers, count, settings->max_cliques, &by_cliques, err)) &&
        sk_setcover_fewest(seers, count, settings->effort, &fewest, lower_bound, err);
    const sk_ids *chosen = cliques ? &by_cliques : &fewest;
    for (size_t i = 0; ok && i < chosen->count; i++)
        ok = SK_PUSH(points, err, candidates->items[chosen->items[i]]);
    SK_VEC_FREE(&fewest);
    SK_VEC_FREE(&by_cliques);
    return ok;
}

/* Larger cells help only if the cells are what there are many of. */
static const char *advise(const sk_cover_settings *settings, size_t cells, size_t spots) {
    if (settings->floor || (!settings->candidates && cells > spots))
        return "raise --cell or lower --sight";
    return "lower --sight, thin the spots with hidespots --spacing, or give fewer "
           "candidates=FILE.csv";
}

static bool cover_targets(const sk_mesh *sight, const sk_cover_points *candidates,
                          const sk_cover_points *targets, const sk_cover_settings *settings,
                          const char *advice, sk_cover_points *points, sk_cover_report *report,
                          sk_error *err) {
    sk_lists seers = {0};
    bool ok = sk_sightings_find(sight, candidates, targets, settings->sight, settings->threads,
                                advice, &seers, err) &&
              choose_points(&seers, candidates, settings, points, &report->lower_bound, err);
    report->targets = (int32_t)targets->count;
    for (int32_t target = 0; ok && target < report->targets; target++)
        if (sk_lists_at(&seers, target).count == 0)
            ok = SK_PUSH(&report->unseen, err, targets->items[target]);
    sk_lists_free(&seers);
    return ok;
}

static bool relate_to_spots(const sk_mesh *sight, const sk_cover_points *spots,
                            const sk_cover_settings *settings, sk_cover *cover, sk_error *err) {
    sk_lists seers = {0};
    bool ok = sk_sightings_find(sight, &cover->points, spots, settings->sight, settings->threads,
                                advise(settings, 0, spots->count), &seers, err) &&
              sk_lists_invert(&seers, (int32_t)cover->points.count, &cover->sees, err) &&
              sk_contours_find(&cover->sees, (int32_t)spots->count, &cover->contours, err);
    sk_lists_free(&seers);
    return ok;
}

bool sk_cover_build(const sk_mesh *walk, const sk_mesh *sight, const sk_cover_points *spots,
                    const sk_cover_settings *settings, sk_cover *cover, sk_cover_report *report,
                    sk_error *err) {
    sk_cover_points centres = {0}, candidates = {0};
    bool needs_grid = settings->floor || !settings->candidates;
    bool ok = !needs_grid || sk_cell_centres(walk, settings->cell, &centres, err);
    if (ok && settings->floor && centres.count == 0)
        ok = sk_fail(err, "no cell of side %g has a walkable centre: lower --cell", settings->cell);
    ok =
        ok && list_candidates(walk, &centres, spots, settings->candidates, &candidates, err) &&
        cover_targets(sight, &candidates, settings->floor ? &centres : spots, settings,
                      advise(settings, centres.count, spots->count), &cover->points, report, err) &&
        relate_to_spots(sight, spots, settings, cover, err);
    if (settings->candidates)
        report->unwalkable = (int32_t)(settings->candidates->count - candidates.count);
    SK_VEC_FREE(&centres);
    SK_VEC_FREE(&candidates);
    return ok;
}

void sk_cover_free(sk_cover *cover) {
    SK_VEC_FREE(&cover->points);
    sk_lists_free(&cover->sees);
    sk_lists_free(&cover->contours);
}
