#include "import/build.h"

#include "base/number.h"
#include "import/canonical.h"
#include "import/choose.h"
#include "import/notes.h"
#include "import/rings.h"

#include <string.h>

enum { BLOCKING = SK_USE_WALL | SK_USE_LOW_WALL };

sk_point sk_build_place(const sk_build *build, sk_point point) {
    const sk_drawing *drawing = build->drawing;
    point = sk_scale((sk_point){point.x / build->unit.x, point.y / build->unit.y}, drawing->factor);
    if (drawing->turn != 0) {
        sk_point along = sk_direction(drawing->turn);
        point = sk_step(sk_scale(along, point.x), sk_perpendicular(along), point.y);
    }
    return sk_scale(sk_add(point, drawing->origin), build->options->scale);
}

sk_point sk_build_round(sk_point point, double steps) {
    return (sk_point){round(point.x * steps) / steps, round(point.y * steps) / steps};
}

static bool place_layers(const sk_build *build, sk_layers *layers) {
    sk_shape *shapes[] = {&layers->sight, &layers->walk};
    bool moved = false;
    for (size_t layer = 0; layer < SK_COUNT(shapes); layer++) {
        for (size_t i = 0; i < shapes[layer]->points.count; i++) {
            sk_point *point = &shapes[layer]->points.items[i];
            sk_point placed = sk_build_place(build, *point);
            moved |= !sk_same(placed, *point);
            *point = placed;
        }
    }
    sk_box bounds = sk_shape_bounds(&layers->sight);
    double size = sk_box_size(bounds);
    if (!(size >= 1e-9 && size <= SK_COORDINATE_LIMIT))
        return sk_fail(build->err,
                       "the level comes out %g across, and must be from 1e-9 to %g: "
                       "change --scale",
                       size, SK_COORDINATE_LIMIT);
    double steps = sk_decimal_steps(bounds, 15);
    for (size_t layer = 0; moved && layer < SK_COUNT(shapes); layer++)
        for (size_t i = 0; i < shapes[layer]->points.count; i++)
            shapes[layer]->points.items[i] = sk_build_round(shapes[layer]->points.items[i], steps);
    return true;
}

static void find_frame(sk_build *build) {
    const sk_drawing *drawing = build->drawing;
    build->frame = sk_box_empty();
    build->unit = drawing->unit;
    for (size_t i = drawing->patches.count; drawing->fit_frame && i-- > 0;) {
        const sk_cell_grid *patch = &drawing->patches.items[i];
        sk_uses solid = BLOCKING | SK_USE_FLOOR;
        if (build->uses[patch->layer] & solid || sk_build_patch_has(build, patch, solid)) {
            sk_box bounds = sk_patch_bounds(patch);
            if (drawing->frame.max.x > 0 &&
                drawing->frame.max.y > 0) /* its last cells may overhang */
                bounds.max = (sk_point){fmin(bounds.max.x, bounds.min.x + drawing->frame.max.x),
                                        fmin(bounds.max.y, bounds.min.y + drawing->frame.max.y)};
            build->frame = sk_box_with(sk_box_with(build->frame, bounds.min), bounds.max);
            build->unit = patch->cell;
        }
    }
    if (build->frame.min.x > build->frame.max.x)
        build->frame = sk_drawing_frame(drawing);
}

bool sk_build_uses(const sk_build *build, sk_uses use) {
    for (size_t i = 0; i < build->drawing->labels.count; i++)
        if (build->uses[i] & use)
            return true;
    return false;
}

static bool build_chosen_floor(sk_build *build, sk_shape *floor) {
    sk_shape parts = {0};
    bool overlapped = false;
    bool ok = sk_build_pieces(build, SK_USE_FLOOR, &parts) &&
              sk_build_cells(build, SK_USE_FLOOR, &parts) &&
              sk_area_merge(&parts, floor, &overlapped, build->err);
    if (ok && overlapped)
        sk_report(build->notes, "merged polygons of floor that overlap or share a side");
    sk_shape_free(&parts);
    return ok;
}

/* Takes `obstacles`, and the pieces with this use, out of `shape`. */
static bool carve(sk_build *build, sk_uses use, sk_shape *obstacles, sk_shape *shape) {
    sk_shape rest = {0};
    bool ok = sk_build_pieces(build, use, obstacles);
    if (ok && obstacles->regions) {
        ok = sk_area_subtract(shape, obstacles, &rest, build->err);
        sk_rings_replace(shape, &rest);
    }
    sk_shape_free(obstacles);
    return ok;
}

