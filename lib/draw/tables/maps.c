/* Works out the panels of a sheet: one for each map, or for each of its gaps, runs and times. */
#include "draw/tables/subject.h"

#include "draw/replay.h"
#include "run/scenery.h"

#include <string.h>

/* Of one map's gaps or runs, unless they are named. */
enum { MOST_PANELS = 12 };

typedef struct {
    SK_VEC(sk_scene) scenes;
    SK_VEC(sk_volume) volumes; /* one for each scene, if volumes are what is drawn */
    bool replay, solid;        /* what is drawn, if not a flat sheet */
    const sk_draw_request *asked;
    sk_text *file;
    sk_text left_out; /* for a page to say, since it outlives the messages */
} gallery;

static void gallery_free(gallery *all) {
    for (size_t i = 0; i < all->scenes.count; i++)
        sk_scene_free(&all->scenes.items[i]);
    for (size_t i = 0; i < all->volumes.count; i++)
        sk_volume_free(&all->volumes.items[i]);
    SK_VEC_FREE(&all->scenes);
    SK_VEC_FREE(&all->volumes);
    sk_text_free(&all->left_out);
}

/* Returns how many of a map's gaps or runs to draw. */
static size_t keep_first(gallery *all, const sk_map *map, size_t most, size_t count,
                         const char *kind) {
    if (count <= most)
        return count;
    sk_note("%s: drawing the first %zu of %zu %ss; choose others with --%s", map->name, most, count,
            kind, kind);
    sk_text_printf(&all->left_out, "%s%s: the first %zu of %zu %ss",
                   all->left_out.length ? "; " : "", map->name, most, count, kind);
    return most;
}

/* A gap that is small on its map is shown with only its surroundings. */
static sk_box around_gap(const sk_scene *scene, const sk_shown_gap *gap, sk_box whole) {
    sk_box tiles = sk_scene_bounds(scene, "gaps");
    if (!(tiles.min.x <= tiles.max.x))
        tiles = sk_scene_bounds(scene, "likelihood");
    if (!(tiles.min.x <= tiles.max.x))
        return whole;
    sk_box near = sk_box_grown(tiles, SK_MAX(2 * gap->cell, 0.1 * sk_box_size(tiles)));
    if (sk_box_size(near) < 0.6 * sk_box_size(whole))
        return near;
    return sk_box_with(sk_box_with(whole, tiles.min), tiles.max);
}

static sk_box choose_view(const sk_scene *scene, const sk_subject *shown) {
    const double *crop = shown->asked->crop.items;
    if (crop)
        return sk_box_with(sk_box_with(sk_box_empty(), (sk_point){crop[0], crop[1]}),
                           (sk_point){crop[2], crop[3]});
    sk_box whole =
        shown->sight.rings.count ? sk_shape_bounds(&shown->sight) : sk_scene_bounds(scene, NULL);
    return shown->gap && !shown->asked->crop_text ? around_gap(scene, shown->gap, whole) : whole;
}

static const char *describe(sk_scene *scene, const sk_subject *shown) {
    if (shown->gap)
        return sk_shown_gap_words(scene, shown->gap);
    if (!shown->run)
        return NULL;
    if (!shown->moment.playback)
        return sk_scene_printf(scene, "%s", shown->run->words);
    const char *episode = sk_scene_printf(scene, "%s, episode %lld", shown->run->words,
                                          (long long)shown->run->episode);
    if (isnan(shown->moment.time))
        return episode;
    return sk_scene_printf(scene, "%g s, %s", shown->moment.time, episode);
}

static bool add_panel(gallery *all, const sk_subject *shown, sk_layer_set only, sk_error *err) {
    if (!SK_PUSH(&all->scenes, err, (sk_scene){.y_down = sk_map_y_down(shown->map)}))
        return false;
    sk_scene *scene = &all->scenes.items[all->scenes.count - 1];
    scene->title = shown->map->name;
    scene->subtitle = describe(scene, shown);
    if (!sk_subject_add_layers(scene, shown, only, err))
        return false;
    scene->view = choose_view(scene, shown);
    return scene->view.min.x <= scene->view.max.x ||
           sk_fail(err, "there is nothing with coordinates to draw: give the dataset from map2poly "
                        "too, or chart its episodes with --chart");
}

static bool add_gaps(gallery *all, sk_subject *shown, sk_arena *arena, sk_error *err) {
    sk_shown_gaps gaps = {0};
    bool ok = sk_subject_gaps(shown, &gaps, arena, err);
    if (ok && shown->asked->gaps.count == 0)
        gaps.count = keep_first(all, shown->map, MOST_PANELS, gaps.count, "gap");
    for (size_t i = 0; ok && i < gaps.count; i++) {
        shown->gap = &gaps.items[i];
        ok = add_panel(all, shown, ~(sk_layer_set)0, err);
        if (ok && all->solid)
            ok = SK_PUSH(&all->volumes, err, (sk_volume){0}) &&
                 sk_subject_volume(shown, &all->volumes.items[all->volumes.count - 1], err);
    }
    shown->gap = NULL;
    SK_VEC_FREE(&gaps);
    return ok;
}

