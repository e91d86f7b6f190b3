/* The gap explorer: one gap on a painted level, as gaplabel would label it. */
#include "live/private.h"

#include "draw/volume.h"
#include "import/rings.h"
#include "run/gaps.h"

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

/* ---- A first gap to show ---- */

enum { SUGGESTED_TILES = 12, SUGGESTIONS = 40, SUGGESTED_SPARE_STEPS = 6 };

/* Two free tiles a modest walk apart, near the level's middle. NaN if none are found. */
static bool suggest_ends(sk_live_sketch *drawn, sk_point ends[2], double *steps, sk_error *err) {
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

static void add_opening(const sk_live_gap *gap, const sk_point ends[2], sk_text *reply) {
    sk_json_put_number(reply, "cell", gap->cell);
    sk_json_put_number(reply, "step", gap->cell / gap->speed);
    sk_json_open(reply, "ends", '[');
    for (int i = 0; i < 2 && !isnan(ends[i].x); i++)
        SK_JSON_PUT_NUMBERS(reply, NULL, ends[i].x, ends[i].y);
    sk_json_close(reply, ']');
    if (!gap->styles)
        return;
    sk_json_open(reply, "styles", '{');
    for (sk_style style = 0; style < SK_STYLES; style++)
        sk_json_put_bool(reply, sk_style_name(style), gap->styles >> style & 1);
    sk_json_close(reply, '}');
}

bool sk_live_explore(sk_live *live, json_t *request, sk_text *reply, sk_error *err) {
    if (!sk_live_sketch_update(live, request, err))
        return false;
    const sk_live_level *level = live->drawn.on;
    const sk_live_gap *gap = &level->gap;
    sk_point ends[2] = {gap->from, gap->to};
    bool given = !isnan(ends[0].x + ends[0].y + ends[1].x + ends[1].y);
    double steps = given ? floor(gap->seconds * gap->speed / gap->cell + SK_INSTANT) : 0;
    if (!given && !suggest_ends(&live->drawn, ends, &steps, err))
        return false;
    add_opening(gap, ends, reply);
    sk_json_put_number(reply, "shortest", steps);
    sk_json_put_number(reply, "steps", given ? steps : steps + SUGGESTED_SPARE_STEPS);
    sk_json_put_parsed(reply, "kept", level->explored);
    sk_json_open(reply, "interests", '[');
    sk_reader *rows = sk_dataset_read(live->options.dataset, "interests", level->name, "x y", err);
    while (rows && sk_reader_next(rows))
        SK_JSON_PUT_NUMBERS(reply, NULL, sk_reader_number(rows, 0), sk_reader_number(rows, 1));
    sk_json_close(reply, ']');
    sk_reader_close(rows);
    return rows != NULL;
}

/* ---- Labelling ---- */

/* The centre of the tile that a click means: its own, or on open floor whose tile has its centre in
 * a wall, the nearest free one. */
static sk_point clicked_tile(sk_live_sketch *drawn, const json_t *pair) {
    sk_point point = sk_request_point(pair);
    double cell = drawn->tiled.rules.cell;
    if (isnan(point.x) || !sk_box_holds(sk_box_grown(drawn->walk->bounds, cell), point))
        return point;
    sk_tile tile = sk_tile_at(point, cell), free_tile;
    if (sk_mesh_holds(drawn->walk, point) && sk_grid_snap(&drawn->grid, point, &free_tile))
        tile = free_tile;
    return sk_tile_centre(tile, cell);
}

static bool read_question(sk_live_sketch *drawn, const json_t *request, exploration *work,
                          sk_error *err) {
    const json_t *points = json_object_get(request, "interests");
    for (size_t i = 0; i < json_array_size(points); i++) {
        sk_point point = clicked_tile(drawn, json_array_get(points, i));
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
    const sk_live_gap *known = &drawn->on->gap;
    work->gap = (sk_gap){.from = clicked_tile(drawn, json_object_get(request, "from")),
                         .to = clicked_tile(drawn, json_object_get(request, "to")),
                         .t1 = known->t1,
                         .t2 = known->t1 + floor(SK_MAX(steps, 0)) * known->cell / known->speed,
                         .heading = NAN,
                         .speed = known->speed,
                         .absences = known->absences.items,
                         .absence_count = known->absences.count};
    return true;
}

/* A message ends with its remedy, which is no use here if it is a flag of gaplabel's. */
static void drop_flag_advice(sk_error *err) {
    char *flag = strstr(err->message, "--"), *end = flag;
    while (end && end > err->message && *end != ':' && *end != ';')
        end--;
    if (end && end > err->message)
        snprintf(end, sizeof err->message - (size_t)(end - err->message), "%s",
                 strstr(err->message, "memory") ? ": shorten Δt" : "");
}

static bool label(sk_live_sketch *drawn, exploration *work, sk_error *err) {
    const sk_gap *gap = &work->gap;
    if (isnan(gap->from.x) || isnan(gap->to.x))
        return sk_fail(err, "click where the NPC was last seen, and where it was seen again");
    if (!sk_gap_check_place(&drawn->grid, gap->from, true, err) ||
        !sk_gap_check_place(&drawn->grid, gap->to, true, err) ||
        !sk_gap_shortest(&drawn->grid, gap->from, gap->to, 1, &work->shortest, err))
        return false;
    work->shortest = floor(work->shortest / drawn->tiled.rules.cell + 0.5);
    if (sk_gap_answer_find(&work->answer, &drawn->grid, gap, &work->question, err))
        return true;
    drop_flag_advice(err);
    return false;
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
        ok = SK_PUSH(&shown->columns, err,
                     (sk_volume_column){at, volume->t1 + window.t1, volume->t1 + window.t2});
    }
    for (size_t i = 0; ok && i < answer->routes.routes.count; i++) {
        ok = sk_volume_add_route(shown, sk_style_name(answer->routes.routes.items[i].style), err);
        for (int32_t t = 0; ok && t <= volume->steps; t++)
            ok = sk_volume_add_step(
                shown, sk_tile_centre(sk_routes_tile(&answer->routes, volume, i, t), cell),
                volume->t1 + sk_spacetime_time(volume, t), err);
    }
    return ok && sk_volume_coarsen(shown, err);
}

static void add_heat(sk_scene *scene, const exploration *work) {
    const sk_spacetime *volume = &work->answer.volume;
    sk_scene_layer(scene, (sk_look){"gaps", work->by_likelihood ? "likelihood, %" : SK_WAIT_LABEL,
                                    SK_LAYER_CELLS, .scale = {.ramp = SK_RAMP_TILES},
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

static void add_knowledge(sk_scene *scene, const sk_live_gap *known, const sk_gap *gap) {
    sk_scene_layer(scene, sk_volume_unknown_look());
    for (size_t i = 0; i < known->unknown.count; i++)
        sk_scene_box(scene, known->unknown.items[i]);
    sk_scene_layer(scene, sk_volume_absence_look());
    for (size_t i = 0; i < gap->absence_count; i++)
        if (gap->absences[i].t2 >= gap->t1 && gap->absences[i].t1 <= gap->t2)
            sk_scene_box(scene, gap->absences[i].area);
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
        sk_json_put_number(reply, "shortest", work->shortest);
    if (work->labelled) {
        sk_json_put_number(reply, "tiles", (double)answer->volume.labels.count);
        sk_json_put_number(reply, "log10Walks", answer->walks.log10);
    } else {
        sk_json_put_text(reply, "problem", work->why_not.message);
    }
    sk_json_open(reply, "routes", '[');
    for (size_t i = 0; work->labelled && i < answer->routes.routes.count; i++) {
        sk_route route = answer->routes.routes.items[i];
        sk_json_open(reply, NULL, '{');
        sk_json_put_text(reply, "style", sk_style_name(route.style));
        sk_json_put_number(reply, "moves", route.moves);
        sk_json_put_number(reply, "waits", route.waits);
        sk_json_put_number(reply, "turns", route.turns);
        sk_json_put_text(reply, "note", route.note);
        sk_json_close(reply, '}');
    }
    sk_json_close(reply, ']');
}

/* Those in a wall stay too, for when it is painted away. */
static void add_interests(sk_live_sketch *drawn, const json_t *request, sk_text *reply) {
    const json_t *points = json_object_get(request, "interests");
    sk_json_open(reply, "interests", '[');
    for (size_t i = 0; i < json_array_size(points); i++) {
        sk_point point = clicked_tile(drawn, json_array_get(points, i));
        if (!isnan(point.x))
            SK_JSON_PUT_NUMBERS(reply, NULL, point.x, point.y);
    }
    sk_json_close(reply, ']');
}

static bool show(const sk_live_sketch *drawn, const exploration *work, sk_text *reply,
                 sk_error *err) {
    const sk_layers *layers = &drawn->layers;
    sk_scene scene = {.view = sk_shape_bounds(&drawn->on->layers.sight), .y_down = layers->y_down};
    sk_volume shown = {0};
    bool ok = !work->labelled || fill_volume(&shown, &work->answer, err);
    add_figures(work, reply);
    if (ok && work->labelled)
        sk_pack_volume(reply, "volume", &shown);
    sk_scene_floor(&scene, &layers->sight, &layers->walk);
    if (work->labelled)
        add_heat(&scene, work);
    sk_scene_walls(&scene, &layers->sight);
    add_knowledge(&scene, &drawn->on->gap, &work->gap);
    sk_volume_add_plan(&scene, &shown);
    add_marks(&scene, work);
    ok = sk_reply_scene(reply, "scene", &scene, err) && ok;
    sk_volume_free(&shown);
    return ok;
}

/* ---- Saving ---- */

/* The two sightings and all else from which gaplabel gives the same gap again. */
static bool write_inputs(sk_dataset *dataset, const char *name, const exploration *work,
                         sk_error *err) {
    const sk_gap *gap = &work->gap;
    double speed = gap->speed == 1 ? NAN : gap->speed;
    sk_writer *seen =
        sk_dataset_write(dataset, "observations", name, "t1 x1 y1 t2 x2 y2 speed", err);
    for (int end = 0; seen && end <= 1 && !isnan(gap->from.x + gap->to.x); end++) {
        sk_point at = end ? gap->to : gap->from;
        double time = end ? gap->t2 : gap->t1;
        if (!SK_PUT_ROW(seen, err, time, at.x, at.y, time, at.x, at.y, speed))
            return false;
    }
    sk_writer *empty = gap->absence_count && seen
                           ? sk_dataset_write(dataset, "absences", name, "t1 t2 x1 y1 x2 y2", err)
                           : seen;
    for (size_t i = 0; empty && i < gap->absence_count; i++) {
        sk_absence one = gap->absences[i];
        if (!SK_PUT_ROW(empty, err, one.t1, one.t2, one.area.min.x, one.area.min.y, one.area.max.x,
                        one.area.max.y))
            return false;
    }
    if (!empty)
        return false;
    sk_writer *interests = sk_dataset_write(dataset, "interests", name, "x y", err);
    for (size_t i = 0; interests && i < work->interests.count; i++) {
        if (!SK_PUT_ROW(interests, err, work->interests.items[i].x, work->interests.items[i].y))
            return false;
    }
    return interests != NULL;
}

/* The map is named after all that it holds, so that saving never replaces other work. */
static void name_sketch(const sk_live_sketch *drawn, const exploration *work, sk_text *name) {
    const sk_gap *gap = &work->gap;
    uint64_t hash = sk_hash_integer(drawn->painting, drawn->on->world->loaded.inputs.hash);
    const double numbers[] = {gap->from.x, gap->from.y, gap->to.x,
                              gap->to.y,   gap->t2,     drawn->tiled.rules.cell};
    for (size_t i = 0; i < SK_COUNT(numbers); i++)
        hash = sk_hash_number(hash, numbers[i]);
    for (size_t i = 0; i < work->interests.count; i++)
        hash = sk_hash_number(sk_hash_number(hash, work->interests.items[i].x),
                              work->interests.items[i].y);
    for (size_t i = 0; i < gap->absence_count; i++) {
        sk_absence one = gap->absences[i];
        const double figures[] = {one.t1,         one.t2,         one.area.min.x,
                                  one.area.min.y, one.area.max.x, one.area.max.y};
        for (size_t k = 0; k < SK_COUNT(figures); k++)
            hash = sk_hash_number(hash, figures[k]);
    }
    char digits[SK_HASH_SIZE];
    sk_hash_format(
        sk_hash_integer(sk_hash_integer(hash, work->question.styles), work->question.seed), digits);
    sk_text_printf(name, "%s-%.8s", drawn->on->name, digits);
}

/* Returns the save's number, or 0. A gap that could not be labelled leaves only its inputs. */
static size_t save(sk_live *live, const exploration *work, sk_error *err) {
    const sk_layers *layers = &live->drawn.layers;
    sk_text name = {0};
    name_sketch(&live->drawn, work, &name);
    sk_dataset *dataset = sk_dataset_new(err);
    sk_gap_tables tables;
    int32_t holes;
    bool ok =
        dataset && sk_text_ok(&name, err) && sk_rings_count_holes(&layers->walk, &holes, err) &&
        sk_dataset_write_level(
            dataset, name.data,
            (sk_level_rows){&layers->walk, &layers->sight, holes, layers->y_down}, err) &&
        write_inputs(dataset, name.data, work, err) &&
        (!work->labelled ||
         (sk_gap_tables_open_in(&tables, dataset, name.data, err) &&
          sk_gap_tables_add(&tables, "npc", &work->gap, SK_STYLE_SIMPLE, &work->answer, err)));
    sk_text_free(&name);
    if (!ok)
        sk_dataset_free(dataset);
    size_t number = ok ? sk_live_save_add(live, (sk_live_save){.rows = dataset}, err) : 0;
    live->drawn.on->saved_painting = live->drawn.painting;
    live->drawn.on->save = number;
    return number;
}

static bool explore(sk_live *live, const json_t *request, exploration *work, sk_error *err) {
    *work = (exploration){.shortest = NAN};
    bool ok = sk_live_sketch_update(live, request, err) &&
              read_question(&live->drawn, request, work, err);
    work->labelled = ok && label(&live->drawn, work, &work->why_not);
    return ok;
}

static void exploration_free(exploration *work) {
    sk_gap_answer_free(&work->answer);
    SK_VEC_FREE(&work->interests);
}

bool sk_live_label(sk_live *live, json_t *request, sk_text *reply, sk_error *err) {
    exploration work;
    bool ok = explore(live, request, &work, err);
    if (ok) {
        json_decref(live->drawn.on->explored);
        live->drawn.on->explored = json_incref(request);
    }
    if (ok && json_is_true(json_object_get(request, "save"))) {
        ok = (work.labelled ||
              sk_fail(err, "there is no gap to save: %.900s", work.why_not.message)) &&
             save(live, &work, err);
        if (ok)
            sk_live_save_tell(live, live->saves.count, reply);
    } else if (ok) {
        add_interests(&live->drawn, request, reply);
        ok = show(&live->drawn, &work, reply, err);
    }
    exploration_free(&work);
    return ok;
}

bool sk_live_save_painting(sk_live *live, sk_live_level *level, sk_error *err) {
    if (json_array_size(json_object_get(level->explored, "walls")) +
            json_array_size(json_object_get(level->explored, "floors")) ==
        0)
        return true;
    exploration work;
    bool ok = explore(live, level->explored, &work, err);
    bool kept = level->save && live->saves.items[level->save - 1].state != SK_SAVE_FAILED &&
                level->saved_painting == live->drawn.painting;
    ok = ok && (kept || save(live, &work, err));
    exploration_free(&work);
    return ok;
}
