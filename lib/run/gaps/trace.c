/* A trace through one agent's eyes: the other team are the NPCs, and the trace is the truth. */
#include "run/gaps/private.h"

#include "run/scenery.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { RUN, EPISODE, TIME, TEAM, AGENT, X, Y, HEADING };

/* An episode's number, and what `episodes` and `cones` say of it. */
typedef struct {
    char run[64];
    int64_t number;
    double speed, speed_scale; /* of the other team */
} episode;

/* A row of `bodies`, of the other team. */
typedef struct {
    int64_t agent;
    double speed, run_speed;
} pace;

typedef struct {
    sk_gap_job *work;
    sk_eyes eyes;
    sk_reader *trace, *episodes, *cones;
    sk_reader *own_cones, *overlays; /* at their next row, or NULL if they have none */
    sk_scenery scenery;
    SK_VEC(sk_door_move) moves;
    SK_VEC(pace) paces;
    bool has_body; /* so it may be a camera, and off the floor */
    sk_writer *observations, *absences, *unknown;
    episode now;
    sk_npc_track own;
    sk_npcs others; /* by agent */
} viewer;

static bool is_in_episode(const sk_reader *row, const episode *now) {
    return sk_reader_integer(row, EPISODE) == now->number &&
           strcmp(sk_reader_text(row, RUN), now->run) == 0;
}

static void step_on(sk_reader **rows) {
    if (*rows && !sk_reader_next(*rows))
        *rows = NULL;
}

/* Passes over earlier episodes. Returns whether the reader is then in this one. */
static bool catch_up(sk_reader **rows, const episode *now) {
    for (; *rows; step_on(rows)) {
        int order = strcmp(sk_reader_text(*rows, RUN), now->run);
        if (order > 0 || (order == 0 && sk_reader_integer(*rows, EPISODE) >= now->number))
            return is_in_episode(*rows, now);
    }
    return false;
}

static void read_own_cone(viewer *view) {
    const sk_gap_settings *chosen = view->work->chosen;
    view->has_body = false;
    for (; catch_up(&view->own_cones, &view->now); step_on(&view->own_cones)) {
        const sk_reader *row = view->own_cones;
        if (strcmp(sk_reader_text(row, 2), chosen->eyes_team) != 0 ||
            sk_reader_integer(row, 3) != chosen->eyes_agent)
            continue;
        view->eyes.cone = sk_cone_make(sk_reader_number(row, 4), sk_reader_number(row, 5), 0);
        view->has_body = true;
    }
}

static bool read_door_moves(viewer *view, sk_error *err) {
    view->moves.count = 0;
    for (; catch_up(&view->overlays, &view->now); step_on(&view->overlays)) {
        const sk_reader *row = view->overlays;
        if (strcmp(sk_reader_text(row, 3), "open") != 0)
            continue;
        for (int door = 0; door < view->eyes.vision.closed.count; door++)
            if (view->scenery.doors.items[door].id == sk_reader_integer(row, 4) &&
                !SK_PUSH(&view->moves, err,
                         (sk_door_move){sk_reader_number(row, TIME), door,
                                        sk_reader_number(row, 5) > 0}))
                return false;
    }
    view->eyes.moves = view->moves.items;
    view->eyes.move_count = view->moves.count;
    view->eyes.moves_made = 0;
    return true;
}

/* The most that an agent of the other team moves at; 0 for a camera. */
static double speed_of(const viewer *view, int64_t agent) {
    double speed = view->now.speed;
    for (size_t i = 0; i < view->paces.count; i++) {
        pace own = view->paces.items[i];
        if (own.agent == agent && own.speed == 0)
            return 0;
        if (own.agent == agent)
            speed = fmax(isnan(own.speed) ? speed : own.speed, own.run_speed);
    }
    const sk_gap_settings *chosen = view->work->chosen;
    return chosen->speed_given ? chosen->speed : speed * view->now.speed_scale;
}

