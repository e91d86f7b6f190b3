/* Numbered lists of ids, packed end to end: which spots each point sees, say. A zeroed one has no
 * lists. Build one by adding a list's ids and then ending it. */
#ifndef SK_COVER_LISTS_H
#define SK_COVER_LISTS_H

#include "base/memory.h"

#include <stdint.h>

typedef SK_VEC(int32_t) sk_ids;

typedef struct {
    sk_ids ids;
    sk_ids ends; /* by list: where it ends in `ids` */
} sk_lists;

/* One list, borrowed. */
typedef struct {
    const int32_t *ids;
    int32_t count;
} sk_list;

static inline int32_t sk_lists_count(const sk_lists *lists) {
    return (int32_t)lists->ends.count;
}

static inline sk_list sk_lists_at(const sk_lists *lists, int32_t index) {
    int32_t first = index > 0 ? lists->ends.items[index - 1] : 0;
    return (sk_list){lists->ids.items + first, lists->ends.items[index] - first};
}

static inline bool sk_lists_add(sk_lists *lists, int32_t id, sk_error *err) {
    return SK_PUSH(&lists->ids, err, id);
}

static inline bool sk_lists_end(sk_lists *lists, sk_error *err) {
    return SK_RESERVE(&lists->ids, 1, err) && SK_PUSH(&lists->ends, err, (int32_t)lists->ids.count);
}

/* Adds a whole list. */
bool sk_lists_append(sk_lists *lists, sk_list list, sk_error *err);

/* Fills a zeroed `inverse` with, for each id below `id_count`, the lists that hold it, rising. */
bool sk_lists_invert(const sk_lists *lists, int32_t id_count, sk_lists *inverse, sk_error *err);
void sk_lists_free(sk_lists *lists);

#endif
