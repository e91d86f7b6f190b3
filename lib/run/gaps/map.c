/* The work on one map, from its level to its last table. */
#include "run/gaps/private.h"

static bool load_level(sk_gap_job *work, sk_error *err) {
    const sk_gap_settings *chosen = work->chosen;
    if (!sk_map_read_shape(work->map, "walk", &work->shape, err) ||
        !(work->walk = sk_mesh_build(&work->shape, err)) ||
        !sk_gap_level_init(&work->level, work->walk, chosen->rules, err))
        return false;
    bool tracked = chosen->eyes_team || chosen->question.styles >> SK_STYLES ||
                   (!chosen->one_gap && sk_map_has(work->map, "tracks"));
    return (!tracked || sk_gap_level_add_paths(&work->level, err)) &&
           sk_grid_init(&work->grid, &work->level, err);
}

static bool read_interests(sk_gap_job *work, sk_error *err) {
    if (!isnan(work->chosen->question.via.x) &&
        !sk_gap_check_place(&work->grid, work->chosen->question.via, true, err))
        return sk_fail_in(err, "--via");
    if (!sk_map_has(work->map, "interests"))
        return true;
    sk_reader *rows = sk_map_read(work->map, "interests", "x y", err);
    while (rows && sk_reader_next(rows)) {
        sk_point point = sk_reader_point(rows, 0);
        sk_error why;
        if (!sk_gap_check_place(&work->grid, point, true, &why))
            return sk_fail_row(err, rows, "%s; an interest is a place where an NPC can stand",
                               why.message);
        if (!SK_PUSH(&work->interests, err, point))
            return false;
    }
    return rows != NULL;
}

static bool label_tables(sk_gap_job *work, sk_error *err) {
    sk_npcs list = {0};
    bool ok = sk_npcs_gather(work, &list, err) && sk_npcs_inform(work, &list, err) &&
              sk_gap_tables_open(&work->tables, work->map, err) && sk_npcs_label(work, &list, err);
    sk_npcs_free(&list);
    return ok;
}

static bool report(const sk_gap_job *work, sk_error *err) {
    const char *name = work->map->name;
    size_t gaps = (size_t)work->tables.count;
    if (gaps > 0 && work->via_missed == gaps)
        return sk_fail(err, "the NPC cannot pass (%g, %g) in %s: move --via, or allow more time",
                       work->chosen->question.via.x, work->chosen->question.via.y,
                       gaps == 1 ? "the gap" : "any of the gaps");
    if (work->via_missed)
        sk_note("%s: --via is out of reach in %zu of %zu gaps, whose routes ignore it", name,
                work->via_missed, gaps);
    if (work->too_long)
        sk_note("%s: left out %zu gaps longer than --max-dt", name, work->too_long);
    if (work->faults.count > SK_FAULTS_TOLD)
        sk_warn("%s: passed over %zu more such faults", name, work->faults.count - SK_FAULTS_TOLD);
    if (gaps + work->too_long + work->faults.count == 0)
        sk_note("%s: there are no gaps: no NPC was seen, lost and seen again", name);
    return true;
}

bool sk_map_label_gaps(sk_map *map, const sk_gap_settings *chosen, sk_error *err) {
    sk_gap_job work = {
        .map = map, .chosen = chosen, .faults = {chosen->keep_going, .subject = map->name}};
    /* Among many maps, the count of those is the better measure. */
    atomic_llong done = 0;
    if (sk_dataset_map_count(map->dataset) < 10)
        work.meter = sk_meter_start(&done);
    bool ok =
        load_level(&work, err) && read_interests(&work, err) &&
        (work.chosen->eyes_team ? sk_gaps_from_trace(&work, err) : label_tables(&work, err)) &&
        sk_scores_write(&work.scores, map, err) && report(&work, err);
    sk_scores_free(&work.scores);
    SK_VEC_FREE(&work.interests);
    sk_npc_free(&work.everyone);
    sk_grid_free(&work.grid);
    sk_gap_level_free(&work.level);
    sk_mesh_free(work.walk);
    sk_shape_free(&work.shape);
    return ok;
}
