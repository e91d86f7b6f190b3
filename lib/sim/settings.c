#include "sim/settings.h"

#include "base/memory.h"
#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define SETTING(flag, kind, field) flag, SK_SETTING_##kind, offsetof(sk_settings, field)

/* The bounds of quantities that only have to be positive and of a sane size. */
#define TINY 1e-9
#define VAST 1e12

const sk_setting sk_setting_list[] = {
    {SETTING("search", STRATEGY, search), "propagate", 0, 0, "NAME",
     "the guards' strategy; a+b deals several to the team in turn"},
    {SETTING("hide", STRATEGY, hide), "farthest", 0, 0, "NAME",
     "the hiders' strategy; a+b deals several to the team in turn"},
    {SETTING("guards", INT, guards), "3", 1, 1e7, "N", "the number of guards"},
    {SETTING("hiders", INT, hiders), "1", 0, 1e7, "N", "the number of hiders"},
    {SETTING("rules", CHOICE, rules), "chase", 0, 0, "chase|eliminate",
     "whether a hider that is seen runs on or is out"},
    {SETTING("motion", CHOICE, motion), "path", 0, 0, "path|compass",
     "stop to turn along shortest paths, or step in 16 directions"},
    {SETTING("duration", NUMBER, duration), "250", TINY, VAST, "T", "seconds in an episode"},
    {SETTING("tick", NUMBER, tick), "0.02", TINY, VAST, "T", "seconds in a tick"},
    {SETTING("sight", RANGE, sight), "20%", 0, VAST, "R",
     "how far guards see: a length, or a percentage of the level's longer side"},
    {SETTING("fov", NUMBER, fov), "90", TINY, 360, "A", "the whole angle of a guard's cone"},
    {SETTING("rays", INT, rays), "0", 0, 100000, "N",
     "see within a fan of this many rays; 0 is exact sight"},
    {SETTING("speed", NUMBER, speed), "4", 0, VAST, "V", "the guards' speed, per second"},
    {SETTING("turn", NUMBER, turn), "200", TINY, VAST, "A",
     "the guards' turn rate, in degrees per second"},
    {SETTING("hider-speed", NUMBER, hider_speed), "1.5", 0, VAST, "RATIO",
     "the hiders' speed, as a ratio to the guards'"},
    {SETTING("hider-turn", NUMBER, hider_turn), "2", TINY, VAST, "RATIO",
     "the hiders' turn rate, as a ratio to the guards'"},
    {SETTING("hider-sight", RANGE, hider_sight), "", 0, VAST, "R",
     "how far hiders see, if not as far as guards"},
    {SETTING("hider-fov", NUMBER, hider_fov), "", TINY, 360, "A",
     "the angle of a hider's cone, if not that of a guard's"},
    {SETTING("miss", NUMBER, miss), "0", 0, 1, "P",
     "the chance that a guard overlooks a hider in view for one glance"},
    {SETTING("glance", NUMBER, glance), "0.5", TINY, VAST, "T",
     "seconds for which one draw of --miss holds"},
    {SETTING("replan", NUMBER, replan), "0.2", 0, VAST, "T",
     "seconds between new paths in a chase"},
    {SETTING("regrow", NUMBER, regrow), "0.004", 0, VAST, "RATE",
     "propagate: what an unseen segment gains per second"},
    {SETTING("lambda", NUMBER, lambda), "0.1", 0, 1, "SHARE",
     "diffuse: the neighbours' share in a segment's value, per 0.02 s"},
    {SETTING("belief-every", NUMBER, belief_every), "0", 0, VAST, "T",
     "seconds between updates of the belief; 0 is every tick"},
    {SETTING("w-prob", NUMBER, w_prob), "1", -VAST, VAST, "W",
     "in choosing a segment, the reward for its value"},
    {SETTING("w-dist", NUMBER, w_dist), "0.8", -VAST, VAST, "W",
     "in choosing a segment, the cost of its distance"},
    {SETTING("w-apart", NUMBER, w_apart), "1", -VAST, VAST, "W",
     "in choosing a segment, the reward for keeping apart"},
    {SETTING("apart", CHOICE, apart), "goals", 0, 0, "goals|guards|routes",
     "what of the other guards to keep apart from"},
    {SETTING("exposure", RANGE, exposure), "", TINY, VAST, "CELL",
     "also write how much the guards see of each cell of this size"},
    {SETTING("search-command", FREE_TEXT, search_command), "", 0, 0, "CMD",
     "external: the shell command that plays the guards"},
    {SETTING("search-files", FREE_TEXT, search_files), "", 0, 0, NULL, NULL},
    {SETTING("hide-command", FREE_TEXT, hide_command), "", 0, 0, "CMD",
     "external: the shell command that plays the hiders"},
    {SETTING("hide-files", FREE_TEXT, hide_files), "", 0, 0, NULL, NULL},
    {SETTING("ask-every", INT, ask_every), "1", 1, 1e9, "N", "external: ticks between its turns"},
    {SETTING("seed", INT64, seed), "1", 0, 9007199254740991.0, "N",
     "the seed of all random numbers"},
    {SETTING("label", FREE_TEXT, label), "", 0, 0, "TEXT", "a name of your own for these runs"},
};

