/* A step of one game of a batch, and its rewards. Over an episode they add up to the measure of the
 * game: alert_pct in a chase; stops_reached less caught in a heist, which is --rules catch with a
 * mission; and otherwise the seconds for which a hider lasts. */
#include "api/batch.h"

static void give_orders(const sk_batch_game *game, const int64_t *actions) {
    for (sk_side side = SK_GUARDS; side <= SK_HIDERS; side++) {
        sk_squad *squad = game->squads[side];
        for (int i = 0; squad && i < squad->size; i++, actions++)
            if (*actions < SK_COMPASS_POINTS)
                sk_squad_step(squad, squad->members[i], sk_compass[*actions]);
            else
                sk_squad_stop(squad, squad->members[i]);
    }
}

/* A hider's standing in a heist. One that is out with its mission done has won. */
static double standing(const sk_batch_game *game, int hider) {
    int count, done = sk_episode_stops_done(game->episode, hider);
    sk_features_mission(&game->level->scenario->world->features, hider, &count);
    return done - (game->teams[SK_HIDERS][hider].out && (done < count || count == 0));
}

static double in_play(const sk_batch_game *game, int hider) {
    return !game->teams[SK_HIDERS][hider].out;
}

/* Pays each of the caller's hiders `rate` times its merit, and returns the merits of all. */
static inline double pay(const sk_batch_game *game, double (*merit)(const sk_batch_game *, int),
                         double rate, float *rewards) {
    const sk_squad *squad = game->squads[SK_HIDERS];
    for (int i = 0; squad && i < squad->size; i++)
        rewards[i] += (float)(rate * merit(game, squad->members[i]));
    double all = 0;
    for (int hider = 0; hider < game->level->scenario->team_size[SK_HIDERS]; hider++)
        all += merit(game, hider);
    return rate * all;
}

static bool any_seen(const sk_batch_game *game) {
    bool seen = false;
    for (int hider = 0; hider < game->level->scenario->team_size[SK_HIDERS]; hider++)
        seen |= game->teams[SK_HIDERS][hider].seen;
    return seen;
}

bool sk_batch_play(const skulk_batch *batch, const sk_batch_game *game, const int64_t *actions,
                   float *rewards, sk_error *err) {
    const sk_scenario *scenario = game->level->scenario;
    sk_episode *episode = game->episode;
    bool chase = scenario->settings.rules == SK_RULES_CHASE;
    bool heist =
        scenario->settings.rules == SK_RULES_CATCH && scenario->world->features.stops.count;
    int guards = game->squads[SK_GUARDS] ? game->squads[SK_GUARDS]->size : 0;
    for (int i = guards; i < batch->agents; i++)
        rewards[i] = 0;
    /* The first step also pays for what happened as the episode began. */
    bool is_first = sk_episode_tick(episode) == 0 && !sk_episode_over(episode);
    double lost =
        heist && !is_first ? pay(game, standing, -1, rewards + guards) : 0; /* by guards */
    int alert = 0;
    for (int tick = 0; tick < batch->options.ask_every && !sk_episode_over(episode); tick++) {
        if (chase)
            alert += any_seen(game);
        else if (!heist)
            lost += pay(game, in_play, scenario->settings.tick, rewards + guards) /
                    scenario->team_size[SK_HIDERS];
        give_orders(game, actions);
        if (!sk_episode_step(episode, err))
            return false;
    }
    /* A game that is decided takes one more step to end, in which no time passes. */
    bool may_finish = !chase || scenario->world->features.stops.count;
    if (may_finish && sk_episode_score(episode).finished && !sk_episode_step(episode, err))
        return false;
    if (heist)
        lost += pay(game, standing, 1, rewards + guards);
    if (alert)
        lost = -100.0 * alert / (double)scenario->ticks;
    for (int i = 0; i < (chase ? batch->agents : guards); i++)
        rewards[i] = (float)(i < guards ? 0 - lost : lost);
    return true;
}
