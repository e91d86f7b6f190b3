/* Scenes and volumes as the JSON that the scripts in lib/draw/web/ draw. web/types.d.ts gives its
 * shapes, and parseData in lib/draw/web/data.js reads it. */
#ifndef SK_DRAW_PACK_H
#define SK_DRAW_PACK_H

#include "draw/volume.h"
#include "table/json.h"

/* A column of numbers, rounded to whole steps and written as the differences between them, which
 * compress well: {"per": steps to a unit, "deltas": [...]}. */
typedef struct {
    sk_text *out;
    double per, last;
} sk_pack_column;

/* A `key` is as in table/json.h. */
sk_pack_column sk_pack_column_start(sk_text *out, const char *key, double step);
void sk_pack_column_add(sk_pack_column *column, double value);
void sk_pack_column_end(sk_pack_column *column);

/* A column of one field, a double, of each item of an array. */
void sk_pack_field(sk_text *out, const char *key, const void *items, size_t count, size_t stride,
                   size_t offset, double step);
#define SK_PACK_FIELD(out, key, items, count, field, step)                                        \
    sk_pack_field(out, key, items, count, sizeof *(items), offsetof(__typeof__(*(items)), field), \
                  step)

/* The members "x" and "y" of an object, as columns. */
void sk_pack_points(sk_text *out, const sk_point *points, size_t count, double step);

void sk_pack_scene(sk_text *out, const char *key, const sk_scene *scene);
void sk_pack_volume(sk_text *out, const char *key, const sk_volume *volume);

/* The object that scripts know as THEME. */
void sk_pack_theme(sk_text *out);

/* The step to which times are rounded, in seconds. */
#define SK_PACK_TIME_STEP 1e-6

#endif
