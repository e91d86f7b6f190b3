/* A command line, parsed against option tables (base/option.h). */
#ifndef SK_CLI_OPTIONS_H
#define SK_CLI_OPTIONS_H

#include "base/option.h"
#include "geom/point.h"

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

/* Sets the fields of the tool's own options. */
void sk_arguments_apply(const sk_arguments *arguments, size_t combination, void *settings);

/* One option's value in a combination; NULL if it has none. A switch is "1" or NULL. */
const char *sk_arguments_setting(const sk_arguments *arguments, size_t combination,
                                 const char *option);

/* As sk_option_describe, for all the options that affect the result and have a value. */
void sk_arguments_describe(const sk_arguments *arguments, size_t combination, sk_text *flags,
                           sk_text *variant);

#endif
