#include "cli/shipped.h"

#include "base/report.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

const char *sk_shipped_path(const char *path, sk_arena *arena) {
    static const char *const from_bin[] = {"../share/skulk", "../.."};
    char tool[PATH_MAX], guess[2 * PATH_MAX], found[PATH_MAX];
    if (strncmp(path, "data/", strlen("data/")) != 0 || access(path, F_OK) == 0 ||
        errno != ENOENT || !realpath("/proc/self/exe", tool))
        return path;
    const char *bin = dirname(tool);
    for (size_t i = 0; i < SK_COUNT(from_bin); i++) {
        /* The schemas tell skulk's own folder from any other that has data in it. */
        snprintf(guess, sizeof guess, "%s/%s/schemas/../%s", bin, from_bin[i], path);
        const char *kept = realpath(guess, found) ? sk_arena_strdup(arena, found) : NULL;
        if (kept) {
            sk_note("there is no %s here, so this is skulk's own: %s", path, kept);
            return kept;
        }
    }
    return path;
}
