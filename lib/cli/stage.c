/* The course of a tool: flags, inputs, work, output. */
#include "base/encoding.h"
#include "base/number.h"
#include "base/threads.h"
#include "base/version.h"
#include "cli/work.h"
#include "table/output.h"
#include "table/words.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

size_t sk_stage_map_count(const sk_stage *stage) {
    return sk_work_of(stage)->maps.count;
}

sk_map *sk_stage_map(sk_stage *stage, size_t index) {
    return sk_work_of(stage)->maps.items[index];
}

const char *sk_work_utf8(sk_work *work, const char *name) {
    sk_text text = {0};
    sk_text_add_utf8(&text, name, strlen(name));
    const char *kept = text.failed ? NULL : sk_arena_strdup(&work->arena, text.data);
    sk_text_free(&text);
    return kept ? kept : name;
}

sk_map *sk_stage_add_map(sk_stage *stage, const char *name, sk_error *err) {
    sk_work *work = sk_work_of(stage);
    if (!sk_dataset_has_map(stage->dataset, name))
        name = sk_work_utf8(work, name);
    size_t place = work->maps.count;
    while (place > 0 && strcmp(work->maps.items[place - 1]->name, name) > 0)
        place--;
    if (place > 0 && strcmp(work->maps.items[place - 1]->name, name) == 0) {
        sk_fail(err, "two maps are named \"%s\": rename one", name);
        return NULL;
    }
    bool wanted = sk_stage_wants(stage, name);
    if (!wanted && !work->discards)
        work->discards = sk_dataset_new(err);
    sk_map *map;
    SK_ARENA_NEW(&work->arena, map, 1);
    name = sk_arena_strdup(&work->arena, name);
    if ((!wanted && !work->discards) || !sk_arena_ok(&work->arena, err) ||
        !SK_PUSH(&work->maps, err, map))
        return NULL;
    for (size_t i = work->maps.count - 1; i > place; i--)
        work->maps.items[i] = work->maps.items[i - 1];
    work->maps.items[place] = map;
    *map = (sk_map){.name = name,
                    .dataset = wanted ? stage->dataset : work->discards,
                    .threads = stage->threads,
                    .results = sk_work_results,
                    .stage = stage,
                    .settings = stage->settings};
    return map;
}

static void read_shared_flags(sk_work *work) {
    const sk_arguments *arguments = &work->arguments;
    sk_stage *stage = &work->stage;
    const char *threads = sk_arguments_value(arguments, "threads", 0);
    int64_t count;
    stage->threads =
        threads && sk_integer_parse(threads, &count) ? (int)count : sk_threads_available();
    stage->output = sk_arguments_value(arguments, "output", 0);
    stage->table = sk_arguments_value(arguments, "table", 0);
    stage->quiet = sk_arguments_given(arguments, "quiet");
    work->database_path = sk_arguments_value(arguments, "db", 0);
    sk_report_setup(work->tool->name, stage->quiet);
}

/* Whatever can be seen to be wrong with the output is said before the work, not after it. */
static bool check_outputs(const sk_work *work, sk_error *err) {
    const sk_stage *stage = &work->stage;
    const char *output = stage->output;
    if (stage->kind == SK_TOOL_SOURCE && !work->tool->operands && work->arguments.operands.count)
        return sk_fail_usage(err, "it reads no files, so \"%s\" is a mistake: see %s --help",
                             work->arguments.operands.items[0], work->tool->name);
    if (stage->kind == SK_TOOL_VIEWER)
        return sk_output_check(output, NULL, err);
    if (stage->save && output && !stage->table)
        return sk_fail_usage(err, "--save and -o are both the output: give one of them");
    if (output && !stage->table && !sk_container_check_path(output, err))
        return false;
    if (output && stage->table &&
        (sk_ends_with(output, ".sk") || sk_ends_with(output, ".db") || sk_ends_with(output, "/")))
        return sk_fail_usage(err,
                             "--table writes plain CSV, but \"%s\" names a dataset: use "
                             "-o FILE.csv",
                             output);
    const char *database = stage->save ? stage->save : work->database_path;
    if (database && sk_ends_with(database, ".sk") && access(database, F_OK) != 0)
        return sk_fail_usage(err, "\"%s\" names a stream, not a database: end it in .db, or use -o",
                             database);
    const char *paths[] = {output, stage->save, work->database_path};
    for (size_t i = 0; i < SK_COUNT(paths); i++)
        if (paths[i] && !sk_container_check_folder(paths[i], err))
            return false;
    return !output || (stage->table ? sk_output_check(output, stage->table, err)
                                    : sk_dataset_watch(stage->dataset, output, err));
}

