/* The plain twin's world: placing, sensing, moving and measuring. */
#include "support/twin.h"

#include "geom/predicates.h"
#include "support/check.h"
#include "support/levels.h"

enum { WALK, SIGHT };

static sk_error err;

static sk_segment *list_walls(const sk_shape *shape) {
    sk_segment *walls;
    CHECK_OK(SK_NEW(walls, shape->points.count, &err), err);
    for (size_t r = 0; r < shape->rings.count; r++) {
        sk_ring ring = shape->rings.items[r];
        const sk_point *points = shape->points.items + ring.first;
        for (int i = 0; i < ring.count; i++)
            walls[ring.first + i] = (sk_segment){points[i], points[(i + 1) % ring.count]};
    }
    return walls;
}

static bool share_an_end(sk_segment s, sk_segment t) {
    return sk_same(s.a, t.a) || sk_same(s.a, t.b) || sk_same(s.b, t.a) || sk_same(s.b, t.b);
}

static void make_segments(twin *game) {
    const sk_segment *all = game->world->features.segments.items;
    int count = game->segment_count;
    sk_place *stands;
    CHECK_OK(SK_NEW(stands, count, &err), err);
    for (int i = 0; i < count; i++) {
        twin_segment *segment = &game->segments[i];
        segment->ends = all[i];
        segment->middle = sk_midpoint(all[i].a, all[i].b);
        segment->stand = stands[i] = sk_mesh_nearest(game->world->walk, segment->middle, SK_NONE);
        game->longest = fmax(game->longest, sk_distance(all[i].a, all[i].b));
        /* Floats must be added in the engine's order to agree to the bit: adjacent ids last. */
        for (int adjacent = 0; adjacent < 2; adjacent++)
            for (int other = 0; other < count; other++)
                if (other != i && (abs(other - i) == 1) == adjacent &&
                    share_an_end(all[i], all[other]))
                    CHECK_OK(SK_PUSH(&segment->neighbours, &err, other), err);
    }
    game->segment_targets = sk_targets_build(game->world->paths, stands, (size_t)count, 1, &err);
    free(stands);
    CHECK_OK(game->segment_targets, err);
    for (int i = 0; i < count; i++) {
        CHECK_OK(sk_targets_distances(game->segment_targets, game->finder, game->segments[i].stand,
                                      game->distance, &err),
                 err);
        for (int other = 0; other < count; other++)
            game->diameter = fmax(game->diameter, game->distance[other]);
    }
}

void twin_make(twin *game, const sk_world *world, const sk_shape *walk, const sk_shape *sight,
               const sk_settings *settings) {
    *game = (twin){.settings = *settings,
                   .world = world,
                   .shape = {walk, sight},
                   .walls = {list_walls(walk), list_walls(sight)},
                   .finder = sk_finder_new(world->paths, &err),
                   .segment_count = (int)world->features.segments.count,
                   .count = {settings->guards, settings->hiders}};
    sk_settings_fill(settings, sk_search_options, &game->search);
    size_t spots = world->features.spots.count;
    size_t room = (size_t)game->segment_count + spots;
    CHECK_OK(game->finder && SK_NEW(game->segments, room, &err) &&
                 SK_NEW(game->value, room, &err) && SK_NEW(game->next_value, room, &err) &&
                 SK_NEW(game->distance, room, &err) && SK_NEW(game->apart, room, &err) &&
                 SK_NEW(game->scratch, room, &err) &&
                 SK_NEW(game->agents[SK_GUARDS], settings->guards, &err) &&
                 SK_NEW(game->agents[SK_HIDERS], settings->hiders, &err),
             err);
    if (game->segment_count)
        make_segments(game);
    if (world->spot_places) {
        game->spot_targets = sk_targets_build(world->paths, world->spot_places, spots, 1, &err);
        CHECK_OK(game->spot_targets, err);
    }
    size_t doors = world->features.scenery.doors.count;
    CHECK_OK(SK_NEW(game->closed, doors, &err) && SK_NEW(game->locked, doors, &err), err);
}

