/* Choosing what blocks, and what else things are used as.
 *
 * A choice is terms with commas between; "none" is the empty one. A term is a name, KIND:NAME, a
 * property (KEY=VALUE, a KEY that is true, or just the VALUE), or a shell pattern; or several of
 * those with slashes between, which must all hold. After "!", a term takes back what it matches. A
 * name means the labels that match it best: a layer before anything else, and exact spelling before
 * another letter case. */
#ifndef SK_IMPORT_CHOOSE_H
#define SK_IMPORT_CHOOSE_H

#include "import/import.h"

/* Each label's uses, in an array for free(). They hold for all the levels of a file. With no choice
 * of walls where the format needs one, it takes and reports an obvious one, or asks. */
sk_uses *sk_choose(const sk_drawing *levels, size_t count, const sk_import_options *options,
                   sk_text *notes, sk_error *err);

/* One name in a drawing, with how much is under it. */
typedef struct {
    sk_label_kind kind;
    const char *name;
    int32_t label; /* the first with this kind and name */
    size_t cells, shapes;
    size_t solids; /* those of both that can block */
} sk_named_part;

typedef SK_VEC(sk_named_part) sk_choices;

/* By kind, then in the file's order. */
bool sk_choices_list(const sk_drawing *levels, size_t count, sk_choices *choices, sk_error *err);
const char *sk_label_kind_name(sk_label_kind kind);

/* Sets the labels that are under the part, and clears the others. */
void sk_part_select(const sk_drawing *drawing, const sk_named_part *part, uint8_t *labels);

enum { SK_TERM_SIZE = 272 };

/* The term that chooses the part: its name, with its kind if another has that name too. */
const char *sk_part_spell(const sk_choices *choices, const sk_named_part *part,
                          char term[SK_TERM_SIZE]);

/* The flag, without its dashes, that gives the first of these uses; "" for none. */
const char *sk_use_name(sk_uses uses);

/* Appends a level's rows of the CSV that --list prints, after the header if `list` is empty.
 * `uses` may be NULL. */
bool sk_choices_print(const char *map, const sk_drawing *drawing, const sk_uses *uses,
                      sk_text *list, sk_error *err);

#endif
