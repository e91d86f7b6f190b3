#include "request.h"

#include "draw/page.h"
#include "table/output.h"
#include "table/words.h"

#include <string.h>
#include <unistd.h>

/* Fontconfig, which cairo loads, links its settings by offsets that the leak sanitizer cannot
 * follow, so it reports them as lost. Without that sanitizer, nothing calls these. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
const char *__lsan_default_suppressions(void);
const char *__lsan_default_options(void);

const char *__lsan_default_suppressions(void) {
    return "leak:libfontconfig";
}

const char *__lsan_default_options(void) {
    return "print_suppressions=0";
}
/* NOLINTEND(bugprone-reserved-identifier) */

static int format_of(const char *path) {
    static const struct {
        const char *ending;
        output_format format;
    } endings[] = {{".svg", FORMAT_SVG},
                   {".png", FORMAT_PNG},
                   {".pdf", FORMAT_PDF},
                   {".html", FORMAT_HTML},
                   {".htm", FORMAT_HTML}};
    for (size_t i = 0; i < SK_COUNT(endings); i++)
        if (sk_ends_with(path, endings[i].ending))
            return (int)endings[i].format;
    return -1;
}

bool choose_format(sk_stage *stage, sk_error *err) {
    request *asked = stage->settings;
    if (!stage->output || strcmp(stage->output, "-") == 0) {
        if (!stage->output && isatty(STDOUT_FILENO))
            return sk_fail_usage(err, "a picture is not for a terminal: name a file with "
                                      "-o FILE.svg, .png, .pdf or .html");
        asked->format = SK_MAX(asked->format, FORMAT_SVG);
        return true;
    }
    int by_name = format_of(stage->output);
    if (by_name < 0 && asked->format < 0)
        return sk_fail_usage(err,
                             "cannot tell the format of \"%s\": end it in .svg, .png, .pdf or "
                             ".html, or give --format",
                             stage->output);
    if (by_name >= 0 && asked->format >= 0 && by_name != asked->format)
        return sk_fail_usage(err, "--format disagrees with the name \"%s\"", stage->output);
    asked->format = SK_MAX(asked->format, by_name);
    return true;
}

bool write_bytes(const sk_stage *stage, const sk_text *bytes, sk_error *err) {
    sk_output output;
    if (!sk_dataset_settle(stage->dataset, err) || !sk_output_open(&output, stage->output, err))
        return false;
    fwrite(bytes->data, 1, bytes->length, output.file);
    return sk_output_close(&output, true, err);
}

static bool encode(const request *asked, const sk_picture *picture, sk_text *out, sk_error *err) {
    switch (asked->format) {
    case FORMAT_PNG:
        return sk_picture_png(picture, asked->dpi, out, err);
    case FORMAT_PDF:
        return sk_picture_pdf(picture, out, err);
    case FORMAT_HTML:
        return sk_picture_html(picture, out, err);
    default:
        return sk_picture_svg(picture, out, err);
    }
}

bool write_picture(const sk_stage *stage, const sk_picture *picture, sk_error *err) {
    sk_text bytes = {0};
    bool ok = encode(stage->settings, picture, &bytes, err) && write_bytes(stage, &bytes, err);
    sk_text_free(&bytes);
    return ok;
}
