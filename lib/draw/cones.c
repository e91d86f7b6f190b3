/* What agents see, as polygons and as a heat map of them over time. Among zones, each wedge of a
 * guard's outline is cut where it enters one, and only the pieces in which a hider would be noticed
 * are filled. */
#include "draw/moment.h"

#include "base/sort.h"
#include "sight/outline.h"

enum {
    HEAT_CELLS = 300,   /* along the map's longer side */
    HEAT_CONES = 30000, /* frames are sampled so that about this many cones make a heat map */
};

typedef struct {
    const sk_mesh *mesh;
    const sk_sight *sight;
    sk_mesh *own_mesh; /* these two are built if the moment brings none */
    sk_sight *own_sight;
    sk_cone_outline cone;
    const sk_playback *playback;
    bool *shut; /* by door, at the time last asked for */
    sk_vision vision;
    SK_VEC(double) cuts; /* scratch */
} looker;

static bool looker_set_time(looker *eyes, double time, sk_error *err) {
    free(eyes->shut);
    eyes->shut = sk_playback_shut_doors(eyes->playback, time, err);
    eyes->vision =
        sk_vision_make(eyes->mesh, eyes->playback->scenery, eyes->shut, eyes->playback->close);
    return eyes->shut != NULL;
}

static bool looker_open(looker *eyes, const sk_moment *moment, sk_error *err) {
    eyes->playback = moment->playback;
    eyes->mesh = moment->mesh;
    eyes->sight = moment->views;
    if (!eyes->sight) {
        eyes->mesh = eyes->own_mesh = sk_mesh_build(moment->sight, err);
        eyes->sight = eyes->own_sight = eyes->mesh ? sk_sight_build(eyes->mesh, err) : NULL;
    }
    return eyes->sight && looker_set_time(eyes, moment->time, err);
}

static void looker_free(looker *eyes) {
    sk_cone_outline_free(&eyes->cone);
    sk_sight_free(eyes->own_sight);
    sk_mesh_free(eyes->own_mesh);
    SK_VEC_FREE(&eyes->cuts);
    free(eyes->shut);
}

static int compare_cuts(const void *a, const void *b, void *unused) {
    (void)unused;
    return SK_COMPARE(*(const double *)a, *(const double *)b);
}

/* Leaves the region that the agent sees in `cone`. */
static bool look(looker *eyes, sk_eyesight sight, sk_traced_pose pose, sk_error *err) {
    sk_cone cone = sk_cone_make(sight.range, sight.fov, sight.rays);
    /* A track's tolerance can put an agent that hugs a wall just inside it. */
    return sk_cone_outline_find(&eyes->cone, eyes->sight, &eyes->vision, &cone,
                                sk_mesh_nearest(eyes->mesh, pose.at, SK_NONE), pose.heading, err);
}

static void add_outline(sk_scene *scene, const looker *eyes) {
    sk_scene_item(scene, 0, NULL);
    for (size_t k = 0; k < eyes->cone.isovist.outline.count; k++)
        sk_scene_point(scene, eyes->cone.isovist.outline.items[k]);
}

/* Fills `cuts` with 0, 1, and the shares of the way at which the line crosses a zone's edge. */
static bool cross_zones(looker *eyes, sk_point eye, sk_point way, sk_error *err) {
    const sk_scenery *scenery = eyes->playback->scenery;
    sk_box reach = sk_box_with((sk_box){eye, eye}, sk_add(eye, way));
    eyes->cuts.count = 0;
    bool ok = SK_PUSH(&eyes->cuts, err, 0) && SK_PUSH(&eyes->cuts, err, 1);
    for (size_t z = 0; ok && z < scenery->zones.count; z++) {
        const sk_zone *zone = &scenery->zones.items[z];
        const sk_point *corners = &scenery->corners.items[zone->first];
        for (int32_t i = 0; ok && sk_boxes_meet(zone->box, reach) && i < zone->count; i++) {
            sk_point a = sk_sub(corners[i], eye), b = sk_sub(corners[(i + 1) % zone->count], eye);
            double from = sk_cross(way, a), to = sk_cross(way, b);
            double share = (from > 0) != (to > 0) ? sk_cross(a, b) / (to - from) : 0;
            ok = !(share > 0 && share < 1) || SK_PUSH(&eyes->cuts, err, share);
        }
    }
    return ok &&
           sk_sort(eyes->cuts.items, eyes->cuts.count, sizeof(double), compare_cuts, NULL, err);
}

