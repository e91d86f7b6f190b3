/* A stage's episodes as a study, for summaries and charts. */
#ifndef SK_CLI_STUDY_H
#define SK_CLI_STUDY_H

#include "cli/stage.h"
#include "stats/summary.h"

/* As sk_study_build, on the maps that the stage works on. Having no episodes is an error. */
bool sk_stage_study(sk_stage *stage, const sk_study_options *options, sk_study *study,
                    sk_error *err);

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
    sk_sample quantiles;
    sk_summary_format format;
} sk_summary_request;

/* Writes the summary to `path`, or to standard output if that is NULL. */
bool sk_stage_summarize(sk_stage *stage, const sk_summary_request *request, const char *path,
                        sk_error *err);

/* The usual summary on standard output, as a tool's `on_terminal`. */
bool sk_stage_print_summary(sk_stage *stage, sk_error *err);

#endif