/* A trace has the start of each tick, so the episode's very end is one tick past it. */
static bool check_times(const sk_subject *shown, sk_error *err) {
    const sk_playback *playback = shown->moment.playback;
    const double *times = playback->times.items;
    double end = sk_playback_end(playback);
    double last_tick = playback->times.count > 1 ? end - times[playback->times.count - 2] : 0;
    for (size_t i = 0; i < shown->asked->times.count; i++) {
        double time = shown->asked->times.items[i];
        if (time < times[0] || time > end + (1 + 1e-6) * last_tick)
            return sk_fail(err,
                           "--time %g is outside episode %lld, whose trace runs from %g to %g s",
                           time, (long long)shown->run->episode, times[0], end);
    }
    return true;
}

static bool add_replay(gallery *all, const sk_subject *shown, sk_error *err) {
    /* A crowd's trails would bury it, and slow the page. */
    bool crowded = shown->moment.playback->tracks.count > 100 &&
                   !sk_layers_have(shown->asked->named, "traces");
    const char *hidden[SK_MOST_LAYERS + 1] = {0};
    size_t count = 0;
    for (int i = 0; sk_layer_name(i); i++)
        if (!sk_layers_have(shown->layers, sk_layer_name(i)) ||
            (crowded && strcmp(sk_layer_name(i), "traces") == 0))
            hidden[count++] = sk_layer_name(i);
    sk_subject still = *shown;
    still.layers |= sk_subject_spare_layers(shown);
    still.moment.time = NAN;
    sk_layer_set moving = sk_layers_of(SK_OF_TRACE | SK_OF_MOMENT) & ~sk_layer_named("looked");
    if (!add_panel(all, &still, ~moving, err))
        return false;
    sk_scene *scene = &all->scenes.items[0];
    sk_look_list looks = {0};
    sk_sheet_gather_looks(scene, &looks, &scene->error);
    sk_sheet_share_scales(scene, &looks);
    SK_VEC_FREE(&looks);
    if (shown->asked->title)
        scene->title = shown->asked->title;
    return sk_scene_ok(scene, err) &&
           sk_replay_page(scene, &shown->moment, hidden, sk_text_string(&all->left_out), all->file,
                          err);
}

static bool add_episode(gallery *all, sk_subject *shown, sk_error *err) {
    const sk_number_list *times = &shown->asked->times;
    sk_playback playback = {.scenery = shown->scenery, .close = shown->run->close};
    shown->moment = (sk_moment){&playback, &shown->sight, .time = NAN};
    bool ok =
        (shown->sight.rings.count > 0 ||
         sk_fail(
             err,
             "a trace is drawn on its level: give the dataset that it was simulated from too")) &&
        sk_subject_playback(shown, &playback, err) && check_times(shown, err);
    for (size_t i = 0; ok && i < SK_MAX(times->count, 1); i++) {
        shown->moment.time =
            times->count ? SK_MIN(times->items[i], sk_playback_end(&playback)) : NAN;
        ok = all->replay ? add_replay(all, shown, err)
                         : add_panel(all, shown, ~(sk_layer_set)0, err);
    }
    shown->moment.playback = NULL;
    sk_playback_free(&playback);
    return ok;
}

static bool add_runs(gallery *all, sk_subject *shown, bool traced, sk_arena *arena, sk_error *err) {
    sk_shown_runs runs = {0};
    bool ok = sk_subject_runs(shown, traced ? "trace" : "exposure", &runs, arena, err);
    if (ok)
        runs.count = keep_first(all, shown->map, all->replay ? 1 : MOST_PANELS, runs.count, "run");
    for (size_t i = 0; ok && i < runs.count; i++) {
        shown->run = &runs.items[i];
        ok = traced ? add_episode(all, shown, err) : add_panel(all, shown, ~(sk_layer_set)0, err);
    }
    shown->run = NULL;
    SK_VEC_FREE(&runs);
    return ok;
}

static bool add_subject(gallery *all, sk_subject *shown, sk_arena *arena, sk_error *err) {
    const sk_draw_request *asked = shown->asked;
    bool momentary = all->replay || asked->times.count > 0;
    if (!sk_subject_choose_layers(shown, momentary, err))
        return false;
    if (all->solid || asked->gaps.count > 0 ||
        (!momentary && (shown->layers & sk_layers_of(SK_OF_GAP))))
        return !sk_map_has(shown->map, "gaps") || add_gaps(all, shown, arena, err);
    bool traced = momentary || (shown->layers & sk_layers_of(SK_OF_TRACE));
    if (traced || (shown->layers & sk_layers_of(SK_OF_RUN)))
        return (traced && !sk_map_has(shown->map, "trace")) ||
               add_runs(all, shown, traced, arena, err);
    if (asked->run || asked->episode >= 0)
        return true;
    return add_panel(all, shown, ~(sk_layer_set)0, err);
}

