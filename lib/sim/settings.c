#include "sim/settings.h"

#include "base/number.h"
#include "sim/measure.h"

#include <stdio.h>
#include <string.h>

/* No quantity of a sane size is larger. */
static const double vast = 1e12;

/* A value of a strategy's or a measure's setting. Later ones hide earlier ones. */
typedef struct sk_setting_value {
    const char *name, *text;
    const struct sk_setting_value *earlier;
} setting_value;

#define RULE(flag, kind, field) SK_SETTING(flag, kind, sk_settings, field)
#define LATER_RULE(flag, kind, field) SK_LATER_SETTING(flag, kind, sk_settings, field)

/* The strategies' and measures' settings are listed before the last few of these. */
enum { LISTED_LAST = 4 };

static const sk_option rules[] = {
    {RULE("search", TEXT, search), "NAME", "propagate",
     "the guards' strategy; a+b deals several to the team in turn"},
    {RULE("hide", TEXT, hide), "NAME", "farthest",
     "the hiders' strategy; a+b deals several to the team in turn"},
    {RULE("guards", INTEGER, guards), "N", "3",
     "the number of guards, if not those that the table bodies lists", "[1,1e7]"},
    {RULE("hiders", INTEGER, hiders), "N", "1", "the number of hiders", "[0,1e7]"},
    {RULE("rules", CHOICE, rules), "NAME", "chase",
     "whether a hider that is seen runs on, is out, or is out within --reach",
     .choices = "chase,eliminate,catch"},
    {RULE("motion", CHOICE, motion), "NAME", "path",
     "stop to turn along shortest paths, or step in 16 directions", .choices = "path,compass"},
    {RULE("duration", NUMBER, duration), "T", "250", "seconds in an episode", "(0,)"},
    {RULE("tick", NUMBER, tick), "T", "0.02", "seconds in a tick", "(0,)"},
    {LATER_RULE("delay", NUMBER, delay), "T", "0",
     "seconds for which the guards have been about when the episode begins", "[0,)"},
    {RULE("sight", LENGTH, sight), "R", "20%",
     "how far guards see: a length, or a percentage of the level's longer side", "[0,)"},
    {RULE("fov", NUMBER, fov), "A", "90", "the whole angle of a guard's cone", "(0,360]"},
    {RULE("rays", INTEGER, rays), "N", "0", "see within a fan of this many rays; 0 is exact sight",
     "[0,100000]"},
    {RULE("speed", NUMBER, speed), "V", "4", "the guards' speed, per second", "[0,)"},
    {RULE("turn", NUMBER, turn), "A", "200", "the guards' turn rate, in degrees per second",
     "(0,)"},
    {RULE("hider-speed", NUMBER, hider_speed), "RATIO", "1.5",
     "the hiders' speed, as a ratio to the guards'", "[0,)"},
    {RULE("hider-turn", NUMBER, hider_turn), "RATIO", "2",
     "the hiders' turn rate, as a ratio to the guards'", "(0,)"},
    {RULE("hider-sight", LENGTH, hider_sight), "R", NULL,
     "how far hiders see, if not as far as guards", "[0,)"},
    {RULE("hider-fov", NUMBER, hider_fov), "A", NULL,
     "the angle of a hider's cone, if not that of a guard's", "(0,360]"},
    {LATER_RULE("sight-scale", NUMBER, sight_scale), "RATIO", "1",
     "multiplies every guard's own range of sight", "[0,)"},
    {LATER_RULE("speed-scale", NUMBER, speed_scale), "RATIO", "1",
     "multiplies every guard's own speeds", "[0,)"},
    {LATER_RULE("hearing", NUMBER, hearing), "L", "0",
     "how far, by path, guards hear a hider that moves", "[0,)"},
    {LATER_RULE("close", NUMBER, close), "L", "1", "within this distance, no zone hides a hider",
     "[0,)"},
    {LATER_RULE("door-reach", NUMBER, door_reach), "L", "1",
     "a door opens for an agent this near to it", "[0,)"},
    {LATER_RULE("reach", NUMBER, reach), "L", "0.5",
     "catch: a guard puts out a hider that it sees this near", "[0,)"},
    {RULE("miss", NUMBER, miss), "P", "0",
     "the chance that a guard overlooks a hider in view for one glance", "[0,1]"},
    {RULE("glance", NUMBER, glance), "T", "0.5", "seconds for which one draw of --miss holds",
     "(0,)"},
    {RULE("replan", NUMBER, replan), "T", "0.2", "seconds between new paths in a chase", "[0,)"},
    {RULE("seed", SEED, seed), "N", "1", "the seed of all random numbers"},
    {SK_OPTION("label", TEXT, sk_settings, label), "TEXT", NULL,
     "a name of your own for these runs"},
    {SK_OPTION("search-revision", INTEGER, sk_settings, search_revision), "N", "1",
     .flags = SK_OPTION_LATER | SK_OPTION_WORKED_OUT},
    {SK_OPTION("hide-revision", INTEGER, sk_settings, hide_revision), "N", "1",
     .flags = SK_OPTION_LATER | SK_OPTION_WORKED_OUT},
};

