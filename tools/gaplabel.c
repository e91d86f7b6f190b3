/* gaplabel: where an NPC can have been, and how it may have gone, while it was out of sight. */
#include "gaplabel/gaplabel.h"

static const sk_option options[] = {
    {SK_OPTION("from", POINT, settings, from), "X,Y", NULL, "one gap: where the NPC was lost"},
    {SK_OPTION("to", POINT, settings, to), "X,Y", NULL, "where it was found"},
    {SK_OPTION("dt", NUMBER, settings, dt), "T", NULL, "how many seconds later", .range = "[0,)"},
    {SK_OPTION("heading", NUMBER, settings, heading), "A", NULL, "how it faced when it was lost"},
    {SK_OPTION("eyes", TEXT, settings, eyes), "AGENT", NULL,
     "take the gaps from a trace, as seen by this agent: hider, guard, guard:2"},
    {SK_OPTION("of", INTEGER, settings, of), "N", NULL,
     "with --eyes, follow only this agent of the other team", .range = "[0,)"},
    {SK_OPTION("cell", NUMBER, settings, cell), "L", "1", "the side of a tile", .range = "(0,)"},
    {SK_OPTION("speed", NUMBER, settings, speed), "V", "1",
     "the NPCs' speed; with --eyes, the episode's unless this is given", .range = "(0,)"},
    {SK_OPTION("moves", CHOICE, settings, moves), "KIND", "grid",
     "how NPCs move; with --eyes, any unless this is given", .choices = "grid,any"},
    {SK_OPTION("period", NUMBER, settings, period), "T", NULL, "the paths repeat every T seconds",
     .range = "(0,)"},
    {SK_OPTION("tolerance", NUMBER, settings, tolerance), "L", "0",
     "how far an observed place may be from the true one", .range = "[0,)"},
    {SK_OPTION("time-tolerance", NUMBER, settings, time_tolerance), "T", "0",
     "how far an observed time may be", .range = "[0,)"},
    {SK_OPTION("hole", NUMBER, settings, hole), "T", NULL,
     "in tracks, a longer interval is a gap; by default 1.5 times the median", .range = "[0,)"},
    {SK_OPTION("absences", YES_NO, settings, absences), "yes|no", "yes", "use negative knowledge"},
    {SK_OPTION("unknown", YES_NO, settings, unknown), "yes|no", "yes",
     "count unseen obstacles as free"},
    {SK_OPTION("style", TEXT, settings, style), "LIST", "simple", "the styles of route",
     .choices = "simple,waiting,nowait,interesting,expected,all,none"},
    {SK_OPTION("count", INTEGER, settings, count), "N", "1", "the most routes of each style",
     .range = "[1,10000]"},
    {SK_OPTION("pauses", INTEGER, settings, pauses), "N", "1", "pauses in a waiting route",
     .range = "[1,1000000]"},
    {SK_OPTION("interest-rule", CHOICE, settings, interest_rule), "RULE", "tight",
     "visit the interest tile with the least wait, or the most", .choices = "tight,slack"},
    {SK_OPTION("via", POINT, settings, via), "X,Y", NULL,
     "report when the NPC can be here, and route it this way"},
    {SK_OPTION("seed", SEED, settings, seed), "N", "1", "for drawing among equal routes"},
    {SK_OPTION("turn-weight", NUMBER, settings, weights.turn), "W", "0.4",
     "what a turn multiplies a walk's likelihood by", .range = "[0.000001,1000000]"},
    {SK_OPTION("reversal-weight", NUMBER, settings, weights.reversal), "W", "0.16",
     "the same for a step straight back", .range = "[0.000001,1000000]"},
    {SK_OPTION("wait-weight", NUMBER, settings, weights.wait), "W", "1",
     "the same for a step spent standing", .range = "[0.000001,1000000]"},
    {SK_OPTION("each-time", SWITCH, settings, each_time), NULL, NULL,
     "also write the likelihood at every step, as the table occupancy"},
    {SK_OPTION("max-dt", NUMBER, settings, max_dt), "T", NULL, "leave out longer gaps",
     .range = "[0,)"},
    {SK_OPTION("keep-going", SWITCH, settings, keep_going), NULL, NULL,
     "warn of a gap that cannot be labelled, and leave it out"},
    {SK_OPTION("memory", NUMBER, settings, memory), "MB", "2048",
     "refuse a gap whose space-time volume needs more", .range = "(0,)",
     .flags = SK_OPTION_NO_EFFECT},
    {0},
};

int main(int argc, char **argv) {
    static const sk_tool tool = {
        .name = "gaplabel",
        .summary = "work out where an NPC went while it was out of sight",
        .details = "The gaps come from --from, --to and --dt, from --eyes, or from a table:\n"
                   "  map2poly level.map | gaplabel --from 1,6 --to 8,3 --dt 20 --table tiles\n"
                   "  map2poly level.map | gaplabel - observations=seen.csv --style all\n"
                   "  map2poly level.map | gaplabel - tracks=log.csv --moves any --speed 1.5",
        .options = options,
        .reads = "episodes cones trace",
        .begin = check_flags,
        .each_map = label_map,
    };
    settings chosen = {0};
    return sk_tool_main(&tool, &chosen, argc, argv);
}
