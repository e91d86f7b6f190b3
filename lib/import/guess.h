/* Private: the parts of guessing what blocks. guess.c gives the method. */
#ifndef SK_IMPORT_GUESS_H
#define SK_IMPORT_GUESS_H

#include "import/chooser.h"
#include "import/meaning.h"

enum {
    SK_MOST_OFFERS = 3,
    SK_MOST_TRIES = 16,
    SK_TERMS_SIZE = (SK_MOST_OFFERS + 1) * SK_TERM_SIZE
};

/* The names that most obviously mean something. */
typedef struct {
    const sk_named_part *items[SK_MOST_OFFERS];
    size_t count; /* may be more than there are items */
    int score;
} sk_best_parts;

static inline int sk_part_means(const sk_named_part *part, sk_meaning meaning) {
    return sk_name_means(sk_plain_name(part->kind, part->name), meaning);
}

static inline bool sk_part_is_free(const sk_chooser *state, const sk_named_part *part) {
    return part->solids > 0 && !state->uses[part->label];
}

static inline bool sk_part_is_decorative(const sk_chooser *state, const sk_named_part *part) {
    return state->drawing->labels.items[part->label].decorative;
}

/* Sets the labels that are under the part and have no use yet, and returns them. */
uint8_t *sk_guess_select(const sk_chooser *state, const sk_named_part *choice, uint8_t *labels);
sk_overlap sk_guess_compare(const sk_chooser *state, const sk_named_part *first,
                            const sk_named_part *second);

/* The parts as a flag's value, with `between` them. */
const char *sk_guess_spell(const sk_chooser *state, const sk_named_part *const *parts, size_t count,
                           const char *between, char terms[SK_TERMS_SIZE]);
void sk_offer_walls(const sk_chooser *state, sk_text *lines, const sk_named_part *const *parts,
                    size_t count, const char *between);
void sk_offer_floor(const sk_chooser *state, sk_text *lines, const sk_named_part *floor);

/* These fail with a question. `lines` holds its reason and the offers under it, and is freed. */
bool sk_ask(const sk_chooser *state, sk_text *lines);
bool sk_ask_between(const sk_chooser *state, const sk_named_part *const *parts, size_t count,
                    bool together);
bool sk_ask_openly(const sk_chooser *state);

/* OpenStreetMap's buildings block, unless there is only one or the walls are inside them. `denials`
 * tells whether anything has building=no. */
bool sk_has_buildings(const sk_chooser *state, const sk_best_parts *walls, bool *denials);
bool sk_take_buildings(sk_chooser *state, const sk_best_parts *walls, bool denials);

/* False if they are no floor. */
bool sk_take_bare_polygons(sk_chooser *state);

/* After a guess, warns of what it left out that may block, and of storeys that it ran together. */
void sk_tell_leftovers(const sk_chooser *state);

#endif
