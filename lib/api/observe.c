/* What a learning agent observes. Opponents come only from sightings, so an unseen one leaves no
 * trace. lib/python/skulk/outside.py makes the same from an outside agent's percepts. */
#include "api/batch.h"

#include <string.h>

static float *put_offset(float *out, const sk_batch_level *level, sk_point from, sk_point to) {
    *out++ = (float)((to.x - from.x) * level->shrink);
    *out++ = (float)((to.y - from.y) * level->shrink);
    return out;
}

static void put_other(float *out, const sk_batch_level *level, const sk_agent *self, sk_point at,
                      sk_point facing) {
    *out++ = 1;
    out = put_offset(out, level, self->position, at);
    *out++ = (float)facing.x;
    *out = (float)facing.y;
}

/* The noise that a guard hears, or a hider's next stop if an outside agent would be told of it. */
static bool find_lead(const sk_batch_game *game, sk_side side, const sk_agent *self, sk_point *at) {
    const sk_features *features = &game->level->scenario->world->features;
    if (side == SK_GUARDS && self->hears)
        *at = sk_episode_noise(game->episode, self->id);
    if (side == SK_GUARDS || !features->stops.count || !game->level->scenario->stealthy)
        return self->hears;
    int count, done = sk_episode_stops_done(game->episode, self->id);
    const sk_stop *stops = sk_features_mission(features, self->id, &count);
    if (done < count)
        *at = stops[done].at;
    return done < count;
}

static void put_own(float *out, const sk_batch_game *game, sk_side side, const sk_agent *self,
                    float time) {
    out = put_offset(out, game->level, game->level->corner, self->position);
    *out++ = (float)self->facing.x;
    *out++ = (float)self->facing.y;
    *out++ = time;
    *out++ = self->out;
    *out++ = side == SK_HIDERS && self->seen;
    sk_point lead = self->position;
    *out++ = find_lead(game, side, self, &lead);
    put_offset(out, game->level, self->position, lead);
}

static void put_lidar(float *out, const skulk_batch *batch, const sk_batch_level *level,
                      const sk_agent *self, sk_corridor *corridors) {
    const sk_mesh *walk = level->scenario->world->walk;
    sk_place place = sk_agent_place(self);
    double shrink = level->shrink;
    int lines = batch->lines, opposite = batch->options.lidar - lines;
    for (int i = 0; i < lines; i++) {
        sk_lidar_reading found = sk_lidar_measure(&corridors[i], walk, place, batch->directions[i]);
        out[i + opposite] = (float)(found.behind * shrink); /* with odd rays, it is overwritten */
        out[i] = (float)(found.ahead * shrink);
    }
}

static void put_sightings(float *opponents, const sk_batch_level *level, const sk_agent *self,
                          const sk_agent *viewer) {
    for (int i = 0; i < viewer->sighting_count; i++) {
        const sk_sighting *seen = &viewer->sightings[i];
        put_other(opponents + seen->id * SK_OTHER_FEATURES, level, self, seen->position,
                  seen->facing);
    }
}

static void put_others(float *out, const sk_batch_game *game, sk_side side, const sk_agent *self) {
    const int *sizes = game->level->scenario->team_size;
    const sk_agent *team = game->teams[side];
    float *opponents = out + (sizes[side] - 1) * SK_OTHER_FEATURES;
    memset(out, 0, (size_t)(sizes[0] + sizes[1] - 1) * SK_OTHER_FEATURES * sizeof *out);
    for (const sk_agent *mate = team; mate < team + sizes[side]; mate++) {
        if (mate == self || mate->camera)
            put_sightings(opponents, game->level, self, mate);
        if (mate != self && !mate->out)
            put_other(out, game->level, self, mate->position, mate->facing);
        out += mate != self ? SK_OTHER_FEATURES : 0;
    }
}

void sk_batch_observe(const skulk_batch *batch, const sk_batch_game *game, float *out) {
    float time = (float)(sk_episode_time(game->episode) / game->level->scenario->settings.duration);
    sk_corridor *corridors = game->corridors;
    for (sk_side side = SK_GUARDS; side <= SK_HIDERS; side++) {
        const sk_squad *squad = game->squads[side];
        for (int i = 0; squad && i < squad->size; i++) {
            const sk_agent *self = &game->teams[side][squad->members[i]];
            put_own(out, game, side, self, time);
            put_lidar(out + SK_OWN_FEATURES, batch, game->level, self, corridors);
            put_others(out + SK_OWN_FEATURES + batch->options.lidar, game, side, self);
            corridors += batch->lines;
            out += batch->features;
        }
    }
}