static bool build_sight(sk_build *build, sk_shape *sight) {
    sk_shape walls = {0};
    bool ok;
    if (sk_build_uses(build, SK_USE_FLOOR))
        ok = build_chosen_floor(build, sight) && sk_build_cells(build, SK_USE_WALL, &walls);
    else
        ok = sk_build_open_cells(build, SK_USE_WALL, sight, &walls);
    ok = ok && carve(build, SK_USE_WALL, &walls, sight);
    sk_shape_free(&walls);
    if (ok && sight->regions == 0)
        return sk_fail(build->err,
                       "the level has no free space: its floor has no area, or walls "
                       "cover it all (--list shows what --walls and --floor can choose)");
    return ok;
}

static bool has_pieces(const sk_build *build, sk_uses uses) {
    for (size_t i = 0; i < build->drawing->pieces.count; i++)
        if (build->uses[build->drawing->pieces.items[i].label] & uses)
            return true;
    return false;
}

static bool build_walk(sk_build *build, const sk_shape *sight, sk_shape *walk) {
    sk_shape low = {0};
    bool ok;
    /* Tracing the cells again is much quicker than cutting them out of the sight layer. */
    if (!sk_build_uses(build, SK_USE_FLOOR) && !has_pieces(build, SK_USE_WALL))
        ok = sk_build_open_cells(build, BLOCKING, walk, &low);
    else
        ok = sk_shape_copy(walk, sight, build->err) && sk_build_cells(build, SK_USE_LOW_WALL, &low);
    ok = ok && carve(build, SK_USE_LOW_WALL, &low, walk);
    sk_shape_free(&low);
    if (ok && walk->regions == 0)
        return sk_fail(build->err, "low walls cover all the free space: choose fewer with "
                                   "--low-walls");
    return ok;
}

/* A scan's noise would give it a skeleton of hundreds of tiny loops. */
static void suggest_cleaning(const sk_build *build, const sk_shape *sight) {
    const sk_finish_options *finish = &build->options->finish;
    if (build->drawing->factor == 1 || !build->drawing->patches.count || finish->min_area > 0 ||
        finish->smooth > 0)
        return;
    double cell = build->drawing->factor * build->options->scale;
    if (sight->points.count > 200)
        sk_report(build->notes,
                  "the walls follow every pixel of the scan: for a cleaner skeleton "
                  "try --min-area %g --smooth %g --radius %g (the robot's own)",
                  8 * cell * cell, 2 * cell,
                  finish->radius > 0 ? finish->radius : 0.2 * build->options->scale);
}

static double largest_area(const sk_shape *shape) {
    double most = 0, area = 0;
    for (size_t i = 0; i < shape->rings.count; i++) {
        area = shape->rings.items[i].hole ? area - sk_ring_size(shape, i) : sk_ring_size(shape, i);
        if (i + 1 == shape->rings.count || !shape->rings.items[i + 1].hole)
            most = fmax(most, area);
    }
    return most;
}

/* A drawing with no cells or page has no unit, so the usual thickness may be far too much. */
static bool report_thickness(const sk_build *build, const sk_shape *sight) {
    const sk_drawing *drawing = build->drawing;
    if (!build->usual_thickness)
        return true;
    double scale = build->options->scale * drawing->factor;
    sk_report(build->notes, "made the lines %g thick (--thickness chooses)",
              build->usual_thickness * scale);
    double size = sk_box_size(build->frame);
    if (sk_box_area(drawing->frame) > 0 || size > 150 * build->usual_thickness)
        return true;
    sk_import_options options = *build->options;
    options.thickness = 1 / sk_decimal_steps((sk_box){{0, 0}, {scale * size, 0}}, 3);
    sk_text notes = {0};
    sk_shape thin = {0};
    sk_build trial = *build;
    trial.options = &options;
    trial.notes = &notes;
    bool ok = build_sight(&trial, &thin);
    if (ok && (thin.regions < sight->regions || largest_area(&thin) > 1.25 * largest_area(sight))) {
        char number[SK_NUMBER_SIZE];
        sk_number_format(options.thickness, number);
        sk_report(build->notes,
                  SK_WARNING "lines that thick close doorways or fill much of so small "
                             "a level. For thinner ones:");
        sk_offer(build->notes, options.command, "--thickness", number);
    }
    sk_shape_free(&thin);
    sk_text_free(&notes);
    return ok;
}

