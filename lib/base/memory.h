/* Checked allocation: single arrays, growing vectors, and arenas that are freed in one call. */
#ifndef SK_BASE_MEMORY_H
#define SK_BASE_MEMORY_H

#include "base/error.h"

#include <stddef.h>
#include <stdlib.h>

#define SK_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* A zeroed array for free(); NULL only on failure, even for no items. */
void *sk_alloc(size_t count, size_t size, sk_error *err);
char *sk_strdup(const char *text, sk_error *err);

/* Points `pointer` at `count` zeroed items; false when memory runs out. */
#define SK_NEW(pointer, count, err) \
    (((pointer) = sk_alloc((size_t)(count), sizeof(__typeof__(*(pointer))), err)) != NULL)

/* A growing array. A zeroed one is empty. The macros evaluate `vec` more than once. */
#define SK_VEC(type)                                          \
    struct {                                                  \
        type *items; /* NOLINT(bugprone-macro-parentheses) */ \
        size_t count, capacity;                               \
    }

/* Returns the items, moved if need be. On failure they and the capacity stay as they were. */
void *sk_vec_grow(void *items, size_t *capacity, size_t wanted, size_t size, sk_error *err);

#define SK_RESERVE(vec, wanted, err)                                               \
    ((vec)->capacity >= (size_t)(wanted) ||                                        \
     ((vec)->items = sk_vec_grow((vec)->items, &(vec)->capacity, (size_t)(wanted), \
                                 sizeof(__typeof__(*(vec)->items)), err),          \
      (vec)->capacity >= (size_t)(wanted)))

/* SK_PUSH(&vec, err, value): appends, or is false. The value may be a compound literal. */
#define SK_PUSH(vec, err, ...)                 \
    (SK_RESERVE(vec, (vec)->count + 1, err) && \
     ((vec)->items[(vec)->count] = (__VA_ARGS__), (vec)->count++, true))

#define SK_VEC_FREE(vec) \
    (free((vec)->items), (vec)->items = NULL, (vec)->count = 0, (vec)->capacity = 0)

/* Owns many allocations. A zeroed arena is empty. A failure sticks, so allocate several arrays and
 * then ask sk_arena_ok once, before touching any of them. */
typedef struct {
    struct sk_arena_block *blocks;
    bool failed;
    struct sk_arena_block *spares;
} sk_arena;

void *sk_arena_alloc(sk_arena *arena, size_t count, size_t size); /* zeroed */
char *sk_arena_strdup(sk_arena *arena, const char *text);
void sk_arena_free(sk_arena *arena);

/* Empties it, and keeps the memory for later requests of about the same sizes. */
void sk_arena_reset(sk_arena *arena);

#define SK_ARENA_NEW(arena, pointer, count) \
    ((pointer) = sk_arena_alloc(arena, (size_t)(count), sizeof(__typeof__(*(pointer)))))

static inline bool sk_arena_ok(const sk_arena *arena, sk_error *err) {
    return !arena->failed || sk_fail_memory(err);
}

#endif
