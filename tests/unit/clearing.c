/* The proof against a brute-force evader: a cloud of real hiders, at exact points, that step by
 * the engine's rules in every direction and die when sk_notices sees them. */
#include "sim/measures/clearing.h"
#include "support/check.h"
#include "support/levels.h"
#include "support/worlds.h"

#include <stdio.h>

enum { BINS = 40, MOST_DOORS = 8 };

static sk_error err;

/* At most one survivor in each bin, so that the cloud spreads and does not heap up. */
typedef struct {
    sk_place bins[BINS * BINS];
    sk_random random;
    sk_episode *episode;
    const sk_scenario *scenario;
    int alive;
} cloud;

static void cloud_put(cloud *hiders, sk_place place) {
    sk_box box = hiders->scenario->world->walk->bounds;
    sk_point at = sk_scale(sk_sub(place.at, box.min), (BINS - 1) / sk_box_size(box));
    if (place.triangle != SK_NONE)
        hiders->bins[(int)at.y * BINS + (int)at.x] = place;
}

static void cloud_start(cloud *hiders, sk_episode *episode, uint64_t seed) {
    *hiders = (cloud){.random = {seed}, .episode = episode};
    hiders->scenario = sk_episode_scenario(episode);
    const sk_mesh *walk = hiders->scenario->world->walk;
    for (int i = 0; i < BINS * BINS; i++)
        hiders->bins[i].triangle = SK_NONE;
    for (int i = 0; i < 2 * BINS * BINS; i++)
        cloud_put(hiders, sk_mesh_sample(walk, &hiders->random));
    for (int32_t corner = 0; corner < walk->corner_count; corner++)
        cloud_put(hiders, sk_mesh_corner(walk, corner));
}

static bool is_near(const sk_door *door, sk_point at, double reach) {
    return sk_distance(at, sk_segment_nearest(door->a, door->b, at)) <= reach;
}

/* It opens the doors that have no key. */
static bool is_noticed(const cloud *hiders, sk_point at) {
    const sk_scenario *scenario = hiders->scenario;
    const sk_scenery *scenery = &scenario->world->features.scenery;
    double reach = scenario->settings.door_reach;
    int count;
    const sk_agent *guards = sk_episode_team(hiders->episode, SK_GUARDS, &count);
    bool shut[MOST_DOORS];
    for (size_t i = 0; i < scenery->doors.count; i++) {
        const sk_door *door = &scenery->doors.items[i];
        shut[i] = door->key || !is_near(door, at, reach);
        for (int id = 0; id < count; id++)
            shut[i] &= guards[id].camera || !is_near(door, guards[id].position, reach);
    }
    sk_vision vision =
        sk_vision_make(scenario->world->sight, scenery, shut, scenario->settings.close);
    for (int id = 0; id < count; id++)
        if (sk_notices(&vision, &sk_scenario_body(scenario, SK_GUARDS, id)->cone,
                       sk_agent_eye(&guards[id]), guards[id].facing, at))
            return true;
    return false;
}

static void cloud_thin(cloud *hiders) {
    hiders->alive = 0;
    for (sk_place *hider = hiders->bins; hider < hiders->bins + BINS * BINS; hider++) {
        if (hider->triangle != SK_NONE && is_noticed(hiders, hider->at))
            hider->triangle = SK_NONE;
        hiders->alive += hider->triangle != SK_NONE;
    }
}

/* Each takes a whole stride, or goes as far as a wall, or onto a corner. */
static void cloud_move(cloud *hiders) {
    const sk_mesh *walk = hiders->scenario->world->walk;
    double stride = sk_clearing_stride(hiders->scenario);
    sk_place were[BINS * BINS];
    memcpy(were, hiders->bins, sizeof were);
    for (const sk_place *hider = were; hider < were + BINS * BINS; hider++) {
        for (int i = 0; i < 2 && hider->triangle != SK_NONE; i++) {
            sk_point way = {sk_random_unit(&hiders->random) - 0.5,
                            sk_random_unit(&hiders->random) - 0.5};
            sk_point to = sk_step(hider->at, sk_unit(way), stride);
            sk_point corner =
                sk_edge_start(walk, 3 * hider->triangle + sk_random_below(&hiders->random, 3));
            if (i && sk_distance(hider->at, corner) <= stride)
                to = corner;
            cloud_put(hiders, sk_mesh_reach(walk, *hider, sk_mesh_cast(walk, *hider, to)));
        }
    }
}

