/* Take any hider that does the mission, and note the patch that holds it at every step. It is not
 * noticed, so none of those patches is wholly forbidden then; and a link joins each to the next. So
 * a search that allows all that, and finds no arrival, has shown that there is no such hider. Here
 * it turns in no time, is quicker across a diagonal, and opens no door. */
#include "strategies/sneak/proof.h"

typedef struct {
    const sk_mosaic *mosaic;
    const sk_attempt *attempt;
    const sk_maze_search *search;
    bool sight;
} prover;

/* The steps that begin within the spells or, if `whole`, that last within them; moved on by
 * `shift`. Only what happens in the episode counts, and a margin only if it is on every leg. */
static bool copy_steps(const prover *proof, const sk_spells *from, bool whole, int32_t shift,
                       sk_spells *to, sk_error *err) {
    const sk_attempt *attempt = proof->attempt;
    int32_t margin = attempt->margin_leg ? 0 : attempt->margin, ticks = proof->mosaic->ticks;
    for (size_t i = 0; i < from->count; i++) {
        int32_t first = from->items[i].first - attempt->delay;
        int32_t last = from->items[i].last - attempt->delay;
        if (last < 0 || first >= attempt->ticks)
            continue;
        first = (SK_MAX(first - margin, 0) + ticks - 1) / ticks;
        last = (last + margin) / ticks - whole;
        if (first <= last && !sk_spells_add(to, first + shift, last + shift, err))
            return false;
    }
    return true;
}

/* A stop may be done at any tick of a step. A move is heard for certain only if the patch that it
 * ends in is in earshot all through the step. */
static bool list(void *context, int leg, int32_t place, sk_spells *seen, sk_spells *heard,
                 sk_error *err) {
    const prover *proof = context;
    const sk_attempt *attempt = proof->attempt;
    const sk_mosaic *mosaic = proof->mosaic;
    sk_history *history = &attempt->histories[place];
    sk_patch patch = mosaic->patches.items[place];
    if (!proof->sight)
        patch.visibility = NAN;
    sk_spell wanted = {attempt->delay, attempt->delay + attempt->margin +
                                           (proof->search->horizon + 1) * mosaic->ticks};
    (void)leg;
    return sk_history_extend(history, attempt->timetable, &patch, wanted, false, err) &&
           copy_steps(proof, &history->seen, place > mosaic->maze.ends[0], 0, seen, err) &&
           copy_steps(proof, &history->heard, true, 1, heard, err);
}

bool sk_proof_seek(const sk_mosaic *mosaic, const sk_attempt *attempt, bool sight, int *leg,
                   sk_error *err) {
    const sk_maze *maze = &mosaic->maze;
    sk_maze_search search = {.maze = maze, .list = list};
    prover proof = {mosaic, attempt, &search, sight};
    search.context = &proof;
    int32_t latest = (attempt->ticks - 1) / mosaic->ticks;
    double horizon = 2 * maze->to_go[maze->ends[0]] + SK_PAGE;
    bool ok;
    do {
        search.horizon = (int32_t)(2 * horizon < latest ? horizon : latest);
        horizon *= 3;
        ok = sk_maze_search_run(&search, err);
    } while (ok && search.arrival == SK_NONE && search.timed_out && search.horizon < latest);
    *leg = search.arrival == SK_NONE ? search.leg : maze->legs;
    sk_maze_search_free(&search);
    return ok;
}
