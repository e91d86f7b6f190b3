/* A summary for a paper, in plain LaTeX that needs no package.
 *
 * An estimate shares a cell with its interval. The measures' columns are dealt into as many
 * tabulars as it takes to fit an article's text, each of which repeats the keys. Widths are
 * estimated, from the letters of 8 pt Computer Modern. */
#include "stats/summary.h"

#include <ctype.h>
#include <string.h>

/* Lengths are points. A longer table would not fit on a page. */
enum { TEXT_WIDTH = 343, KEYS_WIDTH = 200, GAP = 8, MOST_ROWS = 45 };

typedef struct {
    size_t column;
    double width;
    bool wrapped;
} field;

typedef struct {
    const sk_summary *summary;
    SK_VEC(field) fields; /* the keys, then the figures of the table being filled */
    size_t key_count;
    sk_text cell;
    sk_text *out;
} layout;

static double letter_width(char letter) {
    if (strchr(".,:[]il", letter))
        return 2.4;
    if (strchr(" ()fjrst", letter))
        return 3.4;
    if (strchr("mw%MW", letter))
        return isupper((unsigned char)letter) ? 8.8 : 7.1;
    return isdigit((unsigned char)letter) ? 4.25 : islower((unsigned char)letter) ? 4.5 : 6.7;
}

/* Of the widest line, if the text is broken at every one of `breaks`. */
static double text_width(const char *text, const char *breaks) {
    double width = 0, widest = 0;
    for (; *text; text++) {
        width = strchr(breaks, *text) ? 0 : width + letter_width(*text);
        widest = fmax(widest, width);
    }
    return widest;
}

static void add_escaped(sk_text *out, const char *text, bool breakable) {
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
        if (breakable && (text[1] & 0xc0) != 0x80)
            sk_text_add(out, "\\allowbreak{}");
    }
}

static void add_figures(sk_text *out, const char *text) {
    for (; *text; text++)
        sk_text_printf(out, strchr("-<", *text) ? "$%c$" : "%c", *text);
}

static const sk_summary_column *column_of(const layout *page, const field *at) {
    return &page->summary->columns.items[at->column];
}

/* Line 0 is the header. */
static const char *cell_text(layout *page, const field *at, size_t line) {
    const sk_summary_column *column = column_of(page, at);
    sk_text *cell = &page->cell;
    sk_text_clear(cell);
    if (line == 0) {
        for (const char *next = column->heading; *next; next++)
            sk_text_add_char(cell, *next == '_' ? ' ' : *next);
    } else if (column->kind == SK_CELL_P_VALUE && column->cells[line - 1].number < 0.001) {
        sk_text_add(cell, "<0.001");
    } else {
        sk_summary_add_cell(page->summary, at->column, line - 1, cell);
    }
    const sk_summary_column *low = &page->summary->columns.items[column->low];
    if (line > 0 && column->low &&
        !(isnan(low->cells[line - 1].number) && isnan(low[1].cells[line - 1].number))) {
        sk_text_add(cell, cell->length ? "" : "?");
        for (size_t end = 0; end < 2; end++) {
            sk_text_add(cell, end ? ", " : " [");
            sk_text_add(cell, isnan(low[end].cells[line - 1].number) ? "?" : "");
            sk_summary_add_cell(page->summary, column->low + end, line - 1, cell);
        }
        sk_text_add_char(cell, ']');
    }
    page->out->failed |= cell->failed;
    return sk_text_string(cell);
}

static void add_line(layout *page, size_t count, size_t line) {
    for (const field *at = page->fields.items; at < page->fields.items + count; at++) {
        const char *text = cell_text(page, at, line);
        sk_text_add(page->out, at > page->fields.items ? " & " : "");
        if (at->wrapped)
            sk_text_printf(page->out, "\\parbox[t]{%.0fpt}{\\raggedright ", at->width);
        if (line > 0 && column_of(page, at)->measure)
            add_figures(page->out, text);
        else
            add_escaped(page->out, text, at->wrapped);
        sk_text_add(page->out, at->wrapped ? "\\strut}" : "");
    }
    sk_text_add(page->out, " \\\\\n");
}

/* Each measure's title, wrapped to the width of its columns. */
static void add_titles(layout *page, size_t count) {
    const field *fields = page->fields.items;
    sk_text_printf(page->out, "\\multicolumn{%zu}{@{}l}{}", page->key_count);
    for (size_t start = page->key_count, end = start; start < count; start = end) {
        const sk_summary_column *first = column_of(page, &fields[start]);
        double width = -GAP;
        for (; end < count && column_of(page, &fields[end])->measure == first->measure; end++)
            width += GAP + fields[end].width;
        sk_text_printf(page->out,
                       " & \\multicolumn{%zu}{r%s}{\\parbox[b]{%.0fpt}{\\centering\\strut ",
                       end - start, end == count ? "@{}" : "", width);
        add_escaped(page->out, first->title, false);
        sk_text_add(page->out, "}}");
    }
    sk_text_add(page->out, " \\\\\n");
}

