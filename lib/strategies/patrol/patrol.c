/* `patrol`: keeps the whole floor freshly seen. The squad shares when each cell was last seen. A
 * guard heads for the cell that has waited longest, less a price for the walk, until it sees it. */
#include "base/vectors.h"
#include "sim/floor.h"
#include "strategies/common/alarm.h"
#include "strategies/common/least.h"

static const double look_interval = 0.1; /* seconds */
static const double cells_in_range = 14;
static const double most_cells = 20000;

/* Seconds of a cell's waiting that a second's walk to it outweighs. */
static const double walk_price = 4;
/* The same for each second by which a team mate, from its own goal, would be there sooner. */
static const double overlap_price = 12;

typedef struct {
    sk_floor floor;
    sk_targets *cells;
} beat;

typedef struct {
    int32_t goal;     /* a cell, or SK_NONE */
    double chosen_at; /* seconds */
    double *onward;   /* by cell: the path distance from its goal */
} patroller;

typedef struct {
    double *seen_at; /* by cell */
    double *spare;
    patroller *guards; /* by member */
    sk_least onward;   /* of those that have goals */
    bool *shut;        /* every door */
    sk_floor_view view;
    sk_alarm alarm;
} watch;

static void clear(void *built) {
    beat *level = built;
    sk_targets_free(level->cells);
    sk_floor_free(&level->floor);
}

static bool build(void *zeroed, const sk_world *world, double cell, sk_error *err) {
    beat *level = zeroed;
    if (sk_floor_build(&level->floor, world, cell, err))
        level->cells = sk_targets_build(world->paths, level->floor.centres,
                                        (size_t)level->floor.count, world->threads, err);
    return level->cells != NULL;
}

static bool prepare(sk_role *role, sk_error *err) {
    static const sk_cache cache = {sizeof(beat), build, clear};
    double area = role->world->walk->area;
    double cell = sk_clamp(role->body[SK_GUARDS].cone.range / cells_in_range,
                           sqrt(area / most_cells), sqrt(area / 1000));
    return sk_role_share(role, &cache, fmax(cell, role->world->size / 4000), err);
}

static bool start(sk_squad *squad, sk_error *err) {
    int32_t cells = ((const beat *)squad->role->shared)->floor.count;
    watch *state;
    if (!SK_ARENA_NEW(squad->arena, state, 1) ||
        !SK_ARENA_NEW(squad->arena, state->guards, squad->size))
        return sk_fail_memory(err);
    SK_ARENA_NEW(squad->arena, state->seen_at, cells);
    SK_ARENA_NEW(squad->arena, state->spare, cells);
    for (int i = 0; i < squad->size; i++) {
        state->guards[i].goal = SK_NONE;
        SK_ARENA_NEW(squad->arena, state->guards[i].onward, sk_padded(cells));
    }
    sk_least_init(&state->onward, squad->size, cells, squad->arena);
    SK_ARENA_NEW(squad->arena, state->shut, squad->vision->closed.count);
    for (int door = 0; state->shut && door < squad->vision->closed.count; door++)
        state->shut[door] = true;
    sk_alarm_init(&state->alarm, squad);
    squad->state = state;
    return sk_arena_ok(squad->arena, err);
}

static void finish(sk_squad *squad) {
    sk_floor_view_free(&((watch *)squad->state)->view);
}

/* It counts nothing seen through a door, so that a hider who opens one changes no guard's way. */
static bool look(sk_squad *squad, sk_error *err) {
    watch *state = squad->state;
    sk_vision vision = *squad->vision;
    vision.closed.shut = state->shut;
    const beat *level = squad->role->shared;
    for (int i = 0; i < squad->size; i++) {
        int id = squad->members[i];
        if (!sk_floor_look(&state->view, &level->floor, &vision, &sk_squad_body(squad, id)->cone,
                           sk_agent_eye(&squad->team[id]), squad->team[id].facing, err))
            return false;
        for (size_t seen = 0; seen < state->view.seen.count; seen++)
            state->seen_at[state->view.seen.items[seen]] = squad->time;
    }
    return true;
}

