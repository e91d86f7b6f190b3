#include "cli/settings.h"

#include "cli/outside/outside.h"

#include <string.h>

static const char *strategy_name(sk_side side, int index) {
    const sk_strategy *strategy = sk_strategy_at(&sk_with_outside, side, index);
    return strategy ? strategy->name : NULL;
}

static const char *search_name(int index) {
    return strategy_name(SK_GUARDS, index);
}

static const char *hide_name(int index) {
    return strategy_name(SK_HIDERS, index);
}

static sk_option options[sizeof(sk_setting_list) / sizeof(sk_option *)];

const sk_option *sk_setting_options(bool sweep) {
    sk_setting_list list = sk_settings_list(&sk_with_outside);
    sk_option *option = options;
    for (const sk_option **each = list.options; *each; each++) {
        if ((*each)->flags & SK_OPTION_WORKED_OUT)
            continue;
        *option = **each;
        if (!sweep)
            option->flags &= ~(unsigned)SK_OPTION_SWEEP;
        if (strcmp(option->name, "search") == 0)
            option->choice = search_name;
        if (strcmp(option->name, "hide") == 0)
            option->choice = hide_name;
        option++;
    }
    return options;
}

bool sk_arguments_read_settings(const sk_arguments *arguments, size_t combination, sk_arena *arena,
                                sk_settings *settings, sk_error *err) {
    *settings = sk_settings_default(&sk_with_outside, arena);
    for (const sk_option *option = options; option->name; option++)
        if (sk_arguments_given(arguments, option->name) &&
            !sk_settings_set(settings, option->name,
                             sk_arguments_setting(arguments, combination, option->name), err))
            return false;
    return true;
}
