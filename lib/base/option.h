/* The description of a setting. One table drives parsing, range checks, sweeps, --help, the man
 * page, completion and provenance. Values land in the fields of the owner's own struct. */
#ifndef SK_BASE_OPTION_H
#define SK_BASE_OPTION_H

#include "base/text.h"

/* Each with the type of its field, and the field's value if there is no flag and no default. */
typedef enum {
    SK_OPTION_SWITCH,  /* bool: the flag takes no value */
    SK_OPTION_YES_NO,  /* bool, false */
    SK_OPTION_INTEGER, /* int, 0 */
    SK_OPTION_SEED,    /* uint64_t, 0: up to 2^53 - 1 */
    SK_OPTION_NUMBER,  /* double, NaN */
    SK_OPTION_LENGTH,  /* sk_span, NaN: "12" or "20%" */
    SK_OPTION_POINT,   /* sk_point, NaN: "X,Y" */
    SK_OPTION_CHOICE,  /* int or an enum, -1: the place among the choices */
    SK_OPTION_TEXT,    /* const char *, NULL: any text; its choices only feed help and completion */
} sk_option_type;

typedef struct {
    double value;
    bool percent;
} sk_span;

static inline double sk_span_length(sk_span span, double whole) {
    return span.percent ? span.value * whole / 100 : span.value;
}

enum {
    SK_OPTION_SWEEP = 1,       /* takes a comma list; every combination is run */
    SK_OPTION_NO_EFFECT = 2,   /* does not change the rows written, so provenance leaves it out */
    SK_OPTION_REPEAT = 4,      /* may be given several times: see sk_arguments_value */
    SK_OPTION_LATER = 8,       /* newer than format version 1: its default is not in provenance */
    SK_OPTION_WORKED_OUT = 16, /* a setting of episodes that has no flag */
};

/* A table of these ends with {0}. */
typedef struct {
    const char *name; /* without the dashes */
    sk_option_type type;
    size_t offset;           /* of its field in the settings */
    const char *placeholder; /* "L", "X,Y"; NULL for a switch */
    const char *fallback;    /* the default, as one would type it; or NULL */
    const char *help;        /* one phrase; the choices and the default are added to it */
    const char *range;       /* an interval, either end of which may be blank: "(0,)", "[0,1]" */
    const char *choices;     /* "corners,edges" */
    const char *(*choice)(int index); /* instead of `choices`: NULL after the last */
    unsigned flags;
    char letter; /* a short form, or 0 */
} sk_option;

/* The start of an entry: {SK_OPTION("length", NUMBER, settings, length), "L", "2", "help"}. */
#define SK_OPTION(flag, kind, settings, field) \
    .name = (flag), .type = SK_OPTION_##kind, .offset = offsetof(settings, field)

/* A table of these ends with {0}, and gives the tool --preset. Explicit flags beat a preset. */
typedef struct {
    const char *name;
    const char *flags; /* "--rules eliminate --sight 125" */
} sk_preset;

/* Checks one value, and appends its canonical form: "2.50" is "2.5". */
bool sk_option_read(const sk_option *option, const char *text, sk_text *canonical, sk_error *err);

/* Sets the option's field from a canonical value, or from NULL for none. */
void sk_option_store(const sk_option *option, const char *value, void *settings);

/* Appends its choices with that text between them. */
void sk_option_add_choices(const sk_option *option, const char *between, sk_text *text);

/* Appends its range in words: "above 0", "from 0 to 1". */
void sk_option_add_range(const sk_option *option, sk_text *text);

/* Adds a canonical value to the two forms that provenance keeps: to `flags` as "--prune 2", and to
 * `variant`, unless it is the default, as "prune=2". */
void sk_option_describe(const sk_option *option, const char *value, sk_text *flags,
                        sk_text *variant);

/* Appends text as a value in a variant, where spaces part one value from the next. */
void sk_variant_add_value(sk_text *variant, const char *value);

#endif
