/* A small stealth level, made through skulk.h: a hall with a guard on its round, and behind a
 * locked door a vault with a camera. */
#ifndef TESTS_SUPPORT_VAULT_H
#define TESTS_SUPPORT_VAULT_H

#include "skulk.h"

/* Its walls and door alone. */
extern const char vault_stream[];

skulk_level *vault_new(skulk_error *error);

#endif
