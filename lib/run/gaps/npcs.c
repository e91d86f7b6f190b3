/* NPCs, and what is known of them, from the flags and from tables. */
#include "run/gaps/private.h"

#include "base/number.h"

#include <string.h>
#include <utf8proc.h>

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

/* ---- Names ---- */

/* An accent may be one character with its letter, or follow it. The caller frees the key. */
static char *key_of(const char *name, sk_error *err) {
    const char *at = name;
    while (*at && (unsigned char)*at < 0x80)
        at++;
    char *key = *at ? (char *)utf8proc_NFC((const utf8proc_uint8_t *)name) : NULL;
    return key ? key : sk_strdup(name, err);
}

/* As strcmp, but shorter numbers first, so that NPC 2 comes before NPC 10. */
static int compare_names(const void *first, const void *second, void *context) {
    const char *a = ((const sk_npc *)first)->key, *b = ((const sk_npc *)second)->key;
    (void)context;
    return strverscmp(a, b);
}

static int compare_to_key(const void *key, const void *one) {
    return strverscmp(key, ((const sk_npc *)one)->key);
}

/* Sets `one` to the NPC of that name, or NULL. */
static bool find_npc(const sk_npcs *list, const char *name, sk_npc **one, sk_error *err) {
    char *key = key_of(name, err);
    bool ok = key != NULL, named = list->count > 0 && list->items[0].key;
    *one =
        ok && named ? bsearch(key, list->items, list->count, sizeof(sk_npc), compare_to_key) : NULL;
    free(key);
    return ok;
}

/* A column `id` is taken for the NPC, but one that goes up by 1 in every row only numbers them. */
static bool numbers_rows(const sk_gap_job *work, const char *table) {
    sk_error unused;
    sk_reader *rows = sk_dataset_read(work->map->dataset, table, work->map->name, "npc", &unused);
    bool rising = rows && sk_reader_rows(rows) > 2;
    for (int64_t id = 0, last = 0, row = 0; rising && sk_reader_next(rows); last = id, row++)
        rising = sk_integer_parse(sk_reader_text(rows, 0), &id) &&
                 (row == 0 || (id > last && id - 1 == last));
    if (rows)
        sk_reader_close(rows);
    return rising;
}

static bool merge_names(sk_npcs *list, sk_error *err) {
    if (!sk_sort(list->items, list->count, sizeof(sk_npc), compare_names, NULL, err))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (kept && strcmp(list->items[kept - 1].key, list->items[i].key) == 0)
            sk_npc_free(&list->items[i]);
        else
            list->items[kept++] = list->items[i];
    }
    list->count = kept;
    return true;
}

/* As strcasecmp, and blind to spaces and stops at the end. */
static int compare_loosely(const void *first, const void *second, void *context) {
    const char *names[2] = {*(const char *const *)first, *(const char *const *)second};
    size_t lengths[2];
    (void)context;
    for (int i = 0; i < 2; i++) {
        lengths[i] = strlen(names[i]);
        while (lengths[i] > 0 && strchr(" .", names[i][lengths[i] - 1]))
            lengths[i]--;
    }
    int order = strncasecmp(names[0], names[1], SK_MIN(lengths[0], lengths[1]));
    return order ? order : SK_COMPARE(lengths[0], lengths[1]);
}

/* A slip in one row's name would quietly split an NPC in two. */
static bool warn_of_like_names(const sk_npcs *list, const char *table, sk_error *err) {
    const char **names;
    if (!SK_NEW(names, list->count, err))
        return false;
    for (size_t i = 0; i < list->count; i++)
        names[i] = list->items[i].name;
    bool ok = sk_sort(names, list->count, sizeof *names, compare_loosely, NULL, err);
    for (size_t i = 1; ok && i < list->count; i++) {
        if (compare_loosely(&names[i - 1], &names[i], NULL) == 0) {
            sk_warn("%s: \"%s\" and \"%s\" count as two NPCs; if they are one, spell them alike",
                    table, names[i - 1], names[i]);
            break;
        }
    }
    free(names);
    return ok;
}

static bool add_npc(sk_npcs *list, const char *name, sk_error *err) {
    if (!SK_PUSH(list, err, (sk_npc){.path = {.speed = NAN, .period = NAN}}))
        return false;
    sk_npc *one = &list->items[list->count - 1];
    return (one->name = sk_strdup(name, err)) && (one->key = key_of(name, err));
}

/* Fills the list with the NPCs that a table names. */
static bool read_names(sk_gap_job *work, const char *table, sk_npcs *list, sk_error *err) {
    sk_reader *rows = sk_map_read(work->map, table, "npc", err);
    for (size_t merged = 0; rows && sk_reader_next(rows);) {
        if (!add_npc(list, sk_reader_text(rows, 0), err))
            return false;
        if (list->count > 2 * merged + 1024) {
            if (!merge_names(list, err))
                return false;
            merged = list->count;
        }
    }
    return rows && merge_names(list, err) && warn_of_like_names(list, table, err);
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
    if (!read_names(work, "observations", list, err))
        return false;
    sk_reader *rows =
        sk_map_read(work->map, "observations",
                    "npc t1 x1 y1 heading1 t2 x2 y2 heading2 speed period source", err);
    while (rows && sk_reader_next(rows)) {
        sk_npc *one;
        if (!find_npc(list, sk_reader_text(rows, 0), &one, err))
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
    bool alone = numbers_rows(work, "tracks");
    if (alone)
        sk_note("%s: the NPC's name only numbers the rows of tracks, so they are all one NPC's",
                work->map->name);
    if (!(alone ? add_npc(list, "npc", err) : read_names(work, "tracks", list, err)))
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
        if (!find_npc(list, alone ? "npc" : sk_reader_text(rows, 0), &one, err) ||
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
    bool alone = take == add_truth && list->count == 1 && numbers_rows(work, table);
    for (bool warned = false; rows && sk_reader_next(rows);) {
        const char *name = alone ? "npc" : sk_reader_text(rows, 0);
        sk_npc *one = &work->everyone;
        if (*name && !find_npc(list, name, &one, err))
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
