#include "import/finish.h"

#include "base/number.h"
#include "geom/mesh.h"
#include "import/area.h"
#include "import/canonical.h"
#include "import/clean.h"
#include "import/contacts.h"
#include "import/notes.h"
#include "import/rings.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

bool sk_finish_parse_keep(const char *text, sk_finish_options *options, sk_error *err) {
    const char *comma = sk_number_scan(text, &options->keep_at.x);
    if (strcmp(text, "largest") == 0)
        options->keep = SK_KEEP_LARGEST;
    else if (strcmp(text, "auto") == 0)
        options->keep = SK_KEEP_AUTO;
    else if (strcmp(text, "all") == 0)
        options->keep = SK_KEEP_ALL;
    else if (comma && *comma == ',' &&
             sk_number_parse(comma + 1 + strspn(comma + 1, " "), &options->keep_at.y))
        options->keep = SK_KEEP_AT;
    else
        return sk_fail_usage(err, "--keep is \"%s\": give largest, all, or a point X,Y, or auto",
                             text);
    return true;
}

void sk_layers_free(sk_layers *layers) {
    sk_shape_free(&layers->sight);
    sk_shape_free(&layers->walk);
}

bool sk_region_name(const sk_shape *shape, int32_t region, sk_point *point,
                    char text[SK_POINT_TEXT_SIZE], sk_error *err) {
    size_t outer = 0;
    while (shape->rings.items[outer].region != region)
        outer++;
    if (!sk_area_inner_point(shape, outer, point, err))
        return false;
    sk_box bounds = sk_ring_bounds(shape, outer);
    sk_box size = {{0, 0}, sk_sub(bounds.max, bounds.min)};
    for (int digits = 2; digits < 15; digits++) {
        double steps = sk_decimal_steps(size, digits);
        sk_point near = {round(point->x * steps) / steps, round(point->y * steps) / steps};
        bool clear = sk_region_at(shape, near) == region;
        for (int side = 0; clear && side < 4; side++)
            clear = sk_region_at(
                        shape, sk_step(near, sk_direction(45 + 90 * side), 0.25 / steps)) == region;
        if (clear) {
            *point = near;
            break;
        }
    }
    snprintf(text, SK_POINT_TEXT_SIZE, "%.15g,%.15g", point->x + 0, point->y + 0);
    return true;
}

static bool fills_page(const sk_shape *part, const sk_shape *whole) {
    sk_box a = sk_shape_bounds(part), b = sk_shape_bounds(whole);
    return sk_same(a.min, b.min) && sk_same(a.max, b.max);
}

/* Inside a page's border the disc starts from there, unless it then reaches everything. */
static bool find_outside(const sk_layers *layers, double width, sk_shape *outside, double *rooms,
                         sk_error *err) {
    const sk_shape *shape = layers->walk.regions ? &layers->walk : &layers->sight;
    sk_shape page = {0}, reached = {0}, box = {0}, inside = {0}, all = {0};
    *rooms = 0;
    bool ok = sk_area_within_border(shape, &page, err) &&
              (!page.regions || fills_page(&page, shape) ||
               sk_area_outside(&page, width, &reached, rooms, err));
    if (ok && *rooms > width * width)
        ok = sk_rings_add_box(&box, sk_shape_bounds(&page), err) &&
             sk_area_subtract(&box, &reached, &inside, err) &&
             sk_rings_add_box(&all, sk_shape_bounds(&layers->sight), err) &&
             sk_area_subtract(&all, &inside, outside, err);
    else if (ok)
        ok = sk_area_outside(shape, width, outside, rooms, err);
    sk_shape *shapes[] = {&page, &reached, &box, &inside, &all};
    for (size_t i = 0; i < SK_COUNT(shapes); i++)
        sk_shape_free(shapes[i]);
    return ok;
}

/* A room may be too cluttered for the disc, but then more is left than the nooks of corners. */
static bool drop_outside(sk_layers *layers, double width, sk_error *err) {
    sk_shape outside = {0};
    double rooms;
    bool ok = find_outside(layers, width, &outside, &rooms, err);
    sk_shape *shapes[] = {&layers->walk, &layers->sight};
    for (size_t i = !layers->walk.regions; ok && i < SK_COUNT(shapes); i++) {
        sk_shape inside = {0};
        ok = sk_area_subtract(shapes[i], &outside, &inside, err) &&
             (rooms > 0 || sk_shape_area(&inside) > 4 * width * width ||
              sk_fail(err,
                      "--seal %g encloses no room: give a width between that of "
                      "the widest gap in the outer wall and that of a room",
                      width));
        sk_rings_replace(shapes[i], &inside);
    }
    sk_shape_free(&outside);
    return ok;
}

