#include "stats/summarize.h"
#include "cli/stage.h"

#include <string.h>

typedef sk_summary_request settings;

static const sk_option options[] = {
    {SK_OPTION("by", TEXT, settings, study.by), "NAME,...", NULL,
     "one row for each combination of these settings, pooling the rest (without it: map and "
     "whatever varies)"},
    {SK_OPTION("pool", SWITCH, settings, study.pool), NULL, NULL,
     "also pool episodes that were played on different inputs of one map"},
    {SK_OPTION("compare", TEXT, settings, study.compare), "NAME=VALUE", NULL,
     "add each other value's paired difference from this one, its interval and a p-value"},
    {SK_OPTION("measures", TEXT, settings, study.measures), "NAME,...", NULL,
     "summarize only these measures"},
    {SK_OPTION("quantiles", TEXT, settings, quantiles), "SHARE,...", NULL,
     "add these quantiles, each from 0 to 1"},
    {SK_OPTION("intervals", SWITCH, settings, intervals), NULL, NULL,
     "add a 95% interval to each median and quantile", .flags = SK_OPTION_LATER},
    {SK_OPTION("ratios", SWITCH, settings, ratios), NULL, NULL,
     "with --compare, add each mean's ratio to the baseline's, and its 95% interval",
     .flags = SK_OPTION_LATER},
    {SK_OPTION("format", CHOICE, settings, format), "FORMAT", NULL,
     "the form of the table; without it, that of -o, or text on a terminal and csv elsewhere",
     .choices = SK_SUMMARY_FORMATS},
    {0},
};

static bool check_flags(sk_stage *stage, sk_error *err) {
    if (stage->table && strcmp(stage->table, "summary") != 0)
        return sk_fail_usage(err, "the only table printed is \"summary\": use tablecat --table %s",
                             stage->table);
    /* A summary written over a study's database would destroy its episodes. */
    const char *extension = stage->output ? strrchr(stage->output, '.') : NULL;
    if (extension && (!strcmp(extension, ".db") || !strcmp(extension, ".sk")))
        return sk_fail_usage(err, "a summary is no dataset: give -o a name that ends in .csv, "
                                  ".txt, .md, .tex or .json");
    return sk_summary_request_check(stage->settings, err);
}

static bool summarize(sk_stage *stage, sk_error *err) {
    return sk_summarize(stage->dataset, stage->settings, stage->output, err);
}

int main(int argc, char **argv) {
    static const sk_tool tool = {
        .name = "summarize",
        .summary = "means, intervals and paired comparisons of episodes",
        .details = "Example:\n  summarize study.db --by search --compare search=propagate",
        .options = options,
        .kind = SK_TOOL_VIEWER,
        .reads = "episodes",
        .begin = check_flags,
        .run = summarize,
    };
    settings chosen = {0};
    return sk_tool_main(&tool, &chosen, argc, argv);
}