const sk_preset sk_setting_presets[] = {
    {"medusa", "--rules eliminate --motion compass --rays 10 --tick 0.016666666666666666 "
               "--speed 600 --sight 125 --hider-speed 1"},
    {"robot", "--rules eliminate --speed 0.5 --sight 5 --hide stroll --duration 3600"},
    {0},
};

/* ---- Listing ---- */

/* Several strategies may share one table. */
static int list_table(sk_setting_list *list, int count, const sk_option *table) {
    for (int i = 0; table && i < count; i++)
        if (list->options[i] == table)
            return count;
    for (; table && table->name && count + LISTED_LAST + 1 < (int)SK_COUNT(list->options); table++)
        list->options[count++] = table;
    return count;
}

static int list_catalog(sk_setting_list *list, int count, const sk_catalog *catalog) {
    if (!catalog)
        return count;
    count = list_catalog(list, count, catalog->base);
    for (const sk_strategy *const *each = catalog->strategies; each && *each; each++)
        count = list_table(list, count, (*each)->options);
    for (const sk_measure *const *each = catalog->measures; each && *each; each++)
        count = list_table(list, count, (*each)->options);
    return count;
}

sk_setting_list sk_settings_list(const sk_catalog *catalog) {
    sk_setting_list list = {0};
    int count = 0;
    for (size_t i = 0; i < SK_COUNT(rules); i++) {
        if (i == SK_COUNT(rules) - LISTED_LAST)
            count = list_catalog(&list, count, catalog);
        list.options[count++] = &rules[i];
    }
    return list;
}

static bool same_name(const char *flag, const char *name) {
    for (; *flag && (*flag == *name || (*flag == '-' && *name == '_')); flag++)
        name++;
    return *flag == *name;
}

const sk_option *sk_setting_find(const sk_catalog *catalog, const char *name) {
    sk_setting_list list = sk_settings_list(catalog);
    const sk_option **each = list.options;
    while (*each && !same_name((*each)->name, name))
        each++;
    return *each;
}

static bool is_rule(const sk_option *setting) {
    return (uintptr_t)setting - (uintptr_t)rules < sizeof rules;
}

/* ---- Setting ---- */

sk_settings sk_settings_default(const sk_catalog *catalog, sk_arena *arena) {
    sk_settings settings = {.catalog = catalog, .arena = arena};
    for (size_t i = 0; i < SK_COUNT(rules); i++)
        sk_option_store(&rules[i], rules[i].fallback, &settings);
    return settings;
}

static bool keep(sk_settings *settings, const sk_option *setting, const char *value,
                 sk_error *err) {
    if (value && (setting->type == SK_OPTION_TEXT || !is_rule(setting)))
        value = sk_arena_strdup(settings->arena, value);
    setting_value *added = NULL;
    if (!is_rule(setting) && SK_ARENA_NEW(settings->arena, added, 1))
        *added = (setting_value){setting->name, value, settings->others};
    if (!sk_arena_ok(settings->arena, err))
        return false;
    if (added)
        settings->others = added;
    else
        sk_option_store(setting, value, settings);
    settings->guards_given |= strcmp(setting->name, "guards") == 0;
    return true;
}

bool sk_settings_set(sk_settings *settings, const char *name, const char *text, sk_error *err) {
    const sk_option *setting = sk_setting_find(settings->catalog, name);
    if (!setting)
        return sk_fail_usage(err, "there is no setting \"%s\"", name);
    if (!*text && !setting->fallback)
        return keep(settings, setting, NULL, err);
    bool quantity = setting->type == SK_OPTION_NUMBER || setting->type == SK_OPTION_LENGTH;
    double number;
    if (quantity && sk_number_scan(text, &number) && fabs(number) > vast)
        return sk_fail_usage(err, "--%s is %s, but must be at most %g", setting->name, text, vast);
    sk_text value = {0};
    bool ok = sk_option_read(setting, text, &value, err) && sk_text_ok(&value, err) &&
              keep(settings, setting, sk_text_string(&value), err);
    sk_text_free(&value);
    return ok;
}

