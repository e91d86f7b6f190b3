/* One hider's mission as a maze on the lattice. Keys are only ever gained, so a door, and with it a
 * link, is open from some leg on. */
#include "strategies/sneak/route.h"

#include <string.h>

static void find_locks(sk_quest *quest) {
    const sk_scenery *scenery = &quest->world->features.scenery;
    for (size_t door = 0; door < scenery->doors.count; door++) {
        const char *key = scenery->doors.items[door].key;
        for (int leg = 0; key && leg < quest->legs; leg++) {
            quest->locked[(size_t)leg * scenery->doors.count + door] = true;
            quest->door_legs[door] = leg + 1;
            if (quest->stops[leg].key && strcmp(quest->stops[leg].key, key) == 0)
                break;
        }
    }
}

static bool link_places(sk_quest *quest, sk_error *err) {
    const sk_lattice *lattice = quest->lattice;
    sk_barrier locks = sk_quest_locks(quest, 0);
    for (int32_t place = 0; place < lattice->count; place++) {
        for (int32_t i = lattice->first[place]; i < lattice->first[place + 1]; i++) {
            sk_point from = lattice->places[place].at;
            sk_point to = lattice->places[lattice->neighbours[i]].at;
            sk_maze_link link = {lattice->neighbours[i], sk_walk_ticks(quest, from, to), 0};
            for (int door = 0; (door = sk_barrier_find(&locks, door, from, to)) != SK_NONE; door++)
                link.leg = SK_MAX(link.leg, quest->door_legs[door]);
            if (!SK_PUSH(&quest->maze.links, err, link))
                return false;
        }
        quest->maze.first[place + 1] = lattice->first[place + 1];
    }
    return true;
}

bool sk_quest_init(sk_quest *quest, const sk_scenario *scenario, int hider,
                   const sk_lattice *lattice, int32_t first_end, sk_error *err) {
    const sk_features *features = &scenario->world->features;
    const sk_body *body = sk_scenario_body(scenario, SK_HIDERS, hider);
    *quest = (sk_quest){.hider = hider,
                        .world = scenario->world,
                        .start = *sk_features_start(features, SK_HIDERS, hider),
                        .stride = body->strides[0],
                        .turn = body->turn * scenario->settings.tick,
                        .lattice = lattice};
    quest->stops = sk_features_mission(features, hider, &quest->legs);
    size_t doors = features->scenery.doors.count;
    SK_ARENA_NEW(&quest->arena, quest->door_legs, doors);
    SK_ARENA_NEW(&quest->arena, quest->locked, doors * (size_t)quest->legs);
    if (!sk_arena_ok(&quest->arena, err) ||
        !sk_maze_init(&quest->maze, lattice->count, quest->legs, err))
        return false;
    find_locks(quest);
    for (int end = 0; end <= quest->legs; end++)
        quest->maze.ends[end] = first_end + end;
    for (int leg = 0; leg < quest->legs; leg++)
        if (quest->stops[leg].wait > 0)
            quest->maze.waits[leg] = (int32_t)sk_settings_ticks(
                &scenario->settings, fmin(quest->stops[leg].wait, 1e8 * scenario->settings.tick));
    return link_places(quest, err) && sk_maze_survey(&quest->maze, err);
}

void sk_quest_free(sk_quest *quest) {
    sk_maze_free(&quest->maze);
    sk_arena_free(&quest->arena);
}

bool sk_quest_find_shut(const sk_quest *quest, sk_finder *finder, int *leg, int *door,
                        sk_error *err) {
    sk_path path = {0};
    bool ok = true;
    *door = SK_NONE;
    for (*leg = 0; ok && *leg < quest->legs; ++*leg) {
        const sk_place *ends = &quest->lattice->places[quest->maze.ends[*leg]];
        sk_barrier locks = sk_quest_locks(quest, *leg);
        sk_finder_bar(finder, locks);
        ok = sk_path_find(finder, ends[0], ends[1], &path, err);
        sk_finder_bar(finder, (sk_barrier){0});
        if (!ok || path.waypoints.count)
            continue;
        ok = sk_path_find(finder, ends[0], ends[1], &path, err);
        for (size_t i = 1; ok && i < path.waypoints.count; i++)
            *door = SK_MAX(*door, sk_barrier_find(&locks, 0, path.waypoints.items[i - 1].at,
                                                  path.waypoints.items[i].at));
        break;
    }
    SK_VEC_FREE(&path.waypoints);
    return ok;
}
