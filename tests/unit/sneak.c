/* Both of a sneak's answers, against a search that tries every step on a grid at every tick and
 * shares nothing with the planner. SKULK_SNEAK_LEVELS=N tries more levels. */
#include "support/check.h"
#include "support/stealth_levels.h"

#include <stdio.h>
#include <stdlib.h>

/* The grid's points are a quarter apart, and a stride reaches the eight around. */
enum { SIDE = 88, POINTS = SIDE * SIDE, GUARDS = 5, DOORS = 12, LEGS = 3, TICKS = 260, MORE = 100 };
static const double tick_length = 0.05, stride = 0.36;

static sk_error err;

typedef struct {
    test_world level;
    sk_scenario *scenario;
    sk_finder *finder;
    int delay, margin; /* ticks */
    double clearance;
    const sk_stop *stops;
    sk_agent guards[TICKS + MORE][GUARDS];
    bool closed[TICKS + MORE][DOORS], locked[LEGS][DOORS];
} trial;

static sk_scenario *scenario_for(const trial *test, uint64_t seed, const char *flags) {
    char words[300];
    snprintf(words, sizeof words, "search=%s tick=%g seed=%d %s",
             seed % 5 == 4 ? "patrol" : "scripted", tick_length, (int)seed, flags);
    sk_settings settings = test_settings(words);
    sk_scenario *scenario = sk_scenario_new(test->level.world, &settings, &err);
    CHECK_OK(scenario, err);
    return scenario;
}

static void watch_the_guards(trial *test, uint64_t seed) {
    sk_scenario *alone = scenario_for(test, seed, "hiders=0 duration=100");
    sk_episode *episode = sk_episode_new(alone, &err);
    CHECK_OK(episode && sk_episode_start(episode, 0, &err), err);
    for (int tick = 0, count; tick < TICKS + MORE; tick++) {
        memcpy(test->guards[tick], sk_episode_team(episode, SK_GUARDS, &count),
               sizeof *test->guards);
        sk_barrier closed = sk_episode_vision(episode)->closed;
        memcpy(test->closed[tick], closed.shut, (size_t)closed.count);
        CHECK_OK(sk_episode_step(episode, &err), err);
    }
    sk_episode_free(episode);
    sk_scenario_free(alone);
}

/* `keenness` scales how far the guards see and hear, and the clearance. */
static void set_up(trial *test, uint64_t seed, double keenness) {
    stealth_level_make(&test->level, seed, seed % 2 ? 0.2 : 0);
    sk_features *features = &test->level.world->features;
    sk_random random = sk_random_make(seed, 0, "sneak");
    sk_start start = {SK_HIDERS, 0, {3.125 + 7 * (double)(seed % 3), 10.125}, 0, NULL};
    CHECK_OK(SK_PUSH(&features->starts, &err, start), err);
    features->bodies.items[GUARDS].speed = stride / tick_length;
    features->bodies.items[GUARDS].turn = 3600;
    for (int id = 0; id < GUARDS; id++) {
        sk_own_body *body = &features->bodies.items[id];
        body->sight = keenness * (isnan(body->sight) ? 7 : body->sight);
        body->hearing *= keenness;
    }
    test->delay = sk_random_below(&random, 3) * 30;
    test->margin = sk_random_below(&random, 3) * 5;
    test->clearance = sk_random_below(&random, 2) * 1.5 * keenness;
    int legs;
    test->stops = sk_features_mission(features, 0, &legs);
    for (size_t door = 0; door < features->scenery.doors.count; door++) {
        const char *key = features->scenery.doors.items[door].key;
        for (int leg = 0; leg < LEGS; leg++) {
            test->locked[leg][door] = key != NULL;
            if (key && test->stops[leg].key && strcmp(key, test->stops[leg].key) == 0)
                key = NULL;
        }
    }
    char flags[200];
    snprintf(flags, sizeof flags, "hide=sneak duration=%g delay=%g margin=%g clearance=%g",
             TICKS * tick_length, test->delay * tick_length, test->margin * tick_length,
             test->clearance);
    test->scenario = scenario_for(test, seed, flags);
    test->finder = sk_finder_new(test->level.world->paths, &err);
    watch_the_guards(test, seed);
}

