/* The settings of an episode: everything, beside the world and the episode's number, that decides
 * its result.
 *
 * One table, sk_setting_list, describes them all. It drives parsing, range checks, simulate's
 * options and the columns of `episodes`. To add a setting, add a field here, a line to that table
 * and a column to the schema. Its default must leave earlier results as they were.
 *
 * Lengths are in map units, times in seconds, angles in degrees. */
#ifndef SK_SIM_SETTINGS_H
#define SK_SIM_SETTINGS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

/* The room for a setting's text, with its final NUL. */
enum { SK_SETTING_TEXT = 1024 };

typedef enum { SK_GUARDS, SK_HIDERS } sk_side;
enum { SK_SIDES = 2 };

enum { SK_RULES_CHASE, SK_RULES_ELIMINATE };
enum { SK_MOTION_PATH, SK_MOTION_COMPASS };
enum { SK_APART_GOALS, SK_APART_GUARDS, SK_APART_ROUTES };

/* A length, or a percentage of the longer side of the sight layer's bounding box. */
typedef struct {
    double amount;
    bool percent;
} sk_range;

/* Plain data: copy it freely. An optional number that is not set is NaN. */
typedef struct {
    char search[SK_SETTING_TEXT]; /* a strategy's name, or several joined by + */
    char hide[SK_SETTING_TEXT];
    char label[SK_SETTING_TEXT];
    int64_t seed;
    int guards, hiders;
    int rules, motion;
    double duration, tick;

    sk_range sight, hider_sight;
    double fov, hider_fov;
    int rays;
    double miss, glance;

    double speed, turn;
    double hider_speed, hider_turn; /* ratios to the guards' */

    double replan, regrow, lambda, belief_every;
    double w_prob, w_dist, w_apart;
    int apart;

    sk_range exposure; /* the side of a cell; optional */

    /* For strategies that another program plays: its command, and a hash of the files named. */
    char search_command[SK_SETTING_TEXT], search_files[SK_SETTING_TEXT];
    char hide_command[SK_SETTING_TEXT], hide_files[SK_SETTING_TEXT];
    int ask_every; /* ticks */
} sk_settings;

typedef enum {
    SK_SETTING_NUMBER,   /* double */
    SK_SETTING_INT,      /* int */
    SK_SETTING_INT64,    /* int64_t */
    SK_SETTING_RANGE,    /* sk_range */
    SK_SETTING_CHOICE,   /* int: the position in `choices` */
    SK_SETTING_STRATEGY, /* char[SK_SETTING_TEXT] */
    SK_SETTING_FREE_TEXT /* char[SK_SETTING_TEXT]; the one type that cannot be swept */
} sk_setting_type;

typedef struct {
    const char *name; /* the flag, less its dashes; the column has _ for - */
    sk_setting_type type;
    size_t offset;        /* in sk_settings */
    const char *fallback; /* the default as sk_setting_text gives it; "" makes it optional */
    double least, most;   /* inclusive; for numbers and ranges */
    const char *value;    /* the placeholder in --help; for a choice, the choices joined by | */
    const char *help;     /* NULL for a setting that a tool works out, and that has no flag */
} sk_setting;

extern const sk_setting sk_setting_list[];
extern const int sk_setting_count;

typedef struct {
    const char *name;
    const char *const *pairs; /* a setting, its value, the next setting..., then NULL */
} sk_settings_bundle;

/* The presets, ending in one without a name. */
extern const sk_settings_bundle sk_preset_list[];

sk_settings sk_settings_default(void);

/* Applies "medusa" or "robot" over `settings`. */
bool sk_settings_preset(sk_settings *settings, const char *name, sk_error *err);

/* Sets one setting from its text, checking its range: ("sight", "25%"). */
bool sk_settings_set(sk_settings *settings, const char *name, const char *text, sk_error *err);

/* By flag or column name; NULL if there is none. */
const sk_setting *sk_setting_find(const char *name);

/* A setting's value in its one canonical spelling. Returns `text`. */
const char *sk_setting_text(const sk_setting *setting, const sk_settings *settings,
                            char text[SK_SETTING_TEXT]);

/* The ticks that it takes for so many seconds to pass; at least 1. */
int64_t sk_settings_ticks(const sk_settings *settings, double seconds);

/* "guard" or "hider", as in the `team` column. */
const char *sk_side_name(sk_side side);

#endif
