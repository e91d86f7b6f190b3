/* The levels, and what is made for them on the way. */
#include "live/private.h"

#include "run/prepare.h"

enum { MOST_AGENTS = 5000 };

static void drop_world(sk_live_level *level) {
    sk_live_world *world = level->world;
    level->world = world->older;
    sk_sight_free(world->views);
    sk_map_world_free(&world->loaded);
    sk_map_free(&world->map);
    free(world);
}

static bool add_world(const sk_live *live, sk_live_level *level, sk_error *err) {
    sk_live_world *world;
    if (!SK_NEW(world, 1, err))
        return false;
    world->map = (sk_map){level->name, live->options.dataset, .threads = live->options.threads};
    world->older = level->world;
    level->world = world;
    if (sk_map_read_world(&world->map, &world->loaded, err) &&
        (world->views = sk_sight_build(world->loaded.world->sight, err)))
        return true;
    drop_world(level);
    return false;
}

void sk_live_level_free(sk_live_level *level) {
    while (level->world)
        drop_world(level);
    sk_layers_free(&level->layers);
    SK_VEC_FREE(&level->gap.absences);
    SK_VEC_FREE(&level->gap.unknown);
    json_decref(level->explored);
    *level = (sk_live_level){0};
}

sk_live_level *sk_live_level_at(sk_live *live, int64_t index, sk_error *err) {
    if (index < 0 || (size_t)index >= live->options.map_count) {
        sk_error_set(err, SK_FAILED, "there is no such map");
        return NULL;
    }
    sk_live_level *level = &live->levels[index];
    if (level->world)
        return level;
    level->name = live->options.maps[index];
    if (add_world(live, level, err) &&
        sk_map_read_shape(&level->world->map, "walk", &level->layers.walk, err) &&
        sk_map_read_shape(&level->world->map, "sight", &level->layers.sight, err)) {
        level->layers.y_down = sk_map_y_down(&level->world->map);
        return level;
    }
    sk_live_level_free(level);
    return NULL;
}

/* A level opens at once with strategies that need nothing made, and a mission as a game to win. */
bool sk_live_level_settings(const sk_live *live, const sk_live_level *level, sk_settings *settings,
                            sk_arena *texts, sk_error *err) {
    const sk_live_world *first = level->world;
    while (first->older)
        first = first->older;
    const sk_features *features = &first->loaded.world->features;
    bool mission = sk_map_has(&first->map, "stops");
    const char *search = features->segments.count ? NULL : "random";
    *settings = live->options.settings;
    settings->arena = texts;
    if (mission && features->patrols.count)
        search =
            sk_strategy_find(settings->catalog, SK_GUARDS, "watchful") ? "watchful" : "scripted";
    return (live->options.given.search || !search ||
            sk_settings_set(settings, "search", search, err)) &&
           (live->options.given.hide || features->spots.count ||
            sk_settings_set(settings, "hide", "stroll", err)) &&
           (live->options.given.rules || !mission ||
            sk_settings_set(settings, "rules", "catch", err));
}

bool sk_live_level_prepare(sk_live *live, sk_live_level *level, sk_settings *settings,
                           sk_error *err) {
    unsigned needs;
    bool made = false;
    if (settings->guards + settings->hiders > MOST_AGENTS)
        return sk_fail(err, "liveview shows at most %d agents: use simulate for more", MOST_AGENTS);
    if (!sk_scenario_check(settings, &needs, err) || !live->options.settle(settings, err))
        return false;
    sk_error later;
    bool ok = sk_dataset_prepare(live->options.dataset, level->name, needs, live->options.threads,
                                 &made, err);
    return (!made || add_world(live, level, ok ? err : &later)) && ok &&
           sk_map_check_needs(&level->world->map, needs, err);
}
