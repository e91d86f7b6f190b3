/* Labelling the gaps of many NPCs on several threads, and writing them in order. */
#include "run/gaps/private.h"

#include "base/threads.h"
#include "import/area.h"
#include "import/rings.h"

#include <string.h>

typedef struct {
    const sk_npc *owner;
    sk_found_gap found;
} task;

typedef struct {
    sk_gap_answer answer;
    bool ok;
    sk_error why;
} result;

/* Gaps on one level. */
typedef struct {
    sk_gap_job *work;
    const sk_gap_level *level;
    SK_VEC(task) tasks;
    sk_grid *grids;  /* by worker */
    result *results; /* by task, modulo the window */
    size_t window;
    size_t all; /* gaps that share the job's meter */
} batch;

static bool label_gap(const batch *gaps, const task *one, sk_grid *grid, sk_gap_answer *answer,
                      sk_error *err) {
    const sk_gap_job *work = gaps->work;
    sk_gap_question question = work->chosen->question;
    question.expected = one->owner->path.expected;
    question.interests = work->interests.items;
    question.interest_count = work->interests.count;
    question.seen = &one->owner->seen;
    question.meter = sk_meter_part(work->meter, 1 / (double)gaps->all);
    question.truth = &one->owner->truth;
    const sk_absences *lists[2] = {&work->everyone.absences, &one->owner->absences};
    sk_absences both = {0};
    const sk_absences *absences = lists[lists[0]->count == 0];
    if (lists[0]->count && lists[1]->count) {
        both.count = lists[0]->count + lists[1]->count;
        if (!SK_NEW(both.items, both.count, err))
            return false;
        memcpy(both.items, lists[0]->items, lists[0]->count * sizeof(sk_absence));
        memcpy(both.items + lists[0]->count, lists[1]->items, lists[1]->count * sizeof(sk_absence));
        absences = &both;
    }
    sk_gap gap = one->found.gap;
    gap.absences = absences->items;
    gap.absence_count = absences->count;
    bool ok = sk_gap_answer_find(answer, grid, &gap, &question, err);
    SK_VEC_FREE(&both);
    return ok;
}

static bool run_task(void *context, size_t index, int worker, sk_error *err) {
    batch *gaps = context;
    sk_grid *grid = &gaps->grids[worker];
    if (!grid->level && !sk_grid_init(grid, gaps->level, err))
        return false;
    const task *one = &gaps->tasks.items[index];
    result *out = &gaps->results[index % gaps->window];
    out->ok = label_gap(gaps, one, grid, &out->answer, &out->why);
    sk_citation before = one->found.before, after = one->found.after;
    if (!out->ok && one->owner->name)
        sk_error_prefix(&out->why, "%s:%u: after %s:%u, NPC \"%s\" is unseen from %g s to %g s",
                        after.source, after.line, before.source, before.line, one->owner->name,
                        one->found.gap.t1, one->found.gap.t2);
    return true;
}

static bool write_result(sk_gap_job *work, const task *one, const result *out, sk_error *err) {
    if (!out->ok) {
        bool logged = one->owner->name && !one->owner->typed && !work->chosen->eyes_team;
        bool on_grid = work->chosen->rules.moves == SK_MOVES_GRID;
        return sk_faults_forgive(&work->faults, &out->why) ||
               sk_fail(err, "%s%s%s", out->why.message,
                       logged && on_grid ? "; if NPCs do not keep to the grid, give --moves any"
                                         : "",
                       logged && !work->chosen->own_speed &&
                               out->answer.volume.dt_min > out->answer.volume.dt
                           ? "; --own-speed takes each NPC's speed from its track"
                           : "");
    }
    work->via_missed += !isnan(work->chosen->question.via.x) && out->answer.via == SK_NONE;
    for (size_t i = 0; work->chosen->one_gap && i < out->answer.routes.routes.count; i++) {
        const sk_route *route = &out->answer.routes.routes.items[i];
        if (route->note && (i == 0 || route[-1].style != route->style))
            sk_note("%s: %s: %s", work->map->name, sk_style_name(route->style), route->note);
    }
    return sk_gap_tables_add(&work->tables, one->owner->name, &one->found.gap,
                             one->owner->path.expected, &out->answer, err) &&
           sk_scores_add(&work->scores, &out->answer, err);
}

static bool finish_task(void *context, size_t index, sk_error *err) {
    batch *gaps = context;
    result *out = &gaps->results[index % gaps->window];
    bool ok = write_result(gaps->work, &gaps->tasks.items[index], out, err);
    sk_gap_answer_free(&out->answer);
    return ok;
}

static bool run_batch(batch *gaps, sk_error *err) {
    int threads = gaps->work->map->threads;
    gaps->window = 2 * (size_t)threads;
    bool ok = SK_NEW(gaps->grids, threads, err) && SK_NEW(gaps->results, gaps->window, err) &&
              sk_threads_run_ordered(threads, gaps->tasks.count, gaps->window, run_task,
                                     finish_task, gaps, err);
    for (int i = 0; gaps->grids && i < threads; i++)
        sk_grid_free(&gaps->grids[i]);
    for (size_t i = 0; gaps->results && i < gaps->window; i++)
        sk_gap_answer_free(&gaps->results[i].answer);
    free(gaps->grids);
    free(gaps->results);
    return ok;
}

/* ---- The level as the player knows it ---- */