/* The tables are in one order, so their readers only go forward. */
static bool read_episode(viewer *view, sk_error *err) {
    const sk_gap_settings *chosen = view->work->chosen;
    episode *now = &view->now;
    snprintf(now->run, sizeof now->run, "%s", sk_reader_text(view->trace, RUN));
    now->number = sk_reader_integer(view->trace, EPISODE);
    bool found = false, coned = false;
    while (!found && sk_reader_next(view->episodes))
        found = is_in_episode(view->episodes, now);
    while (!coned && sk_reader_next(view->cones))
        coned = is_in_episode(view->cones, now) &&
                strcmp(sk_reader_text(view->cones, 2), chosen->eyes_team) == 0;
    if (!found || !coned)
        return sk_fail_row(
            err, view->trace,
            "this episode has no row in \"%s\": keep all that simulate --trace wrote",
            found ? "cones" : "episodes");
    bool of_hiders = strcmp(chosen->eyes_team, "guard") == 0;
    now->speed = sk_reader_number(view->episodes, 2);
    now->speed *= of_hiders ? sk_reader_number(view->episodes, 3) : 1;
    now->speed_scale = of_hiders ? 1 : sk_reader_number(view->episodes, 4);
    view->eyes.vision.close = sk_reader_number(view->episodes, 5);
    view->eyes.cone =
        sk_cone_make(sk_reader_number(view->cones, 3), sk_reader_number(view->cones, 4), 0);
    read_own_cone(view);
    return read_door_moves(view, err);
}

static sk_npc *other_agent(viewer *view, sk_error *err) {
    int64_t agent = sk_reader_integer(view->trace, AGENT);
    if (agent >= 0 && (size_t)agent < view->others.count)
        return &view->others.items[agent];
    if ((size_t)agent != view->others.count) {
        sk_error_set_at(err, sk_reader_origin(view->trace),
                        "agent %" PRId64 " is out of turn: agents count from 0", agent);
        return NULL;
    }
    sk_text name = {0};
    double period = view->work->chosen->period;
    sk_text_printf(&name, "%s:%" PRId64 ":%s:%" PRId64, view->now.run, view->now.number,
                   sk_reader_text(view->trace, TEAM), agent);
    if (sk_text_ok(&name, err) && SK_PUSH(&view->others, err,
                                          (sk_npc){.name = name.data,
                                                   .path = {.speed = speed_of(view, agent),
                                                            .period = isnan(period) ? 0 : period}}))
        return &view->others.items[agent];
    sk_text_free(&name);
    return NULL;
}

static bool take_row(viewer *view, sk_error *err) {
    const sk_gap_settings *chosen = view->work->chosen;
    const sk_reader *row = view->trace;
    sk_origin origin = sk_reader_origin(row);
    sk_fix fix = {
        {sk_reader_number(row, TIME), sk_reader_point(row, X), sk_reader_number(row, HEADING)},
        {origin.source, origin.line}};
    /* A place on a wall may have been rounded into it. */
    bool own_team = strcmp(sk_reader_text(row, TEAM), chosen->eyes_team) == 0;
    if (!own_team || !view->has_body)
        fix.pose.at = sk_mesh_nearest(view->eyes.walk, fix.pose.at, SK_NONE).at;
    if (own_team)
        return sk_reader_integer(row, AGENT) != chosen->eyes_agent || SK_PUSH(&view->own, err, fix);
    sk_npc *other = other_agent(view, err);
    return other && SK_PUSH(&other->truth, err, fix);
}

/* The truth, with the place left out wherever the agent did not see it. */
static bool track_as_seen(viewer *view, const sk_npc *other, sk_npc_track *seen, sk_error *err) {
    size_t look = 0;
    for (size_t i = 0; i < other->truth.count; i++) {
        sk_fix fix = other->truth.items[i];
        while (look + 1 < view->own.count && view->own.items[look].pose.t < fix.pose.t)
            look++;
        sk_npc_pose own = view->own.items[look].pose;
        if (own.t != fix.pose.t || !sk_eyes_see(&view->eyes, own, fix.pose.at))
            fix.pose.at = (sk_point){NAN, NAN};
        if (!SK_PUSH(seen, err, fix))
            return false;
    }
    return true;
}

