/* Which region is the level, where --keep does not say.
 *
 * It is the largest, unless the file shows otherwise: by where its agents start, where floor is
 * painted, or where its doors and other things stand. That must be plain, since a sealed closet may
 * hold a chest too. If the file shows nothing, the largest stays, with a warning if it looks like
 * the outside: a margin round other regions, or a blank page that a gap in the outer wall lets in.
 */
#include "import/build.h"

#include "geom/mesh.h"
#include "import/canonical.h"
#include "import/clean.h"
#include "import/meaning.h"
#include "import/notes.h"
#include "import/rings.h"

#include <stdio.h>
#include <string.h>

/* What a label's cells or shapes say of the region that they are in: one of these. */
enum { GROUND = 1, HAZARD, ROOF, PLAYER, DOOR, WALL };

enum {
    STARTS = SK_USE_GUARD | SK_USE_HIDER | SK_USE_PATROL,
    FEWEST_ROOM_CELLS = 8,
    MOST_SAMPLES = 1 << 16,
    FEW_VERTICES = 300,
    MANY_VERTICES = 3000,
    HUGE_LAYER = 30000,
    MOST_SKETCHED = 200000,
};

/* Areas, and from THINGS on counts. */
typedef enum {
    PAINT,
    NAMED_GROUND,
    NAMED_FLOOR,
    NAMED_HAZARD,
    THINGS,
    PLAYERS,
    MARKED_STARTS,
    SIGN_COUNT
} sign;

typedef struct {
    double area;
    double rim; /* the share of the frame's edge that it runs along */
    double signs[SIGN_COUNT];
} region;

typedef struct {
    const sk_build *build;
    const sk_shape *walk;
    sk_box frame; /* placed, and shrunk like the walk layer */
    region *regions;
    uint8_t *roles;    /* by label */
    int32_t *floor_of; /* by label: itself or one above it that is named as floor, or 0 */
    sk_mesh *mesh;
    bool unmeshed;
    bool canvas; /* nothing says where the floor is, so some of what is free may be blank page */
    sk_point player; /* where one stands in the largest region */
    int32_t floor;   /* the first label met that is named as floor */
} survey;

static void find_roles(survey *at) {
    const sk_drawing *drawing = at->build->drawing;
    for (size_t i = 1; i < drawing->labels.count; i++) {
        sk_label label = drawing->labels.items[i];
        const char *name = sk_plain_name(label.kind, label.name);
        int own = sk_name_means(name, SK_MEANS_WALL)     ? WALL
                  : sk_name_means(name, SK_MEANS_HAZARD) ? HAZARD
                  : sk_name_means(name, SK_MEANS_GROUND) ? GROUND
                  : sk_name_means(name, SK_MEANS_ROOF)   ? ROOF
                  : sk_name_means(name, SK_MEANS_PLAYER) ? PLAYER
                  : sk_name_means(name, SK_MEANS_DOOR)   ? DOOR
                                                         : 0;
        at->roles[i] = own ? (uint8_t)own : at->roles[label.parent];
        bool floor = sk_name_means(name, SK_MEANS_FLOOR) || strcasecmp(name, "ground") == 0;
        at->floor_of[i] = floor ? (int32_t)i : at->floor_of[label.parent];
    }
}

/* A layer that cannot be triangulated shows nothing here, and is refused when it is finished. */
static void add_sign(survey *at, sk_point drawn, sign kind, double amount) {
    sk_error ignored;
    if (!at->mesh && (at->unmeshed || !(at->mesh = sk_mesh_build(at->walk, &ignored)) ||
                      at->mesh->region_count != at->walk->regions))
        at->unmeshed = true;
    if (at->unmeshed)
        return;
    sk_place place = sk_mesh_locate(at->mesh, sk_build_place(at->build, drawn));
    if (place.triangle == SK_NONE)
        return;
    at->regions[at->mesh->regions[place.triangle]].signs[kind] += amount;
    if (kind >= PLAYERS && at->mesh->regions[place.triangle] == 0)
        at->player = place.at;
}

static sk_box place_box(const sk_build *build, sk_box box) {
    return (sk_box){sk_build_place(build, box.min), sk_build_place(build, box.max)};
}

