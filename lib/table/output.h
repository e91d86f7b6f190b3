/* A file that appears whole or not at all. */
#ifndef SK_TABLE_OUTPUT_H
#define SK_TABLE_OUTPUT_H

#include "base/error.h"

#include <stdio.h>

typedef struct {
    FILE *file; /* write here */
    const char *name, *content;
    char *target, *temporary;
} sk_output;

/* A NULL `path` or "-" is standard output. Devices and pipes are written directly. It refuses to
 * replace a dataset, or a part of one. */
bool sk_output_open(sk_output *output, const char *path, sk_error *err);

/* The same for `content` that may take such a place: a table's name, or a whole dataset. */
#define SK_OUTPUT_DATASET "*"
bool sk_output_open_for(sk_output *output, const char *path, const char *content, sk_error *err);

/* That refusal alone, to ask before the work. `path` and `content` may be NULL. */
bool sk_output_check(const char *path, const char *content, sk_error *err);

/* If `ok`, checks every write and puts the file in place; otherwise discards it and leaves `err`
 * alone. So: return sk_output_close(&output, draw(output.file, err), err); */
bool sk_output_close(sk_output *output, bool ok, sk_error *err);

#endif
