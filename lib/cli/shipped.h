/* The levels that come with skulk, so that the manual's commands work in any folder. */
#ifndef SK_CLI_SHIPPED_H
#define SK_CLI_SHIPPED_H

#include "base/memory.h"

/* If `path` starts with data/ and there is no such file, but the installation or checkout of the
 * running tool has one, says so and returns that. Otherwise it returns `path`. */
const char *sk_shipped_path(const char *path, sk_arena *arena);

#endif
