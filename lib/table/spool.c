#include "table/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#ifndef SK_SPOOL_MEMORY
#define SK_SPOOL_MEMORY (2 << 20)
#endif

enum { READ_SIZE = 16 << 10 };
enum { CELL_EMPTY, CELL_SMALL, CELL_NUMBER, CELL_TEXT };

static char *pack_cell(char *out, sk_value cell) {
    if (cell.text) {
        *out = CELL_TEXT;
        return stpcpy(out + 1, cell.text) + 1;
    }
    if (isnan(cell.number)) {
        *out = CELL_EMPTY;
        return out + 1;
    }
    if (fabs(cell.number) <= INT16_MAX && cell.number == (int16_t)cell.number) {
        int16_t small = (int16_t)cell.number;
        *out = CELL_SMALL;
        return mempcpy(out + 1, &small, sizeof small);
    }
    *out = CELL_NUMBER;
    return mempcpy(out + 1, &cell.number, sizeof cell.number);
}

void sk_row_pack(sk_text *bytes, sk_row_head head, const sk_value *cells, int count) {
    size_t wanted = bytes->length + sizeof head + 1;
    for (int i = 0; i < count; i++)
        wanted += cells[i].text ? strlen(cells[i].text) + 2 : 1 + sizeof(double);
    if (wanted > bytes->capacity) {
        sk_error ignored;
        bytes->data = sk_vec_grow(bytes->data, &bytes->capacity, wanted, 1, &ignored);
        bytes->failed |= wanted > bytes->capacity;
    }
    if (bytes->failed)
        return;
    char *row = bytes->data + bytes->length;
    char *end = row + sizeof head;
    for (int i = 0; i < count; i++)
        end = pack_cell(end, cells[i]);
    *end = '\0';
    head.size = (uint32_t)(end - row);
    memcpy(row, &head, sizeof head);
    bytes->length += head.size;
}

static inline const char *unpack_cell(const char *at, sk_value *cell) {
    *cell = SK_EMPTY;
    int16_t small;
    switch (*at++) {
    case CELL_SMALL:
        memcpy(&small, at, sizeof small);
        cell->number = small;
        return at + sizeof small;
    case CELL_NUMBER:
        memcpy(&cell->number, at, sizeof cell->number);
        return at + sizeof cell->number;
    case CELL_TEXT:
        cell->text = at;
        return at + strlen(at) + 1;
    default:
        return at;
    }
}

void sk_row_unpack(const char *row, sk_value *cells, int count) {
    const char *end = row + sk_row_head_of(row).size;
    const char *at = row + sizeof(sk_row_head);
    for (int i = 0; i < count; i++) {
        if (at < end)
            at = unpack_cell(at, &cells[i]);
        else
            cells[i] = SK_EMPTY;
    }
}

int sk_row_compare_keys(const sk_schema *schema, const char *a, const char *b) {
    const char *in_a = NULL;
    const char *in_b = NULL;
    int column = INT_MAX; /* the next to be unpacked */
    for (int i = 0; i < schema->key_count; i++) {
        if (!in_a || column > schema->key[i]) {
            in_a = a + sizeof(sk_row_head);
            in_b = b + sizeof(sk_row_head);
            column = 0;
        }
        sk_value of_a, of_b;
        do {
            in_a = unpack_cell(in_a, &of_a);
            in_b = unpack_cell(in_b, &of_b);
        } while (column++ < schema->key[i]);
        int order = of_a.number == of_b.number ? 0 : sk_value_compare(of_a, of_b);
        if (order != 0)
            return order;
    }
    return 0;
}

static const char *temporary_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

static bool fail_file(sk_error *err) {
    return sk_fail(err, "cannot keep rows in %s: %s; set TMPDIR to a folder with room",
                   temporary_folder(), strerror(errno));
}

static bool open_file(sk_spool *spool, sk_error *err) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/skulk-XXXXXX", temporary_folder());
    spool->file = mkostemp(path, O_CLOEXEC);
    if (spool->file < 0)
        return fail_file(err);
    unlink(path);
    spool->has_file = true;
    return true;
}