static bool visit_maps(sk_work *work, sk_error *err) {
    size_t count = work->maps.count;
    if (count == 0 && work->stage.kind != SK_TOOL_SOURCE && !work->stage.no_input)
        return sk_fail(err, "the input holds no maps: run map2poly first");
    for (size_t i = 0; i < count; i++) {
        sk_map *map = work->maps.items[i];
        sk_progress_maps(i, count);
        map->lacks_table = false;
        if (work->tool->each_map(map, err))
            continue;
        if (!map->lacks_table && err->status != SK_BAD_USAGE)
            sk_error_prefix(err, "map \"%s\"", map->name);
        return false;
    }
    sk_progress_maps(count, count);
    return true;
}

static bool check_made_maps(const sk_work *work, sk_error *err) {
    sk_text others = {0};
    for (size_t i = 0; i < work->maps.count; i++)
        sk_words_mention(&others, work->maps.items[i]->name);
    bool ok = sk_work_check_maps(work, &others, err);
    sk_text_free(&others);
    return ok;
}

static bool do_work(sk_work *work, sk_error *err) {
    sk_stage *stage = &work->stage;
    const sk_tool *tool = work->tool;
    bool has_input = stage->kind != SK_TOOL_SOURCE && !stage->no_input;
    sk_work_set_filter(work, stage->dataset, false);
    bool ok = (!has_input || sk_work_load(work, err)) &&
              (!tool->each_map || visit_maps(work, err)) && (!tool->run || tool->run(stage, err)) &&
              sk_dataset_settle(stage->dataset, err) && sk_stage_checkpoint(stage, err);
    sk_progress_stop();
    sk_error later; /* finished episodes are kept, but the first error is the one to tell */
    return sk_work_commit(work, ok ? err : &later) && ok &&
           (has_input || stage->kind == SK_TOOL_VIEWER || check_made_maps(work, err));
}

static void print_sizes(const sk_dataset *dataset) {
    size_t maps = sk_dataset_map_count(dataset);
    printf("%-14s %10s   (%zu map%s)\n", "table", "rows", maps, maps == 1 ? "" : "s");
    for (size_t i = 0; i < sk_dataset_table_count(dataset); i++) {
        const char *table = sk_dataset_table_name(dataset, i);
        printf("%-14s %10zu\n", table, sk_dataset_rows(dataset, table, NULL));
    }
    fflush(stdout);
    sk_note(
        "pipe this to another tool, save it with -o PATH, or print one table with --table NAME");
}

static bool print_dataset(sk_work *work, sk_error *err) {
    sk_stage *stage = &work->stage;
    if (stage->table) {
        sk_output output;
        return sk_dataset_require(stage->dataset, stage->table, err) &&
               sk_output_open_for(&output, stage->output, stage->table, err) &&
               sk_output_close(
                   &output, sk_dataset_print_table(stage->dataset, stage->table, output.file, err),
                   err);
    }
    if (stage->output || !isatty(STDOUT_FILENO))
        return sk_dataset_save(stage->dataset, stage->output ? stage->output : "-", err);
    if (work->tool->on_terminal)
        return work->tool->on_terminal(stage, err);
    print_sizes(stage->dataset);
    return true;
}

