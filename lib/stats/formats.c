/* A summary as CSV, JSON, Markdown and LaTeX. */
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

typedef struct {
    const char *start, *between, *end; /* of a line */
    void (*add_escaped)(sk_text *out, const char *text);
} markup;

/* Line 0 is the header. */
static void add_line(const sk_summary *summary, const markup *style, size_t line, sk_text *out) {
    sk_text cell = {0};
    for (size_t column = 0; column < summary->columns.count; column++) {
        sk_text_clear(&cell);
        if (line == 0)
            add_printable(&cell, summary->columns.items[column].name);
        else
            sk_summary_add_cell(summary, column, line - 1, &cell);
        out->failed |= cell.failed;
        sk_text_add(out, column ? style->between : style->start);
        style->add_escaped(out, sk_text_string(&cell));
    }
    sk_text_add(out, style->end);
    sk_text_free(&cell);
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

void sk_summary_add_markdown(const sk_summary *summary, sk_text *out) {
    static const markup style = {"| ", " | ", " |\n", add_markdown_text};
    add_line(summary, &style, 0, out);
    for (size_t column = 0; column < summary->columns.count; column++)
        sk_text_add(out, sk_summary_has_text(summary, column) ? "|:--" : "|--:");
    sk_text_add(out, "|\n");
    for (size_t row = 0; row < summary->rows; row++)
        add_line(summary, &style, row + 1, out);
}

static void add_latex_text(sk_text *out, const char *text) {
    static const char symbols[] = "\\~^<>|";
    static const char *const names[] = {"backslash", "asciitilde", "asciicircum",
                                        "less",      "greater",    "bar"};
    for (; *text; text++) {
        const char *symbol = strchr(symbols, *text);
        if (symbol)
            sk_text_printf(out, "\\text%s{}", names[symbol - symbols]);
        else if (strchr("[*", *text)) /* the \\ of the line before would take it as its own */
            sk_text_printf(out, "{%c}", *text);
        else
            sk_text_printf(out, "%s%c", strchr("#$%&_{}", *text) ? "\\" : "", *text);
    }
}

void sk_summary_add_latex(const sk_summary *summary, sk_text *out) {
    static const markup style = {"", " & ", " \\\\\n", add_latex_text};
    sk_text_add(out, "\\begin{tabular}{");
    for (size_t column = 0; column < summary->columns.count; column++)
        sk_text_add_char(out, sk_summary_has_text(summary, column) ? 'l' : 'r');
    sk_text_add(out, "}\n\\hline\n");
    add_line(summary, &style, 0, out);
    sk_text_add(out, "\\hline\n");
    for (size_t row = 0; row < summary->rows; row++)
        add_line(summary, &style, row + 1, out);
    sk_text_add(out, "\\hline\n\\end{tabular}\n");
}
