#include "cli/settings.h"

#include <string.h>

/* Moves the text into the arena. */
static const char *keep(sk_text *text, sk_arena *arena) {
    arena->failed |= text->failed;
    const char *kept = sk_arena_strdup(arena, sk_text_string(text));
    sk_text_free(text);
    return kept;
}

static void add_names(sk_text *names, const sk_strategy *const *list, sk_side side) {
    for (; list && *list; list++)
        if ((*list)->side == side)
            sk_text_printf(names, "%s%s", names->length ? "," : "", (*list)->name);
}

static const char *choices_of(const sk_setting *setting, const sk_strategy *const *extras,
                              sk_arena *arena) {
    sk_text choices = {0};
    if (setting->type == SK_SETTING_STRATEGY) {
        sk_side side = setting->offset == offsetof(sk_settings, search) ? SK_GUARDS : SK_HIDERS;
        add_names(&choices, sk_strategy_list, side);
        add_names(&choices, extras, side);
    } else if (setting->type == SK_SETTING_CHOICE) {
        for (const char *letter = setting->value; *letter; letter++)
            sk_text_add_char(&choices, *letter == '|' ? ',' : *letter);
    } else {
        return NULL;
    }
    return keep(&choices, arena);
}

/* Ranges are left to sk_settings_set. */
static sk_option make_option(const sk_setting *setting, const sk_strategy *const *extras,
                             sk_arena *arena) {
    static const sk_option_type types[] = {
        [SK_SETTING_NUMBER] = SK_OPTION_NUMBER,  [SK_SETTING_INT] = SK_OPTION_INTEGER,
        [SK_SETTING_INT64] = SK_OPTION_SEED,     [SK_SETTING_RANGE] = SK_OPTION_LENGTH,
        [SK_SETTING_CHOICE] = SK_OPTION_CHOICE,  [SK_SETTING_STRATEGY] = SK_OPTION_TEXT,
        [SK_SETTING_FREE_TEXT] = SK_OPTION_TEXT,
    };
    return (sk_option){.name = setting->name,
                       .type = types[setting->type],
                       .placeholder = setting->type == SK_SETTING_CHOICE ? "NAME" : setting->value,
                       .fallback = *setting->fallback ? setting->fallback : NULL,
                       .help = setting->help,
                       .choices = choices_of(setting, extras, arena)};
}

static void make_presets(sk_setting_options *made) {
    int count = 0;
    while (sk_preset_list[count].name)
        count++;
    if (!SK_ARENA_NEW(&made->arena, made->presets, count + 1))
        return;
    for (int i = 0; i < count; i++) {
        sk_text flags = {0};
        for (const char *const *pair = sk_preset_list[i].pairs; *pair; pair += 2)
            sk_text_printf(&flags, "%s--%s %s", flags.length ? " " : "", pair[0], pair[1]);
        made->presets[i] = (sk_preset){sk_preset_list[i].name, keep(&flags, &made->arena)};
    }
}

bool sk_setting_options_make(sk_setting_options *made, const sk_option *own, size_t scratch,
                             const sk_strategy *const *extras, bool sweep, sk_error *err) {
    *made = (sk_setting_options){0};
    size_t own_count = 0;
    while (own[own_count].name)
        own_count++;
    if (!SK_ARENA_NEW(&made->arena, made->options, (size_t)sk_setting_count + own_count + 1))
        return sk_fail_memory(err);
    sk_option *option = made->options;
    for (const sk_setting *setting = sk_setting_list; setting < sk_setting_list + sk_setting_count;
         setting++) {
        if (!setting->help)
            continue;
        *option = make_option(setting, extras, &made->arena);
        option->offset = scratch;
        option->flags = sweep && setting->type != SK_SETTING_FREE_TEXT ? SK_OPTION_SWEEP : 0;
        option++;
    }
    memcpy(option, own, own_count * sizeof *own);
    make_presets(made);
    return sk_arena_ok(&made->arena, err);
}

bool sk_arguments_read_settings(const sk_arguments *arguments, size_t combination,
                                sk_settings *settings, sk_error *err) {
    *settings = sk_settings_default();
    for (int i = 0; i < sk_setting_count; i++) {
        const sk_setting *setting = &sk_setting_list[i];
        const char *value =
            setting->help ? sk_arguments_setting(arguments, combination, setting->name) : NULL;
        if (value && !sk_settings_set(settings, setting->name, value, err))
            return false;
    }
    return true;
}
