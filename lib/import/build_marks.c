/* What designers place in the editor: where agents start, and their patrols. */
#include "import/build.h"

#include "base/sort.h"
#include "geom/mesh.h"
#include "import/canonical.h"
#include "import/rings.h"

static const sk_point *points_of(const sk_build *build, const sk_piece *piece) {
    return build->drawing->points.items + piece->first_point;
}

static bool is_line(const sk_piece *piece) {
    return piece->kind == SK_PIECE_LINE && !piece->marker;
}

static bool is_route(const sk_piece *piece) {
    return piece->kind != SK_PIECE_POINT && !piece->marker;
}

static bool has_use(const sk_build *build, const sk_piece *piece, sk_uses use) {
    return build->uses[piece->label] & use && piece->points > 0 && !piece->echo;
}

static sk_point centre_of(const sk_build *build, const sk_piece *piece) {
    sk_box bounds = sk_box_empty();
    for (int32_t i = 0; i < piece->points; i++)
        bounds = sk_box_with(bounds, points_of(build, piece)[i]);
    return sk_midpoint(bounds.min, bounds.max);
}

static sk_mark make_mark(const sk_build *build, const sk_piece *piece, sk_point at, size_t agent) {
    return (sk_mark){(int32_t)agent, sk_build_place(build, at),
                     piece->heading + build->drawing->turn, piece->wait, piece->title};
}

static bool add_cells(const sk_build *build, sk_uses use, sk_marks *marks) {
    sk_piece plain = sk_piece_make(SK_PIECE_POINT, 0);
    for (size_t i = 0; i < build->drawing->patches.count; i++) {
        const sk_cell_grid *patch = &build->drawing->patches.items[i];
        for (int32_t cell = 0; cell < patch->width * patch->height; cell++) {
            if (!(build->uses[patch->labels[cell]] & use))
                continue;
            int32_t row = cell / patch->width;
            sk_point at = {(cell % patch->width + 0.5) * patch->cell.x,
                           (row + 0.5) * patch->cell.y};
            sk_mark mark = make_mark(build, &plain, sk_add(patch->origin, at), marks->count);
            if (!SK_PUSH(marks, build->err, mark))
                return false;
        }
    }
    return true;
}

/* An agent starts at the middle of a shape, or at the start of a line, facing along it. */
static bool add_starts(const sk_build *build, sk_uses use, bool lines, sk_marks *marks) {
    for (size_t i = 0; i < build->drawing->pieces.count; i++) {
        const sk_piece *piece = &build->drawing->pieces.items[i];
        if (!has_use(build, piece, use) || is_line(piece) != lines)
            continue;
        const sk_point *points = points_of(build, piece);
        sk_mark mark =
            make_mark(build, piece, lines ? points[0] : centre_of(build, piece), marks->count);
        if (lines && piece->points > 1 && isnan(mark.heading))
            mark.heading = sk_heading(sk_sub(sk_build_place(build, points[1]), mark.at));
        if (!SK_PUSH(marks, build->err, mark))
            return false;
    }
    return true;
}

/* Lines count only if there is nothing else: beside markers they are the agents' routes. */
static bool find_starts(const sk_build *build, sk_uses use, sk_marks *marks) {
    return add_starts(build, use, false, marks) && add_cells(build, use, marks) &&
           (marks->count > 0 || add_starts(build, use, true, marks));
}

static bool add_route(const sk_build *build, const sk_piece *piece, size_t guard, sk_marks *marks) {
    const sk_point *points = points_of(build, piece);
    int32_t count = build->drawing->outlines.items[piece->first_outline];
    if (count > 1 && sk_same(points[0], points[count - 1]))
        count--;
    for (int32_t i = 0; i < count; i++)
        if (!SK_PUSH(marks, build->err, make_mark(build, piece, points[i], guard)))
            return false;
    return true;
}

static int compare_guards(const void *a, const void *b, void *context) {
    (void)context;
    return SK_COMPARE(((const sk_mark *)a)->agent, ((const sk_mark *)b)->agent);
}

/* Each line or outline is one guard's route. Markers are waypoints of the guard that they name; if
 * nothing else is a route, those that name none are guard 0's. */
static bool find_waypoints(const sk_build *build, sk_marks *marks) {
    const sk_piece *pieces = build->drawing->pieces.items;
    size_t routes = 0;
    for (int markers = 0; markers < 2; markers++) {
        for (size_t i = 0; i < build->drawing->pieces.count; i++) {
            const sk_piece *piece = &pieces[i];
            if (!has_use(build, piece, SK_USE_PATROL) || is_route(piece) == markers)
                continue;
            bool named = piece->route >= 0 && piece->route <= INT32_MAX;
            size_t guard = named ? (size_t)piece->route : routes;
            if (!markers && !add_route(build, piece, guard, marks))
                return false;
            if (markers && (named || routes == 0) &&
                !SK_PUSH(marks, build->err,
                         make_mark(build, piece, centre_of(build, piece), guard)))
                return false;
            routes += !markers;
        }
    }
    return sk_sort(marks->items, marks->count, sizeof(sk_mark), compare_guards, NULL, build->err);
}

static bool fail_misplaced(const sk_build *build, const char *flag, sk_mark mark,
                           const sk_shape *open) {
    const sk_finish_options *finish = &build->options->finish;
    const char *why = "in a wall or outside the level: move it";
    if (sk_region_at(open, mark.at) >= 0) {
        sk_shape inset = {0};
        sk_error ignored;
        bool near = finish->radius > 0 &&
                    sk_area_inset(open, finish->radius, SK_JOIN_MITRE, &inset, &ignored) &&
                    sk_region_at(&inset, mark.at) < 0;
        sk_shape_free(&inset);
        why = near ? "within the radius of a wall: move it, or lower --radius"
                   : "in a region that was dropped: move it, or choose the region with --keep";
    }
    return sk_fail(build->err, "%s: %s at %g,%g is %s", flag, mark.title ? mark.title : "the mark",
                   mark.at.x, mark.at.y, why);
}

static bool check_marks(const sk_build *build, const char *flag, const char *choice,
                        sk_marks *marks, const sk_mesh *walk, const sk_shape *open) {
    /* Of several levels in one file, some may well have no agents. */
    if (choice && marks->count == 0 && !build->drawing->name)
        return sk_fail(build->err, "%s: \"%s\" holds nothing that marks a place", flag, choice);
    double steps = sk_decimal_steps(walk->bounds, 15);
    for (size_t i = 0; i < marks->count; i++) {
        sk_mark *mark = &marks->items[i];
        mark->at = sk_build_round(mark->at, steps);
        if (!isnan(mark->heading))
            mark->heading = sk_angle_wrap(mark->heading);
        if (sk_mesh_locate(walk, mark->at).triangle == SK_NONE)
            return fail_misplaced(build, flag, *mark, open);
    }
    return true;
}

bool sk_build_marks(sk_build *build, const sk_shape *all_walk, sk_level *level) {
    const sk_import_options *options = build->options;
    sk_mesh *walk = sk_mesh_build(&level->layers.walk, build->err);
    bool ok = walk && find_starts(build, SK_USE_GUARD, &level->guards) &&
              find_starts(build, SK_USE_HIDER, &level->hiders) &&
              find_waypoints(build, &level->waypoints) &&
              check_marks(build, "--guards", options->guards, &level->guards, walk, all_walk) &&
              check_marks(build, "--hiders", options->hiders, &level->hiders, walk, all_walk) &&
              check_marks(build, "--patrols", options->patrols, &level->waypoints, walk, all_walk);
    sk_mesh_free(walk);
    return ok;
}
