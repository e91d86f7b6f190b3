/* A summary for a terminal. Each measure's statistics stand together under its name. */
#include "stats/summary.h"

#include "base/maths.h"
#include <utf8proc.h>

enum { GAP = 2, MEASURE_GAP = 4 };

typedef struct {
    size_t index, width;
    size_t gap;        /* the space before it */
    bool left;         /* its alignment */
    const char *title; /* the measure, on the first column of each */
} field;

typedef struct {
    const sk_summary *summary;
    SK_VEC(field) fields; /* the keys, then the measures of the block being filled */
    size_t key_count;
    sk_text cell;
    sk_text *out;
} layout;

/* In a terminal's columns: an accent takes none, and a Chinese letter two. */
static size_t count_characters(const char *text) {
    size_t count = 0;
    while (*text) {
        utf8proc_int32_t code;
        utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code);
        count += length > 1 ? (size_t)utf8proc_charwidth(code) : 1;
        text += length > 1 ? length : 1;
    }
    return count;
}

/* Line 0 is the header. */
static const char *cell_text(layout *page, size_t column, size_t line) {
    const sk_summary_column *source = &page->summary->columns.items[column];
    if (line == 0) /* a measure's own counts would otherwise be headed as the row's are */
        return source->measure && source->kind == SK_CELL_EXACT ? source->heading
                                                                : source->statistic;
    sk_text_clear(&page->cell);
    sk_summary_add_cell(page->summary, column, line - 1, &page->cell);
    page->out->failed |= page->cell.failed;
    return sk_text_string(&page->cell);
}

/* Adds the columns of a measure, or with NULL the keys and counts. */
static void add_fields(layout *page, const char *measure) {
    const char *title = measure;
    for (size_t column = 0; column < page->summary->columns.count; column++) {
        if (page->summary->columns.items[column].measure != measure)
            continue;
        field next = {column, 0, title ? MEASURE_GAP : GAP,
                      sk_summary_has_text(page->summary, column), title};
        next.gap = page->fields.count ? next.gap : 0;
        for (size_t line = 0; line <= page->summary->rows; line++) {
            size_t width = count_characters(cell_text(page, column, line));
            next.width = SK_MAX(next.width, width);
        }
        sk_error err;
        page->out->failed |= !SK_PUSH(&page->fields, &err, next);
        title = NULL;
    }
}

static size_t total_width(const layout *page) {
    size_t width = 0;
    for (size_t i = 0; i < page->fields.count; i++)
        width += page->fields.items[i].gap + page->fields.items[i].width;
    return width;
}

/* Writes `text` from place `start` on, in a line that has `*used` characters so far. */
static void add_at(sk_text *out, size_t *used, size_t start, const char *text) {
    if (!*text)
        return;
    size_t padding = start > *used ? start - *used : *used > 0;
    sk_text_printf(out, "%*s%s", (int)padding, "", text);
    *used += padding + count_characters(text);
}

static void add_block(layout *page, size_t field_count) {
    size_t used = 0, start = 0;
    for (size_t i = 0; i < field_count; i++) {
        const field *next = &page->fields.items[i];
        add_at(page->out, &used, start + next->gap, next->title ? next->title : "");
        start += next->gap + next->width;
    }
    sk_text_add(page->out, used ? "\n" : "");
    for (size_t line = 0; line <= page->summary->rows; line++) {
        used = start = 0;
        for (size_t i = 0; i < field_count; i++) {
            const field *next = &page->fields.items[i];
            const char *text = cell_text(page, next->index, line);
            size_t indent = next->left ? 0 : next->width - count_characters(text);
            add_at(page->out, &used, start + next->gap + indent, text);
            start += next->gap + next->width;
        }
        sk_text_add_char(page->out, '\n');
    }
}

static void add_measure(layout *page, const char *measure, size_t width) {
    size_t before = page->fields.count;
    add_fields(page, measure);
    if (before == page->key_count || total_width(page) <= width)
        return;
    add_block(page, before);
    sk_text_add_char(page->out, '\n');
    page->fields.count = page->key_count;
    add_fields(page, measure);
}

void sk_summary_add_aligned(const sk_summary *summary, size_t width, sk_text *out) {
    layout page = {.summary = summary, .out = out};
    sk_text constants = {0};
    add_fields(&page, NULL);
    page.key_count = page.fields.count;
    for (size_t i = 0; i < summary->columns.count; i++)
        if (sk_summary_starts_measure(summary, i, &constants))
            add_measure(&page, summary->columns.items[i].measure, width);
    add_block(&page, page.fields.count);
    if (constants.length)
        sk_text_printf(out, "\nThe same throughout: %s.\n", sk_text_string(&constants));
    out->failed |= constants.failed;
    sk_text_free(&constants);
    sk_text_free(&page.cell);
    SK_VEC_FREE(&page.fields);
}
