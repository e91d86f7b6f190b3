/* Cuts the floor into patches. A grid, whose squares are a step wide, cuts each triangle of the
 * walk mesh into convex pieces, and a door with a lock cuts those that it crosses. The pieces of
 * one square that touch, with no lock between them, make a patch. A step cannot leave the nine
 * squares around its start, so a patch is linked to all that it leads to within those. */
#include "base/sets.h"
#include "base/sort.h"
#include "geom/predicates.h"
#include "strategies/sneak/proof.h"

static const double squares_wanted = 8000;

/* Of a square's side: squares overlap by the first, and a patch is seen if all but the second is.
 */
static const double overlap = 1e-9, hair = 1e-7;

/* Each cut adds at most one corner. A piece that is full is cut by no more doors. */
enum { MOST_CORNERS = 12 };

typedef struct {
    int count;
    sk_point corners[MOST_CORNERS];
} polygon;

typedef struct {
    int32_t row, column, triangle;
    int32_t first, count; /* in `corners` */
} piece;

typedef struct {
    int32_t from;
    sk_maze_link link;
} bond;

typedef SK_VEC(bond) bonds;

typedef struct {
    const sk_quest *quest;
    sk_mosaic *mosaic;
    sk_error *err;
    sk_point origin;
    double side;
    SK_VEC(int) locks;    /* the doors that have one */
    SK_VEC(piece) pieces; /* by row, column and triangle */
    SK_VEC(sk_point) corners, gathered;
    int32_t *sets, *patch_of; /* by piece */
    SK_VEC(int32_t) roots;    /* by patch: its first piece */
    bonds touches, links;
} builder;

/* ---- Pieces ---- */

/* Keeps the part on the side of the line through `on` toward which `inward` points. */
static polygon clip(const polygon *whole, sk_point on, sk_point inward) {
    polygon part = {0};
    for (int i = 0, before = whole->count - 1; i < whole->count; before = i++) {
        sk_point a = whole->corners[before], b = whole->corners[i];
        double from = sk_dot(sk_sub(a, on), inward), to = sk_dot(sk_sub(b, on), inward);
        if (from * to < 0 && part.count < MOST_CORNERS)
            part.corners[part.count++] = sk_lerp(a, b, from / (from - to));
        if (to >= 0 && part.count < MOST_CORNERS)
            part.corners[part.count++] = b;
    }
    return part;
}

static polygon clip_to_band(const builder *work, const polygon *whole, sk_point axis,
                            int32_t band) {
    polygon part = clip(whole, sk_step(work->origin, axis, (band - overlap) * work->side), axis);
    return clip(&part, sk_step(work->origin, axis, (band + 1 + overlap) * work->side),
                sk_scale(axis, -1));
}

static sk_box box_of(const sk_point *corners, size_t count, double rim) {
    sk_box box = sk_box_empty();
    for (size_t i = 0; i < count; i++)
        box = sk_box_with(box, corners[i]);
    return (sk_box){sk_sub(box.min, (sk_point){rim, rim}), sk_add(box.max, (sk_point){rim, rim})};
}

/* In squares. */
static sk_box extent(const builder *work, const polygon *shape) {
    sk_box box = box_of(shape->corners, (size_t)shape->count, overlap * work->side);
    return (sk_box){sk_scale(sk_sub(box.min, work->origin), 1 / work->side),
                    sk_scale(sk_sub(box.max, work->origin), 1 / work->side)};
}

static const sk_door *door_of(const builder *work, size_t lock) {
    return &work->quest->world->features.scenery.doors.items[work->locks.items[lock]];
}

/* Cut by the locks from `lock` on. */
static bool add_piece(builder *work, piece made, const polygon *shape, size_t lock) {
    if (shape->count < 3)
        return true;
    sk_box box = box_of(shape->corners, (size_t)shape->count, hair * work->side);
    for (; lock < work->locks.count && shape->count < MOST_CORNERS - 1; lock++) {
        const sk_door *door = door_of(work, lock);
        if (!sk_boxes_meet(box, door->box))
            continue;
        sk_point left = sk_perpendicular(sk_sub(door->b, door->a));
        polygon one = clip(shape, door->a, left), other = clip(shape, door->a, sk_scale(left, -1));
        return add_piece(work, made, &one, lock + 1) && add_piece(work, made, &other, lock + 1);
    }
    made.first = (int32_t)work->corners.count;
    made.count = shape->count;
    for (int i = 0; i < shape->count; i++)
        if (!SK_PUSH(&work->corners, work->err, shape->corners[i]))
            return false;
    return SK_PUSH(&work->pieces, work->err, made);
}