/* `tick` is on the guards' clock. */
static bool is_noticed(const trial *test, int leg, sk_point at, bool moved, int tick) {
    const sk_world *world = test->level.world;
    const sk_scenery *scenery = &world->features.scenery;
    bool shut[DOORS];
    for (size_t i = 0; i < scenery->doors.count; i++) {
        const sk_door *door = &scenery->doors.items[i];
        shut[i] = test->closed[tick][i] &&
                  (test->locked[leg][i] ||
                   sk_distance_squared(at, sk_segment_nearest(door->a, door->b, at)) > 1);
    }
    sk_vision vision = sk_vision_make(world->sight, scenery, shut, 1);
    const sk_zone *zone = sk_scenery_zone(scenery, at);
    for (const sk_agent *guard = test->guards[tick]; guard < test->guards[tick] + GUARDS; guard++) {
        const sk_body *body = sk_scenario_body(test->scenario, SK_GUARDS, guard->id);
        sk_cone cone = sk_cone_into(&vision, body->cone, zone);
        double distance = sk_distance(guard->position, at);
        double earshot = moved * body->hearing * (zone ? zone->loudness : 1), path = INFINITY;
        if (distance < earshot)
            CHECK(sk_path_length(test->finder,
                                 sk_mesh_nearest(world->walk, guard->position, SK_NONE),
                                 sk_mesh_nearest(world->walk, at, SK_NONE), &path, &err));
        if (path <= earshot || (!guard->camera && distance < test->clearance) ||
            sk_sees(&vision, &cone, sk_agent_eye(guard), guard->facing, at))
            return true;
    }
    return false;
}

static sk_point grid_point(int index) {
    int row = index / SIDE;
    return (sk_point){index % SIDE * 0.25 + 0.125, row * 0.25 + 0.125};
}

static bool may_step(const trial *test, int leg, sk_point from, sk_point to) {
    const sk_world *world = test->level.world;
    sk_barrier locks = {world->features.scenery.doors.items, test->locked[leg],
                        (int)world->features.scenery.doors.count};
    sk_place place = sk_mesh_locate(world->walk, from);
    return place.triangle != SK_NONE && sk_mesh_clear(world->walk, place, to) &&
           !sk_barrier_stops(&locks, from, to);
}

/* One leg of the search. */
typedef struct {
    int16_t stood[2][POINTS]; /* by the tick's parity: for how many, counting this; 0 if absent */
    int16_t tried[2][POINTS], noticed[2][POINTS]; /* standing or moving: 1 + the last such tick */
    int8_t steps[POINTS][9];                      /* from each neighbour: 1 if it may, -1 if not */
} layer;

static bool is_safe(const trial *test, layer *own, int leg, int point, bool moved, int tick,
                    int margin) {
    int16_t *tried = &own->tried[moved][point], *noticed = &own->noticed[moved][point];
    for (*tried = (int16_t)SK_MAX(*tried, tick - margin); *tried <= tick + margin; ++*tried)
        if (is_noticed(test, leg, grid_point(point), moved, *tried + test->delay))
            *noticed = (int16_t)(*tried + 1);
    return *noticed == 0 || *noticed - 1 < tick - margin;
}

static int16_t time_stood(const trial *test, layer *own, int leg, int point, int tick, int margin,
                          bool may_move) {
    const int16_t *before = own->stood[(tick + 1) % 2];
    if (before[point])
        return (int16_t)(is_safe(test, own, leg, point, false, tick, margin) * (before[point] + 1));
    for (int way = 0; may_move && way < 9; way++) {
        int from = point + (way / 3 - 1) * SIDE + way % 3 - 1;
        int8_t *step = &own->steps[point][way];
        if (before[from] && !*step)
            *step = may_step(test, leg, grid_point(from), grid_point(point)) ? 1 : -1;
        if (before[from] && *step > 0)
            return is_safe(test, own, leg, point, true, tick, margin);
    }
    return 0;
}

/* Whether a hider that turns in no time, and moves on every `pace`-th tick, can do the mission.
 * A slow one must also find the stop itself safe, and not only a place within a stride of it. */
static bool brute_force(const trial *test, int margin, int pace) {
    static layer layers[LEGS];
    memset(layers, 0, sizeof layers);
    sk_point start = sk_features_start(&test->level.world->features, SK_HIDERS, 0)->at;
    int first = (int)(start.y * 4) * SIDE + (int)(start.x * 4);
    layers[0].stood[1][first] = 1;
    for (int tick = 0; tick < TICKS - margin; tick++) {
        for (int leg = LEGS; leg-- > 0;) {
            layer *own = &layers[leg];
            const sk_stop *stop = &test->stops[leg];
            for (int point = SIDE + 1; point < POINTS - SIDE - 1; point++) {
                int16_t stood =
                    time_stood(test, own, leg, point, tick, margin, tick && tick % pace == 0);
                own->stood[tick % 2][point] = stood;
                if (stood <= stop->wait / tick_length + 1 ||
                    sk_distance(grid_point(point), stop->at) > stride / pace ||
                    !may_step(test, leg, grid_point(point), stop->at) ||
                    (pace > 1 && is_noticed(test, leg, stop->at, true, tick + test->delay)))
                    continue;
                if (leg + 1 == LEGS)
                    return true;
                own[1].stood[tick % 2][point] = SK_MAX(own[1].stood[tick % 2][point], 1);
            }
        }
    }
    return false;
}

