/* What designers call the parts of a stealth level, and so what each label of a drawing is. */
#ifndef SK_IMPORT_ROLES_H
#define SK_IMPORT_ROLES_H

#include "import/import.h"

typedef struct {
    const char *word;
    sk_uses use;
    int order;         /* of stops in a mission, and of zones from the bottom up */
    double visibility; /* of a zone that gives none */
} sk_name_role;

typedef struct {
    const sk_name_role *role; /* NULL if nothing says */
    const char *name;         /* that says so */
    int weight;               /* of that kind of name */
} sk_label_role;

/* Each label's role, in an array for free(). */
sk_label_role *sk_roles_find(const sk_drawing *drawing, const sk_import_options *options,
                             sk_error *err);

/* Gives the uses that --by-name and --doors moving find, to labels that have none yet. */
bool sk_roles_give_uses(const sk_drawing *drawing, const sk_import_options *options, sk_uses *uses,
                        sk_error *err);

#endif
