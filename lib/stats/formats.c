/* A summary as CSV, JSON and Markdown, and what the forms for people share. */
#include "stats/summary.h"

#include "table/field.h"
#include "table/json.h"

#include <string.h>

static bool is_control(char character) {
    return (unsigned char)character < ' ' || character == 0x7f;
}

static void add_printable(sk_text *out, const char *text) {
    for (; *text; text++)
        sk_text_add_char(out, is_control(*text) ? ' ' : *text);
}

void sk_summary_add_cell(const sk_summary *summary, size_t column, size_t row, sk_text *out) {
    const sk_summary_column *source = &summary->columns.items[column];
    sk_value cell = source->cells[row];
    char buffer[SK_NUMBER_SIZE];
    if (source->kind == SK_CELL_EXACT || isnan(cell.number))
        add_printable(out, sk_key_text(cell, buffer));
    else if (source->kind == SK_CELL_P_VALUE)
        sk_text_printf(out, "%.2g", cell.number);
    else
        sk_text_printf(out, "%.*f", source->decimals, cell.number);
}

bool sk_summary_has_text(const sk_summary *summary, size_t column) {
    for (size_t row = 0; row < summary->rows; row++)
        if (summary->columns.items[column].cells[row].text)
            return true;
    return false;
}

/* `mean` is a measure's first column, and its deviations are the next. */
static bool is_constant(const sk_summary *summary, const sk_summary_column *mean) {
    for (size_t row = 0; row < summary->rows; row++)
        if (sk_value_compare(mean->cells[row], mean->cells[0]) != 0 ||
            (!sk_value_is_empty(mean->cells[row]) && mean[1].cells[row].number != 0))
            return false;
    for (const sk_summary_column *other = mean;
         other < summary->columns.items + summary->columns.count; other++)
        if (other->measure == mean->measure && strcmp(other->statistic, "n") == 0)
            return false;
    return true;
}

bool sk_summary_starts_measure(const sk_summary *summary, size_t column, sk_text *constants) {
    const sk_summary_column *mean = &summary->columns.items[column];
    if (!mean->measure || strcmp(mean->statistic, "mean") != 0)
        return false;
    if (!is_constant(summary, mean))
        return true;
    if (!sk_value_is_empty(mean->cells[0]))
        sk_text_printf(constants, "%s%s %g", constants->length ? ", " : "", mean->measure,
                       mean->cells[0].number);
    return false;
}

void sk_summary_add_csv(const sk_summary *summary, sk_text *out) {
    size_t count = summary->columns.count;
    for (size_t column = 0; column < count; column++) {
        sk_field_add_plain(out, summary->columns.items[column].name);
        sk_text_add_char(out, column + 1 < count ? ',' : '\n');
    }
    for (size_t row = 0; row < summary->rows; row++) {
        for (size_t column = 0; column < count; column++) {
            sk_value cell = summary->columns.items[column].cells[row];
            if (cell.text)
                sk_field_add_plain(out, cell.text);
            else if (isfinite(cell.number))
                sk_text_add_number(out, cell.number);
            sk_text_add_char(out, column + 1 < count ? ',' : '\n');
        }
    }
}

void sk_summary_add_json(const sk_summary *summary, sk_text *out) {
    sk_text_add(out, "[\n");
    for (size_t row = 0; row < summary->rows; row++) {
        for (size_t column = 0; column < summary->columns.count; column++) {
            sk_value cell = summary->columns.items[column].cells[row];
            sk_text_add(out, column ? ", " : "  {");
            sk_json_put_key(out, summary->columns.items[column].name);
            sk_text_add_char(out, ' ');
            if (cell.text)
                sk_json_put_text(out, NULL, cell.text);
            else
                sk_json_put_number(out, NULL, cell.number);
        }
        sk_text_add(out, row + 1 < summary->rows ? "},\n" : "}\n");
    }
    sk_text_add(out, "]\n");
}

static bool is_word_character(char character) {
    return (character >= '0' && character <= '9') ||
           ((character | ' ') >= 'a' && (character | ' ') <= 'z');
}

static void add_markdown_text(sk_text *out, const char *text) {
    for (size_t i = 0; text[i]; i++) {
        /* An underscore inside a word starts no emphasis. */
        bool inside = i > 0 && is_word_character(text[i - 1]) && is_word_character(text[i + 1]);
        if (strchr("\\`*[]<>|&~$", text[i]) || (text[i] == '_' && !inside))
            sk_text_add_char(out, '\\');
        sk_text_add_char(out, text[i]);
    }
}

/* Line 0 is the header. */
static void add_markdown_line(const sk_summary *summary, size_t line, sk_text *out) {
    sk_text cell = {0};
    for (size_t column = 0; column < summary->columns.count; column++) {
        sk_text_clear(&cell);
        if (line == 0)
            add_printable(&cell, summary->columns.items[column].name);
        else
            sk_summary_add_cell(summary, column, line - 1, &cell);
        out->failed |= cell.failed;
        sk_text_add(out, column ? " | " : "| ");
        add_markdown_text(out, sk_text_string(&cell));
    }
    sk_text_add(out, " |\n");
    sk_text_free(&cell);
}

void sk_summary_add_markdown(const sk_summary *summary, sk_text *out) {
    add_markdown_line(summary, 0, out);
    for (size_t column = 0; column < summary->columns.count; column++)
        sk_text_add(out, sk_summary_has_text(summary, column) ? "|:--" : "|--:");
    sk_text_add(out, "|\n");
    for (size_t row = 0; row < summary->rows; row++)
        add_markdown_line(summary, row + 1, out);
}
