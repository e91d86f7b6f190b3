/* Option tables. One table drives parsing, range checks, sweeps, --help, the man page, completion
 * and provenance. Values land in the fields of the tool's own settings struct. */
#ifndef SK_CLI_OPTIONS_H
#define SK_CLI_OPTIONS_H

#include "base/text.h"
#include "geom/point.h"

#include <stddef.h>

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
    SK_OPTION_SWEEP = 1,     /* takes a comma list; every combination is run */
    SK_OPTION_NO_EFFECT = 2, /* does not change the rows written, so provenance leaves it out */
    SK_OPTION_REPEAT = 4,    /* may be given several times: see sk_arguments_value */
    SK_OPTION_LATER = 8,     /* newer than format version 1: its default is not in provenance */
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

/* A parsed command line. Options are named without their dashes. Values are in canonical form
 * ("2.50" is "2.5"), and live as long as the arguments. */
typedef struct sk_arguments sk_arguments;

/* What is not a flag, in order. */
size_t sk_arguments_operand_count(const sk_arguments *arguments);
const char *sk_arguments_operand(const sk_arguments *arguments, size_t index);

/* Whether it was set on the command line or by a preset. */
bool sk_arguments_given(const sk_arguments *arguments, const char *option);

/* The values of a swept or repeated option, or its default. */
size_t sk_arguments_count(const sk_arguments *arguments, const char *option);
const char *sk_arguments_value(const sk_arguments *arguments, const char *option, size_t index);

/* Sweeps: the number of combinations (at least 1), in which later options vary fastest. */
size_t sk_arguments_combinations(const sk_arguments *arguments);

/* Sets every option's field in `settings`. The tool's own settings start as combination 0. */
void sk_arguments_apply(const sk_arguments *arguments, size_t combination, void *settings);

/* One option's value in a combination; NULL if it has none. A switch is "1" or NULL. */
const char *sk_arguments_setting(const sk_arguments *arguments, size_t combination,
                                 const char *option);

/* Append the options that affect the result, in the table's order: all that have a value, as
 * "--prune 2 --tolerance 0.15"; or those that are not defaults, as "prune=2". */
void sk_arguments_add_flags(const sk_arguments *arguments, size_t combination, sk_text *text);
void sk_arguments_add_variant(const sk_arguments *arguments, size_t combination, sk_text *text);

#endif
