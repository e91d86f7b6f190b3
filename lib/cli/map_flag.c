/* The maps that --map chooses. */
#include "base/encoding.h"
#include "cli/work.h"

#include <string.h>

/* The length of `name` if it is the first of the list between commas, or else 0. A name may hold
 * commas itself, and the list may be in Latin-1, as a file's name is. */
static size_t starts_list(const char *list, const char *name) {
    size_t found = 0;
    for (const char *end = list; !found && *end && end < list + strlen(name); end += *end == ',') {
        end += strcspn(end, ",");
        size_t length = (size_t)(end - list);
        sk_text start = {0};
        sk_text_add_utf8(&start, list, length);
        if (strcmp(sk_text_string(&start), name) == 0 ||
            (strlen(name) == length && !memcmp(list, name, length)))
            found = length;
        sk_text_free(&start);
    }
    return found;
}

bool sk_name_is_listed(const char *list, const char *name) {
    for (const char *at = list; at; at = strchr(at, ',') ? strchr(at, ',') + 1 : NULL)
        if (starts_list(at, name))
            return true;
    return false;
}

bool sk_stage_wants(const sk_stage *stage, const char *map) {
    size_t count = sk_arguments_count(stage->arguments, "map");
    for (size_t i = 0; i < count; i++)
        if (sk_name_is_listed(sk_arguments_value(stage->arguments, "map", i), map))
            return true;
    return count == 0;
}

/* The length of the longest map's name that starts the list, or 0. */
static size_t match_map(const sk_dataset *dataset, const char *list) {
    size_t longest = 0;
    for (size_t i = 0; i < sk_dataset_map_count(dataset); i++)
        longest = SK_MAX(longest, starts_list(list, sk_dataset_map_name(dataset, i)));
    return longest;
}

bool sk_work_check_maps(const sk_work *work, const sk_text *others, sk_error *err) {
    for (size_t i = 0; i < sk_arguments_count(&work->arguments, "map"); i++) {
        for (const char *at = sk_arguments_value(&work->arguments, "map", i); *at;) {
            size_t length = match_map(work->stage.dataset, at);
            if (length == 0)
                return sk_fail(err, "--map: there is no map \"%.*s\"%s%s", (int)strcspn(at, ","),
                               at, others->length ? "; the others are " : "",
                               sk_text_string(others));
            at += length + (at[length] == ',');
        }
    }
    return true;
}