void twin_free(twin *game) {
    for (int side = 0; side < SK_SIDES; side++) {
        for (int id = 0; id < game->count[side]; id++)
            SK_VEC_FREE(&game->agents[side][id].path.waypoints);
        free(game->agents[side]);
    }
    for (int i = 0; i < game->segment_count; i++)
        SK_VEC_FREE(&game->segments[i].neighbours);
    void *arrays[] = {game->walls[WALK], game->walls[SIGHT], game->segments, game->value,
                      game->next_value,  game->distance,     game->apart,    game->scratch,
                      game->closed,      game->locked};
    for (size_t i = 0; i < SK_COUNT(arrays); i++)
        free(arrays[i]);
    sk_targets_free(game->segment_targets);
    sk_targets_free(game->spot_targets);
    sk_finder_free(game->finder);
}

int64_t twin_ticks(const twin *game, double seconds) {
    return (int64_t)fmax(1, ceil(seconds / game->settings.tick - 1e-9));
}

/* One pass over the walls, from a free point. Only a line that touches one needs the full rules. */
static bool clear_in(const twin *game, int layer, sk_point from, sk_point to) {
    const sk_segment *walls = game->walls[layer];
    bool touches = false;
    for (size_t i = 0; i < game->shape[layer]->points.count; i++) {
        int wall_sides = sk_orient(from, to, walls[i].a) * sk_orient(from, to, walls[i].b);
        if (wall_sides > 0)
            continue;
        int line_sides =
            sk_orient(walls[i].a, walls[i].b, from) * sk_orient(walls[i].a, walls[i].b, to);
        if (wall_sides < 0 && line_sides < 0)
            return false;
        touches |= line_sides <= 0;
    }
    return !touches || plain_sees(game->shape[layer], from, to);
}

bool twin_clear(const twin *game, sk_point from, sk_point to) {
    return clear_in(game, SIGHT, from, to) && !twin_crosses(game, game->closed, from, to);
}

bool twin_walks(const twin *game, const twin_agent *agent, sk_point to) {
    return clear_in(game, WALK, agent->at, to) &&
           !twin_crosses(game, twin_locks(game, agent), agent->at, to);
}

static sk_point turned(sk_point vector, double degrees) {
    sk_point by = sk_direction(degrees);
    return (sk_point){vector.x * by.x - vector.y * by.y, vector.x * by.y + vector.y * by.x};
}

/* Free space is to the left of a wall, so only walls that the ray meets from there stop it. */
static sk_point ray_hit(const twin *game, sk_point from, sk_point ray) {
    double nearest = 1;
    const sk_door *doors = game->world->features.scenery.doors.items;
    size_t walls = game->shape[SIGHT]->points.count;
    for (size_t i = 0; i < walls + game->world->features.scenery.doors.count; i++) {
        if (i >= walls && !game->closed[i - walls])
            continue;
        sk_segment wall = i < walls ? game->walls[SIGHT][i]
                                    : (sk_segment){doors[i - walls].a, doors[i - walls].b};
        sk_point along = sk_sub(wall.b, wall.a);
        double on_ray = sk_cross(sk_sub(wall.a, from), along) / sk_cross(ray, along);
        double on_wall = sk_cross(sk_sub(wall.a, from), ray) / sk_cross(ray, along);
        if ((sk_cross(ray, along) > 0 || i >= walls) && on_ray >= 0 && on_wall >= 0 && on_wall <= 1)
            nearest = fmin(nearest, on_ray);
    }
    return sk_step(from, ray, nearest);
}

