/* The gap explorer: one gap on a painted level, as gaplabel would label it. */
#include "liveview.h"

#include "draw/volume.h"
#include "import/rings.h"
#include "run/gaps.h"
#include "table/container.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    SK_VEC(sk_point) interests;
    sk_gap gap;
    sk_gap_question question;
    bool by_likelihood;
    double shortest; /* steps; NaN or infinite if there is no walk */
    bool labelled;
    sk_error why_not;
    sk_gap_answer answer;
} exploration;

static void add_point(sk_text *reply, sk_point point) {
    sk_text_printf(reply, "[%.17g,%.17g]", point.x, point.y);
}

/* ---- A first gap to show ---- */

enum { SUGGESTED_TILES = 12, SUGGESTIONS = 40 };

/* Two free tiles a modest walk apart, near the level's middle. NaN if none are found. */
static bool suggest_ends(sketch *drawn, sk_point ends[2], double *steps, sk_error *err) {
    double cell = drawn->tiled.rules.cell, best = INFINITY;
    sk_point middle = sk_midpoint(drawn->walk->bounds.min, drawn->walk->bounds.max);
    sk_random random = sk_random_make(1, 0, "suggestion");
    ends[0] = ends[1] = (sk_point){NAN, NAN};
    for (int i = 0; i < SUGGESTIONS; i++) {
        sk_point start = sk_mesh_sample(drawn->walk, &random).at;
        sk_point end = sk_step(start, sk_direction(30 + 90 * i),
                               SUGGESTED_TILES * cell * (i % 3 ? 0.75 : 0.25));
        sk_tile from = sk_tile_at(start, cell), to = sk_tile_at(end, cell);
        double badness = sk_distance(sk_midpoint(start, end), middle) - sk_distance(start, end),
               seconds;
        if (badness >= best || !sk_grid_is_free(&drawn->grid, from) ||
            !sk_grid_is_free(&drawn->grid, to))
            continue;
        if (!sk_gap_shortest(&drawn->grid, start, end, 1, &seconds, err))
            return false;
        if (seconds > 3 * SUGGESTED_TILES * cell)
            continue;
        best = badness;
        ends[0] = sk_tile_centre(from, cell);
        ends[1] = sk_tile_centre(to, cell);
        *steps = floor(seconds / cell + 0.5);
    }
    return true;
}

bool explorer_open(session *live, const json_t *request, sk_text *reply, sk_error *err) {
    sk_point ends[2];
    double steps = 0;
    if (!sketch_update(live, request, err) || !suggest_ends(&live->drawn, ends, &steps, err))
        return false;
    sk_map *map = live->drawn.on->map;
    sk_text_printf(reply, "\"cell\":%.17g,\"shortest\":%.0f,\"ends\":[", live->cell, steps);
    for (int i = 0; i < 2 && !isnan(ends[i].x); i++) {
        sk_text_add(reply, i ? "," : "");
        add_point(reply, ends[i]);
    }
    sk_text_add(reply, "],\"interests\":[");
    sk_reader *rows = sk_dataset_read(live->stage->dataset, "interests", map->name, "x y", err);
    for (int i = 0; rows && sk_reader_next(rows); i++) {
        sk_text_add(reply, i ? "," : "");
        add_point(reply, sk_reader_point(rows, 0));
    }
    sk_text_add_char(reply, ']');
    if (rows)
        sk_reader_close(rows);
    return rows != NULL;
}

/* ---- Labelling ---- */

static bool read_question(sketch *drawn, const json_t *request, exploration *work, sk_error *err) {
    const json_t *points = json_object_get(request, "interests");
    for (size_t i = 0; i < json_array_size(points); i++) {
        sk_point point = request_point(json_array_get(points, i));
        sk_error in_wall;
        if (!isnan(point.x) && sk_gap_check_place(&drawn->grid, point, true, &in_wall) &&
            !SK_PUSH(&work->interests, err, point))
            return false;
    }
    work->question = sk_gap_question_defaults();
    work->question.styles = 0;
    for (sk_style style = 0; style < SK_STYLES; style++) {
        if (json_is_true(json_object_get(json_object_get(request, "styles"), sk_style_name(style))))
            work->question.styles |= 1U << style;
    }
    work->question.interests = work->interests.items;
    work->question.interest_count = work->interests.count;
    if (json_is_integer(json_object_get(request, "seed")))
        work->question.seed = (uint64_t)json_integer_value(json_object_get(request, "seed"));
    work->by_likelihood = json_is_true(json_object_get(request, "likelihood"));
    double steps = json_number_value(json_object_get(request, "steps"));
    work->gap = (sk_gap){.from = request_point(json_object_get(request, "from")),
                         .to = request_point(json_object_get(request, "to")),
                         .t2 = floor(SK_MAX(steps, 0)) * drawn->tiled.rules.cell,
                         .heading = NAN,
                         .speed = 1};
    return true;
}

