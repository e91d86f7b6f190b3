/* What agents see, as polygons cut by the walls and as a heat map of them over time. */
#include "draw/moment.h"

enum {
    HEAT_CELLS = 300,   /* along the map's longer side */
    HEAT_CONES = 30000, /* frames are sampled so that about this many cones make a heat map */
    MOST_RAYS = 720,
};

typedef struct {
    const sk_mesh *mesh;
    const sk_sight *sight;
    sk_mesh *own_mesh; /* these two are built if the moment brings none */
    sk_sight *own_sight;
    sk_isovist isovist;
} looker;

static bool looker_open(looker *eyes, const sk_moment *moment, sk_error *err) {
    eyes->mesh = moment->mesh;
    eyes->sight = moment->views;
    if (eyes->sight)
        return true;
    eyes->mesh = eyes->own_mesh = sk_mesh_build(moment->sight, err);
    eyes->sight = eyes->own_sight = eyes->mesh ? sk_sight_build(eyes->mesh, err) : NULL;
    return eyes->sight != NULL;
}

static void looker_free(looker *eyes) {
    sk_isovist_free(&eyes->isovist);
    sk_sight_free(eyes->own_sight);
    sk_mesh_free(eyes->own_mesh);
}

/* Leaves the region that the agent sees in the isovist's outline. */
static bool look(looker *eyes, sk_eyesight sight, sk_traced_pose pose, sk_error *err) {
    /* A track's tolerance can put an agent that hugs a wall just inside it. */
    sk_place eye = sk_mesh_nearest(eyes->mesh, pose.at, SK_NONE);
    double range = SK_MIN(sight.range, 2 * sk_box_size(eyes->mesh->bounds));
    if (sight.rays < 2 || sight.rays > MOST_RAYS) {
        sk_view view = {range, sk_clamp(sight.fov, 0.01, 360), sk_angle_wrap(pose.heading)};
        return sk_isovist_compute(&eyes->isovist, eyes->sight, eye, view, err);
    }
    sk_outline *fan = &eyes->isovist.outline;
    bool all_round = sight.fov >= 360;
    if (!SK_RESERVE(fan, sight.rays + 1, err))
        return false;
    fan->count = 0;
    if (!all_round)
        fan->items[fan->count++] = eye.at;
    for (int ray = 0; ray < sight.rays; ray++) {
        double angle = pose.heading + sight.fov * ((double)ray / (sight.rays - !all_round) - 0.5);
        sk_point far = sk_step(eye.at, sk_direction(angle), range);
        fan->items[fan->count++] = sk_mesh_cast(eyes->mesh, eye, far);
    }
    return true;
}

static bool add_cones(sk_scene *scene, const sk_moment *moment, looker *eyes, sk_traced_team team,
                      sk_error *err) {
    const sk_playback *playback = moment->playback;
    sk_colour colour = team == SK_TEAM_GUARDS ? SK_ORANGE : SK_SKY;
    sk_paint paint = {sk_colour_faded(colour, team == SK_TEAM_GUARDS ? 0.3 : 0.16),
                      sk_colour_faded(colour, 0.85), .width = 0.7};
    sk_scene_layer(scene, (sk_look){team == SK_TEAM_GUARDS ? "cones" : "hider-cones",
                                    team == SK_TEAM_GUARDS ? "guard's sight" : "hider's sight",
                                    SK_LAYER_PATCHES, .paint = paint});
    for (size_t i = 0; i < playback->tracks.count && playback->sight[team].range > 0; i++) {
        const sk_traced_agent *track = &playback->tracks.items[i];
        sk_traced_pose pose;
        if (track->team != team || !sk_playback_pose(playback, track, moment->time, &pose))
            continue;
        if (!look(eyes, playback->sight[team], pose, err))
            return false;
        sk_scene_item(scene, 0, NULL);
        for (size_t k = 0; k < eyes->isovist.outline.count; k++)
            sk_scene_point(scene, eyes->isovist.outline.items[k]);
    }
    return true;
}

static bool add_team_cones(sk_scene *scene, const sk_moment *moment, sk_traced_team team,
                           sk_error *err) {
    looker eyes = {0};
    bool ok = looker_open(&eyes, moment, err) && add_cones(scene, moment, &eyes, team, err);
    looker_free(&eyes);
    return ok;
}

bool sk_moment_cones(sk_scene *scene, const sk_moment *moment, sk_error *err) {
    return add_team_cones(scene, moment, SK_TEAM_GUARDS, err);
}

bool sk_moment_hider_cones(sk_scene *scene, const sk_moment *moment, sk_error *err) {
    return add_team_cones(scene, moment, SK_TEAM_HIDERS, err);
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
    sk_eyesight sight = playback->sight[SK_TEAM_GUARDS];
    size_t guards = 0, frames = 0;
    while (guards < playback->tracks.count && playback->tracks.items[guards].team == SK_TEAM_GUARDS)
        guards++;
    while (frames < playback->times.count && !(playback->times.items[frames] > moment->time))
        frames++;
    size_t stride = 1 + SK_MIN(frames * guards / HEAT_CONES, frames / 100);
    for (size_t frame = 0; frame < frames && sight.range > 0; frame += stride) {
        heat->frames++;
        for (size_t i = 0; i < guards; i++) {
            sk_traced_pose pose;
            if (!sk_playback_pose(playback, &playback->tracks.items[i],
                                  playback->times.items[frame], &pose))
                continue;
            if (!look(eyes, sight, pose, err))
                return false;
            heat_add(heat, &eyes->isovist.outline);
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
