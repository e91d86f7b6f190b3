/* simulate: plays episodes of search or of hide and seek, for every combination of settings. */
#include "base/number.h"
#include "cli/outside/outside.h"
#include "cli/settings.h"
#include "cli/stage.h"
#include "run/sweep.h"
#include "stats/summarize.h"
#include "table/output.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    int episodes, episode;
    const char *shard, *save;
    bool redo;
    double agent_timeout;
    sk_sweep sweep;
    sk_arena arena;
} simulation;

/* The most combinations in a sweep. */
enum { RUN_LIMIT = 20000 };

/* These say which episodes to play and what to keep of them. None changes an episode. */
static const sk_option options[] = {
    {SK_OPTION("episodes", INTEGER, simulation, episodes), "N", "40",
     "episodes for each map and combination of settings", .range = "[1,)",
     .flags = SK_OPTION_NO_EFFECT},
    {SK_OPTION("episode", INTEGER, simulation, episode), "K", NULL,
     "play only this episode, counting from 0", .range = "[0,)", .flags = SK_OPTION_NO_EFFECT},
    {SK_OPTION("shard", TEXT, simulation, shard), "K/N", NULL,
     "play every Nth episode, starting with the Kth (K from 1)", .flags = SK_OPTION_NO_EFFECT},
    {SK_OPTION("events", CHOICE, simulation, sweep.keep.events), "WHICH", "all",
     "the events to keep", .choices = SK_EVENT_FILTERS, .flags = SK_OPTION_NO_EFFECT},
    {SK_OPTION("trace", SWITCH, simulation, sweep.keep.traced), NULL, NULL,
     "also keep every agent's path, the overlays and the messages", .flags = SK_OPTION_NO_EFFECT},
    {SK_OPTION("trace-every", NUMBER, simulation, sweep.keep.trace_every), "T", "0",
     "trace, with this many seconds between rows; 0 is every tick", .range = "[0,)",
     .flags = SK_OPTION_NO_EFFECT},
    {SK_OPTION("save", TEXT, simulation, save), "FILE", NULL,
     "add only the results to this database, and print nothing", .flags = SK_OPTION_NO_EFFECT},
    {SK_OPTION("redo", SWITCH, simulation, redo), NULL, NULL,
     "play again the episodes that the database has", .flags = SK_OPTION_NO_EFFECT},
    {SK_OPTION("timing", TEXT, simulation, sweep.timing), "FILE", NULL,
     "write the mean and worst time of a tick to this CSV file", .flags = SK_OPTION_NO_EFFECT},
    {SK_OPTION("agent-timeout", NUMBER, simulation, agent_timeout), "T", "10",
     "external: seconds allowed for each answer; 0 is no limit", .range = "[0,)",
     .flags = SK_OPTION_NO_EFFECT},
    {0},
};

static bool parse_shard(const char *text, int64_t *part, int64_t *parts, sk_error *err) {
    char first[32];
    size_t length = strcspn(text, "/");
    snprintf(first, sizeof first, "%.*s", (int)length, text);
    if (!text[length] || !sk_integer_parse(first, part) ||
        !sk_integer_parse(text + length + 1, parts) || *part < 1 || *part > *parts ||
        *parts > INT32_MAX)
        return sk_fail_usage(
            err, "--shard is \"%s\", but must be K/N with K from 1 to N, as in 2/8", text);
    return true;
}

static bool plan_episodes(simulation *plan, const sk_arguments *arguments, sk_error *err) {
    int64_t part = 1;
    plan->sweep.stride = 1;
    if (plan->shard && !parse_shard(plan->shard, &part, &plan->sweep.stride, err))
        return false;
    plan->sweep.first = part - 1;
    plan->sweep.count =
        (plan->episodes - plan->sweep.first + plan->sweep.stride - 1) / plan->sweep.stride;
    if (!sk_arguments_given(arguments, "episode"))
        return true;
    if (plan->shard)
        return sk_fail_usage(err, "--episode and --shard both pick episodes: give one of them");
    plan->sweep.first = plan->episode;
    plan->sweep.count = 1;
    return true;
}

static bool plan_runs(simulation *plan, const sk_arguments *arguments, sk_error *err) {
    size_t count = sk_arguments_combinations(arguments);
    if (count > RUN_LIMIT)
        return sk_fail_usage(err, "the sweep has %zu combinations, over the limit of %d: split it",
                             count, RUN_LIMIT);
    sk_settings *runs;
    if (!SK_ARENA_NEW(&plan->arena, runs, count))
        return sk_fail_memory(err);
    unsigned needs;
    for (size_t i = 0; i < count; i++)
        if (!sk_arguments_read_settings(arguments, i, &plan->arena, &runs[i], err) ||
            !sk_scenario_check(&runs[i], &needs, err))
            return false;
    plan->sweep.runs = runs;
    plan->sweep.run_count = count;
    sk_outside_set_timeout(plan->agent_timeout);
    return sk_outside_settle(runs, count, err);
}

static bool begin(sk_stage *stage, sk_error *err) {
    simulation *plan = stage->settings;
    stage->save = plan->save;
    stage->redo = plan->redo;
    plan->sweep.keep.traced |= sk_arguments_given(stage->arguments, "trace-every");
    return plan_episodes(plan, stage->arguments, err) && plan_runs(plan, stage->arguments, err) &&
           (!plan->sweep.timing || sk_output_check(plan->sweep.timing, NULL, err));
}

static bool checkpoint(sk_map *map, sk_error *err) {
    return sk_stage_checkpoint(map->stage, err);
}

static bool play(sk_stage *stage, sk_error *err) {
    simulation *plan = stage->settings;
    size_t count = sk_stage_map_count(stage);
    sk_map **maps;
    if (!SK_ARENA_NEW(&plan->arena, maps, count))
        return sk_fail_memory(err);
    for (size_t i = 0; i < count; i++)
        maps[i] = sk_stage_map(stage, i);
    return sk_sweep_play(&plan->sweep, maps, count, err);
}

static bool print_summary(sk_stage *stage, sk_error *err) {
    return sk_summarize(stage->dataset, NULL, NULL, err);
}

int main(int argc, char **argv) {
    simulation plan = {.sweep = {.stored = sk_map_stored, .checkpoint = checkpoint}};
    sk_tool tool = {
        .name = "simulate",
        .summary = "play episodes of guards against hiders",
        .details = "A setting takes a comma list, and every combination is played on every map:\n"
                   "  map2poly level.wkt | skeletonize | segmentize | hidespots |\n"
                   "      simulate --search propagate,diffuse --guards 2,3,4 | summarize",
        .options = options,
        .settings = sk_setting_options(true),
        .presets = sk_setting_presets,
        .begin = begin,
        .run = play,
        .on_terminal = print_summary,
    };
    int status = sk_tool_main(&tool, &plan, argc, argv);
    sk_arena_free(&plan.arena);
    return status;
}
