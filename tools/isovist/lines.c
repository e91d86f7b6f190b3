#include "isovist.h"

#include "sight/lines.h"

typedef struct {
    sk_view view;
    sk_places pairs;
    sk_lines *lines;
} spotter;

/* The rim of the view counts as inside it. */
static bool is_in_view(sk_view view, sk_point from, sk_point to) {
    return sk_distance(from, to) <= view.range &&
           (view.fov >= 360 || sk_same(from, to) ||
            fabs(sk_angle_wrap(sk_heading(sk_sub(to, from)) - view.heading)) <= view.fov / 2);
}

static bool answer_pair(void *context, size_t index, int worker, sk_answer *answer, sk_error *err) {
    (void)worker;
    (void)err;
    const spotter *work = context;
    sk_point from = work->pairs.points[2 * index];
    sk_point to = work->pairs.points[2 * index + 1];
    sk_answer_check_ends(answer, sk_lines_hold(work->lines, from), sk_lines_hold(work->lines, to));
    answer->values[0] = is_in_view(work->view, from, to) && sk_lines_clear(work->lines, from, to);
    return true;
}

bool write_sightlines(sk_map *map, const sk_mesh *mesh, sk_view view, sk_error *err) {
    const settings *chosen = map->settings;
    spotter work = {.view = view, .lines = sk_lines_build(mesh, err)};
    sk_query_batch batch = {.queries = &work.pairs,
                            .noun = "pair",
                            .value_count = 1,
                            .answer = answer_pair,
                            .context = &work};
    if (work.lines && sk_map_read_pairs(map, chosen->from, chosen->to, &work.pairs, err))
        batch.answers = sk_map_write(map, "sightlines", "pair visible problem", err);
    bool ok = batch.answers && sk_map_answer(map, &batch, err);
    sk_places_free(&work.pairs);
    sk_lines_free(work.lines);
    return ok;
}
