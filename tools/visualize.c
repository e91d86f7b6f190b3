/* visualize: pictures, charts and pages of whatever a dataset holds. */
#include "cli/stage.h"
#include "draw/request.h"
#include "table/output.h"
#include "table/words.h"

#include <string.h>
#include <unistd.h>

static const sk_option options[] = {
    {SK_OPTION("layers", TEXT, sk_draw_request, layers), "LAYER,...", NULL,
     "draw only these, instead of what the dataset holds", .choice = sk_layer_name},
    {SK_OPTION("with", TEXT, sk_draw_request, with), "LAYER,...", NULL, "draw these too"},
    {SK_OPTION("without", TEXT, sk_draw_request, without), "LAYER,...", NULL, "leave these out"},
    {SK_OPTION("crop", TEXT, sk_draw_request, crop_text), "X1,Y1,X2,Y2", NULL,
     "show this rectangle; all shows the whole map round a small gap"},
    {SK_OPTION("time", TEXT, sk_draw_request, time_text), "T,...", NULL,
     "draw these moments of a traced episode, or open a replay at one"},
    {SK_OPTION("run", TEXT, sk_draw_request, run), "RUN", NULL,
     "the runs to draw: the start of a run's name, or settings as in search=diffuse,guards=2"},
    {SK_OPTION("episode", INTEGER, sk_draw_request, episode), "N", NULL,
     "the episode to draw, instead of the first with a trace", .range = "[0,)"},
    {SK_OPTION("gap", TEXT, sk_draw_request, gap_text), "N,...", NULL,
     "the gaps to draw, instead of the first twelve"},
    {SK_OPTION("volume", SWITCH, sk_draw_request, volume), NULL, NULL,
     "draw gaps in 3D, with time rising from the map"},
    {SK_OPTION("angles", POINT, sk_draw_request, angles), "ROUND,UP", NULL,
     "where a volume is seen from, in degrees round the map and above it; otherwise side on"},
    {SK_OPTION("chart", TEXT, sk_draw_request, chart), "MEASURE", NULL,
     "chart a measure of the episodes", .choice = sk_measure_column},
    {SK_OPTION("by", TEXT, sk_draw_request, by), "KEY,...", NULL,
     "a chart's x axis, colours and panels, pooling the rest; otherwise map and what varies"},
    {SK_OPTION("kind", CHOICE, sk_draw_request, kind), "KIND", NULL,
     "the kind of chart, instead of the one that suits", .choices = "bars,grid,survival"},
    {SK_OPTION("pool", SWITCH, sk_draw_request, pool), NULL, NULL,
     "let a chart pool runs on different inputs of one map"},
    {SK_OPTION("format", CHOICE, sk_draw_request, format), "FORMAT", NULL,
     "what to write, where -o does not say; otherwise svg", .choices = "svg,png,pdf,html"},
    {SK_OPTION("width", INTEGER, sk_draw_request, width), "PIXELS", "900",
     "the picture's width, at 96 to the inch", .range = "[240,20000]"},
    {SK_OPTION("dpi", INTEGER, sk_draw_request, dpi), "N", "192", "a PNG's dots to the inch",
     .range = "[24,2400]"},
    {SK_OPTION("columns", INTEGER, sk_draw_request, columns), "N", NULL,
     "panels in a row, instead of as many as suit their shapes", .range = "[1,100]"},
    {SK_OPTION("title", TEXT, sk_draw_request, title), "TEXT", NULL,
     "a heading over the whole picture; '' leaves out each map's own too"},
    {SK_OPTION("unit", TEXT, sk_draw_request, unit), "TEXT", "units",
     "the scale bar's unit of length"},
    {SK_OPTION("bare", SWITCH, sk_draw_request, bare), NULL, NULL,
     "draw maps without titles, scale bars or legend"},
    {0},
};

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
        sk_draw_format format;
    } endings[] = {{".svg", SK_DRAW_SVG},
                   {".png", SK_DRAW_PNG},
                   {".pdf", SK_DRAW_PDF},
                   {".html", SK_DRAW_HTML},
                   {".htm", SK_DRAW_HTML}};
    for (size_t i = 0; i < SK_COUNT(endings); i++)
        if (sk_ends_with(path, endings[i].ending))
            return (int)endings[i].format;
    return -1;
}

