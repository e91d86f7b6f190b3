/* From a dataset's episodes to a written summary. */
#ifndef SK_STATS_SUMMARIZE_H
#define SK_STATS_SUMMARIZE_H

#include "stats/study.h"

typedef enum {
    SK_FORMAT_AUTOMATIC = -1, /* by the output's extension; else text on a terminal, or CSV */
    SK_FORMAT_CSV,
    SK_FORMAT_TEXT,
    SK_FORMAT_MARKDOWN,
    SK_FORMAT_LATEX,
    SK_FORMAT_JSON,
} sk_summary_format;

#define SK_SUMMARY_FORMATS "csv,text,markdown,latex,json"

typedef struct {
    sk_study_options study;
    const char *quantiles;  /* shares from 0 to 1, with commas between; or NULL */
    bool intervals, ratios; /* as in sk_summary_options */
    sk_summary_format format;
} sk_summary_request;

/* Whether the request makes sense, as far as can be told without the episodes. */
bool sk_summary_request_check(const sk_summary_request *request, sk_error *err);

/* Writes the summary to `path`, or to standard output if that is NULL. A NULL request asks for the
 * usual one. */
bool sk_summarize(sk_dataset *dataset, const sk_summary_request *request, const char *path,
                  sk_error *err);

#endif
