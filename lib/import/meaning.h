/* What the names in a level file suggest. */
#ifndef SK_IMPORT_MEANING_H
#define SK_IMPORT_MEANING_H

#include "import/drawing.h"

typedef enum {
    SK_MEANS_WALL,
    SK_MEANS_COLLISION, /* of those, what is drawn only to say what blocks */
    SK_MEANS_BARRIER,   /* what often blocks, but is never guessed to */
    SK_MEANS_BUILDING,
    SK_MEANS_BLOCKED,  /* as the key of a property */
    SK_MEANS_PASSABLE, /* the same */
    SK_MEANS_OUTLINE,  /* of the ground, in a plan */
    SK_MEANS_FLOOR,
    SK_MEANS_GROUND, /* floor, or else what a platform game's hero stands on */
    SK_MEANS_HAZARD, /* not stood on, though it is no wall */
    SK_MEANS_SCENERY,
    SK_MEANS_ROOF,
    SK_MEANS_PLAYER,
    SK_MEANS_DOOR,
    SK_MEANS_STOREY,
} sk_meaning;

/* Whether its last word means that: "Inner walls" and "Walls2" are walls, and "Wall art" is not. */
bool sk_name_ends_meaning(const char *name, sk_meaning meaning);

/* 2 if the name is a word for that, perhaps with an "s"; 1 if one of its own words is; else 0. */
int sk_name_means(const char *name, sk_meaning meaning);

/* A property's value, or any other label's whole name. */
const char *sk_plain_name(sk_label_kind kind, const char *name);

#endif
