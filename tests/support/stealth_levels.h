/* Seeded levels with all the stealth tables. */
#ifndef TESTS_SUPPORT_STEALTH_LEVELS_H
#define TESTS_SUPPORT_STEALTH_LEVELS_H

#include "support/worlds.h"

/* Nine rooms, whose doorways have doors flush with a face, in the middle or from corner to corner,
 * some locked. Five guards, some of them cameras and some with rounds; zones; and missions for
 * hiders 0 and 1. */
void stealth_level_make(test_world *made, uint64_t seed, double radius);

/* The built-in strategies and `errand`, a hider that walks to each stop in turn. */
extern const sk_catalog stealth_test_catalog;

#endif