static bool label(sketch *drawn, exploration *work, sk_error *err) {
    const sk_gap *gap = &work->gap;
    if (isnan(gap->from.x) || isnan(gap->to.x))
        return sk_fail(err, "click where the NPC was last seen, and where it was seen again");
    if (!sk_gap_check_place(&drawn->grid, gap->from, true, err) ||
        !sk_gap_check_place(&drawn->grid, gap->to, true, err) ||
        !sk_gap_shortest(&drawn->grid, gap->from, gap->to, 1, &work->shortest, err))
        return false;
    work->shortest = floor(work->shortest / drawn->tiled.rules.cell + 0.5);
    return sk_gap_answer_find(&work->answer, &drawn->grid, gap, &work->question, err);
}

/* ---- Showing ---- */

static bool fill_volume(sk_volume *shown, const sk_gap_answer *answer, sk_error *err) {
    const sk_spacetime *volume = &answer->volume;
    double cell = volume->rules.cell;
    *shown = (sk_volume){.cell = cell, .t1 = volume->t1, .t2 = volume->t2};
    bool ok = true;
    for (size_t i = 0; ok && i < volume->windows.count; i++) {
        sk_tile_window window = volume->windows.items[i];
        sk_point at = sk_tile_centre(volume->labels.items[window.label].tile, cell);
        ok = SK_PUSH(&shown->columns, err, (sk_volume_column){at, window.t1, window.t2});
    }
    for (size_t i = 0; ok && i < answer->routes.routes.count; i++) {
        ok = sk_volume_add_route(shown, sk_style_name(answer->routes.routes.items[i].style), err);
        for (int32_t t = 0; ok && t <= volume->steps; t++)
            ok = sk_volume_add_step(
                shown, sk_tile_centre(sk_routes_tile(&answer->routes, volume, i, t), cell),
                sk_spacetime_time(volume, t), err);
    }
    return ok && sk_volume_coarsen(shown, err);
}

static void add_heat(sk_scene *scene, const exploration *work) {
    const sk_spacetime *volume = &work->answer.volume;
    sk_scene_layer(scene, (sk_look){"gaps", work->by_likelihood ? "likelihood, %" : SK_WAIT_LABEL,
                                    SK_LAYER_CELLS, .scale = {.ramp = SK_RAMP_COOL},
                                    .size = volume->rules.cell});
    for (size_t i = 0; i < volume->labels.count; i++) {
        sk_tile_label one = volume->labels.items[i];
        char text[64];
        snprintf(text, sizeof text, "[%.4g, %.4g]", one.la, one.lb);
        sk_scene_mark(scene, sk_tile_centre(one.tile, volume->rules.cell),
                      work->by_likelihood ? 100 * work->answer.likelihoods[i]
                                          : SK_MAX(0, volume->dt - one.la - one.lb),
                      text);
    }
}

static void add_marks(sk_scene *scene, const exploration *work) {
    sk_scene_layer(scene, (sk_look){"interests", "interest tile", SK_LAYER_MARKS,
                                    .paint = {SK_YELLOW, SK_INK, .width = 0.9},
                                    .marker = SK_MARKER_TRIANGLE, .size = 4});
    for (size_t i = 0; i < work->interests.count; i++)
        sk_scene_mark(scene, work->interests.items[i], 0, NULL);
    for (int end = 0; end <= 1; end++) {
        sk_point at = end ? work->gap.to : work->gap.from;
        sk_scene_layer(scene, sk_volume_end_look(end));
        if (!isnan(at.x))
            sk_scene_mark(scene, at, 0, NULL);
    }
}

static void add_figures(const exploration *work, sk_text *reply) {
    const sk_gap_answer *answer = &work->answer;
    if (isfinite(work->shortest))
        sk_text_printf(reply, "\"shortest\":%.0f,", work->shortest);
    if (!work->labelled) {
        sk_text_add(reply, "\"problem\":");
        sk_json_put_text(reply, NULL, work->why_not.message);
        sk_text_add(reply, ",\"routes\":[],");
        return;
    }
    sk_text_printf(reply, "\"tiles\":%zu,\"log10Walks\":%.17g,\"routes\":[",
                   answer->volume.labels.count, answer->walks.log10);
    for (size_t i = 0; i < answer->routes.routes.count; i++) {
        sk_route route = answer->routes.routes.items[i];
        sk_text_printf(
            reply,
            "%s{\"style\":\"%s\",\"moves\":%d,\"waits\":%d,\"turns\":%d,\"note\":", i ? "," : "",
            sk_style_name(route.style), route.moves, route.waits, route.turns);
        sk_json_put_text(reply, NULL, route.note ? route.note : "");
        sk_text_add_char(reply, '}');
    }
    sk_text_add(reply, "],");
}