static bool drop_specks(sk_layers *layers, double min_area, sk_text *notes, sk_error *err) {
    bool low = layers->walk.regions > 0;
    sk_specks specks;
    if (!sk_clean_specks(&layers->sight, min_area, &specks, err) ||
        (low && !sk_clean_specks(&layers->walk, min_area, &specks, err)))
        return false;
    if ((low ? layers->walk : layers->sight).regions == 0)
        return sk_fail(err, "no region is as large as --min-area %g: lower it", min_area);
    if (specks.obstacles || specks.regions)
        sk_report(notes, "dropped %zu obstacle%s and %zu region%s under an area of %g",
                  specks.obstacles, sk_plural(specks.obstacles), specks.regions,
                  sk_plural(specks.regions), min_area);
    return true;
}

static bool smooth_layers(sk_layers *layers, const sk_finish_options *options, sk_text *notes,
                          sk_error *err) {
    size_t before = layers->sight.points.count;
    if (!sk_clean_smooth(&layers->sight, options->smooth, options->radius, err))
        return false;
    if (layers->sight.points.count != before)
        sk_report(notes, "smoothed the walls from %zu vertices to %zu, moving none more than %g",
                  before, layers->sight.points.count, options->smooth);
    if (layers->walk.regions == 0)
        return true;
    sk_shape inside = {0};
    bool ok = sk_clean_smooth(&layers->walk, options->smooth, options->radius, err) &&
              sk_area_intersect(&layers->walk, &layers->sight, &inside, err);
    sk_rings_replace(&layers->walk, &inside);
    return ok;
}

/* Smoothing keeps passages wide enough for a disc, but it turns corners, and their mitres may then
 * meet across one. */
static bool round_if_mitres_block(const sk_shape *whole, double radius, sk_shape *inset,
                                  sk_text *notes, sk_error *err) {
    sk_shape rounded = {0};
    int32_t holes = 0;
    int32_t rounded_holes = 0;
    bool ok = sk_area_inset(whole, radius, SK_JOIN_ROUND, &rounded, err) &&
              sk_shape_canonical(&rounded, err) && sk_rings_count_holes(inset, &holes, err) &&
              sk_rings_count_holes(&rounded, &rounded_holes, err);
    if (ok && (rounded.regions != inset->regions || rounded_holes != holes)) {
        sk_rings_replace(inset, &rounded);
        sk_report(notes, "rounded the walk layer's corners, as mitres would close a passage");
    }
    sk_shape_free(&rounded);
    return ok;
}

static bool shrink_walk(sk_layers *layers, const sk_finish_options *options, sk_text *notes,
                        sk_error *err) {
    double radius = options->radius;
    const sk_shape *whole = layers->walk.regions ? &layers->walk : &layers->sight;
    sk_box bounds = sk_shape_bounds(whole);
    /* GEOS fails, and leaks, on a shape that is only so many steps of a double across. */
    if (sk_box_size(bounds) < 1e5 * DBL_EPSILON * sk_length(bounds.min))
        return sk_fail(err,
                       "the level lies at %g,%g, so far off that rounding is too coarse for its "
                       "details and for --radius: move its origin",
                       bounds.min.x, bounds.min.y);
    sk_shape inset = {0};
    bool ok = sk_area_inset(whole, radius, SK_JOIN_MITRE, &inset, err) &&
              sk_shape_canonical(&inset, err) &&
              (options->smooth == 0 || round_if_mitres_block(whole, radius, &inset, notes, err));
    if (ok && inset.regions == 0)
        ok = sk_fail(err,
                     "--radius %g closes up the whole level, which is %g by %g: use a smaller "
                     "radius or a larger --scale",
                     radius, bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y);
    if (ok && inset.regions > whole->regions)
        sk_report(notes, "--radius %g closes passages: %d walkable region%s became %d", radius,
                  whole->regions, sk_plural((size_t)whole->regions), inset.regions);
    sk_rings_replace(&layers->walk, &inset);
    return ok;
}

static bool fail_keep_point(const sk_layers *layers, sk_point at, sk_error *err) {
    sk_box bounds = sk_shape_bounds(&layers->sight);
    if (sk_region_at(&layers->sight, at) >= 0)
        return sk_fail(err,
                       "--keep %g,%g is in a low wall or within the radius of a wall: choose "
                       "a point in the open",
                       at.x, at.y);
    return sk_fail(err,
                   "--keep %g,%g is in a wall or outside the level, which spans %g,%g to "
                   "%g,%g: choose a walkable point",
                   at.x, at.y, bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y);
}

