/* The settings of episodes as command-line options. */
#ifndef SK_CLI_SETTINGS_H
#define SK_CLI_SETTINGS_H

#include "cli/options.h"
#include "sim/settings.h"

/* For sk_tool's `settings`: those of the built-in and the outside strategies. With `sweep`, they
 * take comma lists. */
const sk_option *sk_setting_options(bool sweep);

/* One combination's. Its texts go into the arena. */
bool sk_arguments_read_settings(const sk_arguments *arguments, size_t combination, sk_arena *arena,
                                sk_settings *settings, sk_error *err);

#endif