static bool write_knowledge(viewer *view, const sk_npc *other, sk_error *err) {
    bool ok = sk_npc_write(view->observations, other, "trace", err);
    for (size_t i = 0; ok && i < other->absences.count; i++) {
        sk_absence absence = other->absences.items[i];
        sk_put_text(view->absences, other->name);
        sk_put_text(view->absences, "trace");
        ok = SK_PUT_ROW(view->absences, err, absence.t1, absence.t2, absence.area.min.x,
                        absence.area.min.y, absence.area.max.x, absence.area.max.y);
    }
    for (size_t i = 0; ok && i < other->unknown.count; i++) {
        sk_box area = other->unknown.items[i];
        sk_put_text(view->unknown, other->name);
        sk_put_text(view->unknown, "trace");
        ok = SK_PUT_ROW(view->unknown, err, area.min.x, area.min.y, area.max.x, area.max.y);
    }
    return ok;
}

static bool observe(viewer *view, const sk_knowledge *knowledge, sk_npc *other, sk_error *err) {
    sk_gap_job *work = view->work;
    bool ok = track_as_seen(view, other, &other->seen, err) &&
              sk_track_observe(&other->segments, &other->seen, &work->grid, INFINITY, err) &&
              (!work->chosen->absences ||
               sk_knowledge_absences(knowledge, &other->seen, &other->absences, err));
    if (other->segments.count == 0)
        return ok;
    for (size_t i = 0; ok && work->chosen->unknown && i < knowledge->unknown.count; i++)
        ok = SK_PUSH(&other->unknown, err, knowledge->unknown.items[i]);
    return ok && write_knowledge(view, other, err);
}

static bool label_episode(viewer *view, sk_error *err) {
    const sk_gap_settings *chosen = view->work->chosen;
    if (view->own.count == 0)
        return sk_fail(err, "episode %" PRId64 " has no %s %" PRId64 ": change --eyes",
                       view->now.number, chosen->eyes_team, chosen->eyes_agent);
    if (chosen->of >= 0 && (size_t)chosen->of >= view->others.count)
        return sk_fail(err, "the other team has no agent %d: change --of", chosen->of);
    double fastest = view->others.count ? 0 : speed_of(view, 0);
    for (size_t i = 0; i < view->others.count; i++)
        fastest = SK_MAX(fastest, view->others.items[i].path.speed);
    if (!(fastest > 0))
        return sk_fail_row(err, view->episodes, "the other team has no speed: give --speed");
    sk_knowledge knowledge = {0};
    /* A watch shorter than a step cannot bar the way. */
    double step = chosen->rules.cell / fastest;
    bool ok = !(chosen->absences || chosen->unknown) ||
              sk_knowledge_gather(&knowledge, &view->eyes, &view->own, step, err);
    for (size_t i = 0; ok && i < view->others.count; i++)
        ok = (chosen->of >= 0 && (size_t)chosen->of != i) ||
             view->others.items[i].path.speed == 0 ||
             observe(view, &knowledge, &view->others.items[i], err);
    sk_knowledge_free(&knowledge);
    return ok && sk_npcs_label(view->work, &view->others, err);
}

static bool open_if_any(sk_map *map, const char *table, const char *columns, sk_reader **rows,
                        sk_error *err) {
    if (!sk_map_has(map, table))
        return true;
    bool ok = (*rows = sk_map_read(map, table, columns, err));
    step_on(rows);
    return ok;
}

