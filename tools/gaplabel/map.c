/* The work on one map, from its level to its last table. */
#include "gaplabel.h"

#include "run/level.h"

static bool load_level(job *work, sk_error *err) {
    const settings *chosen = work->chosen;
    work->rules = (sk_gap_rules){.cell = chosen->cell,
                                 .moves = chosen->moves,
                                 .tolerance = chosen->tolerance,
                                 .time_tolerance = chosen->time_tolerance,
                                 .memory = chosen->memory * 0x1p20};
    if (!sk_map_read_shape(work->map, "walk", &work->shape, err) ||
        !(work->walk = sk_mesh_build(&work->shape, err)) ||
        !sk_gap_level_init(&work->level, work->walk, work->rules, err))
        return false;
    bool tracked = chosen->eyes || (!chosen->one_gap && sk_map_has(work->map, "tracks"));
    return (!tracked || sk_gap_level_add_paths(&work->level, err)) &&
           sk_grid_init(&work->grid, &work->level, err);
}

static bool read_interests(job *work, sk_error *err) {
    if (!isnan(work->chosen->via.x) &&
        !sk_gap_check_place(&work->grid, work->chosen->via, true, err))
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

static bool label_tables(job *work, sk_error *err) {
    npcs list = {0};
    bool ok = gather_npcs(work, &list, err) && gather_knowledge(work, &list, err) &&
              sk_gap_tables_open(&work->tables, work->map, err) && label_npcs(work, &list, err);
    npcs_free(&list);
    return ok;
}

static bool report(const job *work, sk_error *err) {
    const char *name = work->map->name;
    size_t gaps = (size_t)work->tables.count;
    if (gaps > 0 && work->via_missed == gaps)
        return sk_fail(err, "the NPC cannot pass (%g, %g) in %s: move --via, or allow more time",
                       work->chosen->via.x, work->chosen->via.y,
                       gaps == 1 ? "the gap" : "any of the gaps");
    if (work->via_missed)
        sk_note("%s: --via is out of reach in %zu of %zu gaps, whose routes ignore it", name,
                work->via_missed, gaps);
    if (work->too_long)
        sk_note("%s: left out %zu gaps longer than --max-dt", name, work->too_long);
    if (gaps + work->too_long + work->refused == 0)
        sk_note("%s: there are no gaps: no NPC was seen, lost and seen again", name);
    return true;
}

bool label_map(sk_map *map, sk_error *err) {
    job work = {.map = map, .chosen = map->settings};
    bool ok = load_level(&work, err) && read_interests(&work, err) &&
              (work.chosen->eyes ? label_trace(&work, err) : label_tables(&work, err)) &&
              scores_write(&work.scores, map, err) && report(&work, err);
    scores_free(&work.scores);
    SK_VEC_FREE(&work.interests);
    npc_free(&work.everyone);
    sk_grid_free(&work.grid);
    sk_gap_level_free(&work.level);
    sk_mesh_free(work.walk);
    sk_shape_free(&work.shape);
    return ok;
}
