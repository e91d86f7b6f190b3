/* Usage: play LEVEL.sk SETTINGS...
 *
 * Plays episode 3 under each of the settings through skulk.h alone, and prints a line for it: some
 * measures, and the saved game, which holds a hash of where everyone stands. */
#include <skulk.h>

#include <stdio.h>
#include <stdlib.h>

static bool play(skulk_level *level, const char *settings, skulk_error *error) {
    skulk_game *game = skulk_game_new(level, settings, error);
    bool ok = game && skulk_game_start(game, 3, error) && skulk_game_advance(game, 1e9, error);
    unsigned char save[64];
    if (ok && skulk_game_save(game, save, sizeof save) == sizeof save) {
        printf("%.6f,%.0f,%.6f ", skulk_game_measure(game, "alert_pct"),
               skulk_game_measure(game, "sightings"), skulk_game_measure(game, "end_time"));
        for (size_t i = 0; i < sizeof save; i++)
            printf("%02x", save[i]);
        printf("\n");
    }
    skulk_game_free(game);
    return ok;
}

int main(int count, char **arguments) {
    static char bytes[1 << 24];
    skulk_error error = {"cannot read the level"};
    FILE *file = count > 1 ? fopen(arguments[1], "rb") : NULL;
    skulk_level *level = NULL;
    if (file) {
        level = skulk_level_load(bytes, fread(bytes, 1, sizeof bytes, file), NULL, &error);
        fclose(file);
    }
    bool ok = level;
    for (int i = 2; ok && i < count; i++)
        ok = play(level, arguments[i], &error);
    if (!ok)
        fprintf(stderr, "play: %s\n", error.message);
    skulk_level_free(level);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