/* Settles the format from --format and -o. */
static bool choose_format(sk_stage *stage, sk_error *err) {
    sk_draw_request *asked = stage->settings;
    if (!stage->output || strcmp(stage->output, "-") == 0) {
        if (!stage->output && isatty(STDOUT_FILENO))
            return sk_fail_usage(err, "a picture is not for a terminal: name a file with "
                                      "-o FILE.svg, .png, .pdf or .html");
        asked->format = SK_MAX(asked->format, SK_DRAW_SVG);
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

/* Fails if one of the flags was given; `why` follows its name. */
static bool refuse(const sk_stage *stage, const char *const *flags, const char *why,
                   sk_error *err) {
    for (; *flags; flags++)
        if (sk_arguments_given(stage->arguments, *flags))
            return sk_fail_usage(err, "--%s %s", *flags, why);
    return true;
}

static bool check_mixture(const sk_stage *stage, sk_error *err) {
    static const char *const of_charts[] = {"by", "kind", "pool", NULL};
    static const char *const of_maps[] = {"layers",  "with", "without", "crop",   "time",   "run",
                                          "episode", "gap",  "unit",    "volume", "angles", NULL};
    static const char *const of_episodes[] = {"time", "run", "episode", NULL};
    const sk_draw_request *asked = stage->settings;
    if (asked->chart)
        return refuse(stage, of_maps, "is for maps, and does not go with --chart", err);
    if ((asked->volume || asked->gap_text) &&
        !refuse(stage, of_episodes, "is for episodes, and does not go with --gap or --volume", err))
        return false;
    if (asked->angles.y < 0 || asked->angles.y > 90)
        return sk_fail_usage(err,
                             "--angles: the second angle is from 0 to 90 degrees above the map");
    return refuse(stage, of_charts, "is for charts: add --chart MEASURE", err);
}

static bool begin(sk_stage *stage, sk_error *err) {
    sk_draw_request *asked = stage->settings;
    if (!sk_arguments_given(stage->arguments, "episode"))
        asked->episode = -1;
    if (asked->chart)
        stage->reads = "episodes";
    return check_mixture(stage, err) && sk_draw_request_parse(asked, err) &&
           choose_format(stage, err);
}

static bool draw_chart(sk_stage *stage, sk_text *out, sk_error *err) {
    const sk_draw_request *asked = stage->settings;
    bool by_alias = strcmp(asked->chart, "survival") == 0;
    sk_study_options asks = {asked->by, by_alias ? "end_time" : asked->chart, NULL, asked->pool};
    sk_study study = {0};
    bool ok = sk_study_build(&study, stage->dataset, &asks, err) &&
              sk_draw_chart(asked, &study, out, err);
    sk_study_free(&study);
    return ok;
}

static bool draw_maps(sk_stage *stage, sk_text *out, sk_error *err) {
    sk_map_list maps = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < sk_stage_map_count(stage); i++)
        ok = SK_PUSH(&maps, err, sk_stage_map(stage, i));
    ok = ok && sk_draw_maps(stage->settings, stage->dataset, &maps, out, err);
    SK_VEC_FREE(&maps);
    return ok;
}

static bool run(sk_stage *stage, sk_error *err) {
    const sk_draw_request *asked = stage->settings;
    sk_text bytes = {0};
    sk_output output;
    bool ok = (asked->chart ? draw_chart : draw_maps)(stage, &bytes, err) &&
              sk_dataset_settle(stage->dataset, err) && sk_output_open(&output, stage->output, err);
    if (ok)
        fwrite(bytes.data, 1, bytes.length, output.file);
    sk_text_free(&bytes);
    return ok && sk_output_close(&output, true, err);
}

int main(int argc, char **argv) {
    static const sk_tool tool = {
        .name = "visualize",
        .summary = "draw maps, episodes, gaps and charts as SVG, PNG, PDF or HTML",
        .details = "Example:\n  map2poly level.map | skeletonize | visualize -o level.png",
        .options = options,
        .kind = SK_TOOL_VIEWER,
        .begin = begin,
        .run = run};
    sk_draw_request asked = {0};
    int status = sk_tool_main(&tool, &asked, argc, argv);
    sk_draw_request_free(&asked);
    return status;
}
