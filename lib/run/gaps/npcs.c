/* NPCs, and what is known of them, from the flags and from tables. */
#include "run/gaps/private.h"

#include <string.h>

void sk_npc_free(sk_npc *one) {
    free(one->name);
    free(one->key);
    SK_VEC_FREE(&one->seen);
    SK_VEC_FREE(&one->segments);
    SK_VEC_FREE(&one->truth);
    SK_VEC_FREE(&one->absences);
    SK_VEC_FREE(&one->unknown);
    SK_VEC_FREE(&one->path.gaps);
}

void sk_npcs_free(sk_npcs *list) {
    for (size_t i = 0; i < list->count; i++)
        sk_npc_free(&list->items[i]);
    SK_VEC_FREE(list);
}

static sk_citation cite(const sk_reader *row) {
    sk_origin origin = sk_reader_origin(row);
    return (sk_citation){origin.source, origin.line};
}

static void apply_defaults(const sk_gap_settings *chosen, sk_partial_path *path) {
    if (isnan(path->speed))
        path->speed = chosen->speed;
    if (isnan(path->period))
        path->period = isnan(chosen->period) ? 0 : chosen->period;
}

/* ---- Observations ---- */

static sk_npc_pose read_pose(const sk_reader *row, int t_column) {
    return (sk_npc_pose){sk_reader_number(row, t_column), sk_reader_point(row, t_column + 1),
                         sk_reader_number(row, t_column + 3)};
}

/* A speed or period may stand in any of an NPC's rows, but they must agree. */
static bool read_trait(const sk_reader *row, int column, double *trait, sk_error *err) {
    double value = sk_reader_number(row, column);
    const char *name = sk_reader_column(row, column)->name;
    if (isnan(value))
        return true;
    if (value <= 0)
        return sk_fail_row(err, row, "%s is %g, but must be above 0", name, value);
    if (!isnan(*trait) && *trait != value)
        return sk_fail_row(err, row, "%s is %g, but %g in an earlier row of this NPC", name, value,
                           *trait);
    *trait = value;
    return true;
}

static bool read_observations(sk_gap_job *work, sk_npcs *list, sk_error *err) {
    if (!sk_npcs_read_names(work, "observations", list, err))
        return false;
    sk_reader *rows =
        sk_map_read(work->map, "observations",
                    "npc t1 x1 y1 heading1 t2 x2 y2 heading2 speed period source", err);
    while (rows && sk_reader_next(rows)) {
        sk_npc *one;
        if (!sk_npcs_find(list, sk_reader_text(rows, 0), &one, err))
            return false;
        one->typed = sk_reader_is_empty(rows, 11);
        if (!read_trait(rows, 9, &one->path.speed, err) ||
            !read_trait(rows, 10, &one->path.period, err) ||
            !SK_PUSH(&one->segments, err,
                     (sk_observation){read_pose(rows, 1), read_pose(rows, 5), cite(rows)}))
            return false;
    }
    for (size_t i = 0; i < list->count; i++)
        apply_defaults(work->chosen, &list->items[i].path);
    return rows != NULL;
}

sk_writer *sk_gaps_rewrite(sk_gap_job *work, const char *table, const char *columns,
                           const char *cause, sk_error *err) {
    sk_map *map = work->map;
    sk_reader *rows = sk_dataset_read(map->dataset, table, map->name, "source", err);
    while (rows && sk_reader_next(rows)) {
        if (sk_reader_is_empty(rows, 0)) {
            sk_error_set_at(err, sk_reader_origin(rows),
                            "gaplabel makes the table \"%s\" from %s, and would overwrite this "
                            "row; give one or the other",
                            table, cause);
            return NULL;
        }
    }
    return rows ? sk_map_write(map, table, columns, err) : NULL;
}

sk_writer *sk_gaps_rewrite_observations(sk_gap_job *work, const char *cause, sk_error *err) {
    return sk_gaps_rewrite(work, "observations",
                           "npc source t1 x1 y1 heading1 t2 x2 y2 heading2 speed period", cause,
                           err);
}

