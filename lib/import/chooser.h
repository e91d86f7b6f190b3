/* Private: what choosing by flags (choose.c) and guessing (guess.c) share. */
#ifndef SK_IMPORT_CHOOSER_H
#define SK_IMPORT_CHOOSER_H

#include "import/choose.h"

typedef struct {
    const sk_drawing *drawing; /* the first of the file's levels, which all have its labels */
    size_t levels;
    const sk_import_options *options;
    size_t count;                       /* of labels */
    sk_uses *uses;                      /* by label */
    uint8_t *ranks, *chosen, *gathered; /* scratch, by label */
    sk_choices choices;
    const sk_named_part *walls, *floor; /* what was guessed to be these, or NULL */
    sk_text *notes;
    sk_error *err;
} sk_chooser;

/* Gives the use to the `chosen` labels, but for those that a more particular flag has taken. */
void sk_chooser_give(sk_chooser *state, sk_uses use);

/* Gives the use to what a flag's value names. */
bool sk_chooser_use(sk_chooser *state, const char *flag, const char *choice, sk_uses use);

/* Ends a line with the names on offer. */
void sk_chooser_list(const sk_chooser *state, sk_text *line);

/* Finds the walls and the floor that no flag has named, or fails with commands to choose from. */
bool sk_guess(sk_chooser *state);

/* How two sets of labels cover the file's levels, in cells of a coarse grid. */
typedef struct {
    size_t all, first, only_first, only_second;
    size_t rim, first_rim; /* the cells on a level's edge */
    size_t first_inner;    /* those with the first set on every side */
} sk_overlap;

sk_overlap sk_chooser_overlap(const sk_chooser *state, const uint8_t *first, const uint8_t *second);

#endif
