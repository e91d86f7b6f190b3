/* The tables of simulate: a traced episode, and exposure. */
#include "subject.h"

#include "base/sort.h"
#include "cli/level.h"
#include "draw/axis.h"

#include <string.h>

/* Steps to the next row of the subject's episode. The first two columns are run and episode. */
static bool next_of_episode(sk_reader *rows, const run_row *run) {
    while (rows && sk_reader_next(rows)) {
        int order = strcmp(sk_reader_text(rows, 0), run->run);
        if (order == 0)
            order = SK_COMPARE(sk_reader_integer(rows, 1), run->episode);
        if (order >= 0)
            return order == 0;
    }
    return false;
}

/* Reads a table that may be absent, which then has no rows. */
static sk_reader *read_optional(const subject *shown, const char *table, const char *columns,
                                sk_error *err) {
    return sk_dataset_read(shown->map->stage->dataset, table, shown->map->name, columns, err);
}

static sk_team team_of(const sk_reader *rows, int column) {
    return strcmp(sk_reader_text(rows, column), "hider") == 0 ? SK_TEAM_HIDERS : SK_TEAM_GUARDS;
}

static bool read_trace(const subject *shown, sk_playback *playback, sk_error *err) {
    sk_reader *rows =
        sk_map_read(shown->map, "trace", "run episode t team agent x y heading seen", err);
    while (next_of_episode(rows, shown->run)) {
        sk_pose pose = {.at = sk_reader_point(rows, 5),
                        .heading = sk_reader_number(rows, 7),
                        .seen = sk_reader_integer(rows, 8) != 0};
        if (!sk_playback_add(playback, sk_reader_number(rows, 2), team_of(rows, 3),
                             sk_reader_integer(rows, 4), pose, err))
            return false;
    }
    return rows && (playback->times.count > 0 || sk_fail(err, "the episode has no trace"));
}

static bool read_cones(const subject *shown, sk_playback *playback, sk_error *err) {
    sk_reader *rows = read_optional(shown, "cones", "run episode team sight fov rays", err);
    while (next_of_episode(rows, shown->run))
        playback->sight[team_of(rows, 2)] =
            (sk_eyesight){sk_reader_number(rows, 3), sk_reader_number(rows, 4),
                          (int)sk_clamp(sk_reader_number(rows, 5), 0, INT32_MAX)};
    return rows != NULL;
}

static int compare_ids(const void *a, const void *b) {
    return SK_COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}

static bool read_changes(const subject *shown, const sk_places *segments, sk_playback *playback,
                         sk_error *err) {
    sk_reader *rows = sk_map_read(shown->map, "beliefs", "run episode t segment value", err);
    while (next_of_episode(rows, shown->run)) {
        int64_t id = sk_reader_integer(rows, 3);
        const int64_t *found = bsearch(&id, segments->ids, segments->count, sizeof id, compare_ids);
        if (!found)
            return sk_fail_row(err, rows,
                               "there is no segment %lld: the episode was played on other "
                               "segments; draw it with those, or --without belief",
                               (long long)id);
        sk_belief_change change = {sk_reader_number(rows, 2), (uint32_t)(found - segments->ids),
                                   (float)sk_clamp(sk_reader_number(rows, 4), 0, 1)};
        if (!SK_PUSH(&playback->beliefs, err, change))
            return false;
    }
    return rows != NULL;
}

static bool read_beliefs(const subject *shown, sk_playback *playback, sk_error *err) {
    if (!has_layer(shown->layers, "belief") || !sk_map_has(shown->map, "beliefs") ||
        !sk_map_has(shown->map, "segments"))
        return true;
    sk_places segments = {0};
    bool ok = sk_map_read_lines(shown->map, "segments", &segments, err) &&
              read_changes(shown, &segments, playback, err);
    for (size_t i = 0; ok && playback->beliefs.count > 0 && i < 2 * segments.count; i++)
        ok = SK_PUSH(&playback->segments, err, segments.points[i]);
    sk_places_free(&segments);
    return ok;
}

/* The columns from the third on are t, team, agent, target, x and y. */
static bool add_remark(sk_playback *playback, const sk_reader *rows, sk_remark_kind kind,
                       const char *text, sk_error *err) {
    sk_remark remark = {.time = sk_reader_number(rows, 2),
                        .kind = kind,
                        .team = team_of(rows, 3),
                        .agent = sk_reader_integer(rows, 4),
                        .target = sk_reader_is_empty(rows, 5) ? -1 : sk_reader_integer(rows, 5),
                        .at = sk_reader_point(rows, 6),
                        .text = sk_arena_strdup(&playback->arena, text)};
    if (isnan(remark.at.y))
        remark.at.x = NAN;
    return sk_arena_ok(&playback->arena, err) && SK_PUSH(&playback->remarks, err, remark);
}

static bool read_events(const subject *shown, sk_playback *playback, sk_error *err) {
    sk_reader *rows =
        read_optional(shown, "events", "run episode t team agent target x y kind text", err);
    while (next_of_episode(rows, shown->run))
        for (sk_remark_kind kind = 0; kind < SK_REMARK_MESSAGE; kind++)
            if (strcmp(sk_reader_text(rows, 8), sk_remark_name(kind)) == 0 &&
                !add_remark(playback, rows, kind, sk_reader_text(rows, 9), err))
                return false;
    return rows != NULL;
}