static bool add_noticed(sk_scene *scene, looker *eyes, sk_point eye, double range, sk_error *err) {
    const sk_outline *outline = &eyes->cone.isovist.outline;
    for (size_t i = 0; i < outline->count; i++) {
        sk_point a = outline->items[i], b = outline->items[(i + 1) % outline->count];
        sk_point way = sk_sub(sk_midpoint(a, b), eye);
        if (fabs(sk_cross(sk_sub(a, eye), sk_sub(b, eye))) < 1e-5 * sk_dot(way, way))
            continue;
        if (!cross_zones(eyes, eye, way, err))
            return false;
        for (const double *cut = eyes->cuts.items + 1; cut < eyes->cuts.items + eyes->cuts.count;
             cut++) {
            const sk_zone *zone =
                sk_vision_zone(&eyes->vision, sk_step(eye, way, (cut[-1] + *cut) / 2));
            double within = sk_cone_into(&eyes->vision, (sk_cone){.range = range}, zone).range;
            double to = SK_MIN(*cut, within / sk_length(way));
            if (to <= cut[-1])
                continue;
            sk_scene_mark(scene, sk_lerp(eye, a, cut[-1]), 0, NULL);
            sk_scene_point(scene, sk_lerp(eye, a, to));
            sk_scene_point(scene, sk_lerp(eye, b, to));
            sk_scene_point(scene, sk_lerp(eye, b, cut[-1]));
        }
    }
    return true;
}

sk_look sk_hider_cone_look(void) {
    return (sk_look){
        "hider-cones", "hider's sight", SK_LAYER_PATCHES,
        .paint = {sk_colour_faded(SK_SKY, 0.16), sk_colour_faded(SK_SKY, 0.85), .width = 0.7}};
}

static sk_look guard_cone_look(sk_scene *scene, const char *state) {
    sk_colour colour = sk_colour_of_state(state);
    return (sk_look){
        "cones", state ? sk_scene_printf(scene, "sight, %s", state) : "guard's sight",
        SK_LAYER_PATCHES,
        .paint = {sk_colour_faded(colour, 0.3), sk_colour_faded(colour, 0.85), .width = 0.7}};
}

/* Among zones, the outline of all that it sees, and a fill only where it would notice a hider. */
static bool add_guard_among_zones(sk_scene *scene, looker *eyes, sk_eyesight sight,
                                  sk_traced_pose pose, sk_look cone, sk_error *err) {
    double range = sight.range;
    sight.range *= sk_scenery_brightest(eyes->playback->scenery);
    if (!look(eyes, sight, pose, err))
        return false;
    sk_look fill = cone;
    fill.kind = SK_LAYER_AREA;
    fill.paint.stroke = cone.paint.fill = 0;
    sk_scene_layer(scene, fill);
    bool ok =
        add_noticed(scene, eyes, sk_mesh_nearest(eyes->mesh, pose.at, SK_NONE).at, range, err);
    sk_scene_layer(scene, cone);
    add_outline(scene, eyes);
    return ok;
}

static bool add_cones(sk_scene *scene, const sk_moment *moment, sk_traced_team team,
                      sk_error *err) {
    const sk_playback *playback = moment->playback;
    const char **states = sk_playback_states(playback, moment->time, err), *layer = "";
    looker eyes = {0};
    bool ok = states && looker_open(&eyes, moment, err), guards = team == SK_TEAM_GUARDS;
    for (size_t i = 0; ok && i < playback->tracks.count; i++) {
        const sk_traced_agent *track = &playback->tracks.items[i];
        sk_traced_pose pose;
        if (track->team != team || !(track->sight.range > 0) ||
            !sk_playback_pose(playback, track, moment->time, &pose))
            continue;
        const char *state = track->camera ? "camera" : states[i];
        if (guards && playback->scenery->zones.count > 0) {
            ok = add_guard_among_zones(scene, &eyes, track->sight, pose,
                                       guard_cone_look(scene, state), err);
            continue;
        }
        if (state != layer)
            sk_scene_layer(scene, guards ? guard_cone_look(scene, state) : sk_hider_cone_look());
        layer = state;
        ok = look(&eyes, track->sight, pose, err);
        add_outline(scene, &eyes);
    }
    looker_free(&eyes);
    free(states);
    return ok;
}

bool sk_moment_cones(sk_scene *scene, const sk_moment *moment, sk_error *err) {
    return add_cones(scene, moment, SK_TEAM_GUARDS, err);
}

bool sk_moment_hider_cones(sk_scene *scene, const sk_moment *moment, sk_error *err) {
    return add_cones(scene, moment, SK_TEAM_HIDERS, err);
}

bool sk_moment_outline(sk_scene *scene, const sk_moment *moment, const sk_traced_agent *track,
                       sk_error *err) {
    looker eyes = {0};
    sk_traced_pose pose;
    if (!sk_playback_pose(moment->playback, track, moment->time, &pose))
        return true;
    bool ok = looker_open(&eyes, moment, err) && look(&eyes, track->sight, pose, err);
    add_outline(scene, &eyes);
    looker_free(&eyes);
    return ok;
}