static bool finish_level(const sk_build *build, sk_level *level) {
    sk_finish_options finish = build->options->finish;
    const sk_projection *globe = &level->projection;
    sk_point projected = {sk_from_degrees(globe, 0, finish.keep_at.x),
                          sk_from_degrees(globe, 1, finish.keep_at.y)};
    if (finish.keep == SK_KEEP_AT && globe->scale[0] && sk_length(finish.keep_at) > 0 &&
        sk_box_holds(sk_shape_bounds(&level->layers.sight), projected)) {
        finish.keep_at = projected;
        sk_report(build->notes, "took --keep as longitude and latitude");
    }
    bool ok = sk_finish_shapes(&level->layers, &finish, build->notes, build->err) &&
              (finish.keep != SK_KEEP_AUTO || sk_build_region(build, &level->layers.walk, &finish));
    level->moved = finish.keep != build->options->finish.keep;
    return ok && sk_finish_regions(&level->layers, &finish, build->notes, build->err);
}

static void note_shapeless_walls(const sk_build *build) {
    const sk_label *labels = build->drawing->labels.items;
    for (size_t i = 1; i < build->drawing->labels.count; i++) {
        if (labels[i].passable && build->uses[labels[i].parent] & BLOCKING &&
            strcmp(labels[i].name, SK_SHAPELESS) == 0) {
            sk_report(build->notes,
                      SK_WARNING "tiles with no collision shape block nothing under --tile-shapes, "
                                 "and the walls have some, such as \"%s\"",
                      labels[labels[i].parent].name);
            return;
        }
    }
}

static bool build_level(sk_build *build, sk_level *level) {
    sk_layers *layers = &level->layers;
    layers->y_down = build->drawing->y_down;
    level->projection = build->drawing->projection;
    level->projection.scale[0] *= build->options->scale;
    level->projection.scale[1] *= build->options->scale;
    find_frame(build);
    note_shapeless_walls(build);
    if (!build_sight(build, &layers->sight) ||
        (sk_build_uses(build, SK_USE_LOW_WALL) &&
         !build_walk(build, &layers->sight, &layers->walk)) ||
        !report_thickness(build, &layers->sight) || !place_layers(build, layers))
        return false;
    sk_shape open = {0}; /* before the radius and the keeping, to say why an object is misplaced */
    bool marks = sk_build_uses(build, SK_USE_MARKS) || sk_import_is_stealth(build->options);
    bool ok = (!marks || sk_shape_copy(&open, layers->walk.regions ? &layers->walk : &layers->sight,
                                       build->err)) &&
              finish_level(build, level) && (!marks || sk_build_marks(build, &open, level));
    sk_shape_free(&open);
    if (ok)
        suggest_cleaning(build, &layers->sight);
    return ok && sk_text_ok(build->notes, build->err);
}

static bool build_with(sk_level *level, const sk_drawing *drawing, const sk_uses *uses,
                       const sk_import_options *options, sk_error *err) {
    sk_build build = {
        .drawing = drawing, .options = options, .uses = uses, .notes = &level->notes, .err = err};
    if (drawing->name && !sk_drawing_has(drawing, uses, SK_USE_WALL | SK_USE_FLOOR))
        sk_report(&level->notes, "has no walls");
    return build_level(&build, level);
}

bool sk_level_build_as(sk_level *level, const sk_drawing *drawing, const sk_uses *uses,
                       const sk_import_options *options, sk_error *err) {
    *level = (sk_level){0};
    return build_with(level, drawing, uses, options, err);
}

bool sk_level_build(sk_level *level, const sk_drawing *drawing, const sk_import_options *options,
                    sk_error *err) {
    *level = (sk_level){0};
    sk_uses *uses = sk_choose(drawing, 1, options, &level->notes, err);
    bool ok = uses && build_with(level, drawing, uses, options, err);
    free(uses);
    return ok;
}

void sk_level_free(sk_level *level) {
    sk_layers_free(&level->layers);
    SK_VEC_FREE(&level->guards);
    SK_VEC_FREE(&level->hiders);
    SK_VEC_FREE(&level->waypoints);
    SK_VEC_FREE(&level->stops);
    SK_VEC_FREE(&level->zones);
    SK_VEC_FREE(&level->scenery);
    SK_VEC_FREE(&level->doors);
    sk_arena_free(&level->arena);
    sk_text_free(&level->notes);
}