static bool in_fan(const twin *game, const twin_agent *viewer, sk_point point) {
    double fov = viewer->fov;
    int triangles = fov == 360 ? game->settings.rays : game->settings.rays - 1;
    sk_point ahead = sk_scale(viewer->facing, viewer->range);
    sk_point right = ray_hit(game, viewer->at, turned(ahead, -fov / 2));
    for (int i = 1; i <= triangles; i++) {
        sk_point left = ray_hit(game, viewer->at, turned(ahead, i * fov / triangles - fov / 2));
        if (sk_orient(viewer->at, right, left) > 0 && sk_orient(viewer->at, right, point) >= 0 &&
            sk_orient(right, left, point) >= 0 && sk_orient(left, viewer->at, point) >= 0)
            return true;
        right = left;
    }
    return false;
}

bool twin_faces(const twin_agent *viewer, sk_point point) {
    sk_point offset = sk_sub(point, viewer->at);
    return sk_dot(offset, offset) <= viewer->range * viewer->range &&
           sk_dot(viewer->facing, offset) >= viewer->cos_half_fov * sk_length(offset);
}

bool twin_sees(const twin *game, const twin_agent *viewer, sk_point point) {
    return twin_faces(viewer, point) && twin_clear(game, viewer->at, point) &&
           (!game->settings.rays || in_fan(game, viewer, point));
}

static sk_random stream(const twin *game, const char *purpose) {
    return sk_random_make(game->settings.seed, (uint64_t)game->number, purpose);
}

static bool misses(const twin *game, int guard, int hider) {
    sk_random all = stream(game, "miss");
    sk_random pair = sk_random_fork(&all, (uint64_t)guard << 32 | (uint64_t)hider);
    sk_random glance =
        sk_random_fork(&pair, (uint64_t)(game->tick / twin_ticks(game, game->settings.glance)));
    return sk_random_unit(&glance) < game->settings.miss;
}

static void look(twin *game) {
    twin_agent *guards = game->agents[SK_GUARDS];
    for (int g = 0; g < game->count[SK_GUARDS]; g++)
        guards[g].seen = false;
    for (int h = 0; h < game->count[SK_HIDERS]; h++) {
        twin_agent *hider = &game->agents[SK_HIDERS][h];
        hider->was_seen = hider->seen;
        hider->seen = false;
        bool in_reach = false;
        for (int g = 0; g < game->count[SK_GUARDS] && !hider->out; g++) {
            if (twin_notices(game, &guards[g], hider->at) &&
                (game->settings.miss == 0 || !misses(game, g, h))) {
                hider->seen = hider->ever_seen = true;
                in_reach |= sk_distance(guards[g].at, hider->at) <= game->settings.reach;
            }
            if (twin_sees(game, hider, guards[g].at))
                guards[g].seen = true;
        }
        if (!hider->seen)
            continue;
        hider->last_at = hider->at;
        hider->last_facing = hider->facing;
        if (!hider->was_seen && game->measures.sightings++ == 0)
            game->measures.first_sight = game->time;
        if (game->settings.rules == SK_RULES_ELIMINATE ||
            (game->settings.rules == SK_RULES_CATCH && in_reach)) {
            hider->out = true;
            game->measures.finished = ++game->measures.caught == game->count[SK_HIDERS];
        }
    }
}

static void sense(twin *game) {
    twin_swing_and_open(game);
    look(game);
    twin_listen(game);
    twin_judge_missions(game);
}

/* `start` may be NULL. */
static void place_anywhere(const twin *game, twin_agent *agent, const sk_start *start,
                           sk_random *random) {
    agent->at = sk_mesh_sample(game->world->walk, random).at;
    agent->rest_heading = sk_random_between(random, -180, 180);
    if (start)
        agent->at = start->at;
    if (start && !isnan(start->heading))
        agent->rest_heading = start->heading;
    agent->facing = sk_direction(agent->rest_heading);
}

static bool place_in_front(const twin *game, twin_agent *hider, sk_random *random) {
    const twin_agent *guard =
        &game->agents[SK_GUARDS][sk_random_below(random, game->count[SK_GUARDS])];
    hider->at = sk_step(guard->at, guard->facing, 0.2);
    hider->facing = guard->facing;
    return plain_holds(game->shape[WALK], hider->at);
}

