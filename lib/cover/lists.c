#include "cover/lists.h"

bool sk_lists_append(sk_lists *lists, sk_list list, sk_error *err) {
    if (!SK_RESERVE(&lists->ids, lists->ids.count + (size_t)list.count, err))
        return false;
    for (int32_t i = 0; i < list.count; i++)
        lists->ids.items[lists->ids.count++] = list.ids[i];
    return sk_lists_end(lists, err);
}

bool sk_lists_invert(const sk_lists *lists, int32_t id_count, sk_lists *inverse, sk_error *err) {
    if (!SK_NEW(inverse->ids.items, lists->ids.count, err) ||
        !SK_NEW(inverse->ends.items, id_count, err))
        return false;
    inverse->ids.count = inverse->ids.capacity = lists->ids.count;
    inverse->ends.count = inverse->ends.capacity = (size_t)id_count;

    /* Each end starts at its list's beginning, and advances as the list fills. */
    int32_t *ends = inverse->ends.items;
    for (size_t i = 0; i < lists->ids.count; i++)
        ends[lists->ids.items[i]]++;
    for (int32_t id = 0, total = 0; id < id_count; id++) {
        total += ends[id];
        ends[id] = total - ends[id];
    }
    for (int32_t index = 0; index < sk_lists_count(lists); index++) {
        sk_list list = sk_lists_at(lists, index);
        for (int32_t i = 0; i < list.count; i++)
            inverse->ids.items[ends[list.ids[i]]++] = index;
    }
    return true;
}

void sk_lists_free(sk_lists *lists) {
    SK_VEC_FREE(&lists->ids);
    SK_VEC_FREE(&lists->ends);
}