static double reading(const sk_episode *episode, const char *column) {
    sk_readings all = sk_episode_readings(episode);
    for (int i = 0; i < all.count; i++)
        if (strcmp(all.items[i].column, column) == 0)
            return all.items[i].number;
    return NAN;
}

/* Plays the episode. A hider that sets off must be safe on every tick, however early or late. */
static sk_episode *play(const trial *test, uint64_t seed) {
    sk_episode *episode = sk_episode_new(test->scenario, &err);
    CHECK_OK(episode && sk_episode_start(episode, 0, &err), err);
    size_t count;
    const sk_event *events = sk_episode_events(episode, &count);
    bool routed = true;
    for (size_t i = 0; i < count; i++)
        routed &= events[i].kind != SK_EVENT_BLOCKED;
    int size;
    const sk_agent *hider = sk_episode_team(episode, SK_HIDERS, &size);
    for (sk_point was = hider->position; routed && !sk_episode_over(episode);) {
        int now = (int)sk_episode_tick(episode) + test->delay;
        int leg = SK_MIN(sk_episode_score(episode).stops_reached, LEGS - 1);
        for (int tick = SK_MAX(now - test->margin, 0); tick <= now + test->margin; tick++)
            CHECKF(!is_noticed(test, leg, hider->position, !sk_same(was, hider->position), tick),
                   "level %d: at tick %d, noticed if %d late", (int)seed, now, tick - now);
        was = hider->position;
        CHECK_OK(sk_episode_step(episode, &err), err);
    }
    CHECKF(reading(episode, "reached_unseen") == routed, "level %d", (int)seed);
    CHECK(!routed || !(reading(episode, "closest") < test->clearance));
    return episode;
}

typedef struct {
    int routes, proofs, undecided, missed, easy;
} tally;

/* Returns whether it has a route. */
static bool try_level(uint64_t seed, double keenness, tally *all) {
    static trial test;
    set_up(&test, seed, keenness);
    sk_episode *episode = play(&test, seed);
    bool routed = reading(episode, "reached_unseen") == 1;
    bool impossible = reading(episode, "impossible") == 1;
    bool exists = !routed && brute_force(&test, test.margin, 1);
    CHECKF(!impossible || !(routed || exists), "level %d at %g is not impossible", (int)seed,
           keenness);
    /* With more margin, and the margin that the planner keeps before the delay. */
    if (exists && brute_force(&test, test.margin * (1 + (test.delay > 0)) + 2, 2)) {
        size_t count;
        printf("# level %d at %g has an easy route. %s\n", (int)seed, keenness,
               sk_episode_events(episode, &count)->text);
        all->easy++;
    }
    ++*(routed ? &all->routes : impossible ? &all->proofs : &all->undecided);
    all->missed += exists;
    sk_episode_free(episode);
    sk_finder_free(test.finder);
    sk_scenario_free(test.scenario);
    test_world_free(&test.level);
    return routed;
}

/* A false answer is likeliest where a level only just can or cannot be done, so the guards of each
 * are weakened until it can. */
static void routes_hold_and_proofs_are_true(void) {
    const char *asked = getenv("SKULK_SNEAK_LEVELS");
    int levels = asked ? (int)strtol(asked, NULL, 10) : 6;
    tally all = {0};
    for (uint64_t seed = 0; seed < (uint64_t)levels; seed++)
        for (int halvings = 0; halvings < 4; halvings++)
            if (try_level(seed, ldexp(1, -halvings), &all))
                break;
    printf("# %d routes, %d impossible, %d none found, of which %d have a route\n", all.routes,
           all.proofs, all.undecided, all.missed);
    CHECK(all.easy <= levels / 100);
    CHECK(all.routes >= levels / 4 && all.proofs >= levels / 4);
}

int main(void) {
    RUN(routes_hold_and_proofs_are_true);
    return check_finish();
}