bool sk_npc_write(sk_writer *writer, const sk_npc *one, const char *source, sk_error *err) {
    for (size_t i = 0; i < one->segments.count; i++) {
        sk_npc_pose start = one->segments.items[i].start, end = one->segments.items[i].end;
        sk_put_text(writer, one->name);
        sk_put_text(writer, source);
        if (!SK_PUT_ROW(writer, err, start.t, start.at.x, start.at.y, start.heading, end.t,
                        end.at.x, end.at.y, end.heading, one->path.speed,
                        one->path.period > 0 ? one->path.period : NAN))
            return false;
    }
    return true;
}

/* ---- Tracks ---- */

static bool read_fixes(sk_gap_job *work, sk_npcs *list, sk_error *err) {
    bool alone = sk_names_number_rows(work, "tracks");
    if (alone)
        sk_note("%s: the NPC's name only numbers the rows of tracks, so they are all one NPC's",
                work->map->name);
    if (!(alone ? sk_npcs_add(list, "npc", err) : sk_npcs_read_names(work, "tracks", list, err)))
        return false;
    sk_reader *rows = sk_map_read(work->map, "tracks", "npc t x y heading", err);
    while (rows && sk_reader_next(rows)) {
        sk_fix fix = {read_pose(rows, 1), cite(rows)};
        if (isnan(fix.pose.at.x) != isnan(fix.pose.at.y)) {
            sk_error_set_at(err, sk_reader_origin(rows),
                            "give both x and y, or neither if the NPC was lost");
            if (!sk_faults_forgive(&work->faults, err))
                return false;
            fix.pose.at.x = NAN;
        }
        sk_npc *one;
        if (!sk_npcs_find(list, alone ? "npc" : sk_reader_text(rows, 0), &one, err) ||
            !SK_PUSH(&one->seen, err, fix))
            return false;
    }
    return rows != NULL;
}

static bool observe_track(sk_gap_job *work, sk_npc *one, sk_error *err) {
    double hole = work->chosen->hole, speed = 0;
    bool ok =
        sk_track_sort(&one->seen, err) &&
        sk_track_check_places(&one->seen, &work->grid, &work->faults, err) &&
        (!isnan(hole) || sk_track_usual_hole(&one->seen, &hole, err)) &&
        (!work->chosen->own_speed || sk_track_speed(&one->seen, &work->grid, hole, &speed, err));
    one->path.speed = speed > 0 ? speed : NAN;
    apply_defaults(work->chosen, &one->path);
    return ok && sk_track_observe(&one->segments, &one->seen, &work->grid, hole, err);
}

static bool read_tracks(sk_gap_job *work, sk_npcs *list, sk_error *err) {
    sk_writer *writer = read_fixes(work, list, err)
                            ? sk_gaps_rewrite_observations(work, "the table \"tracks\"", err)
                            : NULL;
    bool ok = writer != NULL;
    for (size_t i = 0; ok && i < list->count; i++)
        ok = observe_track(work, &list->items[i], err) &&
             sk_npc_write(writer, &list->items[i], "tracks", err);
    return ok;
}

static bool make_one_gap(sk_gap_job *work, sk_npcs *list, sk_error *err) {
    const sk_gap_settings *chosen = work->chosen;
    if (!sk_gap_check_place(&work->grid, chosen->from, true, err))
        return sk_fail_in(err, "--from");
    if (!sk_gap_check_place(&work->grid, chosen->to, true, err))
        return sk_fail_in(err, "--to");
    sk_gap gap = {.from = chosen->from,
                  .to = chosen->to,
                  .t2 = chosen->dt,
                  .heading = chosen->heading,
                  .speed = chosen->speed,
                  .period = isnan(chosen->period) ? 0 : chosen->period};
    return SK_PUSH(list, err, (sk_npc){0}) &&
           SK_PUSH(&list->items[0].path.gaps, err, (sk_found_gap){.gap = gap});
}