static bool keep_one(sk_layers *layers, const sk_finish_options *options, sk_text *notes,
                     sk_error *err) {
    sk_shape *walk = &layers->walk;
    int32_t region = options->keep == SK_KEEP_AT ? sk_region_at(walk, options->keep_at) : 0;
    if (region < 0)
        return fail_keep_point(layers, options->keep_at, err);
    if (walk->regions > 1) {
        int32_t regions = walk->regions;
        double area = sk_shape_area(walk);
        if (!sk_rings_keep(walk, region, err))
            return false;
        sk_report(notes,
                  "dropped %d of %d walkable regions, with an area of %g out of %g (--keep "
                  "all keeps them)",
                  regions - 1, regions, area - sk_shape_area(walk), area);
    }
    if (layers->sight.regions == 1)
        return true;
    sk_point inner = {0};
    if (!sk_area_inner_point(walk, 0, &inner, err))
        return false;
    int32_t around = sk_region_at(&layers->sight, inner);
    if (around < 0)
        return sk_fail(err, "the walkable region at %g,%g is too thin to use", inner.x, inner.y);
    return sk_rings_keep(&layers->sight, around, err);
}

static bool make_walk(sk_layers *layers, const sk_finish_options *options, sk_text *notes,
                      sk_error *err) {
    if (options->radius > 0)
        return shrink_walk(layers, options, notes, err);
    if (layers->walk.regions == 0)
        return sk_shape_copy(&layers->walk, &layers->sight, err);
    return sk_contacts_tuck(&layers->walk, &layers->sight, err) &&
           sk_shape_canonical(&layers->walk, err);
}

static bool put_in_order(sk_layers *layers, sk_error *err) {
    bool low = layers->walk.regions > 0;
    if (!sk_shape_canonical(&layers->sight, err) || !sk_shape_canonical(&layers->walk, err))
        return false;
    if (layers->sight.regions == 0 || (low && layers->walk.regions == 0))
        return sk_fail(err, "the level has no free space");
    return true;
}

/* Rounding can fold slivers and details that are hardly larger than its step, so a layer is tried
 * as the next stage will use it. A huge one is spared that, unless it has such details. */
static bool check_unfolded(const sk_shape *shape, sk_error *err) {
    enum { HUGE_LAYER = 200000 };
    sk_box bounds = sk_shape_bounds(shape);
    double step = sk_snap_distance(bounds);
    if (shape->points.count > HUGE_LAYER && sk_rings_shortest_wall(shape) > 1000 * step)
        return true;
    sk_error cause = {.message = "regions part or join"};
    sk_mesh *mesh = sk_mesh_build(shape, &cause);
    bool sound = mesh && mesh->region_count == shape->regions;
    sk_mesh_free(mesh);
    return sound ||
           sk_fail(err,
                   "the level spans %g,%g to %g,%g, so corners are rounded to %g, which is "
                   "too coarse for its details (%s): look for a stray point far away, or a sliver",
                   bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y, step, cause.message);
}

bool sk_finish_shapes(sk_layers *layers, const sk_finish_options *options, sk_text *notes,
                      sk_error *err) {
    if (!put_in_order(layers, err))
        return false;
    if (options->seal > 0 &&
        !(drop_outside(layers, options->seal, err) && put_in_order(layers, err)))
        return false;
    if (options->min_area > 0 &&
        !(drop_specks(layers, options->min_area, notes, err) && put_in_order(layers, err)))
        return false;
    if (options->smooth > 0 &&
        !(smooth_layers(layers, options, notes, err) && put_in_order(layers, err)))
        return false;
    return make_walk(layers, options, notes, err);
}

bool sk_finish_regions(sk_layers *layers, const sk_finish_options *options, sk_text *notes,
                       sk_error *err) {
    return (options->keep == SK_KEEP_ALL || keep_one(layers, options, notes, err)) &&
           check_unfolded(&layers->sight, err) &&
           (sk_shape_equal(&layers->walk, &layers->sight) || check_unfolded(&layers->walk, err)) &&
           sk_text_ok(notes, err);
}

bool sk_finish(sk_layers *layers, const sk_finish_options *options, sk_text *notes, sk_error *err) {
    return sk_finish_shapes(layers, options, notes, err) &&
           sk_finish_regions(layers, options, notes, err);
}
