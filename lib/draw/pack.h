/* Scenes and volumes as the JSON that the scripts in lib/draw/web/ draw. web/types.d.ts gives its
 * shapes, and parseData in lib/draw/web/data.js reads it. */
#ifndef SK_DRAW_PACK_H
#define SK_DRAW_PACK_H

#include "draw/volume.h"

/* A column of numbers, rounded to whole steps and written as the differences between them, which
 * compress well: {"per": steps to a unit, "deltas": [...]}. */
typedef struct {
    sk_text *out;
    double per, last;
    bool empty;
} sk_pack_column;

/* `before` is written first: a comma and a key, say. */
sk_pack_column sk_pack_column_start(sk_text *out, const char *before, double step);
void sk_pack_column_add(sk_pack_column *column, double value);
void sk_pack_column_end(sk_pack_column *column);

/* The members "x" and "y" of an object, as columns. */
void sk_pack_points(sk_text *out, const sk_point *points, size_t count, double step);

/* `before`, and then the number; 0 if it is not finite. */
void sk_pack_number(sk_text *out, const char *before, double value);

void sk_pack_scene(sk_text *out, const sk_scene *scene);
void sk_pack_volume(sk_text *out, const sk_volume *volume);

/* The object that scripts know as THEME. */
void sk_pack_theme(sk_text *out);

/* The step to which times are rounded, in seconds. */
#define SK_PACK_TIME_STEP 1e-6

#endif