bool sk_npcs_gather(sk_gap_job *work, sk_npcs *list, sk_error *err) {
    const sk_dataset *dataset = work->map->dataset;
    if (work->chosen->one_gap)
        return make_one_gap(work, list, err);
    if (sk_map_has(work->map, "tracks"))
        return read_tracks(work, list, err);
    if (work->chosen->own_speed && !sk_dataset_has(dataset, "tracks"))
        return sk_fail_usage(err, "--own-speed goes with tracks=FILE.csv");
    if (sk_dataset_has(dataset, "observations"))
        return read_observations(work, list, err);
    if (sk_dataset_has(dataset, "tracks"))
        return true;
    return sk_fail(err, "no table \"observations\": give --from X,Y --to X,Y --dt T, "
                        "observations=FILE.csv, tracks=FILE.csv, or a trace and --eyes");
}

/* ---- Absences, unknown areas and the truth ---- */

static sk_box read_area(const sk_reader *row, int x1_column) {
    sk_point corner = sk_reader_point(row, x1_column);
    return sk_box_with((sk_box){corner, corner}, sk_reader_point(row, x1_column + 2));
}

static bool add_absence(sk_npc *one, const sk_reader *row, sk_error *err) {
    sk_absence absence = {read_area(row, 3), sk_reader_number(row, 1), sk_reader_number(row, 2)};
    if (absence.t2 < absence.t1)
        return sk_fail_row(err, row, "it ends before it starts: t2 is %g, and t1 is %g", absence.t2,
                           absence.t1);
    return SK_PUSH(&one->absences, err, absence);
}

static bool add_unknown(sk_npc *one, const sk_reader *row, sk_error *err) {
    return SK_PUSH(&one->unknown, err, read_area(row, 1));
}

static bool add_truth(sk_npc *one, const sk_reader *row, sk_error *err) {
    sk_npc_pose pose = {sk_reader_number(row, 1), sk_reader_point(row, 2), NAN};
    return isnan(pose.at.x + pose.at.y) || SK_PUSH(&one->truth, err, (sk_fix){pose, cite(row)});
}

typedef bool row_taker(sk_npc *one, const sk_reader *row, sk_error *err);

/* Hands each row to the NPC in its first column. The gap of the flags goes by the default name. */
static bool deal_rows(sk_gap_job *work, sk_npcs *list, const char *table, const char *columns,
                      row_taker *take, sk_error *err) {
    if (!sk_map_has(work->map, table))
        return true;
    sk_reader *rows = sk_map_read(work->map, table, columns, err);
    bool alone = take == add_truth && list->count == 1 && sk_names_number_rows(work, table);
    for (bool warned = false; rows && sk_reader_next(rows);) {
        const char *name = alone ? "npc" : sk_reader_text(rows, 0);
        sk_npc *one = &work->everyone;
        if (*name && !sk_npcs_find(list, name, &one, err))
            return false;
        if (!one && work->chosen->one_gap && strcmp(name, "npc") == 0)
            one = &list->items[0];
        if (one && !take(one, rows, err))
            return false;
        if (!one && !warned && !work->chosen->one_gap) {
            sk_citation row = cite(rows);
            sk_warn("%s:%u: the NPC \"%s\" was never observed, so such rows are not used",
                    row.source, row.line, name);
            warned = true;
        }
    }
    return rows != NULL;
}

bool sk_npcs_inform(sk_gap_job *work, sk_npcs *list, sk_error *err) {
    bool ok = (!work->chosen->absences ||
               deal_rows(work, list, "absences", "npc t1 t2 x1 y1 x2 y2", add_absence, err)) &&
              (!work->chosen->unknown ||
               deal_rows(work, list, "unknown", "npc x1 y1 x2 y2", add_unknown, err)) &&
              deal_rows(work, list, "truth", "npc t x y", add_truth, err);
    for (size_t i = 0; ok && i < list->count; i++)
        ok = sk_track_sort(&list->items[i].truth, err);
    return ok;
}
