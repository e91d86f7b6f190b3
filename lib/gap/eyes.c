#include "gap/eyes.h"

#include "gap/raster.h"
#include "geom/predicates.h"

/* Tiles that were all watched from one look to another. */
typedef struct {
    int32_t first, last;
    sk_tile_range tiles;
} block;

typedef SK_VEC(block) blocks;

typedef struct {
    int32_t judged; /* the latest look that did, plus one */
    int32_t since;  /* the look from which it has been watched, plus one; 0 if it is not */
    bool whole;     /* in that look, every walkable point so far was seen */
    bool glimpsed;
} tile_state;

typedef struct {
    sk_eyes *eyes;
    const sk_npc_track *own;
    double shortest;
    sk_tile_range range;
    tile_state *tiles;
    SK_VEC(sk_tile) candidates, watching;
    SK_VEC(sk_point) lowest, near; /* a corner of every obstacle, and those in view */
    blocks ended;
    sk_isovist isovist;
    int32_t look;
    sk_place eye;
    sk_point ahead;
    sk_cone widest; /* into the brightest zone */
} watcher;

/* Sets the doors as they were at that time. Returns whether any moved. */
static bool move_doors(sk_eyes *eyes, double t) {
    size_t before = eyes->moves_made;
    if (before > 0 && eyes->moves[before - 1].t > t)
        eyes->moves_made = 0;
    for (int door = 0; eyes->moves_made == 0 && door < eyes->vision.closed.count; door++)
        eyes->shut[door] = true;
    for (; eyes->moves_made < eyes->move_count && eyes->moves[eyes->moves_made].t <= t;
         eyes->moves_made++)
        eyes->shut[eyes->moves[eyes->moves_made].door] = !eyes->moves[eyes->moves_made].open;
    return eyes->moves_made != before;
}

bool sk_eyes_see(sk_eyes *eyes, sk_npc_pose pose, sk_point point) {
    move_doors(eyes, pose.t);
    return sk_notices(&eyes->vision, &eyes->cone,
                      sk_mesh_nearest(eyes->vision.mesh, pose.at, SK_NONE),
                      sk_direction(pose.heading), point);
}

static tile_state *state_of(const watcher *work, sk_tile tile) {
    return &work->tiles[sk_tiles_offset(work->range, tile)];
}

/* ---- One look ---- */

static bool sees(const watcher *work, const sk_cone *cone, sk_point point) {
    return sk_sees(&work->eyes->vision, cone, work->eye, work->ahead, point);
}

/* A cone wider than a half plane has a blind wedge that may pass between two corners. */
static bool straddles_blind_wedge(const watcher *work, const sk_tile_piece *piece) {
    bool left = false, right = false, behind = false;
    for (int i = 0; i < piece->count; i++) {
        sk_point offset = sk_sub(piece->points[i], work->eye.at);
        left |= sk_cross(work->ahead, offset) >= 0;
        right |= sk_cross(work->ahead, offset) <= 0;
        behind |= sk_dot(work->ahead, offset) < 0;
    }
    return work->widest.fov > 180 && work->widest.fov < 360 && left && right && behind;
}

/* With all of a piece's corners in sight, only an obstacle wholly between them can hide a part. */
static bool has_obstacle_before(const watcher *work, const sk_tile_piece *piece) {
    for (size_t k = 0; k < work->near.count; k++) {
        sk_point corner = work->near.items[k], eye = work->eye.at;
        for (int i = 0, before = piece->count - 1; i < piece->count; before = i++) {
            sk_point a = piece->points[before], b = piece->points[i];
            int turn = sk_orient(eye, a, b);
            if (turn != 0 && sk_orient(eye, a, corner) != -turn &&
                sk_orient(b, eye, corner) != -turn && sk_orient(a, b, corner) == turn)
                return true;
        }
    }
    return false;
}