static bool place_hidden(const twin *game, twin_agent *hider, sk_random *random) {
    place_anywhere(game, hider, NULL, random);
    for (int g = 0; g < game->count[SK_GUARDS]; g++)
        if (twin_notices(game, &game->agents[SK_GUARDS][g], hider->at))
            return false;
    return true;
}

static void place_guards(twin *game, sk_random *random) {
    for (int g = 0; g < game->count[SK_GUARDS]; g++)
        place_anywhere(game, &game->agents[SK_GUARDS][g], twin_start_of(game, SK_GUARDS, g),
                       random);
}

static void advance(twin *game);

static void give_head_start(twin *game) {
    for (int h = 0; h < game->count[SK_HIDERS]; h++)
        game->agents[SK_HIDERS][h].out = true;
    for (; game->head_start < twin_ticks(game, game->settings.delay); game->head_start++) {
        sense(game);
        advance(game);
    }
    twin_swing_and_open(game);
    for (int h = 0; h < game->count[SK_HIDERS]; h++)
        game->agents[SK_HIDERS][h].out = false;
}

static void place(twin *game) {
    sk_random for_guards = stream(game, "guard starts");
    sk_random for_hiders = stream(game, "hider starts");
    twin_agent *hiders = game->agents[SK_HIDERS];
    bool chase = game->settings.rules == SK_RULES_CHASE, delayed = game->settings.delay > 0;
    bool together =
        chase && !delayed && game->count[SK_HIDERS] && !twin_start_of(game, SK_HIDERS, 0);
    do
        place_guards(game, &for_guards);
    while (together && !place_in_front(game, &hiders[0], &for_hiders));
    if (delayed)
        give_head_start(game);
    memset(game->closed, 0, game->world->features.scenery.doors.count);
    for (int h = together; h < game->count[SK_HIDERS]; h++) {
        sk_random own = sk_random_fork(&for_hiders, (uint64_t)h);
        const sk_start *start = twin_start_of(game, SK_HIDERS, h);
        if (start)
            place_anywhere(game, &hiders[h], start, &own);
        for (int tries = 0; !start && tries < 200; tries++)
            if ((chase ? place_in_front : place_hidden)(game, &hiders[h], &own))
                break;
    }
}

void twin_start(twin *game, int64_t number) {
    game->number = number;
    game->tick = game->alert_ticks = game->overlap_ticks = game->search_tick = game->head_start = 0;
    game->time = 0;
    game->over = game->chasing = false;
    game->measures = (sk_score){.first_sight = NAN, .reached_unseen = NAN};
    for (sk_side side = SK_GUARDS; side <= SK_HIDERS; side++) {
        twin_agent *team = game->agents[side];
        int first = 0; /* that is no camera */
        for (int id = 0; id < game->count[side]; id++) {
            team[id] = (twin_agent){.path = team[id].path, .target = -1, .leave_time = NAN};
            twin_give_body(game, side, id);
            first += first == id && team[id].camera;
        }
        sk_random of_side = stream(game, sk_side_name(side));
        game->random[side] = sk_random_fork(&of_side, (uint64_t)first);
        for (int id = 0; id < game->count[side]; id++)
            team[id].random = sk_random_fork(&game->random[side], (uint64_t)id);
    }
    for (int i = 0; i < game->segment_count; i++) {
        game->value[i] = 1;
        game->segments[i].hand_on_time = INFINITY;
        game->segments[i].last_glance = -1;
    }
    place(game);
    sense(game);
}

static void skip_waypoints_reached(twin_agent *agent) {
    while (agent->next < agent->path.waypoints.count &&
           sk_same(agent->at, agent->path.waypoints.items[agent->next].at))
        agent->next++;
    agent->going = agent->next < agent->path.waypoints.count;
}

