/* Private: JSON files, through jansson. */
#ifndef SK_IMPORT_FORMATS_JSON_H
#define SK_IMPORT_FORMATS_JSON_H

#include "base/number.h"
#include "import/formats/formats.h"

#include <jansson.h>

/* Whether the file's first object itself has one of these keys, which have spaces between. */
bool sk_json_has(const sk_source *source, const char *keys);

/* Returns the file's object, for json_decref. Every number in it is a real. Tile data (an array of
 * whole numbers under "data" or "intGridCsv") comes as one string of CSV, which takes a twentieth
 * of the memory. It changes the source's bytes. After a failure, `line` says where. */
json_t *sk_json_parse(sk_source *source, size_t *line, sk_error *err);

/* The same for any number of objects, in a list or one after another. Returns an array. */
json_t *sk_json_parse_many(sk_source *source, size_t *line, sk_error *err);

/* Parses the file, and hands its object and a new level to `read`. */
bool sk_json_read_level(sk_parse *parse,
                        bool (*read)(sk_parse *parse, const json_t *root, sk_drawing *drawing));

/* These take anything, NULL too. Absent numbers are `otherwise`, and absent text is NULL. */
double sk_json_number(const json_t *object, const char *key, double otherwise);
const char *sk_json_text(const json_t *object, const char *key);
bool sk_json_is(const json_t *object, const char *key, const char *text);

/* A string, number or boolean as text; NULL for anything else. */
const char *sk_json_scalar(const json_t *value, char buffer[SK_NUMBER_SIZE]);

/* Reads {"x": 1, "y": 2} or [1, 2]. */
bool sk_json_point(const json_t *value, sk_point *point);

/* Adds an array of points to the piece that was begun last. */
bool sk_json_add_points(sk_drawing *drawing, const json_t *points);

#define SK_JSON_EACH(member, array) \
    for (size_t member##_at = 0; ((member) = json_array_get(array, member##_at)); member##_at++)

#endif