/* The piece is judged as if it were all as dark as its darkest part. */
static bool sees_whole(const watcher *work, const sk_tile_piece *piece, sk_point middle) {
    const sk_vision *vision = &work->eyes->vision;
    /* A corner that was cut on a slanted wall may have been rounded into it. */
    sk_tile_piece inner = *piece;
    for (int i = 0; i < piece->count; i++)
        inner.points[i] = sk_lerp(piece->points[i], middle, 1e-7);
    sk_cone cone = work->eyes->cone;
    if (vision->zones)
        cone = sk_cone_into(
            vision, cone,
            &(sk_zone){.visibility = sk_scenery_darkest(vision->zones, inner.points, inner.count)});
    for (int i = 0; i < piece->count; i++)
        if (!sees(work, &cone, inner.points[i]))
            return false;
    return !straddles_blind_wedge(work, piece) && !has_obstacle_before(work, piece);
}

static bool judge_piece(void *context, sk_tile tile, const sk_tile_piece *piece, sk_error *err) {
    watcher *work = context;
    tile_state *state = state_of(work, tile);
    if (state->judged != work->look + 1) {
        state->judged = work->look + 1;
        state->whole = true;
        if (!SK_PUSH(&work->candidates, err, tile))
            return false;
    }
    sk_point middle = {0, 0};
    for (int i = 0; i < piece->count; i++)
        middle = sk_step(middle, sk_sub(piece->points[i], piece->points[0]), 1.0 / piece->count);
    middle = sk_add(middle, piece->points[0]);
    state->whole = state->whole && sees_whole(work, piece, middle);
    /* Darkness hides agents, not the floor; a lamp shows both. */
    state->glimpsed = state->glimpsed || state->whole || sees(work, &work->eyes->cone, middle);
    return true;
}

static bool judge_tiles(watcher *work, sk_npc_pose pose, sk_error *err) {
    const sk_eyes *eyes = work->eyes;
    work->eye = sk_mesh_nearest(eyes->vision.mesh, pose.at, SK_NONE);
    work->ahead = sk_direction(pose.heading);
    sk_view view = {work->widest.range, work->widest.fov, pose.heading};
    if (!sk_isovist_compute(&work->isovist, eyes->views, work->eye, view, err))
        return false;
    sk_box box = {work->eye.at, work->eye.at};
    for (size_t i = 0; i < work->isovist.outline.count; i++)
        box = sk_box_with(box, work->isovist.outline.items[i]);
    work->near.count = work->candidates.count = 0;
    for (size_t i = 0; i < work->lowest.count; i++) {
        sk_point corner = work->lowest.items[i];
        if (sk_cone_holds(&work->widest, work->ahead, sk_sub(corner, work->eye.at)) &&
            !SK_PUSH(&work->near, err, corner))
            return false;
    }
    const sk_barrier *closed = &eyes->vision.closed; /* between low walls, a door stands alone */
    for (int door = 0; door < closed->count; door++)
        if (closed->shut[door] && !SK_PUSH(&work->near, err, closed->doors[door].ends[0]))
            return false;
    sk_tile_range range = sk_tiles_under(box, eyes->cell);
    for (int32_t edge = 0; edge < 3 * eyes->walk->triangle_count; edge += 3) {
        sk_point triangle[3] = {sk_edge_start(eyes->walk, edge),
                                sk_edge_start(eyes->walk, edge + 1),
                                sk_edge_start(eyes->walk, edge + 2)};
        if (!sk_raster_triangle(triangle, eyes->cell, range, judge_piece, work, err))
            return false;
    }
    return true;
}