void twin_go(twin *game, twin_agent *agent, sk_point goal) {
    const sk_mesh *walk = game->world->walk;
    const sk_scenery *scenery = &game->world->features.scenery;
    sk_place end = sk_mesh_nearest(walk, goal, SK_NONE);
    sk_finder_bar(game->finder, (sk_barrier){scenery->doors.items, twin_locks(game, agent),
                                             (int)scenery->doors.count});
    CHECK_OK(sk_path_find(game->finder, sk_mesh_locate(walk, agent->at), end, &agent->path, &err),
             err);
    sk_finder_bar(game->finder, (sk_barrier){0});
    agent->goal = end.at;
    agent->next = 0;
    skip_waypoints_reached(agent);
}

/* Returns whether it then faces that way within 5 degrees. */
static bool turn(twin_agent *agent, sk_point wanted, double most) {
    double angle = sk_atan2(sk_cross(agent->facing, wanted), sk_dot(agent->facing, wanted));
    agent->facing = fabs(angle) <= most + 1e-9
                        ? wanted
                        : turned(agent->facing, sk_cross(agent->facing, wanted) < 0 ? -most : most);
    return fabs(angle) - most <= 5 + 1e-9;
}

static void move(const twin *game, twin_agent *agent) {
    double stride = agent->stride, most_turn = agent->most_turn;
    if (agent->stepping) {
        if (!turn(agent, agent->aim, game->settings.motion == SK_MOTION_PATH ? most_turn : 180))
            return;
        agent->stepping = false;
        if (twin_walks(game, agent, sk_step(agent->at, agent->aim, stride)))
            agent->at = sk_step(agent->at, agent->aim, stride);
    } else if (agent->going) {
        sk_point waypoint = agent->path.waypoints.items[agent->next].at;
        sk_point direction = sk_unit(sk_sub(waypoint, agent->at));
        if (!turn(agent, direction, most_turn))
            return;
        if (sk_distance(agent->at, waypoint) <= stride)
            agent->at = waypoint;
        else
            agent->at =
                sk_mesh_nearest(game->world->walk, sk_step(agent->at, direction, stride), SK_NONE)
                    .at;
        skip_waypoints_reached(agent);
    }
}

static void advance(twin *game) {
    twin_decide(game);
    for (sk_side side = SK_GUARDS; side <= SK_HIDERS; side++) {
        for (twin_agent *agent = game->agents[side]; agent < game->agents[side] + game->count[side];
             agent++) {
            sk_point was = agent->at;
            if (!agent->out && !agent->camera)
                move(game, agent);
            agent->moved = !sk_same(was, agent->at);
        }
    }
}

static void measure(twin *game) {
    bool alert = false;
    for (int h = 0; h < game->count[SK_HIDERS]; h++)
        alert |= game->agents[SK_HIDERS][h].seen;
    bool overlap = false;
    const twin_agent *guards = game->agents[SK_GUARDS];
    for (int a = 0; a < game->count[SK_GUARDS] && !overlap; a++)
        for (int b = 0; b < a; b++)
            overlap |= !guards[a].camera && !guards[b].camera &&
                       sk_distance_squared(guards[a].at, guards[b].at) <= 0.5 * 0.5;
    game->alert_ticks += alert;
    game->overlap_ticks += overlap;
    game->measures.alert_pct = 100 * (double)game->alert_ticks / (double)(game->tick + 1);
    game->measures.overlap_pct = 100 * (double)game->overlap_ticks / (double)(game->tick + 1);
}

void twin_step(twin *game) {
    const sk_settings *settings = &game->settings;
    if (game->measures.finished) {
        measure(game);
        game->measures.end_time = game->time;
        game->over = true;
        return;
    }
    for (int h = 0; h < game->count[SK_HIDERS]; h++)
        game->agents[SK_HIDERS][h].out |= game->agents[SK_HIDERS][h].leaving;
    advance(game);
    measure(game);
    game->time = (double)++game->tick / (1 / settings->tick);
    game->over = game->tick == twin_ticks(game, settings->duration);
    if (game->over)
        game->measures.end_time = settings->duration;
    else
        sense(game);
}
