/* Level files to named levels, in one call. Notes and warnings go to base/report.h. */
#ifndef SK_IMPORT_CONVERT_H
#define SK_IMPORT_CONVERT_H

#include "import/import.h"

typedef struct {
    char *name, *stem; /* the map's name, and its file's */
    bool built;        /* else it was not wanted, or only inspected */
    sk_level level;
    sk_point size;          /* of its frame, before scaling */
    SK_VEC(sk_point) pairs; /* the two ends of each row of its scenarios */
} sk_named_level;

/* Fill in what is needed of the first part, and zero the rest. */
typedef struct {
    const sk_import_options *options;
    /* Whether to build that map; NULL for all. */
    bool (*wants)(void *context, const char *map);
    /* If set, it is shown each level instead of building it. `uses` is NULL if no choice of walls
     * could be made. */
    bool (*inspect)(void *context, const char *map, const sk_drawing *drawing, const sk_uses *uses,
                    sk_error *err);
    void *context;

    SK_VEC(sk_named_level) levels;
} sk_conversion;

/* A path of "-" is standard input. The caller frees `conversion`, after a failure too. */
bool sk_convert(sk_conversion *conversion, const char *const *paths, size_t count, sk_error *err);
void sk_conversion_free(sk_conversion *conversion);

#endif
