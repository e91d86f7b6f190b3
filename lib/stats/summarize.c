#include "stats/summarize.h"

#include "base/report.h"
#include "stats/summary.h"
#include "table/output.h"

#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

static bool parse_quantiles(const char *list, sk_sample *shares, sk_error *err) {
    for (const char *next = list; next; next = *next ? next + 1 : NULL) {
        double share;
        next = sk_number_scan(next, &share);
        if (!next || (*next && *next != ',') || share < 0 || share > 1)
            return sk_fail_usage(
                err, "--quantiles is \"%s\", not shares from 0 to 1 such as 0.25,0.5,0.75", list);
        for (size_t i = 0; i < shares->count; i++)
            if (shares->items[i] == share)
                return sk_fail_usage(err, "--quantiles has %g twice", share);
        if (!SK_PUSH(shares, err, share))
            return false;
    }
    return true;
}

bool sk_summary_request_check(const sk_summary_request *request, sk_error *err) {
    if (request->ratios && !request->study.compare)
        return sk_fail_usage(err, "--ratios needs a baseline, such as --compare search=propagate");
    sk_sample shares = {0};
    bool ok = parse_quantiles(request->quantiles, &shares, err);
    SK_VEC_FREE(&shares);
    return ok;
}

static void warn_of_confounding(const sk_study *study, const sk_comparison *comparison) {
    const char *compared = study->keys.items[study->compared].name;
    size_t length = strlen(compared);
    for (size_t key = 0; key < study->keys.count; key++) {
        const char *name = study->keys.items[key].name;
        /* search_command and its like are part of what search=external means. */
        bool part = strncmp(name, compared, length) == 0 && name[length] == '_';
        if (comparison->confounded[key] && !part && !study->keys.items[key].warned)
            sk_warn("%s changes together with %s, so the differences include its effect", name,
                    compared);
    }
}

static bool compare(const sk_study *study, const char *request, sk_comparison *comparison,
                    sk_error *err) {
    if (!sk_comparison_build(comparison, study, strchr(request, '=') + 1, err))
        return false;
    size_t pairs = 0, unpaired = 0;
    for (size_t i = 0; i < study->groups.count; i++) {
        pairs += comparison->contrasts[i].pairs;
        unpaired += comparison->contrasts[i].unpaired;
    }
    if (pairs == 0)
        return sk_fail(err,
                       "no episode has a partner with %s: simulate both on the same maps, with the "
                       "same --seed and other settings",
                       request);
    if (unpaired > 0)
        sk_warn("%zu %s no partner with the same map, seed, episode and settings; the differences "
                "leave such episodes out (see the column \"unpaired\")",
                unpaired, unpaired == 1 ? "episode has" : "episodes have");
    warn_of_confounding(study, comparison);
    return true;
}

static sk_summary_format guess_format(const char *path) {
    if (!path || strcmp(path, "-") == 0)
        return isatty(STDOUT_FILENO) ? SK_FORMAT_TEXT : SK_FORMAT_CSV;
    static const char *const extensions[] = {".csv", ".txt", ".md", ".tex", ".json"};
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < SK_COUNT(extensions); i++)
        if (strcasecmp(extension, extensions[i]) == 0)
            return (sk_summary_format)i;
    return SK_FORMAT_CSV;
}

static size_t page_width(FILE *file) {
    struct winsize size;
    return ioctl(fileno(file), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 120;
}

static bool write_summary(const sk_summary *summary, sk_summary_format format, const char *path,
                          sk_error *err) {
    sk_output output;
    if (!sk_output_open(&output, path, err))
        return false;
    sk_text text = {0};
    switch (format == SK_FORMAT_AUTOMATIC ? guess_format(path) : format) {
    case SK_FORMAT_TEXT:
        sk_summary_add_aligned(summary, page_width(output.file), &text);
        break;
    case SK_FORMAT_MARKDOWN:
        sk_summary_add_markdown(summary, &text);
        break;
    case SK_FORMAT_LATEX:
        sk_summary_add_latex(summary, &text);
        break;
    case SK_FORMAT_JSON:
        sk_summary_add_json(summary, &text);
        break;
    default:
        sk_summary_add_csv(summary, &text);
    }
    bool ok = sk_text_ok(&text, err);
    if (ok)
        fputs(sk_text_string(&text), output.file);
    sk_text_free(&text);
    return sk_output_close(&output, ok, err);
}

bool sk_summarize(sk_dataset *dataset, const sk_summary_request *request, const char *path,
                  sk_error *err) {
    static const sk_summary_request usual = {.format = SK_FORMAT_AUTOMATIC};
    request = request ? request : &usual;
    const char *compared = request->study.compare;
    sk_study study = {0};
    sk_comparison comparison = {0};
    sk_summary summary = {0};
    sk_summary_options options = {.comparison = compared ? &comparison : NULL,
                                  .intervals = request->intervals,
                                  .ratios = request->ratios};
    bool ok = parse_quantiles(request->quantiles, &options.quantiles, err) &&
              sk_study_build(&study, dataset, &request->study, err) &&
              (!compared || compare(&study, compared, &comparison, err)) &&
              sk_summary_build(&summary, &study, &options, err) &&
              write_summary(&summary, request->format, path, err);
    SK_VEC_FREE(&options.quantiles);
    sk_summary_free(&summary);
    sk_comparison_free(&comparison);
    sk_study_free(&study);
    return ok;
}