/* Plays one tick, and checks that the measure knows of every survivor. */
static void step_beside(cloud *hiders, const char *game) {
    const sk_tally *tally = sk_episode_tallies(hiders->episode);
    cloud_thin(hiders);
    CHECK_OK(sk_episode_step(hiders->episode, &err), err);
    for (const sk_place *hider = hiders->bins; hider < hiders->bins + BINS * BINS; hider++)
        CHECKF(hider->triangle == SK_NONE || sk_clearing_is_dirty(tally, hider->at),
               "%s: a hider survives at (%.17g, %.17g) on tick %d", game, hider->at.x, hider->at.y,
               (int)sk_episode_tick(hiders->episode));
    cloud_move(hiders);
}

static double reading(const sk_episode *episode, const char *column) {
    sk_readings all = sk_episode_readings(episode);
    for (int i = 0; i < all.count; i++)
        if (strcmp(all.items[i].column, column) == 0)
            return all.items[i].number;
    return NAN;
}

static sk_episode *begin(sk_world *world, const char *words) {
    sk_settings settings = test_settings(words);
    sk_scenario *scenario = sk_scenario_new(world, &settings, &err);
    sk_episode *episode = scenario ? sk_episode_new(scenario, &err) : NULL;
    CHECK_OK(episode && sk_episode_start(episode, 0, &err), err);
    return episode;
}

static void dispose(sk_episode *episode) {
    sk_scenario *scenario = (sk_scenario *)sk_episode_scenario(episode);
    sk_episode_free(episode);
    sk_scenario_free(scenario);
}

/* Doors between corners, zones of every kind, and a camera that swings. */
static void add_scenery(random_level *level, sk_features *features) {
    sk_scenery *scenery = &features->scenery;
    const sk_mesh *mesh = level->mesh;
    for (int i = 0; i < 12 && scenery->doors.count < 4; i++) {
        int32_t edge = sk_random_below(&level->random, 3 * mesh->triangle_count);
        sk_door door = {.a = sk_edge_start(mesh, edge), .b = sk_edge_end(mesh, edge)};
        door.key = i % 2 ? "key" : NULL;
        if (mesh->edges[edge].across != SK_NONE && sk_door_fit(&door, mesh, &err))
            CHECK_OK(SK_PUSH(&scenery->doors, &err, door), err);
    }
    for (int i = 0; i < 3; i++) {
        sk_point corners[3];
        for (int corner = 0; corner < 3; corner++)
            corners[corner] = sk_mesh_sample(mesh, &level->random).at;
        sk_zone zone = {.visibility = (double[]){0.3, 0, 1.5}[(level->seed + i) % 3], .id = i};
        CHECK_OK(sk_scenery_add_zone(scenery, zone, corners, 3, &err), err);
    }
    sk_stop key = {.hider = 1, .at = sk_mesh_sample(mesh, &level->random).at, .key = "key"};
    CHECK_OK(SK_PUSH(&features->stops, &err, key), err);
    sk_start start = {SK_GUARDS, 0, random_level_place(level).at, 30, NULL};
    sk_own_body camera = {SK_GUARDS, 0, 0, NAN, NAN, NAN, 70, NAN, 120, 3, NULL, NULL};
    CHECK_OK(SK_PUSH(&features->starts, &err, start) && SK_PUSH(&features->bodies, &err, camera),
             err);
}

/* Guards walk, turn, stand and leap, often to corners and onto walls. */
static void stir_guards(sk_episode *episode, random_level *level) {
    int id = sk_random_below(&level->random, 3), what = sk_random_below(&level->random, 6);
    sk_squad *hand = sk_episode_take_over(episode, SK_GUARDS, id);
    sk_point place = random_level_place(level).at;
    double heading = 15 * sk_random_below(&level->random, 24);
    if (hand && what == 0)
        sk_squad_go(hand, id, place);
    else if (hand && what == 1)
        sk_squad_face(hand, id, sk_direction(heading));
    else if (hand && what == 2)
        sk_episode_place(episode, SK_GUARDS, id, place, heading);
}

static int seeds(int usual) {
    const char *more = getenv("SKULK_CLEARING_SEEDS");
    return more ? (int)strtol(more, NULL, 10) : usual;
}

