/* The engine's settings as command-line options. */
#ifndef SK_CLI_SETTINGS_H
#define SK_CLI_SETTINGS_H

#include "base/memory.h"
#include "cli/options.h"
#include "sim/strategy.h"

/* Where the parser drops these options' values; sk_arguments_read_settings fetches them. */
typedef union {
    double number;
    int integer;
    uint64_t seed;
    sk_span span;
    const char *text;
} sk_option_scratch;

typedef struct {
    sk_option *options; /* one for each setting, then the tool's own */
    sk_preset *presets;
    sk_arena arena; /* the caller frees it, after a failure too */
} sk_setting_options;

/* `scratch` is the offset of an sk_option_scratch in the tool's settings. `extras` are its own
 * strategies, or NULL. With `sweep`, settings take comma lists. */
bool sk_setting_options_make(sk_setting_options *made, const sk_option *own, size_t scratch,
                             const sk_strategy *const *extras, bool sweep, sk_error *err);

bool sk_arguments_read_settings(const sk_arguments *arguments, size_t combination,
                                sk_settings *settings, sk_error *err);

#endif
