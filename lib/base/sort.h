/* A stable sort: equal items keep their order, which qsort does not promise. */
#ifndef SK_BASE_SORT_H
#define SK_BASE_SORT_H

#include "base/error.h"

#include <stddef.h>

/* -1, 0 or 1 as a is below, equal to or above b. */
#define SK_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

typedef int sk_compare(const void *a, const void *b, void *context);

bool sk_sort(void *items, size_t count, size_t size, sk_compare *compare, void *context,
             sk_error *err);

/* For bsearch in an array of int. */
int sk_compare_ints(const void *a, const void *b);

/* Equal integers cannot be told apart, so this needs no room and cannot fail. */
void sk_sort_ints(int *items, size_t count);

#endif
