#include "base/memory.h"

#include <stdint.h>
#include <string.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

/* Large arrays are mostly read at random, which on small pages misses the address cache. This is
 * only advice, so its failure does not matter. */
static void *zeroed(size_t count, size_t size) {
    char *items = calloc(count, size);
#ifdef MADV_HUGEPAGE
    const size_t page = (size_t)2 << 20;
    size_t lead = -(uintptr_t)items % page;
    if (items && count * size >= lead + page)
        (void)madvise(items + lead, (count * size - lead) / page * page, MADV_HUGEPAGE);
#endif
    return items;
}

void *sk_alloc(size_t count, size_t size, sk_error *err) {
    void *items = zeroed(count ? count : 1, size ? size : 1);
    if (!items)
        sk_fail_memory(err);
    return items;
}

char *sk_strdup(const char *text, sk_error *err) {
    char *copy = strdup(text);
    if (!copy)
        sk_fail_memory(err);
    return copy;
}

void *sk_vec_grow(void *items, size_t *capacity, size_t wanted, size_t size, sk_error *err) {
    size_t room = *capacity < 8 ? 8 : *capacity * 2;
    if (room < wanted)
        room = wanted;
    void *moved = room <= PTRDIFF_MAX / size ? realloc(items, room * size) : NULL;
    if (!moved) {
        sk_fail_memory(err);
        return items;
    }
    *capacity = room;
    return moved;
}

/* One block for each allocation, so that the sanitizers see every array's bounds. */
struct sk_arena_block {
    struct sk_arena_block *next;
    size_t bytes;
    max_align_t data[];
};

/* The spares are in the order in which they were asked for, so the first mostly fits. */
static struct sk_arena_block *find_block(sk_arena *arena, size_t bytes) {
    struct sk_arena_block *block;
    for (struct sk_arena_block **link = &arena->spares; (block = *link); link = &block->next) {
        if (block->bytes >= bytes && block->bytes / 2 <= bytes) {
            *link = block->next;
            memset(block->data, 0, bytes);
            return block;
        }
    }
    block = zeroed(1, sizeof *block + bytes);
    if (block)
        block->bytes = bytes;
    return block;
}

void *sk_arena_alloc(sk_arena *arena, size_t count, size_t size) {
    struct sk_arena_block *block = NULL;
    if (size == 0 || count <= (PTRDIFF_MAX - sizeof *block) / size)
        block = find_block(arena, count * size);
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    block->next = arena->blocks;
    arena->blocks = block;
    return block->data;
}

char *sk_arena_strdup(sk_arena *arena, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = sk_arena_alloc(arena, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

static void free_blocks(struct sk_arena_block *block) {
    for (struct sk_arena_block *next; block; block = next) {
        next = block->next;
        free(block);
    }
}

void sk_arena_free(sk_arena *arena) {
    free_blocks(arena->blocks);
    free_blocks(arena->spares);
    *arena = (sk_arena){0};
}

void sk_arena_reset(sk_arena *arena) {
    struct sk_arena_block *block = arena->blocks;
    *arena = (sk_arena){.spares = arena->spares};
    for (struct sk_arena_block *next; block; block = next) {
        next = block->next;
        block->next = arena->spares;
        arena->spares = block;
    }
}
