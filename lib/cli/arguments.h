/* Private to lib/cli: parsing a command line against option tables, and describing them. */
#ifndef SK_CLI_ARGUMENTS_H
#define SK_CLI_ARGUMENTS_H

#include "cli/stage.h"

#include <stdio.h>

typedef struct {
    sk_option option;
    bool shared;  /* every tool's, so it has no field in the settings */
    bool setting; /* of episodes, so neither has this */
    bool given;
    const char *fallback;        /* in canonical form */
    SK_VEC(const char *) values; /* those given; or the default, if there is one */
    size_t stride;               /* the combinations between one value and the next */
} sk_slot;

struct sk_arguments {
    const sk_tool *tool;
    SK_VEC(sk_slot) slots;
    SK_VEC(const char *) operands;
    size_t combinations;
    enum { SK_ASK_NOTHING, SK_ASK_HELP, SK_ASK_HELP_TABLE, SK_ASK_VERSION } request;
    sk_arena arena;
};

/* Fills zeroed arguments. Free them after a failure too. */
bool sk_arguments_parse(sk_arguments *arguments, const sk_tool *tool, int argc, char **argv,
                        sk_error *err);
void sk_arguments_free(sk_arguments *arguments);

void sk_help_print(const sk_arguments *arguments, FILE *file);

/* One line for each option: name, letter, placeholder, choices, default and help, between tabs. */
void sk_help_print_table(const sk_arguments *arguments, FILE *file);

#endif