const int sk_setting_count = (int)SK_COUNT(sk_setting_list);

/* Pairs of a setting and its value. */
static const char *const medusa[] = {
    "rules", "eliminate", "motion", "compass", "rays",        "10", "tick", "0.016666666666666666",
    "speed", "600",       "sight",  "125",     "hider-speed", "1",  NULL};
static const char *const robot[] = {"rules", "eliminate", "speed",    "0.5",  "sight", "5",
                                    "hide",  "stroll",    "duration", "3600", NULL};

const sk_settings_bundle sk_preset_list[] = {{"medusa", medusa}, {"robot", robot}, {NULL, NULL}};

const char *sk_side_name(sk_side side) {
    return side == SK_GUARDS ? "guard" : "hider";
}

static bool same_name(const char *flag, const char *name) {
    for (; *flag && (*flag == *name || (*flag == '-' && *name == '_')); flag++)
        name++;
    return *flag == *name;
}

const sk_setting *sk_setting_find(const char *name) {
    for (int i = 0; i < sk_setting_count; i++)
        if (same_name(sk_setting_list[i].name, name))
            return &sk_setting_list[i];
    return NULL;
}

/* The start and length of one of "a|b|c"; NULL past the last. */
static const char *choice_at(const char *choices, int index, int *length) {
    for (; index > 0; index--) {
        choices = strchr(choices, '|');
        if (!choices)
            return NULL;
        choices++;
    }
    *length = (int)strcspn(choices, "|");
    return choices;
}

static bool parse_choice(const sk_setting *setting, const char *text, int *field, sk_error *err) {
    int length = 0;
    const char *choice;
    for (int i = 0; (choice = choice_at(setting->value, i, &length)); i++) {
        if (strncmp(choice, text, (size_t)length) == 0 && !text[length]) {
            *field = i;
            return true;
        }
    }
    return sk_fail_usage(err, "--%s is \"%s\", not one of %s", setting->name, text, setting->value);
}

static bool parse_number(const sk_setting *setting, const char *text, sk_range *number,
                         sk_error *err) {
    *number = (sk_range){NAN, false};
    if (!*text && !*setting->fallback)
        return true;
    const char *end = sk_number_scan(text, &number->amount);
    number->percent = end && setting->type == SK_SETTING_RANGE && *end == '%';
    if (!end || end[number->percent])
        return sk_fail_usage(err, "--%s is \"%s\", not a number", setting->name, text);
    bool whole = setting->type == SK_SETTING_INT || setting->type == SK_SETTING_INT64;
    if (whole && number->amount != floor(number->amount))
        return sk_fail_usage(err, "--%s is %s, not a whole number", setting->name, text);
    if (number->amount < setting->least || number->amount > setting->most)
        return sk_fail_usage(err, "--%s is %s, but must be from %.16g to %.16g", setting->name,
                             text, setting->least, setting->most);
    return true;
}

