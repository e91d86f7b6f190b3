/* Stepping a game under a person's keys and clicks. */
#include "live/private.h"

enum { MOST_TICKS_AT_ONCE = 2000 };

/* The engine takes no step into a wall, which to a person feels like sticking to it. So a key that
 * points into a wall means the nearest direction that runs along it. */
static sk_point slide(const sk_live_game *game, sk_point direction) {
    static const double turns[] = {0, 22.5, -22.5, 45, -45, 67.5, -67.5};
    const sk_agent *self = &game->hand->team[0];
    double stride = sk_squad_body(game->hand, 0)->strides[0];
    sk_barrier locks = sk_squad_locks(game->hand, 0);
    for (size_t i = 0; i < SK_COUNT(turns); i++) {
        sk_point way = sk_direction(sk_heading(direction) + turns[i]);
        sk_point to = sk_step(self->position, way, stride);
        if (sk_mesh_clear(game->hand->world->walk, sk_agent_place(self), to) &&
            !sk_barrier_stops(&locks, self->position, to))
            return way;
    }
    return direction;
}

static void obey_mouse(const sk_live_game *game, const json_t *request) {
    sk_point goal = sk_request_point(json_object_get(request, "go"));
    sk_point target = sk_request_point(json_object_get(request, "face"));
    sk_point own = game->hand->team[0].position;
    if (!isnan(goal.x))
        sk_squad_go(game->hand, 0, goal);
    else if (!isnan(target.x) && !sk_same(target, own))
        sk_squad_face(game->hand, 0, sk_sub(target, own));
}

bool sk_live_advance(sk_live_game *game, const json_t *request, sk_error *err) {
    double tick = game->scenario->settings.tick;
    double seconds = json_number_value(json_object_get(request, "seconds"));
    game->owed = SK_MIN(game->owed + SK_MAX(seconds, 0), MOST_TICKS_AT_ONCE * tick);
    sk_point keys = sk_request_point(json_object_get(request, "keys"));
    bool steering = game->hand && sk_length(keys) > 0;
    if (game->hand)
        obey_mouse(game, request);
    while (game->owed >= tick * (1 - 1e-9) && !sk_episode_over(game->episode)) {
        if (steering)
            sk_squad_step(game->hand, 0, slide(game, keys));
        else if (game->hand && game->hand->team[0].order == SK_ORDER_STEP)
            sk_squad_stop(game->hand, 0);
        if (!sk_journal_trace(&game->journal, game->episode, err) ||
            !sk_episode_step(game->episode, err))
            return false;
        game->owed -= tick;
    }
    return true;
}