static void no_evader_survives_on_clean_floor(void) {
    static cloud hiders;
    double cleared = 0;
    int survivors = 0, count = seeds(48);
    for (int seed = 0; seed < count; seed++) {
        random_level level;
        sk_features features = {0};
        random_level_make(&level, (uint64_t)seed, 3 + seed % 4);
        sk_random *random = &level.random;
        if (sk_random_below(random, 2))
            add_scenery(&level, &features);
        sk_world *world = sk_world_new(&level.shape, &level.shape, &features, 1, &err);
        CHECK_OK(world, err);
        double unit = world->size / level.side;
        double cell = unit * (double[]){0.125, 0.25, 0.31, 1, 1.7}[sk_random_below(random, 5)];
        double ratio = (double[]){0.1, 0.5, 1.5, 4}[sk_random_below(random, 4)];
        int fov = (int[]){45, 90, 180, 270, 360, 360}[sk_random_below(random, 6)];
        int rays = (int[]){0, 0, 0, 5, 24}[sk_random_below(random, 5)];
        char game[256];
        snprintf(game, sizeof game,
                 "seed=%d search=wander hide=still guards=3 tick=0.05 duration=3 sight=70%% "
                 "speed=%g door-reach=%g close=%g clearing=%g hider-speed=%g fov=%d rays=%d",
                 seed, 3 * unit, 0.3 * unit, 0.6 * unit, cell, ratio, fov, rays);
        sk_episode *episode = begin(world, game);
        cloud_start(&hiders, episode, (uint64_t)seed);
        while (!sk_episode_over(episode)) {
            stir_guards(episode, &level);
            step_beside(&hiders, game);
        }
        survivors += hiders.alive > 0;
        cleared += reading(episode, "cleared_pct") / count;
        dispose(episode);
        sk_world_free(world);
        random_level_free(&level);
    }
    CHECKF(cleared > 15 && survivors > count / 2, "%g%% cleared, %d games with survivors", cleared,
           survivors);
}

/* A guard sees all of a room but one corner, and then goes blind. */
static void dirt_spreads_at_the_hiders_speed_whatever_the_cell(void) {
    test_world room;
    test_world_box(&room, 40, 40);
    test_world_furnish(&room, &(sk_features){0});
    for (int halves = 1; halves <= 4; halves++) {
        char game[256];
        snprintf(game, sizeof game,
                 "search=wander hiders=0 guards=1 fov=360 sight=56.4 clearing=%g", halves / 2.0);
        sk_episode *episode = begin(room.world, game);
        sk_episode_place(episode, SK_GUARDS, 0, (sk_point){39.9, 39.9}, 0);
        CHECK_OK(sk_episode_step(episode, &err), err);
        ((sk_scenario *)sk_episode_scenario(episode))->keenest[SK_GUARDS].cone.range = 0.01;
        sk_episode_place(episode, SK_GUARDS, 0, (sk_point){39, 39}, 0);
        for (int tick = 0; tick < 200; tick++)
            CHECK_OK(sk_episode_step(episode, &err), err);
        for (int degrees = 0; degrees <= 90; degrees += 5) {
            const sk_tally *tally = sk_episode_tallies(episode);
            CHECK(sk_clearing_is_dirty(tally, sk_scale(sk_direction(degrees), 24)));
            CHECK(!sk_clearing_is_dirty(
                tally, sk_scale(sk_direction(degrees), 1.083 * 24 + 0.71 * halves)));
        }
        dispose(episode);
    }
    test_world_free(&room);
}

/* Plays until the cloud is gone, and then on to the proof, which must come. */
static void check_sweep(sk_world *world, const char *game) {
    static cloud hiders;
    sk_episode *episode = begin(world, game);
    const sk_scenario *scenario = sk_episode_scenario(episode);
    CHECKF(!scenario->notes.count, "%s: %s", game, scenario->notes.items[0]);
    cloud_start(&hiders, episode, 1);
    while (!sk_episode_over(episode) && isnan(reading(episode, "cleared_time")))
        step_beside(&hiders, game);
    CHECKF(reading(episode, "cleared_time") >= 0 && hiders.alive == 0, "%s: %d alive at %g s", game,
           hiders.alive, reading(episode, "cleared_time"));
    dispose(episode);
}

static void sweeps_leave_no_evader(void) {
    static const char *const teams[] = {"guards=6 fov=360", "guards=9 fov=120",
                                        "guards=7 fov=360 hider-speed=2.5 clearing=0.2"};
    for (int seed = 0; seed < SK_MAX(seeds(0) / 20, 3); seed++) {
        test_world level;
        sk_gen_settings kind = sk_gen_defaults();
        kind.kind = (sk_gen_kind)((seed + seed / 12) % 4);
        kind.width = 20;
        kind.height = 16;
        kind.seed = (uint64_t)seed;
        test_world_generate(&level, kind, 1, seed % 2 ? 0.2 : 0);
        test_world_furnish(&level, &(sk_features){0});
        char game[256];
        snprintf(game, sizeof game,
                 "seed=%d search=sweep hiders=0 sight=6 tick=0.1 duration=300 %s", seed,
                 teams[seed % 3]);
        check_sweep(level.world, game);
        test_world_free(&level);
    }
}

int main(void) {
    RUN(no_evader_survives_on_clean_floor);
    RUN(dirt_spreads_at_the_hiders_speed_whatever_the_cell);
    RUN(sweeps_leave_no_evader);
    return check_finish();
}