static bool write_tail(sk_spool *spool, sk_error *err) {
    if (!spool->has_file && !open_file(spool, err))
        return false;
    for (size_t done = 0; done < spool->tail.length;) {
        ssize_t count = pwrite(spool->file, spool->tail.data + done, spool->tail.length - done,
                               (off_t)(spool->written + done));
        if (count < 0 && errno != EINTR)
            return fail_file(err);
        done += count > 0 ? (size_t)count : 0;
    }
    spool->written += spool->tail.length;
    sk_text_clear(&spool->tail);
    return true;
}

bool sk_spool_add(sk_spool *spool, sk_stretch *stretch, const char *row, sk_error *err) {
    uint32_t size = sk_row_head_of(row).size;
    if (spool->tail.length + size >= SK_SPOOL_MEMORY && !write_tail(spool, err))
        return false;
    uint64_t offset = spool->written + spool->tail.length;
    sk_text_add_bytes(&spool->tail, row, size);
    if (!sk_text_ok(&spool->tail, err))
        return false;
    if (stretch->count > 0) {
        sk_extent *last = &stretch->items[stretch->count - 1];
        if (last->offset + last->size == offset) {
            last->size += size;
            return true;
        }
    }
    return SK_PUSH(stretch, err, (sk_extent){offset, size});
}

void sk_spool_free(sk_spool *spool) {
    if (spool->has_file)
        close(spool->file);
    sk_text_free(&spool->tail);
    *spool = (sk_spool){0};
}

static bool read_spool(const sk_spool *spool, uint64_t offset, char *out, size_t size,
                       sk_error *err) {
    while (size > 0 && offset < spool->written) {
        uint64_t there = spool->written - offset;
        ssize_t count = pread(spool->file, out, size < there ? size : there, (off_t)offset);
        if (count < 0 && errno == EINTR)
            continue;
        if (count <= 0)
            return fail_file(err);
        offset += (size_t)count;
        out += count;
        size -= (size_t)count;
    }
    if (size > 0)
        memcpy(out, spool->tail.data + (offset - spool->written), size);
    return true;
}

bool sk_cursor_open(sk_cursor *cursor, sk_spool *spool, const sk_stretch *stretch, sk_error *err) {
    *cursor = (sk_cursor){.spool = spool};
    for (size_t i = 0; i < stretch->count; i++)
        if (!SK_PUSH(&cursor->rest, err, stretch->items[i]))
            return false;
    return true;
}

/* Moves the unread bytes to the front of the buffer, and reads more of the current extent. */
static bool refill(sk_cursor *cursor, sk_error *err) {
    sk_extent *extent = &cursor->rest.items[cursor->extent];
    size_t kept = cursor->buffer.count - cursor->at;
    size_t size = kept > READ_SIZE ? kept : READ_SIZE;
    if (size > extent->size)
        size = extent->size;
    if (!SK_RESERVE(&cursor->buffer, kept + size, err))
        return false;
    memmove(cursor->buffer.items, cursor->buffer.items + cursor->at, kept);
    cursor->at = 0;
    cursor->buffer.count = kept + size;
    if (!read_spool(cursor->spool, extent->offset, cursor->buffer.items + kept, size, err))
        return false;
    extent->offset += size;
    extent->size -= size;
    cursor->extent += extent->size == 0;
    return true;
}

bool sk_cursor_step(sk_cursor *cursor, sk_error *err) {
    cursor->row = NULL;
    for (;;) {
        size_t held = cursor->buffer.count - cursor->at;
        if (held >= sizeof(sk_row_head)) {
            const char *row = cursor->buffer.items + cursor->at;
            uint32_t size = sk_row_head_of(row).size;
            if (held >= size) {
                cursor->row = row;
                cursor->at += size;
                return true;
            }
        }
        if (cursor->extent == cursor->rest.count)
            return true;
        if (!refill(cursor, err))
            return false;
    }
}

void sk_cursor_close(sk_cursor *cursor) {
    SK_VEC_FREE(&cursor->rest);
    SK_VEC_FREE(&cursor->buffer);
    *cursor = (sk_cursor){0};
}
