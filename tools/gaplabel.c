/* gaplabel: where an NPC can have been, and how it may have gone, while it was out of sight. */
#include "base/number.h"
#include "cli/stage.h"
#include "run/gaps.h"

#include <string.h>

typedef struct {
    sk_gap_settings gaps;
    sk_log_format log;
    const char *eyes, *style;
    int interest_rule;
    double megabytes;
} settings;

static const sk_option options[] = {
    {SK_OPTION("from", POINT, settings, gaps.from), "X,Y", NULL, "one gap: where the NPC was lost"},
    {SK_OPTION("to", POINT, settings, gaps.to), "X,Y", NULL, "where it was found"},
    {SK_OPTION("dt", NUMBER, settings, gaps.dt), "T", NULL, "how many seconds later",
     .range = "[0,)"},
    {SK_OPTION("heading", NUMBER, settings, gaps.heading), "A", NULL,
     "how it faced when it was lost"},
    {SK_OPTION("eyes", TEXT, settings, eyes), "AGENT", NULL,
     "take the gaps from a trace, as seen by this agent: hider, guard, guard:2"},
    {SK_OPTION("of", INTEGER, settings, gaps.of), "N", NULL,
     "with --eyes, follow only this agent of the other team", .range = "[0,)"},
    {SK_OPTION("cell", NUMBER, settings, gaps.rules.cell), "L", "1", "the side of a tile",
     .range = "(0,)"},
    {SK_OPTION("speed", NUMBER, settings, gaps.speed), "V", "1",
     "the NPCs' speed; with --eyes, the episode's unless this is given", .range = "(0,)"},
    {SK_OPTION("own-speed", SWITCH, settings, gaps.own_speed), NULL, NULL,
     "take each NPC's speed from its own track", .flags = SK_OPTION_LATER},
    {SK_OPTION("moves", CHOICE, settings, gaps.rules.moves), "KIND", "grid",
     "how NPCs move; with --eyes, any unless this is given", .choices = "grid,any"},
    {SK_OPTION("period", NUMBER, settings, gaps.period), "T", NULL,
     "the paths repeat every T seconds", .range = "(0,)"},
    {SK_OPTION("tolerance", NUMBER, settings, gaps.rules.tolerance), "L", "0",
     "how far an observed place may be from the true one", .range = "[0,)"},
    {SK_OPTION("time-tolerance", NUMBER, settings, gaps.rules.time_tolerance), "T", "0",
     "how far an observed time may be", .range = "[0,)"},
    {SK_OPTION("hole", NUMBER, settings, gaps.hole), "T", NULL,
     "in tracks, a longer interval is a gap; by default 1.5 times the median", .range = "[0,)"},
    {SK_OPTION("columns", TEXT, settings, log.columns), "LIST", NULL,
     "name the columns of tracks and truth: frame,npc,x,y with no header, or npc=tag to rename",
     .flags = SK_OPTION_LATER},
    {SK_OPTION("rate", NUMBER, settings, log.rate), "HZ", NULL,
     "frames a second, for a log with a column frame", .range = "(0,)", .flags = SK_OPTION_LATER},
    {SK_OPTION("time-format", TEXT, settings, log.times), "FORM", NULL,
     "how a log writes dates that are not ISO 8601, as in '%d/%m/%Y %T'", .flags = SK_OPTION_LATER},
    {SK_OPTION("absences", YES_NO, settings, gaps.absences), "yes|no", "yes",
     "use negative knowledge"},
    {SK_OPTION("unknown", YES_NO, settings, gaps.unknown), "yes|no", "yes",
     "count unseen obstacles as free"},
    {SK_OPTION("style", TEXT, settings, style), "LIST", "simple",
     "the styles of route; all is the first five, which keep to tiles",
     .choices = "simple,waiting,nowait,interesting,expected,steady,smooth,all,none"},
    {SK_OPTION("count", INTEGER, settings, gaps.question.count), "N", "1",
     "the most routes of each style", .range = "[1,10000]"},
    {SK_OPTION("pauses", INTEGER, settings, gaps.question.pauses), "N", "1",
     "pauses in a waiting route", .range = "[1,1000000]"},
    {SK_OPTION("interest-rule", CHOICE, settings, interest_rule), "RULE", "tight",
     "visit the interest tile with the least wait, or the most", .choices = "tight,slack"},
    {SK_OPTION("via", POINT, settings, gaps.question.via), "X,Y", NULL,
     "report when the NPC can be here, and route it this way"},
    {SK_OPTION("seed", SEED, settings, gaps.question.seed), "N", "1",
     "for drawing among equal routes"},
    {SK_OPTION("turn-weight", NUMBER, settings, gaps.question.weights.turn), "W", "0.4",
     "what a turn multiplies a walk's likelihood by", .range = "[0.000001,1000000]"},
    {SK_OPTION("reversal-weight", NUMBER, settings, gaps.question.weights.reversal), "W", "0.16",
     "the same for a step straight back", .range = "[0.000001,1000000]"},
    {SK_OPTION("wait-weight", NUMBER, settings, gaps.question.weights.wait), "W", "1",
     "the same for a step spent standing", .range = "[0.000001,1000000]"},
    {SK_OPTION("each-time", SWITCH, settings, gaps.question.each_time), NULL, NULL,
     "also write the likelihood at every step, as the table occupancy"},
    {SK_OPTION("max-dt", NUMBER, settings, gaps.max_dt), "T", NULL, "leave out longer gaps",
     .range = "[0,)"},
    {SK_OPTION("keep-going", SWITCH, settings, gaps.keep_going), NULL, NULL,
     "warn of a bad row or a gap that cannot be labelled, and go on without it"},
    {SK_OPTION("memory", NUMBER, settings, megabytes), "MB", "2048",
     "refuse a gap whose space-time volume needs more", .range = "(0,)",
     .flags = SK_OPTION_NO_EFFECT},
    {0},
};