/* After a chase, the nearer a cell is to where the hider was lost, the more overdue it is. */
static bool suspect_all(sk_squad *squad, sk_error *err) {
    watch *state = squad->state;
    const beat *level = squad->role->shared;
    sk_place lost =
        sk_mesh_nearest(squad->world->walk, state->alarm.chase.quarry[0].position, SK_NONE);
    if (!sk_targets_distances(level->cells, squad->finder, lost, state->spare, err))
        return false;
    double speed = fmax(squad->role->body[SK_GUARDS].speed, 1e-9);
    for (int32_t cell = 0; cell < level->floor.count; cell++)
        state->seen_at[cell] =
            squad->time - walk_price * fmax(0, squad->world->size - state->spare[cell]) / speed;
    for (int i = 0; i < squad->size; i++) {
        state->guards[i].goal = SK_NONE;
        sk_least_set(&state->onward, i, NULL);
    }
    return look(squad, err);
}

static bool choose(sk_squad *squad, int member, sk_error *err) {
    watch *state = squad->state;
    const beat *level = squad->role->shared;
    const sk_agent *guard = &squad->team[squad->members[member]];
    patroller *own = &state->guards[member];
    double *distances = state->spare;
    if (!sk_targets_distances(level->cells, squad->finder,
                              (sk_place){guard->position, guard->triangle}, distances, err))
        return false;
    double speed = sk_squad_body(squad, guard->id)->speed;
    double best = -INFINITY;
    own->goal = SK_NONE;
    sk_least_set(&state->onward, member, NULL);
    const double *from_mates = sk_least_row(&state->onward);
    for (int32_t cell = 0; cell < level->floor.count; cell++) {
        double worth = speed * (squad->time - state->seen_at[cell]) - walk_price * distances[cell];
        if (worth <= best || (state->seen_at[cell] > 0 && state->seen_at[cell] > squad->time - 1))
            continue;
        if (from_mates)
            worth -= overlap_price * SK_MAX(distances[cell] - from_mates[cell], 0);
        if (worth > best) {
            best = worth;
            own->goal = cell;
        }
    }
    own->chosen_at = squad->time;
    if (own->goal == SK_NONE)
        return true;
    sk_place goal = level->floor.centres[own->goal];
    sk_squad_choose(squad, guard->id, goal.at, "floor", SK_NONE);
    sk_least_set(&state->onward, member, own->onward);
    return sk_targets_distances(level->cells, squad->finder, goal, own->onward, err);
}

static bool decide(sk_squad *squad, sk_error *err) {
    watch *state = squad->state;
    sk_chase_state chase = sk_alarm_decide(&state->alarm, squad);
    if (chase == SK_CHASE_ON ||
        (chase == SK_CHASE_OFF && squad->tick % sk_settings_ticks(squad->settings, look_interval)))
        return true;
    if (!(chase == SK_CHASE_JUST_LOST ? suspect_all(squad, err) : look(squad, err)))
        return false;
    for (int i = 0; i < squad->size; i++) {
        const patroller *own = &state->guards[i];
        int id = squad->members[i];
        if (id == state->alarm.checker)
            continue;
        if (own->goal != SK_NONE && squad->team[id].order == SK_ORDER_NONE)
            state->seen_at[own->goal] = squad->time; /* as near as it can get */
        if ((own->goal == SK_NONE || state->seen_at[own->goal] > own->chosen_at) &&
            !choose(squad, i, err))
            return false;
    }
    return true;
}

const sk_strategy sk_search_patrol = {
    .name = "patrol",
    .side = SK_GUARDS,
    .summary = "keep the whole floor freshly seen, and chase on sight",
    .prepare = prepare,
    .start = start,
    .decide = decide,
    .finish = finish,
};