static bool store_number(const sk_setting *setting, const char *text, void *field, sk_error *err) {
    sk_range number;
    if (!parse_number(setting, text, &number, err))
        return false;
    if (setting->type == SK_SETTING_INT)
        *(int *)field = (int)number.amount;
    else if (setting->type == SK_SETTING_INT64)
        *(int64_t *)field = (int64_t)number.amount;
    else if (setting->type == SK_SETTING_RANGE)
        *(sk_range *)field = number;
    else
        *(double *)field = number.amount;
    return true;
}

bool sk_settings_set(sk_settings *settings, const char *name, const char *text, sk_error *err) {
    const sk_setting *setting = sk_setting_find(name);
    if (!setting)
        return sk_fail_usage(err, "there is no setting \"%s\"", name);
    void *field = (char *)settings + setting->offset;
    if (setting->type == SK_SETTING_CHOICE)
        return parse_choice(setting, text, field, err);
    if (setting->type != SK_SETTING_STRATEGY && setting->type != SK_SETTING_FREE_TEXT)
        return store_number(setting, text, field, err);
    if (strlen(text) >= SK_SETTING_TEXT)
        return sk_fail_usage(err, "--%s is too long: keep it under %d bytes", setting->name,
                             SK_SETTING_TEXT);
    memmove(field, text, strlen(text) + 1);
    return true;
}

static void format_number(sk_range number, char *text) {
    size_t length = isnan(number.amount) ? 0 : sk_number_format(number.amount, text);
    if (number.percent)
        text[length++] = '%';
    text[length] = '\0';
}

const char *sk_setting_text(const sk_setting *setting, const sk_settings *settings,
                            char text[SK_SETTING_TEXT]) {
    const void *field = (const char *)settings + setting->offset;
    int length = 0;
    const char *choice;
    switch (setting->type) {
    case SK_SETTING_NUMBER:
        format_number((sk_range){*(const double *)field, false}, text);
        break;
    case SK_SETTING_INT:
        format_number((sk_range){*(const int *)field, false}, text);
        break;
    case SK_SETTING_INT64:
        format_number((sk_range){(double)*(const int64_t *)field, false}, text);
        break;
    case SK_SETTING_RANGE:
        format_number(*(const sk_range *)field, text);
        break;
    case SK_SETTING_CHOICE:
        choice = choice_at(setting->value, *(const int *)field, &length);
        snprintf(text, SK_SETTING_TEXT, "%.*s", choice ? length : 0, choice ? choice : "");
        break;
    default:
        snprintf(text, SK_SETTING_TEXT, "%s", (const char *)field);
    }
    return text;
}

sk_settings sk_settings_default(void) {
    sk_settings settings = {0};
    sk_error unused;
    for (int i = 0; i < sk_setting_count; i++)
        sk_settings_set(&settings, sk_setting_list[i].name, sk_setting_list[i].fallback, &unused);
    return settings;
}

bool sk_settings_preset(sk_settings *settings, const char *name, sk_error *err) {
    const sk_settings_bundle *preset = sk_preset_list;
    while (preset->name && strcmp(preset->name, name) != 0)
        preset++;
    if (!preset->name)
        return sk_fail_usage(err, "there is no preset \"%s\": choose medusa or robot", name);
    for (const char *const *pair = preset->pairs; *pair; pair += 2)
        if (!sk_settings_set(settings, pair[0], pair[1], err))
            return false;
    return true;
}

int64_t sk_settings_ticks(const sk_settings *settings, double seconds) {
    /* 0.14 / 0.02 comes out a hair above 7. */
    double ticks = ceil(seconds / settings->tick * (1 - 1e-12));
    return ticks < 1 ? 1 : ticks > 1e18 ? (int64_t)1e18 : (int64_t)ticks;
}
