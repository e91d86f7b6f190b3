/* tablecat: merges, converts, lists and checks datasets. */
#include "cli/stage.h"
#include "run/export.h"
#include "table/container.h"
#include "table/output.h"
#include "table/runs.h"
#include "table/words.h"

typedef struct {
    bool list;
    const char *only, *drop_run;
    int complete;
    int format; /* an sk_export_format, or -1 */
    enum { LAYER_SIGHT, LAYER_WALK, LAYER_BOTH } layer;
    enum { IN_MAP_UNITS, IN_DEGREES } coordinates;
    sk_text reads;
} settings;

static const sk_option options[] = {
    {SK_OPTION("list", SWITCH, settings, list),
     .help = "print how many rows each map has in each table"},
    {SK_OPTION("only", TEXT, settings, only), "TABLE,...", NULL,
     "keep these tables, and neither read nor compare the others"},
    {SK_OPTION("complete", INTEGER, settings, complete), "N", NULL,
     "fail unless every run has episodes 0 to N - 1", .range = "[1,)"},
    {SK_OPTION("drop-run", TEXT, settings, drop_run), "RUN,...", NULL,
     "remove the results of these runs; with --db, from the database itself",
     .flags = SK_OPTION_REPEAT},
    {SK_OPTION("format", CHOICE, settings, format), "FORMAT", NULL,
     "write the shapes of --table, or else of the level; -o FILE.geojson or FILE.wkt implies it",
     .choices = SK_EXPORT_FORMATS},
    {SK_OPTION("layer", CHOICE, settings, layer), "LAYER", "sight",
     "the layer of the level that --format writes", .choices = "sight,walk,both"},
    {SK_OPTION("coordinates", CHOICE, settings, coordinates), "KIND", "plane",
     "whether --format writes map units, or the degrees that the level came in",
     .choices = "plane,lonlat", .flags = SK_OPTION_LATER},
    {0},
};

static int format_of(const char *path) {
    if (path && (sk_ends_with(path, ".geojson") || sk_ends_with(path, ".json")))
        return SK_EXPORT_GEOJSON;
    return path && sk_ends_with(path, ".wkt") ? SK_EXPORT_WKT : -1;
}

static bool check_flags(const sk_stage *stage, const settings *chosen, sk_error *err) {
    bool has_database = sk_arguments_given(stage->arguments, "db");
    if (chosen->list && (chosen->format >= 0 || stage->table))
        return sk_fail_usage(err, "--list does not go with --table or --format: choose one");
    if (chosen->format < 0 && sk_arguments_given(stage->arguments, "layer"))
        return sk_fail_usage(err, "--layer is for --format: add --format geojson or --format wkt");
    if (chosen->format < 0 && chosen->coordinates == IN_DEGREES)
        return sk_fail_usage(err, "--coordinates is for --format: add --format geojson or wkt-csv");
    if (chosen->drop_run && has_database && sk_arguments_operand_count(stage->arguments) > 0)
        return sk_fail_usage(err, "--drop-run with --db changes that database, and takes no FILE");
    if (chosen->only && (chosen->complete || chosen->drop_run) &&
        sk_words_find(chosen->only, ',', "episodes") < 0)
        return sk_fail_usage(err, "--complete and --drop-run need episodes: add it to --only");
    return true;
}

/* Tables that cannot matter are not read, so inputs that differ in them do not clash. */
static bool choose_tables(sk_stage *stage, settings *chosen, sk_error *err) {
    sk_text *reads = &chosen->reads;
    if (chosen->only) {
        for (const char *at = chosen->only; *at; at++)
            sk_text_add_char(reads, *at == ',' ? ' ' : *at);
        stage->reads_alone = true;
    } else if (stage->table || chosen->format >= 0) {
        sk_text_add(reads, stage->table ? stage->table : "vertices");
        sk_text_add(reads, chosen->format >= 0 ? " gaps" : "");
        stage->reads_alone = !sk_arguments_given(stage->arguments, "db") || chosen->format >= 0;
        if (!stage->reads_alone)
            sk_text_clear(reads);
    }
    if ((chosen->complete || chosen->drop_run) && !chosen->only && (reads->length || !chosen->list))
        sk_text_add(reads, " episodes provenance");
    stage->reads = reads->data && *reads->data ? reads->data : NULL;
    return sk_text_ok(reads, err);
}