/* Ends the watches that this look does not keep up, and starts new ones. */
static bool update_watches(watcher *work, sk_error *err) {
    const sk_fix *fixes = work->own->items;
    for (size_t i = 0; i < work->watching.count; i++) {
        sk_tile tile = work->watching.items[i];
        tile_state *state = state_of(work, tile);
        if (state->judged == work->look + 1 && state->whole)
            continue;
        block watch = {state->since - 1, work->look - 1, {tile, tile}};
        state->since = 0;
        if (fixes[watch.last].pose.t - fixes[watch.first].pose.t >= work->shortest &&
            !SK_PUSH(&work->ended, err, watch))
            return false;
    }
    work->watching.count = 0;
    for (size_t i = 0; i < work->candidates.count; i++) {
        tile_state *state = state_of(work, work->candidates.items[i]);
        if (!state->whole)
            continue;
        state->since = state->since ? state->since : work->look + 1;
        if (!SK_PUSH(&work->watching, err, work->candidates.items[i]))
            return false;
    }
    return true;
}

static bool is_lower(sk_point a, sk_point b) {
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}

static bool follow_looks(watcher *work, sk_error *err) {
    const sk_mesh *sight = work->eyes->vision.mesh;
    for (int32_t i = 0; i < sight->corner_count; i++) {
        sk_corner corner = sight->corners[i];
        if (corner.bend == SK_REFLEX && is_lower(sight->points[i], sight->points[corner.next]) &&
            is_lower(sight->points[i], sight->points[corner.previous]) &&
            !SK_PUSH(&work->lowest, err, sight->points[i]))
            return false;
    }
    const sk_fix *fixes = work->own->items;
    for (work->look = 0; (size_t)work->look < work->own->count; work->look++) {
        sk_npc_pose pose = fixes[work->look].pose;
        if (!move_doors(work->eyes, pose.t) && work->look > 0 &&
            sk_same(pose.at, fixes[work->look - 1].pose.at) &&
            pose.heading == fixes[work->look - 1].pose.heading)
            continue;
        if (!judge_tiles(work, pose, err) || !update_watches(work, err))
            return false;
    }
    work->candidates.count = 0;
    return update_watches(work, err);
}

/* ---- Rectangles ---- */

/* Orders blocks so that those that may join along rows, or along columns, are neighbours. */
static int compare_blocks(const void *first, const void *second, void *context) {
    const block *pair[2] = {first, second};
    bool along_rows = *(const bool *)context;
    int32_t keys[2][5];
    for (int i = 0; i < 2; i++) {
        sk_tile min = pair[i]->tiles.min, max = pair[i]->tiles.max;
        keys[i][0] = pair[i]->first;
        keys[i][1] = pair[i]->last;
        keys[i][2] = along_rows ? min.row : min.col;
        keys[i][3] = along_rows ? max.row : max.col;
        keys[i][4] = along_rows ? min.col : min.row;
    }
    int key = 0;
    while (key < 4 && keys[0][key] == keys[1][key])
        key++;
    return SK_COMPARE(keys[0][key], keys[1][key]);
}

static bool continues(const block *before, const block *after, bool along_rows) {
    sk_tile_range a = before->tiles, b = after->tiles;
    if (before->first != after->first || before->last != after->last)
        return false;
    if (along_rows)
        return a.min.row == b.min.row && a.max.row == b.max.row && a.max.col + 1 == b.min.col;
    return a.min.col == b.min.col && a.max.col == b.max.col && a.max.row + 1 == b.min.row;
}

static bool join_blocks(blocks *list, bool along_rows, sk_error *err) {
    if (!sk_sort(list->items, list->count, sizeof(block), compare_blocks, &along_rows, err))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (kept && continues(&list->items[kept - 1], &list->items[i], along_rows))
            list->items[kept - 1].tiles.max = list->items[i].tiles.max;
        else
            list->items[kept++] = list->items[i];
    }
    list->count = kept;
    return true;
}

static sk_box area_of(sk_tile_range tiles, double cell) {
    return (sk_box){{tiles.min.col * cell, tiles.min.row * cell},
                    {(tiles.max.col + 1) * cell, (tiles.max.row + 1) * cell}};
}