/* A file that is one grid has no blank cells, so its paint says nothing. */
static void survey_cells(survey *at, const sk_cell_grid *patch) {
    int32_t stride = 1 + 2 * (int32_t)(at->build->drawing->cells / MOST_SAMPLES / 2);
    double area = stride * sk_box_area(place_box(at->build, sk_patch_cell(patch, 0)));
    for (int32_t cell = 0; cell < patch->width * patch->height; cell++) {
        uint32_t label = patch->labels[cell];
        bool start = at->build->uses[label] & STARTS;
        if (!start && (!label || !patch->layer || at->build->uses[label] || cell % stride))
            continue;
        sk_box box = sk_patch_cell(patch, cell);
        sk_point middle = sk_midpoint(box.min, box.max);
        uint8_t role = at->roles[label];
        if (role != ROOF || start)
            add_sign(at, middle,
                     start            ? MARKED_STARTS
                     : role == HAZARD ? NAMED_HAZARD
                                      : PAINT,
                     area);
        if (role == GROUND)
            add_sign(at, middle, NAMED_GROUND, area);
        if (role == GROUND && at->floor_of[label])
            add_sign(at, middle, NAMED_FLOOR, area);
        if (role == GROUND && !at->floor)
            at->floor = at->floor_of[label];
    }
}

static void survey_piece(survey *at, const sk_piece *piece) {
    const sk_drawing *drawing = at->build->drawing;
    sk_uses uses = at->build->uses[piece->label];
    if (!piece->points || piece->echo || (piece->inert && !uses) ||
        uses & (SK_USE_WALL | SK_USE_LOW_WALL | SK_USE_FLOOR))
        return;
    uint8_t role = at->roles[piece->label];
    sk_point middle = sk_piece_middle(drawing, piece);
    if (uses & STARTS) {
        bool route = !piece->marker && (uses & SK_USE_PATROL || sk_piece_is_line(piece));
        add_sign(at, route ? drawing->points.items[piece->first_point] : middle, MARKED_STARTS, 1);
    } else if (role != WALL &&
               2 * sk_box_area(sk_piece_bounds(drawing, piece)) < sk_box_area(at->build->frame)) {
        add_sign(at, middle, THINGS, role & (DOOR | GROUND) ? 2 : 1);
        if (role == PLAYER)
            add_sign(at, middle, PLAYERS, 1);
    }
}

static bool runs_along(sk_box frame, sk_point a, sk_point b) {
    double near = 1e-6 * sk_box_size(frame);
    return fmax(a.x, b.x) < frame.min.x + near || fmin(a.x, b.x) > frame.max.x - near ||
           fmax(a.y, b.y) < frame.min.y + near || fmin(a.y, b.y) > frame.max.y - near;
}

static void measure_regions(survey *at) {
    sk_box frame = at->frame;
    double edge = 2 * (frame.max.x - frame.min.x + frame.max.y - frame.min.y);
    for (size_t i = 0; i < at->walk->rings.count; i++) {
        sk_ring ring = at->walk->rings.items[i];
        const sk_point *points = sk_ring_points(at->walk, i);
        at->regions[ring.region].area += sk_ring_area(points, (size_t)ring.count);
        for (int32_t j = 0; !ring.hole && j < ring.count; j++) {
            sk_point a = points[j], b = points[(j + 1) % ring.count];
            if (runs_along(frame, a, b))
                at->regions[ring.region].rim += sk_distance(a, b) / edge;
        }
    }
}

static double share(const region *of, sign kind) {
    return of->signs[kind] / of->area;
}

static double sum_of_others(const survey *at, sign kind) {
    double sum = 0;
    for (int32_t i = 1; i < at->walk->regions; i++)
        sum += at->regions[i].signs[kind];
    return sum;
}

/* The largest of the other regions that has any of a count, or is half covered by an area; or 0. */
static int32_t find_other(const survey *at, sign kind) {
    for (int32_t i = 1; i < at->walk->regions; i++)
        if (kind >= THINGS ? at->regions[i].signs[kind] > 0 : share(&at->regions[i], kind) > 0.5)
            return i;
    return 0;
}

/* Whether an area is a fair part of all that the largest region leaves of the frame. */
static bool is_much(const survey *at, double area) {
    return 5 * area > sk_box_area(at->frame) - at->regions[0].area;
}

/* The largest room that the largest region is a margin round, or 0. Rooms make up a building if
 * they stand together, where hollow crates would be scattered. The margin of a page that has a
 * border drawn on it is a plain box. */
