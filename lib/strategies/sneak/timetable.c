/* Records the guards in a rehearsal of the episode, and cuts each one's time into stretches. */
#include "strategies/sneak/timetable.h"

#include "sim/episode.h"

#include <string.h>

/* The most ticks in a stretch of movement, and the most degrees turned. */
enum { LONGEST_MOVE = 16 };
static const double widest_turn = 20;

static bool note_tick(sk_timetable *table, const sk_episode *episode, int32_t tick, sk_error *err) {
    const sk_agent *guards = sk_episode_team(episode, SK_GUARDS, &table->count);
    for (int id = 0; id < table->count; id++)
        table->guards[id].poses[tick] = (sk_guard_pose){.eye = sk_agent_eye(&guards[id]),
                                                        .facing = guards[id].facing,
                                                        .floor = guards[id].triangle};
    sk_barrier closed = sk_episode_vision(episode)->closed;
    size_t doors = (size_t)closed.count, used = table->closed.count;
    if (doors && (!used || memcmp(table->closed.items + used - doors, closed.shut, doors) != 0)) {
        if (!SK_RESERVE(&table->closed, used + doors, err))
            return false;
        memcpy(table->closed.items + used, closed.shut, doors);
        table->closed.count += doors;
    }
    table->doors_at[tick] = (int32_t)(table->closed.count - doors);
    return true;
}

static sk_point step_of(const sk_guard_pose *pose) {
    return sk_sub(pose[1].eye.at, pose[0].eye.at);
}

static double turn_of(const sk_guard_pose *pose) {
    return sk_cross(pose[0].facing, pose[1].facing);
}

static bool is_still(const sk_guard_pose *pose) {
    return sk_same(pose[0].eye.at, pose[1].eye.at) && sk_same(pose[0].facing, pose[1].facing);
}

/* Whether the stretch that began at `first` takes in the tick after `tick` too. */
static bool goes_on(const sk_timetable *table, const sk_lookout *guard, int32_t first, int32_t tick,
                    double cos_widest) {
    const sk_guard_pose *start = &guard->poses[first], *now = &guard->poses[tick];
    if (tick % SK_PAGE == 0 || table->doors_at[tick + 1] != table->doors_at[first])
        return false;
    if (is_still(start))
        return is_still(now);
    return tick - first < LONGEST_MOVE && sk_dot(start->facing, now[1].facing) > cos_widest &&
           sk_distance(step_of(start), step_of(now)) <= 1e-9 * guard->stride &&
           fabs(turn_of(start) - turn_of(now)) < 1e-9;
}

static void cut(const sk_timetable *table, sk_lookout *guard) {
    double cos_widest = sk_direction(fmin(widest_turn, guard->cone.fov / 2)).x;
    for (int32_t first = 0, end; first < table->last; first = end) {
        for (end = first + 1; goes_on(table, guard, first, end, cos_widest);)
            end++;
        for (int32_t tick = first; tick < end; tick++) {
            guard->poses[tick].before = (uint8_t)(tick - first);
            guard->poses[tick].after = (uint8_t)(end - tick);
            guard->poses[tick].still = is_still(&guard->poses[first]);
        }
    }
}

static bool list_specks(sk_timetable *table, sk_error *err) {
    const sk_mesh *sight = table->world->sight;
    for (int32_t corner = 0; corner < sight->corner_count; corner++)
        if (sight->corners[corner].next < corner &&
            !SK_PUSH(&table->specks, err, sight->points[corner]))
            return false;
    for (int end = 0; end < 2 * table->vision.closed.count; end++)
        if (!SK_PUSH(&table->specks, err, table->vision.closed.doors[end / 2].ends[end % 2]))
            return false;
    return true;
}

bool sk_timetable_record(sk_timetable *table, const sk_scenario *rehearsal, int64_t number,
                         int32_t last, double clearance, sk_error *err) {
    const sk_world *world = rehearsal->world;
    sk_timetable_free(table);
    *table = (sk_timetable){.world = world,
                            .vision = sk_vision_make(world->sight, &world->features.scenery, NULL,
                                                     rehearsal->settings.close),
                            .door_reach = rehearsal->settings.door_reach,
                            .last = sk_page_end(last),
                            .count = rehearsal->team_size[SK_GUARDS]};
    SK_ARENA_NEW(&table->arena, table->doors_at, table->last + 1);
    SK_ARENA_NEW(&table->arena, table->guards, table->count);
    for (int id = 0; table->guards && id < table->count; id++) {
        const sk_body *body = sk_scenario_body(rehearsal, SK_GUARDS, id);
        table->guards[id] = (sk_lookout){.cone = body->cone,
                                         .edge = sk_direction(body->cone.fov / 2),
                                         .hearing = body->hearing,
                                         .clearance = body->camera ? 0 : clearance,
                                         .stride = body->strides[0] * (1 + 1e-6)};
        SK_ARENA_NEW(&table->arena, table->guards[id].poses, table->last + 1);
    }
    sk_episode *episode = sk_arena_ok(&table->arena, err) ? sk_episode_new(rehearsal, err) : NULL;
    bool ok = episode && list_specks(table, err) && sk_episode_start(episode, number, err);
    for (int32_t tick = 0; ok && tick <= table->last; tick++)
        ok = note_tick(table, episode, tick, err) && sk_episode_step(episode, err);
    sk_episode_free(episode);
    for (int id = 0; ok && id < table->count; id++)
        cut(table, &table->guards[id]);
    if (!ok)
        table->last = 0;
    return ok;
}

void sk_timetable_free(sk_timetable *timetable) {
    SK_VEC_FREE(&timetable->closed);
    SK_VEC_FREE(&timetable->specks);
    sk_arena_free(&timetable->arena);
}
