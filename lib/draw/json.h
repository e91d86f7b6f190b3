/* Scenes and volumes as the JSON that the scripts in web/ draw. web/types.d.ts gives its shapes,
 * and parseData in web/data.js reads it. */
#ifndef SK_DRAW_JSON_H
#define SK_DRAW_JSON_H

#include "draw/volume.h"

/* A column of numbers, rounded to whole steps and written as the differences between them, which
 * compress well: {"per": steps to a unit, "deltas": [...]}. */
typedef struct {
    sk_text *out;
    double per, last;
    bool empty;
} sk_json_column;

/* `before` is written first: a comma and a key, say. */
sk_json_column sk_json_column_start(sk_text *out, const char *before, double step);
void sk_json_column_add(sk_json_column *column, double value);
void sk_json_column_end(sk_json_column *column);

/* The members "x" and "y" of an object, as columns. */
void sk_json_points(sk_text *out, const sk_point *points, size_t count, double step);

/* `before`, and then the number; 0 if it is not finite. */
void sk_json_number(sk_text *out, const char *before, double value);

void sk_json_scene(sk_text *out, const sk_scene *scene);
void sk_json_volume(sk_text *out, const sk_volume *volume);

/* The object that scripts know as THEME. */
void sk_json_theme(sk_text *out);

/* The step to which times are rounded, in seconds. */
#define SK_JSON_TIME_STEP 1e-6

#endif
