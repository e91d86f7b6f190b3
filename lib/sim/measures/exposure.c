/* --exposure: how much the guards would notice a hider at the centre of each cell of the floor. */
#include "sim/floor.h"
#include "sim/measure.h"

typedef struct {
    sk_span cell;
} settings;

static const sk_option options[] = {
    {SK_SETTING("exposure", LENGTH, settings, cell), "CELL", NULL,
     "also write how much the guards see of each cell of this size", "(0,)"},
    {0},
};

/* In ticks. */
typedef struct {
    int64_t seen, unseen_since, longest_unseen;
} cell_tally;

typedef struct {
    sk_floor_view view;
    cell_tally *cells;
    int64_t ticks;
} exposure;

static double cell_side(const sk_scenario *scenario) {
    settings own;
    sk_settings_fill(&scenario->settings, options, &own);
    return sk_world_length(scenario->world, own.cell);
}

static bool wanted(const sk_scenario *scenario) {
    return !isnan(cell_side(scenario));
}

static bool prepare(sk_scenario *scenario, const void **shared, sk_error *err) {
    const sk_floor *floor = sk_scenario_cache(scenario, &sk_floor_cache, cell_side(scenario), err);
    *shared = floor;
    return (floor && (floor->count > 0 ||
                      sk_fail(err, "no cell has a walkable centre: use smaller ones"))) ||
           sk_fail_in(err, "--exposure");
}

static bool start(sk_tally *tally, sk_error *err) {
    exposure *state;
    if (SK_ARENA_NEW(tally->arena, state, 1))
        SK_ARENA_NEW(tally->arena, state->cells, ((const sk_floor *)tally->shared)->count);
    tally->state = state;
    return sk_arena_ok(tally->arena, err);
}

static bool tick(sk_tally *tally, sk_error *err) {
    exposure *state = tally->state;
    int64_t now = state->ticks++;
    int count;
    const sk_agent *guards = sk_episode_team(tally->episode, SK_GUARDS, &count);
    for (const sk_agent *guard = guards; guard < guards + count; guard++) {
        if (!sk_floor_look(&state->view, tally->shared, sk_episode_vision(tally->episode),
                           &sk_scenario_body(tally->scenario, SK_GUARDS, guard->id)->cone,
                           sk_mesh_locate(tally->scenario->world->sight, guard->position),
                           guard->facing, err))
            return false;
        for (size_t i = 0; i < state->view.seen.count; i++) {
            cell_tally *own = &state->cells[state->view.seen.items[i]];
            own->seen += own->unseen_since <= now;
            own->longest_unseen = SK_MAX(own->longest_unseen, now - own->unseen_since);
            own->unseen_since = now + 1;
        }
    }
    return true;
}

/* The start and the end of the episode bound an unseen spell too. */
static bool end(sk_tally *tally, sk_error *err) {
    const exposure *state = tally->state;
    const sk_floor *floor = tally->shared;
    for (int32_t i = 0; i < floor->count; i++) {
        cell_tally own = state->cells[i];
        int64_t longest = SK_MAX(own.longest_unseen, state->ticks - own.unseen_since);
        const double row[] = {floor->centres[i].at.x, floor->centres[i].at.y,
                              100 * (double)own.seen / (double)SK_MAX(state->ticks, 1),
                              (double)longest / tally->scenario->rate, floor->cell};
        for (size_t column = 0; column < SK_COUNT(row); column++)
            if (!SK_PUSH(&tally->rows, err, row[column]))
                return false;
    }
    return true;
}

static void finish(sk_tally *tally) {
    sk_floor_view_free(&((exposure *)tally->state)->view);
}

const sk_measure sk_measure_exposure = {
    .options = options,
    .table = "exposure",
    .columns = "x y seen_pct longest_unseen cell",
    .wanted = wanted,
    .prepare = prepare,
    .start = start,
    .tick = tick,
    .end = end,
    .finish = finish,
};