static bool list_watches(watcher *work, sk_knowledge *knowledge, sk_error *err) {
    bool ok = join_blocks(&work->ended, true, err) && join_blocks(&work->ended, false, err);
    for (size_t i = 0; ok && i < work->ended.count; i++) {
        block watch = work->ended.items[i];
        ok = SK_PUSH(&knowledge->watched, err,
                     (sk_absence){area_of(watch.tiles, work->eyes->cell),
                                  work->own->items[watch.first].pose.t,
                                  work->own->items[watch.last].pose.t});
    }
    return ok;
}

/* A wall that was seen stands in a tile next to the floor that was. */
static bool is_known(const watcher *work, sk_tile tile) {
    bool known = state_of(work, tile)->glimpsed;
    for (int direction = 0; !known && direction < SK_DIRECTIONS; direction++)
        known = state_of(work, sk_tile_beside(tile, direction))->glimpsed;
    return known;
}

static bool list_unknown(watcher *work, sk_knowledge *knowledge, sk_error *err) {
    blocks *rows = &work->ended;
    rows->count = 0;
    for (int32_t row = work->range.min.row + 1; row < work->range.max.row; row++) {
        for (int32_t col = work->range.min.col + 1; col < work->range.max.col; col++) {
            block one = {0, 0, {{col, row}, {col, row}}};
            if (is_known(work, one.tiles.min))
                continue;
            if (rows->count && continues(&rows->items[rows->count - 1], &one, true))
                rows->items[rows->count - 1].tiles.max.col = col;
            else if (!SK_PUSH(rows, err, one))
                return false;
        }
    }
    bool ok = join_blocks(rows, false, err);
    for (size_t i = 0; ok && i < rows->count; i++)
        ok = SK_PUSH(&knowledge->unknown, err, area_of(rows->items[i].tiles, work->eyes->cell));
    return ok;
}

bool sk_knowledge_gather(sk_knowledge *knowledge, sk_eyes *eyes, const sk_npc_track *own,
                         double shortest, sk_error *err) {
    watcher work = {.eyes = eyes, .own = own, .shortest = shortest};
    work.widest = eyes->cone;
    work.widest.range *= eyes->vision.zones ? sk_scenery_brightest(eyes->vision.zones) : 1;
    bool ok = sk_tiles_for_mesh(&work.range, eyes->walk, eyes->cell, err) &&
              SK_NEW(work.tiles, sk_tiles_count(work.range), err) && follow_looks(&work, err) &&
              list_watches(&work, knowledge, err) && list_unknown(&work, knowledge, err);
    free(work.tiles);
    SK_VEC_FREE(&work.candidates);
    SK_VEC_FREE(&work.watching);
    SK_VEC_FREE(&work.lowest);
    SK_VEC_FREE(&work.near);
    SK_VEC_FREE(&work.ended);
    sk_isovist_free(&work.isovist);
    return ok;
}

void sk_knowledge_free(sk_knowledge *knowledge) {
    SK_VEC_FREE(&knowledge->watched);
    SK_VEC_FREE(&knowledge->unknown);
}

static bool add_watches_within(const sk_knowledge *knowledge, double t1, double t2,
                               sk_absences *absences, sk_error *err) {
    for (size_t i = 0; i < knowledge->watched.count; i++) {
        sk_absence watch = knowledge->watched.items[i];
        watch.t1 = SK_MAX(watch.t1, t1);
        watch.t2 = SK_MIN(watch.t2, t2);
        if (watch.t1 < watch.t2 && !SK_PUSH(absences, err, watch))
            return false;
    }
    return true;
}

bool sk_knowledge_absences(const sk_knowledge *knowledge, const sk_npc_track *other,
                           sk_absences *absences, sk_error *err) {
    const sk_fix *seen = NULL;
    for (size_t i = 0; i < other->count; i++) {
        const sk_fix *fix = &other->items[i];
        if (sk_fix_is_lost(fix))
            continue;
        if (seen && seen + 1 < fix &&
            !add_watches_within(knowledge, seen[1].pose.t, fix[-1].pose.t, absences, err))
            return false;
        seen = fix;
    }
    return true;
}
