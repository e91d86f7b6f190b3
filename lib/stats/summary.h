/* Private: a study's summary: a table with a row for each group, and its forms as text. */
#ifndef SK_STATS_SUMMARY_H
#define SK_STATS_SUMMARY_H

#include "base/text.h"
#include "stats/compare.h"

/* How a cell is rounded for people. */
typedef enum { SK_CELL_EXACT, SK_CELL_MEASURED, SK_CELL_RATIO, SK_CELL_P_VALUE } sk_cell_kind;

typedef struct {
    const char *name;      /* "alert_pct_mean", "map" */
    const char *measure;   /* "alert_pct", or NULL for a key or a count of episodes */
    const char *statistic; /* "mean", "map" */
    const char *title;     /* of the measure */
    const char *heading;   /* in a paper, or NULL if it has no column of its own there */
    size_t low;            /* the first of the two columns of its interval, or 0 */
    sk_cell_kind kind;
    int decimals;    /* of a measured cell: the same for all of a measure */
    sk_value *cells; /* one for each row */
} sk_summary_column;

/* It refers to its study's text. */
typedef struct {
    SK_VEC(sk_summary_column) columns;
    size_t rows;
    sk_arena arena;
} sk_summary;

typedef struct {
    sk_sample quantiles;             /* shares from 0 to 1 */
    const sk_comparison *comparison; /* or NULL */
    bool intervals;                  /* of medians and quantiles */
    bool ratios;                     /* in a comparison */
} sk_summary_options;

/* Fills a zeroed summary, which is to be freed after a failure too. */
bool sk_summary_build(sk_summary *summary, const sk_study *study, const sk_summary_options *options,
                      sk_error *err);
void sk_summary_free(sk_summary *summary);

/* These append the table. CSV and JSON have every digit; the others are rounded for reading. */
void sk_summary_add_csv(const sk_summary *summary, sk_text *out);
void sk_summary_add_json(const sk_summary *summary, sk_text *out);
void sk_summary_add_markdown(const sk_summary *summary, sk_text *out);
void sk_summary_add_latex(const sk_summary *summary, sk_text *out);

/* Aligned, in blocks of measures that fit `width` characters. A measure that is the same in every
 * episode is named below the table instead. */
void sk_summary_add_aligned(const sk_summary *summary, size_t width, sk_text *out);

/* Whether this is the first column of a measure that a table for people needs. One that is the same
 * in every episode is added to the list `constants` instead. */
bool sk_summary_starts_measure(const sk_summary *summary, size_t column, sk_text *constants);

/* A cell as people read it: rounded, with no control characters. */
void sk_summary_add_cell(const sk_summary *summary, size_t column, size_t row, sk_text *out);

/* Whether the column holds any text, and so is aligned to the left. */
bool sk_summary_has_text(const sk_summary *summary, size_t column);

#endif