static bool open_stealth(viewer *view, sk_arena *arena, sk_error *err) {
    sk_map *map = view->work->map;
    const char *team = view->work->chosen->eyes_team;
    sk_eyes *eyes = &view->eyes;
    sk_reader *bodies = NULL;
    if (!sk_map_read_scenery(map, eyes->walk, &view->scenery, arena, err) ||
        !open_if_any(map, "bodies", "team agent speed run_speed", &bodies, err))
        return false;
    for (; bodies; step_on(&bodies))
        if (strcmp(sk_reader_text(bodies, 0), team) != 0 &&
            !SK_PUSH(&view->paces, err,
                     (pace){sk_reader_integer(bodies, 1), sk_reader_number(bodies, 2),
                            sk_reader_number(bodies, 3)}))
            return false;
    size_t doors = view->scenery.doors.count;
    SK_ARENA_NEW(arena, eyes->shut, doors);
    eyes->vision = sk_vision_make(eyes->vision.mesh, &view->scenery, eyes->shut, 0);
    if (strcmp(team, "guard") != 0)
        eyes->vision.zones = NULL;
    /* Doors that never opened leave no overlays, but they are always listed. */
    return sk_arena_ok(arena, err) && (!doors || sk_map_read(map, "overlay_items", "run", err)) &&
           open_if_any(map, "own_cones", "run episode team agent sight fov", &view->own_cones,
                       err) &&
           (!doors ||
            open_if_any(map, "overlays", "run episode t overlay item value", &view->overlays, err));
}

static bool open_tables(viewer *view, sk_error *err) {
    sk_gap_job *work = view->work;
    sk_map *map = work->map;
    const char *cause = "the trace";
    return (view->trace = sk_map_read(map, "trace", "run episode t team agent x y heading", err)) &&
           (view->episodes = sk_map_read(map, "episodes",
                                         "run episode speed hider_speed speed_scale close", err)) &&
           (view->cones = sk_map_read(map, "cones", "run episode team sight fov", err)) &&
           (view->observations = sk_gaps_rewrite_observations(work, cause, err)) &&
           (view->absences =
                sk_gaps_rewrite(work, "absences", "npc source t1 t2 x1 y1 x2 y2", cause, err)) &&
           (view->unknown =
                sk_gaps_rewrite(work, "unknown", "npc source x1 y1 x2 y2", cause, err)) &&
           sk_gap_tables_open(&work->tables, map, err);
}

static bool follow_trace(viewer *view, sk_error *err) {
    sk_meter whole = view->work->meter;
    bool ok = open_tables(view, err);
    for (bool more = ok && sk_reader_next(view->trace); ok && more;) {
        ok = read_episode(view, err);
        double rows = 0;
        do {
            rows++;
            ok = ok && take_row(view, err);
            more = sk_reader_next(view->trace);
        } while (ok && more && is_in_episode(view->trace, &view->now));
        view->work->meter = sk_meter_part(whole, rows / (double)sk_reader_rows(view->trace));
        ok = ok && label_episode(view, err);
        sk_npcs_free(&view->others);
        SK_VEC_FREE(&view->own);
    }
    return ok;
}

bool sk_gaps_from_trace(sk_gap_job *work, sk_error *err) {
    sk_shape shape = {0};
    sk_mesh *sight = NULL;
    sk_sight *views = NULL;
    bool ok = sk_map_read_shape(work->map, "sight", &shape, err) &&
              (sight = sk_mesh_build(&shape, err)) && (views = sk_sight_build(sight, err));
    viewer view = {.work = work,
                   .eyes = {work->walk, views, work->chosen->rules.cell, .vision.mesh = sight}};
    sk_arena arena = {0};
    ok = ok && open_stealth(&view, &arena, err) && follow_trace(&view, err);
    sk_arena_free(&arena);
    sk_scenery_free(&view.scenery);
    SK_VEC_FREE(&view.moves);
    SK_VEC_FREE(&view.paces);
    sk_sight_free(views);
    sk_mesh_free(sight);
    sk_shape_free(&shape);
    return ok;
}