static bool apply_preset(sk_settings *settings, const char *name, sk_error *err) {
    const sk_preset *preset = sk_setting_presets;
    while (preset->name && strcmp(preset->name, name) != 0)
        preset++;
    if (!preset->name)
        return sk_fail_usage(err, "there is no preset \"%s\": choose medusa or robot", name);
    char flag[SK_SETTING_ROOM], value[SK_SETTING_ROOM];
    int used = 0;
    for (const char *at = preset->flags; sscanf(at, " --%63s %63s%n", flag, value, &used) == 2;
         at += used)
        if (!sk_settings_set(settings, flag, value, err))
            return false;
    return true;
}

/* Applies either the presets among the words or all the others. */
static bool apply_words(sk_settings *settings, const char *words, bool presets, sk_error *err) {
    static const char spaces[] = " \t\r\n";
    char *rest = sk_arena_strdup(settings->arena, words);
    if (!rest)
        return sk_fail_memory(err);
    for (char *word; *(word = rest + strspn(rest, spaces));) {
        rest = word + strcspn(word, spaces);
        if (*rest)
            *rest++ = '\0';
        char *value = strchr(word, '=');
        if (!value)
            return sk_fail_usage(err, "\"%s\" is not a setting: write name=value", word);
        *value++ = '\0';
        if (presets == (strcmp(word, "preset") == 0) &&
            !(presets ? apply_preset(settings, value, err)
                      : sk_settings_set(settings, word, value, err)))
            return false;
    }
    return true;
}

bool sk_settings_parse(sk_settings *settings, const char *words, sk_error *err) {
    return apply_words(settings, words, true, err) && apply_words(settings, words, false, err);
}

/* ---- Reading ---- */

static const char *other_value(const sk_settings *settings, const sk_option *setting) {
    const setting_value *value = settings->others;
    while (value && strcmp(value->name, setting->name) != 0)
        value = value->earlier;
    return value ? value->text : setting->fallback;
}

void sk_settings_fill(const sk_settings *settings, const sk_option *options, void *own) {
    for (; options->name; options++)
        sk_option_store(options, other_value(settings, options), own);
}

static const char *span_text(sk_span span, char *room) {
    size_t length = isnan(span.value) ? 0 : sk_number_format(span.value, room);
    if (span.percent)
        room[length++] = '%';
    room[length] = '\0';
    return room;
}

static const char *choice_text(const char *choices, int index, char *room) {
    for (; index > 0; index--)
        choices += strcspn(choices, ",") + 1;
    snprintf(room, SK_SETTING_ROOM, "%.*s", (int)strcspn(choices, ","), choices);
    return room;
}

const char *sk_setting_text(const sk_option *setting, const sk_settings *settings,
                            char room[SK_SETTING_ROOM]) {
    const void *field = (const char *)settings + (is_rule(setting) ? setting->offset : 0);
    if (!is_rule(setting) || setting->type == SK_OPTION_TEXT) {
        const char *text =
            is_rule(setting) ? *(const char *const *)field : other_value(settings, setting);
        return text ? text : "";
    }
    switch (setting->type) {
    case SK_OPTION_CHOICE:
        return choice_text(setting->choices, *(const int *)field, room);
    case SK_OPTION_LENGTH:
        return span_text(*(const sk_span *)field, room);
    case SK_OPTION_INTEGER:
        return span_text((sk_span){*(const int *)field, false}, room);
    case SK_OPTION_SEED:
        return span_text((sk_span){(double)*(const uint64_t *)field, false}, room);
    default:
        return span_text((sk_span){*(const double *)field, false}, room);
    }
}

bool sk_setting_is_default(const sk_option *setting, const sk_settings *settings) {
    char room[SK_SETTING_ROOM];
    return strcmp(sk_setting_text(setting, settings, room),
                  setting->fallback ? setting->fallback : "") == 0;
}

int64_t sk_settings_ticks(const sk_settings *settings, double seconds) {
    /* 0.14 / 0.02 comes out a hair above 7. */
    double ticks = ceil(seconds / settings->tick * (1 - 1e-12));
    return ticks < 1 ? 1 : ticks > 1e18 ? (int64_t)1e18 : (int64_t)ticks;
}