typedef struct {
    sk_point corner;
    double cell;
    int frames;                           /* counted so far */
    int seen[HEAT_CELLS][HEAT_CELLS];     /* in how many */
    int latest[HEAT_CELLS][HEAT_CELLS];   /* the last one, so that two guards count once */
    bool crossed[HEAT_CELLS][HEAT_CELLS]; /* scratch: an outline passes just before this centre */
} heat_map;

/* The first cell whose centre is at or after the offset, which may be one past the last. */
static int cell_from(const heat_map *heat, double offset) {
    return (int)sk_clamp(ceil(offset / heat->cell - 0.5), 0, HEAT_CELLS);
}

/* Counts the cells whose centres are inside the outline, by the parity of its crossings. */
static void heat_add(heat_map *heat, const sk_outline *outline) {
    sk_box box = sk_box_empty();
    for (size_t i = 0; i < outline->count; i++) {
        sk_point a = sk_sub(outline->items[i], heat->corner);
        sk_point b = sk_sub(outline->items[(i + 1) % outline->count], heat->corner);
        box = sk_box_with(box, a);
        int end = cell_from(heat, SK_MAX(a.y, b.y));
        for (int row = cell_from(heat, SK_MIN(a.y, b.y)); row < end; row++) {
            double share = sk_clamp(((row + 0.5) * heat->cell - a.y) / (b.y - a.y), 0, 1);
            int column = cell_from(heat, sk_lerp(a, b, share).x);
            if (column < HEAT_CELLS)
                heat->crossed[row][column] ^= true;
        }
    }
    int left = SK_MAX(cell_from(heat, box.min.x) - 1, 0);
    int right = SK_MIN(cell_from(heat, box.max.x) + 2, HEAT_CELLS);
    for (int row = cell_from(heat, box.min.y); row < cell_from(heat, box.max.y); row++) {
        bool inside = false;
        for (int column = left; column < right; column++) {
            inside ^= heat->crossed[row][column];
            heat->crossed[row][column] = false;
            if (inside && heat->latest[row][column] != heat->frames) {
                heat->latest[row][column] = heat->frames;
                heat->seen[row][column]++;
            }
        }
    }
}

static bool heat_fill(heat_map *heat, const sk_moment *moment, looker *eyes, sk_error *err) {
    const sk_playback *playback = moment->playback;
    size_t guards = 0, frames = 0;
    while (guards < playback->tracks.count && playback->tracks.items[guards].team == SK_TEAM_GUARDS)
        guards++;
    while (frames < playback->times.count && !(playback->times.items[frames] > moment->time))
        frames++;
    size_t stride = 1 + SK_MIN(frames * guards / HEAT_CONES, frames / 100);
    for (size_t frame = 0; frame < frames; frame += stride) {
        if (!looker_set_time(eyes, playback->times.items[frame], err))
            return false;
        heat->frames++;
        for (size_t i = 0; i < guards; i++) {
            sk_traced_pose pose;
            sk_eyesight sight = playback->tracks.items[i].sight;
            if (!(sight.range > 0) || !sk_playback_pose(playback, &playback->tracks.items[i],
                                                        playback->times.items[frame], &pose))
                continue;
            if (!look(eyes, sight, pose, err))
                return false;
            heat_add(heat, &eyes->cone.isovist.outline);
        }
    }
    return true;
}

static void add_heat(sk_scene *scene, const heat_map *heat) {
    sk_scene_layer(scene, (sk_look){"looked", "watched, % of the time", SK_LAYER_CELLS,
                                    .scale = {.ramp = SK_RAMP_WARM}, .size = heat->cell});
    for (int row = 0; row < HEAT_CELLS; row++)
        for (int column = 0; column < HEAT_CELLS; column++)
            if (heat->seen[row][column] > 0)
                sk_scene_mark(
                    scene, sk_step(heat->corner, (sk_point){column + 0.5, row + 0.5}, heat->cell),
                    100.0 * heat->seen[row][column] / heat->frames, NULL);
}

bool sk_moment_looked(sk_scene *scene, const sk_moment *moment, sk_error *err) {
    heat_map *heat;
    if (!SK_NEW(heat, 1, err))
        return false;
    sk_box bounds = sk_shape_bounds(moment->sight);
    heat->corner = bounds.min;
    heat->cell = sk_box_size(bounds) / HEAT_CELLS;
    looker eyes = {0};
    bool ok = looker_open(&eyes, moment, err) && heat_fill(heat, moment, &eyes, err);
    if (ok)
        add_heat(scene, heat);
    looker_free(&eyes);
    free(heat);
    return ok;
}
