#include "cli/study.h"

#include "table/output.h"

#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

bool sk_stage_study(sk_stage *stage, const sk_study_options *options, sk_study *study,
                    sk_error *err) {
    if (!sk_dataset_has(stage->dataset, "episodes"))
        return sk_fail(err, "no table \"episodes\": run simulate first");
    size_t count = sk_stage_map_count(stage);
    const char **maps;
    if (!SK_NEW(maps, count, err))
        return false;
    for (size_t i = 0; i < count; i++)
        maps[i] = sk_stage_map(stage, i)->name;
    bool ok = sk_study_build(study, stage->dataset, maps, count, options, err);
    free(maps);
    return ok && (study->runs.count > 0 ||
                  sk_fail(err, "\"episodes\" has no rows for these maps: run simulate on them"));
}

static void warn_of_confounding(const sk_study *study, const sk_comparison *comparison) {
    const char *compared = study->keys.items[study->compared].name;
    size_t length = strlen(compared);
    for (size_t key = 0; key < study->keys.count; key++) {
        const char *name = study->keys.items[key].name;
        /* search_command and its like are part of what search=external means. */
        bool part = strncmp(name, compared, length) == 0 && name[length] == '_';
        if (comparison->confounded[key] && !part)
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

bool sk_stage_summarize(sk_stage *stage, const sk_summary_request *request, const char *path,
                        sk_error *err) {
    const char *compared = request->study.compare;
    sk_study study = {0};
    sk_comparison comparison = {0};
    sk_summary summary = {0};
    sk_summary_options options = {request->quantiles, compared ? &comparison : NULL};
    bool ok = sk_stage_study(stage, &request->study, &study, err) &&
              (!compared || compare(&study, compared, &comparison, err)) &&
              sk_summary_build(&summary, &study, &options, err) &&
              write_summary(&summary, request->format, path, err);
    sk_summary_free(&summary);
    sk_comparison_free(&comparison);
    sk_study_free(&study);
    return ok;
}

bool sk_stage_print_summary(sk_stage *stage, sk_error *err) {
    return sk_stage_summarize(stage, &(sk_summary_request){.format = SK_FORMAT_AUTOMATIC}, NULL,
                              err);
}
