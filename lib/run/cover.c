/* The tables of coverage points. */
#include "cover/cover.h"
#include "run/mesh.h"
#include "run/stages.h"

typedef struct {
    sk_mesh *walk, *sight;
    sk_places spots, candidates;
} inputs;

static bool read_inputs(sk_map *map, bool of_floor, inputs *level, sk_error *err) {
    level->walk = sk_map_read_mesh(map, "walk", err);
    level->sight = level->walk ? sk_map_read_mesh(map, "sight", err) : NULL;
    if (!level->sight)
        return false;
    if ((!of_floor || sk_map_has(map, "spots")) &&
        !sk_map_read_points(map, "spots", &level->spots, err))
        return false;
    if (!of_floor && level->spots.count == 0)
        return sk_fail(err, "there are no spots to cover: change the flags of hidespots, or use "
                            "--cover floor");
    return !sk_map_has(map, "candidates") ||
           sk_map_read_points(map, "candidates", &level->candidates, err);
}

static bool write_points(sk_map *map, const sk_cover *cover, sk_error *err) {
    sk_writer *rows = sk_map_write(map, "coverpoints", "point x y contour seq", err);
    for (int32_t contour = 0; rows && contour < sk_lists_count(&cover->contours); contour++) {
        sk_list points = sk_lists_at(&cover->contours, contour);
        for (int32_t seq = 0; seq < points.count; seq++) {
            sk_point at = cover->points.items[points.ids[seq]];
            if (!SK_PUT_ROW(rows, err, points.ids[seq], at.x, at.y, contour, seq))
                return false;
        }
    }
    return rows != NULL;
}

static bool write_covers(sk_map *map, const sk_cover *cover, const sk_places *spots,
                         sk_error *err) {
    sk_writer *rows = sk_map_write(map, "covers", "point spot", err);
    for (int32_t point = 0; rows && point < sk_lists_count(&cover->sees); point++) {
        sk_list seen = sk_lists_at(&cover->sees, point);
        for (int32_t i = 0; i < seen.count; i++)
            if (!SK_PUT_ROW(rows, err, point, (double)spots->ids[seen.ids[i]]))
                return false;
    }
    return rows != NULL;
}

static bool write_coverage(sk_map *map, const sk_cover_settings *used, const sk_cover *cover,
                           const sk_cover_report *report, sk_error *err) {
    sk_writer *row =
        sk_map_write(map, "coverage",
                     "cover spots points lower_bound contours covered covered_pct cell sight", err);
    if (!row)
        return false;
    double covered = report->targets - (double)report->unseen.count;
    sk_put_text(row, used->floor ? "floor" : "spots");
    return SK_PUT_ROW(row, err, report->targets, (double)cover->points.count, report->lower_bound,
                      sk_lists_count(&cover->contours), covered, 100 * covered / report->targets,
                      used->cell, used->sight) &&
           sk_map_write_points(map, "uncovered", report->unseen.items, report->unseen.count, err);
}

static void tell(const sk_map *map, const sk_cover_settings *used, const sk_cover *cover,
                 const sk_cover_report *report) {
    int32_t points = (int32_t)cover->points.count, unseen = (int32_t)report->unseen.count;
    if (report->unwalkable > 0)
        sk_warn("%s: left out the candidates that are not walkable, %d in all", map->name,
                report->unwalkable);
    if (unseen > 0)
        sk_warn("%s: no candidate sees %d of the %d %s (%.1f%% are covered); the table "
                "\"uncovered\" lists them",
                map->name, unseen, report->targets, used->floor ? "floor cells" : "spots",
                100.0 * (report->targets - unseen) / report->targets);
    if (used->method == SK_COVER_FEWEST && points > report->lower_bound)
        sk_note("%s: %d points, and at least %d are needed; more --effort may narrow that",
                map->name, points, report->lower_bound);
}

static bool cover_level(sk_map *map, const sk_coverpoints_params *chosen, const inputs *level,
                        sk_error *err) {
    double size = sk_box_size(level->sight->bounds);
    sk_cover_points spots = {.items = level->spots.points, .count = level->spots.count};
    sk_cover_points candidates = {.items = level->candidates.points,
                                  .count = level->candidates.count};
    sk_cover_settings used = {.method = (sk_cover_method)chosen->method,
                              .floor = chosen->cover == SK_COVER_FLOOR,
                              .cell = sk_span_length(chosen->cell, size),
                              .sight = sk_span_length(chosen->sight, size),
                              .effort = chosen->effort,
                              .max_cliques = chosen->max_cliques,
                              .threads = map->threads,
                              .candidates = candidates.count > 0 ? &candidates : NULL};
    sk_cover cover = {0};
    sk_cover_report report = {0};
    bool ok = sk_cover_build(level->walk, level->sight, &spots, &used, &cover, &report, err) &&
              write_points(map, &cover, err) && write_covers(map, &cover, &level->spots, err) &&
              write_coverage(map, &used, &cover, &report, err);
    if (ok)
        tell(map, &used, &cover, &report);
    sk_cover_free(&cover);
    SK_VEC_FREE(&report.unseen);
    return ok;
}

bool sk_map_coverpoints(sk_map *map, sk_coverpoints_params params, sk_error *err) {
    inputs level = {0};
    bool ok = read_inputs(map, params.cover == SK_COVER_FLOOR, &level, err) &&
              cover_level(map, &params, &level, err);
    sk_mesh_free(level.walk);
    sk_mesh_free(level.sight);
    sk_places_free(&level.spots);
    sk_places_free(&level.candidates);
    return ok;
}