/* With a database, --table and -o show what it holds now, stored results included. */
static bool reload(sk_work *work, const char *path, sk_error *err) {
    sk_database_close(work->database); /* opening its file again would drop SQLite's locks */
    work->database = NULL;
    sk_dataset_free(work->stage.dataset);
    work->stage.dataset = sk_dataset_new(err);
    if (!work->stage.dataset ||
        (!work->stage.table && !sk_dataset_watch(work->stage.dataset, work->stage.output, err)))
        return false;
    sk_work_set_filter(work, work->stage.dataset, work->stage.table != NULL);
    return sk_dataset_load(work->stage.dataset, path, err);
}

static bool write_output(sk_work *work, sk_error *err) {
    sk_stage *stage = &work->stage;
    const char *database = stage->save ? stage->save : work->database_path;
    if (!sk_work_record_tables(work, err) || !sk_dataset_settle(stage->dataset, err))
        return false;
    if (!database)
        return print_dataset(work, err);
    if (stage->kind == SK_TOOL_SOURCE && !sk_work_load_home(work, err))
        return false;
    if (!stage->save && work->has_news &&
        !sk_dataset_add_to_database(stage->dataset, database, err))
        return false;
    return (!stage->table && !stage->output) ||
           (reload(work, database, err) && print_dataset(work, err));
}

static bool run_tool(sk_work *work, sk_error *err) {
    sk_stage *stage = &work->stage;
    read_shared_flags(work);
    sk_arguments_apply(&work->arguments, 0, stage->settings);
    stage->dataset = sk_dataset_new(err);
    if (!stage->dataset || (work->tool->begin && !work->tool->begin(stage, err)))
        return false;
    if (sk_work_waits_on_terminal(work)) {
        sk_help_print(&work->arguments, stderr);
        return sk_fail_usage(err, "no input: name a file, or pipe one in");
    }
    if (!check_outputs(work, err) || !do_work(work, err))
        return false;
    sk_work_tell_unread(work);
    signal(SIGPIPE, SIG_DFL); /* a tool with child processes ignores it while they run */
    return stage->kind == SK_TOOL_VIEWER || write_output(work, err);
}

static bool answer(sk_work *work, sk_error *err) {
    switch (work->arguments.request) {
    case SK_ASK_HELP:
        sk_help_print(&work->arguments, stdout);
        return true;
    case SK_ASK_HELP_TABLE:
        sk_help_print_table(&work->arguments, stdout);
        return true;
    case SK_ASK_VERSION:
        printf("%s (skulk) %s\n", work->tool->name, SK_VERSION);
        return true;
    default:
        return run_tool(work, err);
    }
}

static void free_work(sk_work *work) {
    for (size_t i = 0; i < work->maps.count; i++)
        sk_map_free(work->maps.items[i]);
    SK_VEC_FREE(&work->maps);
    sk_database_close(work->database);
    sk_dataset_free(work->batch);
    sk_dataset_free(work->discards);
    sk_dataset_free(work->stage.dataset);
    sk_arguments_free(&work->arguments);
    sk_arena_free(&work->arena);
}

int sk_tool_main(const sk_tool *tool, void *settings, int argc, char **argv) {
    signal(SIGPIPE, SIG_DFL); /* a closed pipe ends a tool quietly, whatever its parent ignored */
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is reported, like a full disk */
    sk_report_setup(tool->name, false);
    sk_work work = {.tool = tool};
    work.stage = (sk_stage){.settings = settings,
                            .arguments = &work.arguments,
                            .kind = tool->kind,
                            .reads = tool->reads};
    sk_error err = {SK_FAILED, "failed"};
    bool ok = sk_arguments_parse(&work.arguments, tool, argc, argv, &err) && answer(&work, &err) &&
              ((fflush(stdout) == 0 && !ferror(stdout)) ||
               sk_fail(&err, "cannot write the output: %s", strerror(errno)));
    if (!ok)
        sk_report_error(&err);
    free_work(&work);
    return ok ? SK_OK : err.status == SK_BAD_USAGE ? SK_BAD_USAGE : SK_FAILED;
}