static bool cut_triangle(builder *work, int32_t triangle) {
    polygon whole = {.count = 3};
    for (int i = 0; i < 3; i++)
        whole.corners[i] = sk_edge_start(work->quest->world->walk, 3 * triangle + i);
    sk_box rows = extent(work, &whole);
    for (int32_t row = (int32_t)rows.min.y; row <= rows.max.y; row++) {
        polygon strip = clip_to_band(work, &whole, (sk_point){0, 1}, row);
        if (!strip.count)
            continue;
        sk_box columns = extent(work, &strip);
        for (int32_t column = (int32_t)columns.min.x; column <= columns.max.x; column++) {
            polygon shape = clip_to_band(work, &strip, (sk_point){1, 0}, column);
            if (!add_piece(work, (piece){row, column, triangle, 0, 0}, &shape, 0))
                return false;
        }
    }
    return true;
}

static int by_square(const void *first, const void *second, void *context) {
    const piece *a = first, *b = second;
    (void)context;
    return a->row != b->row         ? SK_COMPARE(a->row, b->row)
           : a->column != b->column ? SK_COMPARE(a->column, b->column)
                                    : SK_COMPARE(a->triangle, b->triangle);
}

/* ---- Which pieces touch ---- */

enum { ON_LEFT = 1, ON_RIGHT = 2, PAST_ITS_ENDS = 4 };

/* Where a piece has corners: to each side of a door's line, and on that line beyond the door. */
static int lie_of(const builder *work, const piece *own, const sk_door *door) {
    sk_point along = sk_unit(sk_sub(door->b, door->a));
    int lie = 0;
    for (int32_t i = own->first; i < own->first + own->count; i++) {
        sk_point corner = work->corners.items[i];
        double off = sk_cross(along, sk_sub(corner, door->a));
        if (fabs(off) > hair * work->side)
            lie |= off > 0 ? ON_LEFT : ON_RIGHT;
        else if (sk_dot(sk_sub(corner, door->ends[0]), sk_sub(corner, door->ends[1])) > 0)
            lie |= PAST_ITS_ENDS;
    }
    return lie;
}

/* The first leg on which a hider can go from one piece into the other. */
static int32_t leg_between(const builder *work, const piece *a, const piece *b) {
    sk_box box = box_of(work->corners.items + a->first, (size_t)a->count, work->side);
    int32_t leg = 0;
    for (size_t lock = 0; lock < work->locks.count; lock++) {
        const sk_door *door = door_of(work, lock);
        if (!sk_boxes_meet(box, door->box))
            continue;
        int one = lie_of(work, a, door), other = lie_of(work, b, door);
        if ((one & other) == 0 && (one & ~PAST_ITS_ENDS) && (other & ~PAST_ITS_ENDS))
            leg = SK_MAX(leg, work->quest->door_legs[work->locks.items[lock]]);
    }
    return leg;
}