static bool is_word(const char *text, size_t length, const char *word) {
    return strlen(word) == length && strncmp(text, word, length) == 0;
}

static bool parse_styles(const char *list, unsigned *styles, sk_error *err) {
    for (const char *item = list;; item += strcspn(item, ",") + 1) {
        size_t length = strcspn(item, ",");
        unsigned bits = is_word(item, length, "all") ? (1U << SK_STYLES) - 1 : 0;
        for (sk_style style = 0; style < SK_ALL_STYLES; style++)
            bits |= (unsigned)is_word(item, length, sk_style_name(style)) << style;
        if (!bits && !is_word(item, length, "none"))
            return sk_fail_usage(err,
                                 "--style: \"%.*s\" is not simple, waiting, nowait, interesting, "
                                 "expected, steady, smooth, all or none",
                                 (int)length, item);
        *styles |= bits;
        if (!item[length])
            return true;
    }
}

static bool parse_eyes(const char *text, sk_gap_settings *chosen, sk_error *err) {
    size_t length = strcspn(text, ":");
    chosen->eyes_team = is_word(text, length, "guard")   ? "guard"
                        : is_word(text, length, "hider") ? "hider"
                                                         : NULL;
    bool numbered = !text[length] || sk_integer_parse(text + length + 1, &chosen->eyes_agent);
    return (chosen->eyes_team && numbered && chosen->eyes_agent >= 0) ||
           sk_fail_usage(err, "--eyes is \"%s\", not guard or hider, or one such as guard:2", text);
}

static bool check_flags(sk_stage *stage, sk_error *err) {
    settings *flags = stage->settings;
    sk_gap_settings *chosen = &flags->gaps;
    int given = !isnan(chosen->from.x) + !isnan(chosen->to.x) + !isnan(chosen->dt);
    if (given != 0 && given != 3)
        return sk_fail_usage(err, "one gap needs all of --from, --to and --dt");
    chosen->one_gap = given == 3;
    if (!chosen->one_gap && !isnan(chosen->heading))
        return sk_fail_usage(err, "--heading goes with --from, --to and --dt");
    if (chosen->one_gap && flags->eyes)
        return sk_fail_usage(err, "give --eyes, or --from, --to and --dt, but not both");
    if (!flags->eyes && sk_arguments_given(stage->arguments, "of"))
        return sk_fail_usage(err, "--of goes with --eyes");
    if (!sk_arguments_given(stage->arguments, "of"))
        chosen->of = -1;
    chosen->speed_given = sk_arguments_given(stage->arguments, "speed");
    if (flags->eyes && !sk_arguments_given(stage->arguments, "moves"))
        chosen->rules.moves = SK_MOVES_ANY;
    if (chosen->own_speed && (chosen->one_gap || flags->eyes))
        return sk_fail_usage(err, "--own-speed goes with tracks=FILE.csv");
    stage->log = flags->log;
    chosen->rules.memory = flags->megabytes * 0x1p20;
    chosen->question.most_slack = flags->interest_rule == 1;
    return parse_styles(flags->style, &chosen->question.styles, err) &&
           (!flags->eyes || parse_eyes(flags->eyes, chosen, err));
}

static bool label_map(sk_map *map, sk_error *err) {
    const settings *flags = map->settings;
    return sk_map_label_gaps(map, &flags->gaps, err);
}

int main(int argc, char **argv) {
    static const sk_tool tool = {
        .name = "gaplabel",
        .summary = "work out where an NPC went while it was out of sight",
        .details =
            "The gaps come from --from, --to and --dt, from --eyes, or from a table:\n"
            "  map2poly level.map | gaplabel --from 1,6 --to 8,3 --dt 20 --table tiles\n"
            "  map2poly level.map | gaplabel - observations=seen.csv --style all\n"
            "  map2poly level.map | gaplabel - tracks=log.csv --moves any --own-speed --style "
            "smooth\n"
            "  map2poly plaza.wkt | gaplabel - tracks=eth.txt --columns frame,npc,x,y --rate 25",
        .options = options,
        .reads = "episodes cones own_cones overlay_items overlays trace",
        .begin = check_flags,
        .each_map = label_map,
    };
    settings chosen = {0};
    return sk_tool_main(&tool, &chosen, argc, argv);
}
