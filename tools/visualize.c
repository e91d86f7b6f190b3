/* visualize: pictures, charts and pages of whatever a dataset holds. */
#include "visualize/subject.h"

#include "base/number.h"

#include <string.h>

static const sk_option options[] = {
    {SK_OPTION("layers", TEXT, request, layers), "LAYER,...", NULL,
     "draw only these, instead of what the dataset holds", .choice = layer_name},
    {SK_OPTION("with", TEXT, request, with), "LAYER,...", NULL, "draw these too"},
    {SK_OPTION("without", TEXT, request, without), "LAYER,...", NULL, "leave these out"},
    {SK_OPTION("crop", TEXT, request, crop_text), "X1,Y1,X2,Y2", NULL,
     "show this rectangle; all shows the whole map round a small gap"},
    {SK_OPTION("time", TEXT, request, time_text), "T,...", NULL,
     "draw these moments of a traced episode, or open a replay at one"},
    {SK_OPTION("run", TEXT, request, run), "RUN", NULL,
     "the runs to draw: the start of a run's name, or settings as in search=diffuse,guards=2"},
    {SK_OPTION("episode", INTEGER, request, episode), "N", NULL,
     "the episode to draw, instead of the first with a trace", .range = "[0,)"},
    {SK_OPTION("gap", TEXT, request, gap_text), "N,...", NULL,
     "the gaps to draw, instead of the first twelve"},
    {SK_OPTION("volume", SWITCH, request, volume), NULL, NULL,
     "draw gaps in 3D, with time rising from the map"},
    {SK_OPTION("angles", POINT, request, angles), "ROUND,UP", NULL,
     "where a volume is seen from, in degrees round the map and above it; otherwise side on"},
    {SK_OPTION("chart", TEXT, request, chart), "MEASURE", NULL, "chart a measure of the episodes",
     .choices =
         "alert_pct,overlap_pct,sightings,first_sight,caught,finished,end_time,reached_unseen"},
    {SK_OPTION("by", TEXT, request, by), "KEY,...", NULL,
     "a chart's x axis, colours and panels, pooling the rest; otherwise map and what varies"},
    {SK_OPTION("kind", CHOICE, request, kind), "KIND", NULL,
     "the kind of chart, instead of the one that suits", .choices = "bars,grid,survival"},
    {SK_OPTION("pool", SWITCH, request, pool), NULL, NULL,
     "let a chart pool runs on different inputs of one map"},
    {SK_OPTION("format", CHOICE, request, format), "FORMAT", NULL,
     "what to write, where -o does not say; otherwise svg", .choices = "svg,png,pdf,html"},
    {SK_OPTION("width", INTEGER, request, width), "PIXELS", "900",
     "the picture's width, at 96 to the inch", .range = "[240,20000]"},
    {SK_OPTION("dpi", INTEGER, request, dpi), "N", "192", "a PNG's dots to the inch",
     .range = "[24,2400]"},
    {SK_OPTION("columns", INTEGER, request, columns), "N", NULL,
     "panels in a row, instead of as many as suit their shapes", .range = "[1,100]"},
    {SK_OPTION("title", TEXT, request, title), "TEXT", NULL, "a heading over the whole picture"},
    {SK_OPTION("unit", TEXT, request, unit), "TEXT", "units", "the scale bar's unit of length"},
    {SK_OPTION("bare", SWITCH, request, bare), NULL, NULL,
     "draw maps without titles, scale bars or legend"},
    {0},
};

static bool parse_numbers(const char *flag, const char *text, number_list *numbers, sk_error *err) {
    for (const char *next = text; next;) {
        double number;
        const char *end = sk_number_scan(next, &number);
        if (!end || (*end && *end != ','))
            return sk_fail_usage(err, "--%s is \"%s\", not numbers with commas between", flag,
                                 text);
        if (!SK_PUSH(numbers, err, number))
            return false;
        next = *end ? end + 1 : NULL;
    }
    return true;
}

static bool parse_crop(request *asked, sk_error *err) {
    if (!asked->crop_text || strcmp(asked->crop_text, "all") == 0)
        return true;
    if (!parse_numbers("crop", asked->crop_text, &asked->crop, err))
        return false;
    const double *crop = asked->crop.items;
    if (asked->crop.count != 4 || crop[0] == crop[2] || crop[1] == crop[3] ||
        fabs(crop[0]) + fabs(crop[1]) + fabs(crop[2]) + fabs(crop[3]) > 4 * SK_COORDINATE_LIMIT)
        return sk_fail_usage(err, "--crop takes two opposite corners of a rectangle: X1,Y1,X2,Y2");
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
    const request *asked = stage->settings;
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
    request *asked = stage->settings;
    if (!sk_arguments_given(stage->arguments, "episode"))
        asked->episode = -1;
    asked->layout =
        (sk_layout){asked->width, asked->columns, asked->title, asked->unit, asked->bare};
    if (asked->chart)
        stage->reads = "episodes";
    return check_mixture(stage, err) && parse_layers("layers", asked->layers, &asked->named, err) &&
           parse_layers("with", asked->with, &asked->named, err) &&
           parse_layers("without", asked->without, &asked->dropped, err) &&
           parse_numbers("time", asked->time_text, &asked->times, err) &&
           parse_numbers("gap", asked->gap_text, &asked->gaps, err) && parse_crop(asked, err) &&
           choose_format(stage, err);
}

static bool run(sk_stage *stage, sk_error *err) {
    const request *asked = stage->settings;
    return asked->chart ? draw_chart(stage, err) : draw_maps(stage, err);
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
    request asked = {0};
    int status = sk_tool_main(&tool, &asked, argc, argv);
    SK_VEC_FREE(&asked.crop);
    SK_VEC_FREE(&asked.times);
    SK_VEC_FREE(&asked.gaps);
    return status;
}
