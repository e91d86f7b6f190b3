/* A game's use of skulk: a player runs laps round a crate while three guards hunt for it, at 60
 * frames a second.
 *
 *     cc game.c -lskulk -lm -pthread
 */
#include <skulk.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

static const skulk_point yard[] = {{0, 0}, {30, 0}, {30, 20}, {0, 20}};
static const skulk_point crate[] = {{11, 7}, {19, 7}, {19, 13}, {11, 13}};

static bool play(skulk_game *game, skulk_error *error) {
    while (!skulk_game_over(game)) {
        double lap = skulk_game_time(game) * 0.6; /* radians */
        skulk_point player = {15 + 10 * cos(lap), 10 + 7 * sin(lap)};
        skulk_game_place(game, SKULK_HIDERS, 0, player, lap * 57.29578 + 90);
        if (!skulk_game_advance(game, 1.0 / 60, error))
            return false;
        for (skulk_event event; skulk_game_next_event(game, &event);)
            if (strcmp(event.kind, "bark") == 0)
                printf("%5.2f s  guard %d: %s\n", event.time, event.agent, event.text);
    }
    printf("seen for %.0f%% of the time\n", skulk_game_measure(game, "alert_pct"));
    return true;
}

int main(void) {
    skulk_error error;
    skulk_level *level = skulk_level_new(&error);
    skulk_game *game = NULL;
    if (level && skulk_level_add_ring(level, SKULK_BOTH_LAYERS, yard, 4, false, &error) &&
        skulk_level_add_ring(level, SKULK_BOTH_LAYERS, crate, 4, true, &error))
        game = skulk_game_new(level, "search=propagate guards=3 sight=8 duration=15", &error);
    bool ok = game && play(game, &error);
    if (!ok)
        fprintf(stderr, "game: %s\n", error.message);
    skulk_game_free(game);
    skulk_level_free(level);
    return ok ? 0 : 1;
}
