#include "support/round_trip.h"

#include <string.h>

/* The stream that the bytes make, for free(); or NULL if they are refused. */
static char *reprint(const void *bytes, size_t size, const char *table) {
    sk_error err;
    char *text = NULL;
    size_t length;
    FILE *in = fmemopen((void *)bytes, size, "r");
    FILE *out = open_memstream(&text, &length);
    sk_dataset *dataset = sk_dataset_new(&err);
    sk_csv_source csv = {.table = table, .file = in, .name = "input", .lone_map = "map"};
    bool ok = in && out && dataset &&
              (table ? sk_dataset_load_csv(dataset, &csv, &err)
                     : sk_dataset_load_stream(dataset, in, "input", &err)) &&
              sk_dataset_print(dataset, out, &err);
    sk_dataset_free(dataset);
    if (in)
        fclose(in);
    if (out)
        fclose(out);
    if (ok)
        return text;
    free(text);
    return NULL;
}

bool round_trip_holds(const void *bytes, size_t size, const char *table) {
    char *first = reprint(bytes, size, table);
    char *second = first ? reprint(first, strlen(first), NULL) : NULL;
    bool holds = !first || (second && strcmp(first, second) == 0);
    free(first);
    free(second);
    return holds;
}
