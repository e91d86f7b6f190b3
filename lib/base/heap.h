/* A priority queue of ids: the least key first, and the lowest id among equal keys.
 * A zeroed heap is empty; SK_VEC_FREE frees it. */
#ifndef SK_BASE_HEAP_H
#define SK_BASE_HEAP_H

#include "base/memory.h"

#include <stdint.h>

typedef struct {
    double key;
    int32_t id;
} sk_heap_item;

typedef SK_VEC(sk_heap_item) sk_heap;

static inline bool sk_heap_before(sk_heap_item a, sk_heap_item b) {
    return (a.key < b.key) | ((a.key == b.key) & (a.id < b.id));
}

/* Puts `item` in the hole at `at`, or as far above it as it belongs. */
static inline void sk_heap_raise(sk_heap *heap, size_t at, sk_heap_item item) {
    for (; at > 0 && sk_heap_before(item, heap->items[(at - 1) / 2]); at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = item;
}

/* For a heap whose room was set aside with SK_RESERVE. */
static inline void sk_heap_insert(sk_heap *heap, double key, int32_t id) {
    sk_heap_raise(heap, heap->count++, (sk_heap_item){key, id});
}

static inline bool sk_heap_push(sk_heap *heap, double key, int32_t id, sk_error *err) {
    if (!SK_RESERVE(heap, heap->count + 1, err))
        return false;
    sk_heap_insert(heap, key, id);
    return true;
}

/* The heap must not be empty. */
static inline sk_heap_item sk_heap_pop(sk_heap *heap) {
    sk_heap_item *items = heap->items;
    sk_heap_item least = items[0];
    size_t count = --heap->count;
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += sk_heap_before(items[child + 1], items[child]) & (child + 1 < count);
        items[at] = items[child];
    }
    sk_heap_raise(heap, at, items[count]);
    return least;
}

#endif