static int32_t find_room(const survey *at) {
    const region *largest = at->regions;
    sk_box spread = sk_box_empty();
    double rooms = 0;
    int32_t first = 0;
    for (size_t i = 0; i < at->walk->rings.count; i++) {
        sk_ring ring = at->walk->rings.items[i];
        if (ring.hole || !ring.region || at->regions[ring.region].rim > 0)
            continue;
        sk_box box = sk_ring_bounds(at->walk, i);
        spread = sk_box_with(sk_box_with(spread, box.min), box.max);
        rooms += at->regions[ring.region].area;
        first = first ? first : ring.region;
    }
    double cell = at->build->drawing->patches.count
                      ? sk_box_area(place_box(at->build, (sk_box){{0, 0}, at->build->unit}))
                      : 0;
    if (!first || at->regions[first].area < FEWEST_ROOM_CELLS * cell)
        return 0;
    bool large = 5 * rooms > largest->area;
    bool bordered = large && !at->build->drawing->patches.count &&
                    at->walk->rings.items[0].count == 4 &&
                    sk_ring_size(at->walk, 0) > 0.7 * sk_box_area(at->frame);
    bool building = is_much(at, rooms) && (large || 3 * rooms > sk_box_area(spread) ||
                                           3 * at->regions[first].area > rooms);
    return building && (largest->rim > 0.25 || bordered) ? first : 0;
}

/* A plan's margin is full of notes and arrows, so only a tile editor's objects count. */
static bool holds_most_things(const survey *at) {
    return at->build->drawing->patches.count &&
           at->regions[0].signs[THINGS] > sum_of_others(at, THINGS) + 1;
}

/* The region that the file shows to be the level, and by what. */
static int32_t find_shown(const survey *at, bool margin, const char **by) {
    const region *largest = at->regions;
    *by = "the starts";
    if (largest->signs[MARKED_STARTS] > 0 || find_other(at, MARKED_STARTS))
        return largest->signs[MARKED_STARTS] > 0 ? 0 : find_other(at, MARKED_STARTS);
    double things = sum_of_others(at, THINGS);
    if (largest->signs[PLAYERS] > 0 || holds_most_things(at))
        return 0;
    bool lake = share(largest, NAMED_HAZARD) > 0.5 && share(largest, PAINT) < 0.25;
    int32_t found = find_other(at, PLAYERS);
    *by = "the player";
    if (found && (margin || lake ||
                  (!largest->signs[THINGS] && 10 * at->regions[found].area > largest->area)))
        return found;
    *by = "the painted floor";
    for (sign kind = PAINT; kind <= NAMED_GROUND; kind++)
        if ((largest->rim > 0 || lake) && share(largest, kind) < 0.25 &&
            is_much(at, sum_of_others(at, kind)) &&
            2 * sum_of_others(at, kind) > largest->signs[kind] && (found = find_other(at, kind)))
            return found;
    *by = "doors or objects";
    bool many = things >= (share(largest, PAINT) > 0.5 ? 3 : 2);
    return margin && many && things >= 4 * largest->signs[THINGS] ? find_other(at, THINGS) : 0;
}

static bool offer_region(const survey *at, int32_t room, const char *why) {
    sk_point inside;
    char point[SK_POINT_TEXT_SIZE];
    if (!sk_region_name(at->walk, room, &inside, point, at->build->err))
        return false;
    sk_report(at->build->notes, SK_WARNING "kept the largest region, %s:", why);
    sk_offer(at->build->notes, at->build->options->command, "--keep", point);
    return true;
}

static double wall_length(const sk_shape *shape) {
    double length = 0;
    for (size_t i = 0; i < shape->rings.count; i++) {
        const sk_point *points = sk_ring_points(shape, i);
        for (int32_t j = 0, count = shape->rings.items[i].count; j < count; j++)
            length += sk_distance(points[j], points[(j + 1) % count]);
    }
    return length;
}

/* The trials are slow, so many walls must leave some of the page blank. */
static bool is_worth_sealing(const sk_shape *page) {
    size_t count = page->points.count;
    if (count <= FEW_VERTICES || count > MOST_SKETCHED)
        return count <= FEW_VERTICES;
    sk_box walls = sk_box_empty(), frame = sk_shape_bounds(page);
    for (size_t i = 0; i < count; i++)
        if (!runs_along(frame, page->points.items[i], page->points.items[i]))
            walls = sk_box_with(walls, page->points.items[i]);
    return sk_box_area(walls) < 0.85 * sk_box_area(frame);
}