static bool begin(sk_stage *stage, sk_error *err) {
    settings *chosen = stage->settings;
    if (chosen->format < 0 && !chosen->list)
        chosen->format = format_of(stage->output);
    if (chosen->list || chosen->format >= 0)
        stage->kind = SK_TOOL_VIEWER;
    return check_flags(stage, chosen, err) && choose_tables(stage, chosen, err);
}

static bool check_only(const sk_stage *stage, const char *only, sk_error *err) {
    sk_arena arena = {0};
    const char **tables = sk_words_split(&arena, only, ',', NULL);
    bool ok = sk_arena_ok(&arena, err);
    for (; ok && *tables; tables++)
        ok = sk_schema_find(*tables) || sk_dataset_require(stage->dataset, *tables, err);
    sk_arena_free(&arena);
    return ok;
}

static bool print_view(sk_stage *stage, const settings *chosen, FILE *file, sk_error *err) {
    if (chosen->list)
        return sk_dataset_print_list(stage->dataset, file, err);
    const char *table = stage->table ? stage->table : "vertices";
    const char *layer =
        chosen->layer == LAYER_BOTH ? NULL : sk_arguments_value(stage->arguments, "layer", 0);
    if (sk_dataset_rows(stage->dataset, "projections", NULL) &&
        !sk_arguments_given(stage->arguments, "coordinates"))
        sk_note("writing map units; --coordinates lonlat goes back to longitude and latitude");
    return sk_dataset_require(stage->dataset, table, err) &&
           sk_export_table(stage->dataset, table, layer, (sk_export_format)chosen->format,
                           chosen->coordinates == IN_DEGREES, file, err);
}

static bool drop_runs(sk_stage *stage, sk_error *err) {
    sk_text list = {0};
    for (size_t i = 0; i < sk_arguments_count(stage->arguments, "drop-run"); i++)
        sk_text_printf(&list, "%s%s", i ? "," : "",
                       sk_arguments_value(stage->arguments, "drop-run", i));
    bool ok =
        sk_text_ok(&list, err) &&
        sk_runs_drop(stage->dataset, list.data, sk_arguments_value(stage->arguments, "db", 0), err);
    sk_text_free(&list);
    return ok;
}

static bool run(sk_stage *stage, sk_error *err) {
    const settings *chosen = stage->settings;
    if ((chosen->only && !check_only(stage, chosen->only, err)) ||
        (chosen->drop_run && !drop_runs(stage, err)) ||
        (chosen->complete && !sk_runs_check_complete(stage->dataset, chosen->complete, err)))
        return false;
    sk_output output;
    return stage->kind != SK_TOOL_VIEWER ||
           (sk_output_open(&output, stage->output, err) &&
            sk_output_close(&output, print_view(stage, chosen, output.file, err), err));
}

int main(int argc, char **argv) {
    static const sk_tool tool = {.name = "tablecat",
                                 .summary = "merge, convert, list and check datasets",
                                 .details = "Examples:\n"
                                            "  tablecat level.sk -o level.db\n"
                                            "  tablecat level.db --table spots -o spots.geojson\n"
                                            "  tablecat shard-*.sk --complete 40 -o study.db",
                                 .options = options,
                                 .only_copies = true,
                                 .begin = begin,
                                 .run = run};
    settings chosen = {0};
    int status = sk_tool_main(&tool, &chosen, argc, argv);
    sk_text_free(&chosen.reads);
    return status;
}
