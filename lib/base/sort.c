#include "base/sort.h"

#include "base/memory.h"

#include <string.h>

typedef struct {
    size_t size;
    sk_compare *compare;
    void *context;
    char *spare; /* room for half of the items */
} sorter;

static void merge_sort(const sorter *by, char *items, size_t count) {
    if (count < 2)
        return;
    size_t size = by->size;
    size_t half = count / 2;
    char *right = items + half * size;
    const char *right_end = items + count * size;
    merge_sort(by, items, half);
    merge_sort(by, right, count - half);
    if (by->compare(right - size, right, by->context) <= 0)
        return;
    char *left = memcpy(by->spare, items, half * size);
    const char *left_end = left + half * size;
    for (; left < left_end && right < right_end; items += size) {
        char **next = by->compare(left, right, by->context) <= 0 ? &left : &right;
        memcpy(items, *next, size);
        *next += size;
    }
    memcpy(items, left, (size_t)(left_end - left));
}

bool sk_sort(void *items, size_t count, size_t size, sk_compare *compare, void *context,
             sk_error *err) {
    sorter by = {size, compare, context, sk_alloc(count / 2, size, err)};
    if (!by.spare)
        return false;
    merge_sort(&by, items, count);
    free(by.spare);
    return true;
}

int sk_compare_ints(const void *a, const void *b) {
    return SK_COMPARE(*(const int *)a, *(const int *)b);
}

void sk_sort_ints(int *items, size_t count) {
    if (count > 1)
        qsort(items, count, sizeof *items, sk_compare_ints);
}