static void add_table(layout *page, size_t count) {
    size_t rows = page->summary->rows;
    for (size_t first = 0; first < rows; first += MOST_ROWS) {
        sk_text_add(page->out, "\\noindent\\begin{tabular}{@{}");
        for (const field *at = page->fields.items; at < page->fields.items + count; at++)
            sk_text_add_char(page->out, sk_summary_has_text(page->summary, at->column) ? 'l' : 'r');
        sk_text_add(page->out, "@{}}\n\\hline\n");
        add_titles(page, count);
        add_line(page, count, 0);
        sk_text_add(page->out, "\\hline\n");
        for (size_t row = first; row < rows && row < first + MOST_ROWS; row++)
            add_line(page, count, row + 1);
        sk_text_add(page->out, "\\hline\n\\end{tabular}\\par\\medskip\n");
    }
}

static double total_width(const layout *page) {
    double width = -GAP;
    for (size_t i = 0; i < page->fields.count; i++)
        width += GAP + page->fields.items[i].width;
    return width;
}

/* Writes the table so far, and keeps the fields from `first` on for the next. */
static void start_table_at(layout *page, size_t first) {
    add_table(page, first);
    size_t kept = page->fields.count - first;
    memmove(page->fields.items + page->key_count, page->fields.items + first, kept * sizeof(field));
    page->fields.count = page->key_count + kept;
}

/* Adds the columns of a measure, or with NULL the keys. A measure is cut only if it must be. */
static void add_fields(layout *page, const char *measure) {
    size_t first = page->fields.count;
    for (size_t i = 0; i < page->summary->columns.count && !page->out->failed; i++) {
        field next = {.column = i};
        if (column_of(page, &next)->measure != measure || !column_of(page, &next)->heading)
            continue;
        for (size_t line = 0; line <= page->summary->rows; line++)
            next.width = fmax(next.width, text_width(cell_text(page, &next, line), ""));
        /* The first of a measure in a table must have room for its title's words. */
        double least = measure ? text_width(column_of(page, &next)->title, " ") + 1 : 0;
        next.width = fmax(next.width, page->fields.count == first ? least : 0);
        sk_error err;
        page->out->failed |= !SK_PUSH(&page->fields, &err, next);
        if (measure && total_width(page) > TEXT_WIDTH && first > page->key_count) {
            start_table_at(page, first);
            first = page->key_count;
        }
        if (measure && total_width(page) > TEXT_WIDTH && page->fields.count > first + 1) {
            start_table_at(page, page->fields.count - 1);
            page->fields.items[first].width = fmax(next.width, least);
        }
    }
}

/* Narrows the widest keys until they leave room for a figure. */
static void wrap_keys(layout *page) {
    for (int limit = KEYS_WIDTH; limit > GAP && total_width(page) > KEYS_WIDTH; limit--)
        for (size_t i = 0; i < page->key_count; i++)
            if (page->fields.items[i].width > limit)
                page->fields.items[i] = (field){page->fields.items[i].column, limit, true};
}

void sk_summary_add_latex(const sk_summary *summary, sk_text *out) {
    layout page = {.summary = summary, .out = out};
    sk_text constants = {0};
    sk_text_printf(
        out, "{\\footnotesize\\setlength{\\tabcolsep}{%dpt}\\renewcommand{\\arraystretch}{1.1}\n",
        GAP / 2);
    add_fields(&page, NULL);
    page.key_count = page.fields.count;
    wrap_keys(&page);
    for (size_t i = 0; i < summary->columns.count; i++)
        if (sk_summary_starts_measure(summary, i, &constants))
            add_fields(&page, summary->columns.items[i].measure);
    if (!out->failed)
        add_table(&page, page.fields.count);
    sk_text_add(out, "\\noindent Brackets hold 95\\% intervals.");
    if (constants.length) {
        sk_text_add(out, " The same throughout: ");
        add_escaped(out, sk_text_string(&constants), false);
        sk_text_add_char(out, '.');
    }
    sk_text_add(out, "\\par\\medskip}\n");
    out->failed |= constants.failed;
    sk_text_free(&constants);
    sk_text_free(&page.cell);
    SK_VEC_FREE(&page.fields);
}