static bool touch_all_like(builder *work, int32_t index, piece wanted) {
    const piece *pieces = work->pieces.items;
    int32_t low = 0, count = (int32_t)work->pieces.count;
    for (int32_t high = count; low < high;) {
        int32_t middle = low + (high - low) / 2;
        if (by_square(&pieces[middle], &wanted, NULL) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    const piece *own = &pieces[index];
    for (; low < count && by_square(&pieces[low], &wanted, NULL) == 0; low++) {
        int32_t leg = leg_between(work, own, &pieces[low]);
        if (leg == 0 && wanted.row == own->row && wanted.column == own->column)
            sk_sets_join(work->sets, index, low);
        else if (!SK_PUSH(&work->touches, work->err, (bond){index, {low, 1, leg}}) ||
                 !SK_PUSH(&work->touches, work->err, (bond){low, {index, 1, leg}}))
            return false;
    }
    return true;
}

/* Whether an edge of the mesh passes through a piece's square. */
static bool crosses_square(const builder *work, int32_t edge, const piece *own) {
    const sk_mesh *walk = work->quest->world->walk;
    polygon line = {2, {sk_edge_start(walk, edge), sk_edge_end(walk, edge)}};
    line = clip_to_band(work, &line, (sk_point){0, 1}, own->row);
    return clip_to_band(work, &line, (sk_point){1, 0}, own->column).count > 0;
}

static bool find_touches(builder *work, int32_t index) {
    piece own = work->pieces.items[index];
    for (int32_t edge = 3 * own.triangle; edge < 3 * own.triangle + 3; edge++) {
        int32_t across = work->quest->world->walk->edges[edge].across;
        if (across > edge && crosses_square(work, edge, &own) &&
            !touch_all_like(work, index, (piece){own.row, own.column, across / 3, 0, 0}))
            return false;
    }
    return touch_all_like(work, index, own) &&
           touch_all_like(work, index, (piece){own.row + 1, own.column, own.triangle, 0, 0}) &&
           touch_all_like(work, index, (piece){own.row, own.column + 1, own.triangle, 0, 0});
}

/* ---- Patches ---- */

static double area_of(const sk_point *corners, size_t count) {
    double twice = 0;
    for (size_t i = 2; i < count; i++)
        twice += sk_cross(sk_sub(corners[i - 1], corners[0]), sk_sub(corners[i], corners[0]));
    return fabs(twice) / 2;
}

static int by_x(const void *first, const void *second, void *context) {
    const sk_point *a = first, *b = second;
    (void)context;
    return a->x != b->x ? SK_COMPARE(a->x, b->x) : SK_COMPARE(a->y, b->y);
}

/* Of sorted points (Andrew 1979). `hull` has room for one more than their count. */
static int find_hull(const sk_point *points, int count, sk_point *hull) {
    int used = 0;
    for (int i = 0, kept = 1; i < 2 * count - 1; i++) {
        sk_point next = points[i < count ? i : 2 * count - 2 - i];
        kept = i == count ? used : kept;
        while (used > kept && sk_orient(hull[used - 2], hull[used - 1], next) <= 0)
            used--;
        hull[used++] = next;
    }
    return SK_MAX(used - 1, 1);
}

/* The least figures of any zone that may hold somewhere in the patch. */
static void find_zones(const sk_scenery *scenery, sk_patch *patch) {
    sk_box box = box_of(&patch->centre, 1, patch->radius);
    patch->visibility = patch->loudness = INFINITY;
    for (size_t i = scenery->zones.count; i-- > 0;) {
        sk_zone *zone = &scenery->zones.items[i];
        if (!sk_boxes_meet(box, zone->box))
            continue;
        const sk_point *corners = scenery->corners.items + zone->first;
        bool on_rim = false;
        for (int32_t k = 0, before = zone->count - 1; k < zone->count; before = k++)
            on_rim |= sk_distance(sk_segment_nearest(corners[before], corners[k], patch->centre),
                                  patch->centre) <= patch->radius;
        sk_scenery alone = *scenery;
        alone.zones.items = zone;
        alone.zones.count = 1;
        if (!on_rim && !sk_scenery_zone(&alone, patch->centre))
            continue;
        patch->visibility = fmin(patch->visibility, zone->visibility);
        patch->loudness = fmin(patch->loudness, zone->loudness);
        if (!on_rim)
            return;
    }
    patch->visibility = fmin(patch->visibility, 1);
    patch->loudness = fmin(patch->loudness, 1);
}

/* The hull of the gathered points, of which `area` is floor. Where that is not all of it, a sound
 * may have further to go than the radius, and a wall may hide a part. */
static bool add_patch(builder *work, double area) {
    const sk_world *world = work->quest->world;
    size_t count = work->gathered.count;
    sk_box box = box_of(work->gathered.items, count, 0);
    sk_point size = sk_sub(box.max, box.min), *corners;
    bool boxed = area >= size.x * size.y * (1 - hair);
    if (!SK_ARENA_NEW(&work->mosaic->arena, corners, boxed ? 4 : 2 * count))
        return sk_fail_memory(work->err);
    sk_patch patch = {.corners = corners, .corner_count = 4};
    for (int i = 0; boxed && i < 4; i++)
        corners[i] = (sk_point){i % 3 ? box.max.x : box.min.x, i / 2 ? box.max.y : box.min.y};
    if (!boxed) {
        if (!sk_sort(work->gathered.items, count, sizeof(sk_point), by_x, NULL, work->err))
            return false;
        patch.corner_count = find_hull(work->gathered.items, (int)count, corners);
    }
    bool convex = area >= area_of(corners, (size_t)patch.corner_count) * (1 - hair);
    for (int i = 0; i < patch.corner_count; i++)
        patch.centre = sk_step(patch.centre, corners[i], 1.0 / patch.corner_count);
    for (int i = 0; i < patch.corner_count; i++) {
        patch.radius =
            fmax(patch.radius, sk_distance(patch.centre, corners[i]) + hair * work->side);
        corners[i] = sk_lerp(corners[i], patch.centre, hair);
    }
    find_zones(&world->features.scenery, &patch);
    for (int i = 0; !convex && i < patch.corner_count; i++) {
        sk_place from = sk_mesh_locate(world->sight, corners[i]);
        patch.loudness = NAN;
        if (from.triangle == SK_NONE ||
            !sk_mesh_clear(world->sight, from, corners[(i + 1) % patch.corner_count]))
            patch.visibility = NAN;
    }
    work->gathered.count = 0;
    return SK_PUSH(&work->mosaic->patches, work->err, patch);
}

static bool same_square(const piece *a, const piece *b) {
    return a->row == b->row && a->column == b->column;
}

static bool gather_patch(builder *work, int32_t root) {
    const piece *pieces = work->pieces.items;
    double area = 0;
    for (int32_t i = root;
         i < (int32_t)work->pieces.count && same_square(&pieces[i], &pieces[root]); i++) {
        if (sk_sets_find(work->sets, i) != root)
            continue;
        const sk_point *corners = work->corners.items + pieces[i].first;
        work->patch_of[i] = (int32_t)work->roots.count;
        area += area_of(corners, (size_t)pieces[i].count);
        for (int32_t k = 0; k < pieces[i].count; k++)
            if (!SK_PUSH(&work->gathered, work->err, corners[k]))
                return false;
    }
    return SK_PUSH(&work->roots, work->err, root) && add_patch(work, area);
}

/* ---- Links ---- */

static int by_ends(const void *first, const void *second, void *context) {
    const bond *a = first, *b = second;
    (void)context;
    return a->from != b->from         ? SK_COMPARE(a->from, b->from)
           : a->link.to != b->link.to ? SK_COMPARE(a->link.to, b->link.to)
                                      : SK_COMPARE(a->link.leg, b->link.leg);
}

/* Puts bonds into the maze in place of its links, keeping the earliest between any two places. */
static bool install(sk_maze *maze, bonds *all, sk_error *err) {
    if (!sk_sort(all->items, all->count, sizeof(bond), by_ends, NULL, err))
        return false;
    maze->links.count = 0;
    size_t at = 0;
    for (int32_t place = 0; place < maze->count; place++) {
        for (int32_t last = SK_NONE; at < all->count && all->items[at].from == place; at++) {
            if (all->items[at].link.to != last && !SK_PUSH(&maze->links, err, all->items[at].link))
                return false;
            last = all->items[at].link.to;
        }
        maze->first[place + 1] = (int32_t)maze->links.count;
    }
    return true;
}

/* Appends a bond from `from` to each patch that touches lead to within the nine squares, itself
 * included. One that turns out to be open sooner is appended again. */
static bool flood(builder *work, int32_t start, int32_t from, int32_t time) {
    const sk_maze *maze = &work->mosaic->maze;
    const piece *middle = &work->pieces.items[work->roots.items[start]];
    bonds *found = &work->links;
    size_t first = found->count;
    if (!SK_PUSH(found, work->err, (bond){from, {start, time, 0}}))
        return false;
    for (size_t at = first; at < found->count; at++) {
        sk_maze_link here = found->items[at].link;
        for (int32_t i = maze->first[here.to]; i < maze->first[here.to + 1]; i++) {
            sk_maze_link next = {maze->links.items[i].to, time,
                                 SK_MAX(maze->links.items[i].leg, here.leg)};
            const piece *there = &work->pieces.items[work->roots.items[next.to]];
            bool fresh =
                abs(there->row - middle->row) <= 1 && abs(there->column - middle->column) <= 1;
            for (size_t k = first; fresh && k < found->count; k++)
                fresh = found->items[k].link.to != next.to || found->items[k].link.leg > next.leg;
            if (fresh && !SK_PUSH(found, work->err, (bond){from, next}))
                return false;
        }
    }
    return true;
}

/* A hider does a stop from anywhere within a stride of it, and may be a step from there. */
static bool add_end(builder *work, sk_point at, double reach) {
    int32_t end = (int32_t)work->mosaic->patches.count;
    size_t first = work->links.count;
    for (int32_t patch = 0; patch < (int32_t)work->roots.count; patch++) {
        const sk_patch *near = &work->mosaic->patches.items[patch];
        if (sk_distance(near->centre, at) <= near->radius + reach && !flood(work, patch, end, 0))
            return false;
    }
    for (size_t i = work->links.count; i-- > first;) {
        sk_maze_link link = work->links.items[i].link;
        if (!SK_PUSH(&work->links, work->err, (bond){link.to, {end, 0, link.leg}}))
            return false;
    }
    for (int i = 0; i < 4; i++)
        if (!SK_PUSH(&work->gathered, work->err,
                     sk_step(at, sk_direction(45 + 90 * i), 1.42 * reach)))
            return false;
    return add_patch(work, 0);
}

static bool link_patches(builder *work) {
    const sk_quest *quest = work->quest;
    sk_maze *maze = &work->mosaic->maze;
    int32_t count = (int32_t)work->roots.count;
    for (size_t i = 0; i < work->touches.count; i++) {
        bond *touch = &work->touches.items[i];
        touch->from = work->patch_of[touch->from];
        touch->link.to = work->patch_of[touch->link.to];
    }
    bool ok = sk_maze_init(maze, count + 1 + quest->legs, quest->legs, work->err) &&
              install(maze, &work->touches, work->err);
    for (int32_t patch = 0; ok && patch < count; patch++)
        ok = flood(work, patch, patch, 1);
    for (int end = 0; ok && end <= quest->legs; end++) {
        maze->ends[end] = count + end;
        ok = end ? add_end(work, quest->stops[end - 1].at, quest->stride)
                 : add_end(work, quest->start.at, hair * work->side);
    }
    for (int leg = 0; ok && leg < quest->legs; leg++)
        maze->waits[leg] = quest->maze.waits[leg] / work->mosaic->ticks;
    return ok && install(maze, &work->links, work->err) && sk_maze_survey(maze, work->err);
}

static bool build(builder *work) {
    const sk_world *world = work->quest->world;
    bool ok = true;
    for (size_t door = 0; ok && door < world->features.scenery.doors.count; door++)
        ok = !work->quest->door_legs[door] || SK_PUSH(&work->locks, work->err, (int)door);
    for (int32_t triangle = 0; ok && triangle < world->walk->triangle_count; triangle++)
        ok = cut_triangle(work, triangle);
    int32_t count = (int32_t)work->pieces.count;
    if (!ok ||
        !sk_sort(work->pieces.items, work->pieces.count, sizeof(piece), by_square, NULL,
                 work->err) ||
        !SK_NEW(work->sets, count, work->err) || !SK_NEW(work->patch_of, count, work->err))
        return false;
    sk_sets_reset(work->sets, count);
    for (int32_t i = 0; ok && i < count; i++)
        ok = find_touches(work, i);
    for (int32_t i = 0; ok && i < count; i++)
        ok = sk_sets_find(work->sets, i) != i || gather_patch(work, i);
    return ok && link_patches(work);
}

bool sk_mosaic_build(sk_mosaic *mosaic, const sk_quest *quest, sk_error *err) {
    const sk_mesh *walk = quest->world->walk;
    double wanted = fmax(sqrt(walk->area / squares_wanted), quest->world->size / 4000);
    mosaic->ticks = (int32_t)sk_clamp(round(wanted / quest->stride), 1, 1e8);
    builder work = {.quest = quest, .mosaic = mosaic, .err = err};
    work.side = mosaic->ticks * quest->stride * (1 + 1e-6);
    /* Levels are drawn on round numbers, and the grid keeps off them. */
    work.origin = sk_step(walk->bounds.min, (sk_point){1.4142, 1.3183}, -work.side);
    bool ok = build(&work);
    SK_VEC_FREE(&work.locks);
    SK_VEC_FREE(&work.pieces);
    SK_VEC_FREE(&work.corners);
    SK_VEC_FREE(&work.gathered);
    SK_VEC_FREE(&work.roots);
    SK_VEC_FREE(&work.touches);
    SK_VEC_FREE(&work.links);
    free(work.sets);
    free(work.patch_of);
    return ok;
}

void sk_mosaic_free(sk_mosaic *mosaic) {
    SK_VEC_FREE(&mosaic->patches);
    sk_maze_free(&mosaic->maze);
    sk_arena_free(&mosaic->arena);
}