static bool show(const sketch *drawn, const exploration *work, sk_text *reply, sk_error *err) {
    const sk_layers *layers = &drawn->layers;
    sk_scene scene = {.view = sk_shape_bounds(&drawn->on->layers.sight), .y_down = layers->y_down};
    sk_volume shown = {0};
    bool ok = !work->labelled || fill_volume(&shown, &work->answer, err);
    add_figures(work, reply);
    if (ok && work->labelled) {
        sk_text_add(reply, "\"volume\":");
        sk_pack_volume(reply, NULL, &shown);
        sk_text_add_char(reply, ',');
    }
    sk_scene_floor(&scene, &layers->sight, &layers->walk);
    if (work->labelled)
        add_heat(&scene, work);
    sk_scene_walls(&scene, &layers->sight);
    sk_volume_add_plan(&scene, &shown);
    add_marks(&scene, work);
    ok = reply_scene(reply, "scene", &scene, err) && ok;
    sk_volume_free(&shown);
    return ok;
}

/* ---- Saving ---- */

/* The two sightings and the interests, from which gaplabel gives the same gap again. */
static bool write_inputs(sk_dataset *dataset, const char *name, const exploration *work,
                         sk_error *err) {
    const sk_gap *gap = &work->gap;
    sk_writer *seen = sk_dataset_write(dataset, "observations", name, "t1 x1 y1 t2 x2 y2", err);
    if (!seen || !SK_PUT_ROW(seen, err, 0, gap->from.x, gap->from.y, 0, gap->from.x, gap->from.y) ||
        !SK_PUT_ROW(seen, err, gap->t2, gap->to.x, gap->to.y, gap->t2, gap->to.x, gap->to.y))
        return false;
    sk_writer *interests = sk_dataset_write(dataset, "interests", name, "x y", err);
    for (size_t i = 0; interests && i < work->interests.count; i++) {
        if (!SK_PUT_ROW(interests, err, work->interests.items[i].x, work->interests.items[i].y))
            return false;
    }
    return interests != NULL;
}

/* The map is named after all that it holds, so that saving never replaces other work. */
static void name_sketch(const sketch *drawn, const exploration *work, sk_text *name) {
    const sk_gap *gap = &work->gap;
    uint64_t hash = sk_hash_integer(drawn->painting, drawn->on->loaded.inputs.hash);
    const double numbers[] = {gap->from.x, gap->from.y, gap->to.x,
                              gap->to.y,   gap->t2,     drawn->tiled.rules.cell};
    for (size_t i = 0; i < SK_COUNT(numbers); i++)
        hash = sk_hash_number(hash, numbers[i]);
    for (size_t i = 0; i < work->interests.count; i++)
        hash = sk_hash_number(sk_hash_number(hash, work->interests.items[i].x),
                              work->interests.items[i].y);
    char digits[SK_HASH_SIZE];
    sk_hash_format(
        sk_hash_integer(sk_hash_integer(hash, work->question.styles), work->question.seed), digits);
    sk_text_printf(name, "%s-%.8s", drawn->on->map->name, digits);
}

static bool save(const session *live, const exploration *work, sk_text *reply, sk_error *err) {
    if (!work->labelled)
        return sk_fail(err, "there is no gap to save: %s", work->why_not.message);
    const sk_layers *layers = &live->drawn.layers;
    sk_text name = {0};
    name_sketch(&live->drawn, work, &name);
    sk_dataset *dataset = sk_dataset_new(err);
    sk_gap_tables tables;
    int32_t holes;
    bool ok = dataset && sk_text_ok(&name, err) &&
              sk_rings_count_holes(&layers->walk, &holes, err) &&
              sk_dataset_write_level(
                  dataset, name.data,
                  (sk_level_rows){&layers->walk, &layers->sight, holes, layers->y_down}, err) &&
              write_inputs(dataset, name.data, work, err) &&
              sk_gap_tables_open_in(&tables, dataset, name.data, err) &&
              sk_gap_tables_add(&tables, "npc", &work->gap, SK_STYLE_SIMPLE, &work->answer, err) &&
              sk_dataset_add_to_database(dataset, live->save, err);
    if (ok)
        reply_saved(reply, live, "map", name.data);
    sk_dataset_free(dataset);
    sk_text_free(&name);
    return ok;
}

bool explorer_label(session *live, const json_t *request, sk_text *reply, sk_error *err) {
    exploration work = {.shortest = NAN};
    bool ok = sketch_update(live, request, err) && read_question(&live->drawn, request, &work, err);
    work.labelled = ok && label(&live->drawn, &work, &work.why_not);
    ok = ok &&
         (json_is_true(json_object_get(request, "save")) ? save(live, &work, reply, err)
                                                         : show(&live->drawn, &work, reply, err));
    sk_gap_answer_free(&work.answer);
    SK_VEC_FREE(&work.interests);
    return ok;
}
