/* Private: what designers place in a level, as opposed to its walls. A thing is an object or a
 * block of cells. Its properties are the labels above it, so a layer's hold for all that is in it.
 * A property's value "#ID" refers to the thing with that id. */
#ifndef SK_IMPORT_THINGS_H
#define SK_IMPORT_THINGS_H

#include "geom/mesh.h"
#include "import/build.h"
#include "import/roles.h"

typedef struct {
    const sk_piece *piece; /* for cells, a plain marker */
    int32_t label;
    sk_uses uses;
    sk_box box;
    int32_t agent; /* its number among the guards or the hiders, or SK_NONE */
    int32_t guard; /* whose route it is part of, or SK_NONE */
} sk_thing;

typedef struct {
    const char *text; /* an id or a name */
    sk_thing *thing;
} sk_thing_alias;

typedef struct {
    sk_build *build;
    sk_level *level;
    SK_VEC(sk_thing) all;
    SK_VEC(sk_thing_alias) aliases; /* by text */
    bool stealth;         /* whether bodies and other properties of stealth levels are wanted */
    sk_label_role *roles; /* by label */
    bool *read;           /* by label: whether the property was asked for */
    const sk_shape *open; /* the walk layer before the radius and the keeping */
    sk_mesh *walk, *sight;
    double steps; /* for sk_build_round */
    sk_error *err;
} sk_things;

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define SK_EACH_THING(thing, things)                                          \
    for (sk_thing *thing = (things)->all.items,                               \
                  *thing##_end = thing ? thing + (things)->all.count : thing; \
         thing != thing##_end; thing++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Fill in `build`, `level`, `open` and `err`. Free them after a failure too. */
bool sk_things_gather(sk_things *things);
void sk_things_free(sk_things *things);

/* Notes the properties that nothing asked for, and the objects that have no use. */
void sk_things_note_unused(sk_things *things);

/* The corners of its first outline, on the map. A closing one is not counted. */
int32_t sk_thing_corners(const sk_things *things, const sk_thing *thing);
sk_point sk_thing_corner(const sk_things *things, const sk_thing *thing, int32_t corner);
sk_point sk_thing_centre(const sk_things *things, const sk_thing *thing);

static inline bool sk_thing_is_line(const sk_thing *thing) {
    return thing->piece->kind == SK_PIECE_LINE && !thing->piece->marker;
}

/* The value of the property at this label if it has that key, whatever its case and underscores. */
const char *sk_things_value(sk_things *things, int32_t label, const char *key);

/* NULL if absent or empty. */
const char *sk_thing_text(sk_things *things, const sk_thing *thing, const char *key);
const char *sk_thing_name(sk_things *things, const sk_thing *thing);

/* Leaves `number` alone if the property is absent, and fails if it is no number in the range. */
bool sk_thing_number(sk_things *things, const sk_thing *thing, const char *key, double least,
                     double most, double *number);

/* The same for a length or a speed, which it turns from cells into map units. */
bool sk_thing_length(sk_things *things, const sk_thing *thing, const char *key, double *length);

/* The things that a reference, an id or a name means, one a call, and then NULL. `at` starts as 0.
 */
sk_thing *sk_things_find(const sk_things *things, const char *reference, size_t *at);

/* A copy that the level owns; NULL for NULL. */
const char *sk_things_keep(sk_things *things, const char *text);

/* Fails with "FLAG: OBJECT at X,Y " before the message. */
void sk_thing_complain(sk_things *things, const sk_thing *thing, sk_point at, const char *format,
                       ...) SK_PRINTF(4, 5);
#define sk_thing_fail(things, thing, ...) \
    (sk_thing_complain(things, thing, sk_thing_centre(things, thing), __VA_ARGS__), sk_false())

/* Fails, saying why, if the point is not in the layer: `things->walk` or `things->sight`. */
bool sk_thing_check_place(sk_things *things, const sk_thing *thing, sk_point at,
                          const sk_mesh *layer);

/* The steps of sk_build_marks, in order. Each fills in its part of the level. */
bool sk_build_agents(sk_things *things);
bool sk_build_zones(sk_things *things);
bool sk_build_stops(sk_things *things);
bool sk_build_doors(sk_things *things);
bool sk_build_scenery(sk_things *things);

/* The number of the guard or hider that a reference means, or SK_NONE. */
int32_t sk_things_find_agent(const sk_things *things, const char *reference, sk_uses team);

/* What a hider holds after a stop; NULL for nothing. */
const char *sk_stop_key(sk_things *things, const sk_thing *stop);

#endif
