/* A game in figures and in words: what the player is to do, and who won. */
#include "live/private.h"

static const sk_stop *mission_of(const sk_live_game *game, int *count) {
    return sk_features_mission(&game->scenario->world->features, 0, count);
}

static bool has_mission(const sk_live_game *game) {
    return game->scenario->settings.rules == SK_RULES_CATCH &&
           game->scenario->world->features.stops.count > 0;
}

void sk_live_aim(const sk_live_game *game, sk_text *words) {
    static const char *const aims[][SK_SIDES] = {
        [SK_RULES_CHASE] = {"Find the hider, and keep it in sight as long as you can.",
                            "Stay out of the guards' sight as much as you can."},
        [SK_RULES_ELIMINATE] = {"Find every hider. One that is seen is out.",
                                "Do not be seen: one sight of you ends your game."},
        [SK_RULES_CATCH] = {"Find every hider, and reach it to catch it.",
                            "Do not let a guard reach you."},
    };
    const sk_settings *settings = &game->scenario->settings;
    sk_text_printf(words, "You are a %s. %s%s The game lasts up to %g s.", sk_side_name(game->side),
                   game->side == SK_HIDERS && has_mission(game) ? "Go to each star in turn. " : "",
                   aims[settings->rules][game->side], settings->duration);
}

static void add_task(const sk_live_game *game, sk_text *words) {
    int count;
    const sk_stop *stops = mission_of(game, &count);
    if (!game->hand || game->side != SK_HIDERS || game->hand->team[0].out)
        return;
    int done = sk_squad_stops_done(game->hand, 0);
    if (done >= count)
        return;
    sk_text_printf(words, "Stop %d of %d", done + 1, count);
    if (stops[done].name)
        sk_text_printf(words, ": %s", stops[done].name);
    if (stops[done].wait > 0)
        sk_text_printf(words, "; stand there for %g s", stops[done].wait);
}

static int hiders_left(const sk_live_game *game) {
    int count, left = 0;
    const sk_agent *hiders = sk_episode_team(game->episode, SK_HIDERS, &count);
    for (int i = 0; i < count; i++)
        left += !hiders[i].out;
    return left;
}

static bool player_was_caught(const sk_live_game *game) {
    size_t count;
    const sk_event *events = sk_episode_events(game->episode, &count);
    for (size_t i = 0; game->hand && game->side == SK_HIDERS && i < count; i++)
        if (events[i].kind == SK_EVENT_ELIMINATED && events[i].target == 0)
            return true;
    return false;
}

static void add_winner(const sk_live_game *game, sk_side winner, sk_text *words) {
    bool alone = game->scenario->team_size[winner] == 1;
    if (game->hand && game->side == winner)
        sk_text_add(words, alone ? "You win" : "Your team wins");
    else
        sk_text_printf(words, "The %s%s", sk_side_name(winner), alone ? " wins" : "s win");
}

static void add_verdict(const sk_live_game *game, sk_text *words) {
    sk_score score = sk_episode_score(game->episode);
    int hiders = game->scenario->team_size[SK_HIDERS], rules = game->scenario->settings.rules;
    /* Those who finish on the last tick have not yet been taken off the level. */
    bool escaped =
        score.caught < hiders && (score.finished || score.caught + hiders_left(game) < hiders);
    if (hiders == 0) {
        sk_text_add(words, "Time is up");
    } else if (rules == SK_RULES_CHASE && !escaped) {
        sk_text_printf(words,
                       "Time is up, and a chase has no winner: %s in sight %.1f%% of the time",
                       hiders == 1 ? "the hider was" : "a hider was", score.alert_pct);
    } else if (escaped) {
        add_winner(game, SK_HIDERS, words);
        sk_text_add(words, ": the mission is done");
    } else if (score.caught == hiders) {
        add_winner(game, SK_GUARDS, words);
        if (hiders > 1)
            sk_text_printf(words, ": all %d hiders are caught", hiders);
    } else {
        add_winner(game, has_mission(game) ? SK_GUARDS : SK_HIDERS, words);
        sk_text_add(words, ": time is up");
        if (hiders > 1)
            sk_text_printf(words, ", with %d of %d caught", score.caught, hiders);
    }
}

void sk_live_outcome(const sk_live_game *game, bool stopped, sk_text *words) {
    bool out = game->hand && game->hand->team[0].out, caught = out && player_was_caught(game);
    sk_text_add(words, caught ? "You were caught. " : "");
    if (sk_episode_over(game->episode))
        add_verdict(game, words);
    else if (stopped)
        sk_text_printf(words, "Ended at %.1f s, with no winner", sk_episode_time(game->episode));
    else if (out)
        sk_text_printf(words, "%s%d of your team %s still playing", caught ? "" : "You got away. ",
                       hiders_left(game), hiders_left(game) == 1 ? "is" : "are");
}

bool sk_live_status(const sk_live_game *game, bool kept, sk_text *reply, sk_error *err) {
    sk_score score = sk_episode_score(game->episode);
    sk_text outcome = {0}, task = {0};
    sk_live_outcome(game, kept, &outcome);
    add_task(game, &task);
    sk_json_put_number(reply, "time", round(sk_episode_time(game->episode) * 1e6) / 1e6);
    sk_json_put_number(reply, "duration", game->scenario->settings.duration);
    sk_json_put_number(reply, "alert", isnan(score.alert_pct) ? 0 : score.alert_pct);
    sk_json_put_number(reply, "sightings", (double)score.sightings);
    sk_json_put_number(reply, "caught", score.caught);
    sk_json_put_bool(reply, "ended", kept || sk_episode_over(game->episode));
    sk_json_put_bool(reply, "kept", kept);
    sk_json_put_bool(reply, "seen", game->hand && game->hand->team[0].seen);
    sk_json_put_bool(reply, "out", game->hand && game->hand->team[0].out);
    sk_json_put_text(reply, "outcome", sk_text_string(&outcome));
    sk_json_put_text(reply, "task", sk_text_string(&task));
    bool ok = sk_text_ok(&outcome, err) && sk_text_ok(&task, err);
    sk_text_free(&outcome);
    sk_text_free(&task);
    return ok;
}