static bool read_scenery(const sk_subject *shown, sk_scenery *scenery, sk_arena *texts,
                         sk_error *err) {
    bool fitted = sk_map_has(shown->map, "doors") && shown->walk.rings.count > 0;
    sk_mesh *walk = fitted ? sk_mesh_build(&shown->walk, err) : NULL;
    sk_error unfit;
    bool ok = (!fitted || walk) &&
              sk_map_read_scenery(shown->map, walk, scenery, texts, fitted ? &unfit : err);
    /* A picture is how one finds out what is wrong with a door. */
    if (!ok && walk) {
        sk_warn("%s", unfit.message);
        sk_scenery_free(scenery);
        ok = sk_map_read_scenery(shown->map, NULL, scenery, texts, err);
    }
    sk_mesh_free(walk);
    return ok;
}

static bool add_map(gallery *all, sk_map *map, sk_error *err) {
    sk_scenery scenery = {0};
    sk_subject shown = {.asked = all->asked, .map = map, .scenery = &scenery};
    sk_arena arena = {0};
    bool ok = !sk_map_has(map, "vertices") || (sk_map_read_shape(map, "walk", &shown.walk, err) &&
                                               sk_map_read_shape(map, "sight", &shown.sight, err));
    ok = ok && read_scenery(&shown, &scenery, &arena, err) && add_subject(all, &shown, &arena, err);
    sk_scenery_free(&scenery);
    sk_shape_free(&shown.walk);
    sk_shape_free(&shown.sight);
    sk_arena_free(&arena);
    return ok || sk_fail_in(err, "%s", map->name);
}

static bool fail_empty(const gallery *all, sk_error *err) {
    const sk_draw_request *asked = all->asked;
    if (asked->gaps.count > 0)
        return sk_fail(err, "there is no gap %s: `tablecat --table gaps` lists them",
                       asked->gap_text);
    if (all->solid)
        return sk_fail(err, "there are no gaps to draw");
    if (asked->run || asked->episode >= 0)
        return sk_fail(err, "no traced episode matches --run and --episode: `tablecat --table "
                            "cones` lists those that have a trace");
    return sk_fail(err, "there is nothing to draw for these maps");
}

static bool write_gallery(gallery *all, sk_error *err) {
    const sk_draw_request *asked = all->asked;
    sk_scene *scenes = all->scenes.items;
    size_t count = all->scenes.count;
    if (all->replay)
        return true;
    sk_point angles = asked->angles;
    if (all->solid && isnan(angles.x))
        angles = sk_volume_best_angles(&all->volumes.items[0], scenes[0].y_down);
    if (all->solid && asked->format == SK_DRAW_HTML)
        return sk_gaps_page(all->volumes.items, scenes, count, angles,
                            sk_text_string(&all->left_out), all->file, err);
    sk_picture picture = {0};
    sk_layout layout = asked->layout;
    if (!layout.title && asked->format == SK_DRAW_HTML)
        layout.title = all->left_out.data;
    if (all->solid)
        sk_volumes_draw(&picture, all->volumes.items, scenes, count, angles, &layout);
    else
        sk_sheet_draw(&picture, scenes, count, &layout);
    bool ok = sk_picture_encode(asked, &picture, all->file, err);
    sk_picture_free(&picture);
    return ok;
}

static bool any_map_has(const sk_map_list *maps, const char *table) {
    for (size_t i = 0; i < maps->count; i++)
        if (sk_map_has(maps->items[i], table))
            return true;
    return false;
}

/* A page moves if it can. Gaps come later in a pipeline than a trace, so they have first call. */
static void choose_kind(const sk_map_list *maps, gallery *all) {
    const sk_draw_request *asked = all->asked;
    bool page = asked->format == SK_DRAW_HTML;
    bool of_episode = asked->times.count > 0 || asked->run || asked->episode >= 0;
    sk_layer_set layers = asked->layers ? asked->named : ~(sk_layer_set)0;
    all->solid = asked->volume || (page && !of_episode && (layers & sk_layers_of(SK_OF_GAP)) &&
                                   any_map_has(maps, "tiles"));
    all->replay = page && (layers & sk_layers_of(SK_OF_TRACE | SK_OF_MOMENT)) && !all->solid &&
                  asked->times.count <= 1 && asked->gaps.count == 0 && any_map_has(maps, "trace");
}

bool sk_draw_maps(const sk_draw_request *asked, const sk_dataset *dataset, const sk_map_list *maps,
                  sk_text *out, sk_error *err) {
    gallery all = {.asked = asked, .file = out};
    choose_kind(maps, &all);
    bool ok = (asked->times.count == 0 || sk_dataset_require(dataset, "trace", err)) &&
              ((!all.solid && asked->gaps.count == 0) || sk_dataset_require(dataset, "tiles", err));
    size_t next = 0;
    for (; ok && next < maps->count && out->length == 0; next++)
        ok = add_map(&all, maps->items[next], err);
    if (ok && next < maps->count)
        sk_note("a replay shows one map, and this is %s; choose another with --map",
                maps->items[next - 1]->name);
    if (ok)
        ok = all.scenes.count > 0 ? write_gallery(&all, err) : fail_empty(&all, err);
    gallery_free(&all);
    return ok;
}