static bool add_areas(sk_shape *floor, const sk_areas *unknown, sk_box bounds, sk_error *err) {
    for (size_t i = 0; i < unknown->count; i++) {
        sk_box box = unknown->items[i];
        box.min = (sk_point){SK_MAX(box.min.x, bounds.min.x), SK_MAX(box.min.y, bounds.min.y)};
        box.max = (sk_point){SK_MIN(box.max.x, bounds.max.x), SK_MIN(box.max.y, bounds.max.y)};
        if (box.min.x < box.max.x && box.min.y < box.max.y && !sk_rings_add_box(floor, box, err))
            return false;
    }
    return true;
}

static sk_mesh *imagine_level(const sk_gap_job *work, const sk_npc *one, sk_error *err) {
    sk_shape floor = {0}, united = {0};
    bool ok = sk_shape_copy(&floor, &work->shape, err) &&
              add_areas(&floor, &work->everyone.unknown, work->walk->bounds, err) &&
              add_areas(&floor, &one->unknown, work->walk->bounds, err) &&
              sk_area_subtract(&floor, &(sk_shape){0}, &united, err);
    sk_mesh *mesh = ok ? sk_mesh_build(&united, err) : NULL;
    sk_shape_free(&floor);
    sk_shape_free(&united);
    return mesh;
}

static bool run_on_known_level(batch *gaps, const sk_npc *one, sk_error *err) {
    const sk_gap_job *work = gaps->work;
    gaps->level = &work->level;
    if (work->everyone.unknown.count + one->unknown.count == 0)
        return run_batch(gaps, err);
    sk_gap_level level = {0};
    sk_mesh *mesh = imagine_level(work, one, err);
    gaps->level = &level;
    bool ok = mesh && sk_gap_level_init(&level, mesh, work->chosen->rules, err) &&
              (!work->level.paths || sk_gap_level_add_paths(&level, err)) && run_batch(gaps, err);
    gaps->level = NULL;
    sk_gap_level_free(&level);
    sk_mesh_free(mesh);
    return ok;
}

/* Where an NPC with no track was seen: the ends of its segments, and places near them. */
static bool sample_segments(sk_npc *one, sk_error *err) {
    static const double shares[] = {0, 1 / 16.0, 0.25, 0.5, 0.75, 15 / 16.0, 1};
    bool ok = true;
    for (size_t i = 0; ok && i < one->segments.count * SK_COUNT(shares); i++) {
        const sk_observation *segment = &one->segments.items[i / SK_COUNT(shares)];
        double share = shares[i % SK_COUNT(shares)];
        sk_npc_pose pose = {segment->start.t + share * (segment->end.t - segment->start.t),
                            sk_lerp(segment->start.at, segment->end.at, share), NAN};
        ok = SK_PUSH(&one->seen, err, (sk_fix){pose, segment->cited});
    }
    return ok;
}

/* Puts what was seen on the gaps' clock: for a cyclic path, in the laps in which they may lie. */
static bool prepare_smooth(sk_npc *one, sk_error *err) {
    double period = one->path.period;
    bool ok = one->seen.count > 0 || sample_segments(one, err);
    for (size_t i = 0, count = one->seen.count; ok && period > 0 && i < count; i++) {
        one->seen.items[i].pose.t -= floor(one->seen.items[i].pose.t / period + 1) * period;
        for (int lap = 1; ok && lap <= 3; lap++) {
            sk_fix fix = one->seen.items[i];
            fix.pose.t += lap * period;
            ok = SK_PUSH(&one->seen, err, fix);
        }
    }
    return ok && sk_track_sort(&one->seen, err);
}

static bool find_gaps(sk_gap_job *work, sk_npc *one, sk_error *err) {
    if (one->segments.count == 0)
        return true;
    return sk_partial_path_build(&one->path, &work->grid, &one->segments, one->typed, &work->faults,
                                 err) &&
           (!(work->chosen->question.styles >> SK_STYLE_SMOOTH & 1) || prepare_smooth(one, err));
}

static bool is_too_long(const sk_gap_job *work, const sk_gap *gap) {
    return gap->t2 - gap->t1 > work->chosen->max_dt + SK_INSTANT;
}

static bool add_tasks(batch *gaps, const sk_npc *one, sk_error *err) {
    sk_gap_job *work = gaps->work;
    for (size_t i = 0; i < one->path.gaps.count; i++) {
        sk_found_gap found = one->path.gaps.items[i];
        if (!is_too_long(work, &found.gap) && !SK_PUSH(&gaps->tasks, err, (task){one, found}))
            return false;
    }
    return true;
}

static bool same_areas(const sk_areas *a, const sk_areas *b) {
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++)
        same =
            sk_same(a->items[i].min, b->items[i].min) && sk_same(a->items[i].max, b->items[i].max);
    return same;
}

bool sk_npcs_label(sk_gap_job *work, sk_npcs *list, sk_error *err) {
    bool ok = true;
    size_t all = 0;
    for (size_t i = 0; ok && i < list->count; i++) {
        ok = find_gaps(work, &list->items[i], err);
        for (size_t k = 0; k < list->items[i].path.gaps.count; k++)
            ++*(is_too_long(work, &list->items[i].path.gaps.items[k].gap) ? &work->too_long : &all);
    }
    if (all == 0)
        sk_meter_reach(&work->meter, 1);
    for (size_t i = 0; ok && i < list->count;) {
        batch gaps = {.work = work, .all = all};
        const sk_npc *first = &list->items[i];
        for (; ok && i < list->count && same_areas(&list->items[i].unknown, &first->unknown); i++)
            ok = add_tasks(&gaps, &list->items[i], err);
        ok = ok && (gaps.tasks.count == 0 || run_on_known_level(&gaps, first, err));
        SK_VEC_FREE(&gaps.tasks);
    }
    return ok;
}