/* Drops small things, such as furniture and letters, and straightens the rest. */
static bool sketch(sk_shape *page, double detail, sk_error *err) {
    bool *small;
    if (!SK_NEW(small, page->rings.count, err))
        return false;
    for (size_t i = 0; i < page->rings.count; i++)
        small[i] = sk_box_size(sk_ring_bounds(page, i)) < 16 * detail;
    bool ok = sk_rings_drop(page, small, err) && sk_clean_smooth(page, detail, 0, err);
    free(small);
    return ok;
}

/* Of the other regions, those that are clear of the page's edge: not a title block. */
static double area_shut_off(const survey *at, sk_box frame) {
    double area = 0, near = 1e-6 * sk_box_size(frame);
    sk_box inner = {sk_add(frame.min, (sk_point){near, near}),
                    sk_sub(frame.max, (sk_point){near, near})};
    for (size_t i = sk_region_end(at->walk, 0); i < at->walk->rings.count;
         i = sk_region_end(at->walk, i)) {
        sk_box box = sk_ring_bounds(at->walk, i);
        if (sk_box_holds(inner, box.min) && sk_box_holds(inner, box.max))
            area += at->regions[at->walk->rings.items[i].region].area;
    }
    return area;
}

/* Of a few widths, the least that --seal needs to take in the most. What it takes in must be rooms,
 * much wider than their doors, and have a fair part of all the walls: not the space between
 * pillars, nor one hut in a wood. `width` stays 0 if there is none, or if the outside is the lesser
 * part. `frame` is that of the page, and `rim` the share of it that is no wall. */
static bool try_widths(const survey *at, const sk_shape *page, sk_box frame, double rim,
                       double *width) {
    sk_point size = sk_sub(frame.max, frame.min);
    double walls = wall_length(page) - 2 * (size.x + size.y) * rim;
    double beat = 2 * area_shut_off(at, frame);
    double most = beat;
    bool ok = true, roomy = false;
    for (int part = 128; ok && part >= 4; part /= 2) {
        sk_shape outside = {0}, inside = {0};
        double rooms = 0, trial = fmin(size.x, size.y) / part;
        ok = sk_area_outside(page, trial, &outside, &rooms, at->build->err) &&
             (rooms < trial * trial || sk_area_subtract(page, &outside, &inside, at->build->err));
        double area = sk_shape_area(&inside);
        roomy |= area > beat && 4 * rooms > area && 4 * wall_length(&inside) > walls;
        if (ok && roomy && area > 1.2 * most && 5 * rooms > area &&
            (isnan(at->player.x) || sk_region_at(&inside, at->player) >= 0)) {
            most = area;
            *width = trial;
        }
        sk_shape_free(&outside);
        sk_shape_free(&inside);
    }
    if (2 * most > sk_shape_area(page))
        *width = 0;
    return ok;
}

/* Tries the page, or what is within its border; and a sketch of it, if it has many vertices. */
static bool find_gap(const survey *at, double *width) {
    sk_error *err = at->build->err;
    bool open = at->regions[0].rim > 0.25;
    sk_shape page = {0};
    bool ok =
        open ? sk_shape_copy(&page, at->walk, err) : sk_area_within_border(at->walk, &page, err);
    sk_box frame = open ? at->frame : sk_shape_bounds(&page);
    bool worth = ok && page.regions && is_worth_sealing(&page);
    double detail = 0;
    for (int part = 1024; ok && worth && page.points.count > MANY_VERTICES && part >= 256;
         part /= 2)
        ok = sketch(&page, detail = sk_box_size(frame) / part, err);
    if (ok && worth && page.points.count <= MANY_VERTICES)
        ok = try_widths(at, &page, frame, open ? at->regions[0].rim : 1, width);
    *width += *width > 0 ? 2 * detail : 0;
    sk_shape_free(&page);
    return ok;
}

/* Only a drawing has a border. Round a tile editor's level, that is its wall. */
static bool is_drawn_page(const survey *at) {
    const sk_drawing *drawing = at->build->drawing;
    return at->canvas && at->regions[0].rim == 0 && !drawing->patches.count;
}