static bool read_messages(const subject *shown, sk_playback *playback, sk_error *err) {
    sk_reader *rows =
        read_optional(shown, "messages", "run episode t team sender receiver x y text number", err);
    sk_text words = {0};
    bool ok = rows != NULL;
    while (ok && next_of_episode(rows, shown->run)) {
        sk_text_clear(&words);
        sk_text_add(&words, sk_reader_text(rows, 8));
        if (!sk_reader_is_empty(rows, 9))
            sk_text_printf(&words, "%s%g", words.length ? " " : "", sk_reader_number(rows, 9));
        ok = sk_text_ok(&words, err) &&
             add_remark(playback, rows, SK_REMARK_MESSAGE, sk_text_string(&words), err);
    }
    sk_text_free(&words);
    return ok;
}

static int compare_remarks(const void *a, const void *b, void *unused) {
    (void)unused;
    return SK_COMPARE(((const sk_remark *)a)->time, ((const sk_remark *)b)->time);
}

bool read_playback(const subject *shown, sk_playback *playback, sk_error *err) {
    playback->tolerance = sk_map_precision(sk_shape_bounds(&shown->sight));
    return read_trace(shown, playback, err) && read_cones(shown, playback, err) &&
           read_beliefs(shown, playback, err) && read_events(shown, playback, err) &&
           read_messages(shown, playback, err) &&
           sk_sort(playback->remarks.items, playback->remarks.count, sizeof(sk_remark),
                   compare_remarks, NULL, err);
}

typedef struct {
    sk_point at;
    double seen_pct, longest_unseen;
} exposed_cell;

typedef struct {
    SK_VEC(exposed_cell) cells;
    double side;
} exposure;

static int compare_cells(const void *left, const void *right, void *unused) {
    (void)unused;
    const exposed_cell *a = left, *b = right;
    return a->at.y != b->at.y ? SK_COMPARE(a->at.y, b->at.y) : SK_COMPARE(a->at.x, b->at.x);
}

/* Leaves one cell for each place: the episodes' mean share, and their longest wait. */
static void pool_episodes(exposure *table) {
    exposed_cell *cells = table->cells.items;
    size_t kept = 0;
    for (size_t first = 0, end = 0; first < table->cells.count; first = end) {
        exposed_cell pooled = {.at = cells[first].at};
        for (; end < table->cells.count && sk_same(cells[end].at, pooled.at); end++) {
            pooled.seen_pct += cells[end].seen_pct;
            pooled.longest_unseen = SK_MAX(pooled.longest_unseen, cells[end].longest_unseen);
        }
        pooled.seen_pct /= (double)(end - first);
        cells[kept++] = pooled;
    }
    table->cells.count = kept;
}

static bool read_exposure(const subject *shown, exposure *table, sk_error *err) {
    sk_reader *rows =
        sk_map_read(shown->map, "exposure", "run episode x y seen_pct longest_unseen cell", err);
    if (!rows)
        return false;
    while (sk_reader_next(rows)) {
        if (strcmp(sk_reader_text(rows, 0), shown->run->run) != 0 ||
            (shown->asked->episode >= 0 && sk_reader_integer(rows, 1) != shown->asked->episode))
            continue;
        table->side = sk_reader_number(rows, 6);
        if (!(table->side > 0))
            return sk_fail_row(err, rows, "cell must be above 0");
        exposed_cell cell = {sk_reader_point(rows, 2), sk_reader_number(rows, 4),
                             sk_reader_number(rows, 5)};
        if (!SK_PUSH(&table->cells, err, cell))
            return false;
    }
    if (!sk_sort(table->cells.items, table->cells.count, sizeof(exposed_cell), compare_cells, NULL,
                 err))
        return false;
    pool_episodes(table);
    return true;
}

static bool add_exposed_cells(sk_scene *scene, const subject *shown, sk_look look, bool waits,
                              sk_error *err) {
    exposure table = {0};
    bool ok = read_exposure(shown, &table, err);
    look.kind = SK_LAYER_CELLS;
    look.size = table.side;
    sk_look blind = {look.name, "never seen", SK_LAYER_CELLS, .paint = {waits ? SK_INK : SK_PINK},
                     .size = table.side};
    for (int never = 0; ok && never <= 1; never++) {
        sk_scene_layer(scene, never ? blind : look);
        for (size_t i = 0; i < table.cells.count; i++) {
            const exposed_cell *cell = &table.cells.items[i];
            if ((cell->seen_pct == 0) == never)
                sk_scene_mark(scene, cell->at, waits ? cell->longest_unseen : cell->seen_pct, NULL);
        }
    }
    SK_VEC_FREE(&table.cells);
    return ok;
}

bool add_exposure(sk_scene *scene, const subject *shown, sk_error *err) {
    sk_look look = {"exposure", "seen, % of the time", .scale = {.ramp = SK_RAMP_COOL}};
    return add_exposed_cells(scene, shown, look, false, err);
}

bool add_unseen(sk_scene *scene, const subject *shown, sk_error *err) {
    sk_look look = {"unseen", "longest time unseen, s", .scale = {.ramp = SK_RAMP_WARM}};
    return add_exposed_cells(scene, shown, look, true, err);
}
