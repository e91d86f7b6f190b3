/* The settings of an episode: everything, beside the world and the episode's number, that decides
 * its result. Lengths are in map units, times in seconds, angles in degrees.
 *
 * The rules' own are fields of sk_settings. A strategy or a measure declares its own in a table of
 * options, and reads them with sk_settings_fill. Each has a column of `episodes`, and its default
 * must leave earlier results as they were. */
#ifndef SK_SIM_SETTINGS_H
#define SK_SIM_SETTINGS_H

#include "base/memory.h"
#include "base/option.h"

#include <stdint.h>

typedef enum { SK_GUARDS, SK_HIDERS } sk_side;
enum { SK_SIDES = 2 };

enum { SK_RULES_CHASE, SK_RULES_ELIMINATE, SK_RULES_CATCH };
enum { SK_MOTION_PATH, SK_MOTION_COMPASS };

/* The strategies and measures that settings may name. The lists end in NULL, or are NULL. */
typedef struct sk_catalog {
    const struct sk_strategy *const *strategies;
    const struct sk_measure *const *measures;
    const struct sk_catalog *base; /* that this one adds to, or NULL */
} sk_catalog;

/* Copy it freely: changing a copy changes no other. An optional number that is not set is NaN. */
typedef struct {
    const sk_catalog *catalog;
    sk_arena *arena; /* keeps the texts, and must outlive every copy */
    const struct sk_setting_value *others;

    const char *search, *hide; /* a strategy's name, or several joined by + */
    const char *label;
    int search_revision, hide_revision;
    uint64_t seed;
    int guards, hiders;
    bool guards_given; /* by sk_settings_set, so that the level does not decide it */
    int rules, motion;
    double duration, tick, delay;

    sk_span sight, hider_sight; /* a percentage is of the sight layer's longer side */
    double fov, hider_fov;
    int rays;
    double miss, glance;
    double close, hearing, reach, door_reach;

    double speed, turn;
    double hider_speed, hider_turn; /* ratios to the guards' */
    double sight_scale, speed_scale;
    double replan;
} sk_settings;

/* The start of the entry for a setting that can be swept, and for one newer than release 1. */
#define SK_SETTING(flag, kind, owner, field) \
    .flags = SK_OPTION_SWEEP, SK_OPTION(flag, kind, owner, field)
#define SK_LATER_SETTING(flag, kind, owner, field) \
    .flags = SK_OPTION_SWEEP | SK_OPTION_LATER, SK_OPTION(flag, kind, owner, field)

extern const sk_preset sk_setting_presets[];

sk_settings sk_settings_default(const sk_catalog *catalog, sk_arena *arena);

/* Sets one setting, by its flag's or its column's name, and checks its range: ("sight", "25%").
 * An empty text clears an optional one. */
bool sk_settings_set(sk_settings *settings, const char *name, const char *text, sk_error *err);

/* Sets several: "preset=robot guards=4". A preset goes first, wherever it stands. */
bool sk_settings_parse(sk_settings *settings, const char *words, sk_error *err);

/* Sets the fields of a strategy's or a measure's own struct, by its table of options. */
void sk_settings_fill(const sk_settings *settings, const sk_option *options, void *own);

/* Every setting that a catalog has, in the order of --help, ending in NULL. */
typedef struct {
    const sk_option *options[128];
} sk_setting_list;

sk_setting_list sk_settings_list(const sk_catalog *catalog);

/* By its flag's or its column's name; NULL if there is none. */
const sk_option *sk_setting_find(const sk_catalog *catalog, const char *name);

/* A setting's value in its one canonical spelling, which may be put in `room`; "" for none. */
enum { SK_SETTING_ROOM = 64 };
const char *sk_setting_text(const sk_option *setting, const sk_settings *settings,
                            char room[SK_SETTING_ROOM]);

bool sk_setting_is_default(const sk_option *setting, const sk_settings *settings);

/* The ticks that it takes for so many seconds to pass; at least 1. */
int64_t sk_settings_ticks(const sk_settings *settings, double seconds);

/* "guard" or "hider", as in the `team` column. */
static inline const char *sk_side_name(sk_side side) {
    return side == SK_GUARDS ? "guard" : "hider";
}

#endif