/* `room` is the largest that the largest region is a margin round, or 0. */
static bool warn_of_outside(const survey *at, int32_t room) {
    const sk_build *build = at->build;
    const region *largest = at->regions;
    bool blank = largest->rim > 0.25 && share(largest, PAINT) < 0.5;
    double floor = share(largest, NAMED_FLOOR);
    bool mostly = 2 * largest->signs[NAMED_FLOOR] > largest->signs[PAINT] && floor > 0.01;
    if (blank && (floor > 0.05 || mostly)) {
        sk_report(build->notes,
                  SK_WARNING "%.0f%% of the level is the outside, where no floor is painted. To "
                             "keep to the floor:",
                  100 - 100 * share(largest, PAINT));
        sk_offer(build->notes, build->options->command, "--floor",
                 build->drawing->labels.items[at->floor].name);
        return true;
    }
    double width = 0;
    if ((blank || is_drawn_page(at)) && !find_gap(at, &width))
        return false;
    if (width == 0)
        return !room ||
               offer_region(at, room, "which is the outside of a building. For the inside");
    char number[32];
    width += 2 * build->options->finish.radius;
    double steps = sk_decimal_steps((sk_box){{0, 0}, {width, 0}}, 2);
    snprintf(number, sizeof number, "%g", ceil(width * steps) / steps);
    sk_report(build->notes, SK_WARNING "most of the level is the outside of a building, reached "
                                       "through a gap in its wall. For the inside:");
    sk_offer(build->notes, build->options->command, "--seal", number);
    return true;
}

static bool decide(survey *at, sk_finish_options *finish) {
    const sk_build *build = at->build;
    const sk_drawing *drawing = build->drawing;
    at->canvas = !drawing->says_floor && !sk_build_uses(build, SK_USE_FLOOR) && finish->seal == 0;
    measure_regions(at);
    if (!at->canvas)
        at->regions[0].rim = 0;
    if (at->walk->regions == 1 && at->regions[0].rim < 0.25 && !is_drawn_page(at))
        return true;
    /* A huge layer is spared its triangulation if the other regions are only pockets. */
    if (at->walk->points.count > HUGE_LAYER && !sk_build_uses(build, STARTS) &&
        !is_much(at, sk_shape_area(at->walk) - at->regions[0].area))
        return warn_of_outside(at, 0);
    find_roles(at);
    for (size_t i = 0; i < drawing->patches.count; i++)
        survey_cells(at, &drawing->patches.items[i]);
    for (size_t i = 0; i < drawing->pieces.count; i++)
        survey_piece(at, &drawing->pieces.items[i]);
    int32_t room = at->canvas ? find_room(at) : 0;
    const char *by;
    int32_t shown = find_shown(at, room, &by);
    if (shown) {
        char point[SK_POINT_TEXT_SIZE];
        finish->keep = SK_KEEP_AT;
        if (!sk_region_name(at->walk, shown, &finish->keep_at, point, build->err))
            return false;
        sk_report(build->notes,
                  "kept the region at %s, which has %s, instead of %s (--keep chooses)", point, by,
                  room ? "the outside" : "the largest");
        return true;
    }
    bool lived_in = !isnan(at->player.x);
    if (!lived_in && find_other(at, PLAYERS))
        return offer_region(at, find_other(at, PLAYERS), "but the player is in another. For that");
    return warn_of_outside(at, lived_in || holds_most_things(at) ? 0 : room);
}

bool sk_build_region(const sk_build *build, const sk_shape *walk, sk_finish_options *finish) {
    sk_box frame = place_box(build, build->frame);
    sk_point radius = {finish->radius, finish->radius};
    survey at = {.build = build,
                 .walk = walk,
                 .frame = {sk_add(frame.min, radius), sk_sub(frame.max, radius)},
                 .player = {NAN, NAN}};
    bool ok = SK_NEW(at.regions, walk->regions, build->err) &&
              SK_NEW(at.roles, build->drawing->labels.count, build->err) &&
              SK_NEW(at.floor_of, build->drawing->labels.count, build->err) && decide(&at, finish);
    sk_mesh_free(at.mesh);
    free(at.regions);
    free(at.roles);
    free(at.floor_of);
    return ok;
}
