/* Local search with weighted elements (after Gao, Yao, Weise and Li 2015). It holds one set fewer
 * than the best cover and swaps sets in and out, while elements grow heavier for as long as they
 * stay uncovered. */
#include "cover/problem.h"

#include "base/heap.h"
#include "base/maths.h"
#include "base/random.h"

enum { NO_SET = -1, SETS_SAMPLED = 256, PATIENCE_A_SET = 2000 };

/* Ids in no order, any of which can be removed at once. */
typedef struct {
    int32_t *ids, *positions;
    int32_t count;
} pool;

typedef struct {
    const sk_problem *problem;
    pool chosen, uncovered;
    int64_t *scores;   /* by set: the weight that adding it would cover, or removing it uncover */
    int64_t *moved_at; /* by set: the step */
    int64_t *weights;  /* by element */
    int32_t *times;    /* by element: how many chosen sets hold it */
    int32_t *owners;   /* by element: the exclusive or of those sets, so the set if it is alone */
    int64_t step, work;
    sk_random random;
} search;

static void pool_add(pool *to, int32_t id) {
    to->positions[id] = to->count;
    to->ids[to->count++] = id;
}

static void pool_remove(pool *from, int32_t id) {
    int32_t last = from->ids[--from->count];
    from->ids[from->positions[id]] = last;
    from->positions[last] = from->positions[id];
}

static void change_scores(search *state, int32_t element, int64_t change) {
    sk_list holders = sk_lists_at(&state->problem->holders, element);
    for (int32_t i = 0; i < holders.count; i++)
        state->scores[holders.ids[i]] += change;
    sk_spend(&state->work, holders.count);
}

static void add_set(search *state, int32_t set) {
    sk_list members = sk_lists_at(&state->problem->members, set);
    int64_t score = state->scores[set];
    for (int32_t i = 0; i < members.count; i++) {
        int32_t element = members.ids[i];
        if (state->times[element] == 0) {
            change_scores(state, element, -state->weights[element]);
            pool_remove(&state->uncovered, element);
        } else if (state->times[element] == 1) {
            state->scores[state->owners[element]] -= state->weights[element];
        }
        state->times[element]++;
        state->owners[element] ^= set;
    }
    state->scores[set] = score;
    state->moved_at[set] = state->step;
    pool_add(&state->chosen, set);
}

static void remove_set(search *state, int32_t set) {
    sk_list members = sk_lists_at(&state->problem->members, set);
    state->scores[set] = 0;
    for (int32_t i = 0; i < members.count; i++) {
        int32_t element = members.ids[i];
        state->times[element]--;
        state->owners[element] ^= set;
        if (state->times[element] == 0) {
            change_scores(state, element, state->weights[element]);
            pool_add(&state->uncovered, element);
        } else if (state->times[element] == 1) {
            state->scores[state->owners[element]] += state->weights[element];
        }
    }
    state->moved_at[set] = state->step;
    pool_remove(&state->chosen, set);
}

/* `sign` is 1 to prefer high scores and -1 for low. Among equals, the longest unmoved wins. */
static int32_t better(const search *state, int32_t best, int32_t set, int sign) {
    if (best == NO_SET)
        return set;
    int64_t lead = sign * (state->scores[set] - state->scores[best]);
    return lead > 0 || (lead == 0 && state->moved_at[set] < state->moved_at[best]) ? set : best;
}

static int32_t least_useful(search *state, int32_t spared, bool sample) {
    const pool *chosen = &state->chosen;
    sample = sample && chosen->count > SETS_SAMPLED;
    int32_t tries = sample ? SETS_SAMPLED : chosen->count;
    int32_t best = NO_SET;
    for (int32_t i = 0; i < tries; i++) {
        int32_t set = chosen->ids[sample ? sk_random_below(&state->random, chosen->count) : i];
        if (set != spared)
            best = better(state, best, set, -1);
    }
    sk_spend(&state->work, 3 * tries);
    return best == NO_SET ? spared : best;
}

static int32_t most_useful(search *state, int32_t barred) {
    int32_t element = state->uncovered.ids[sk_random_below(&state->random, state->uncovered.count)];
    sk_list holders = sk_lists_at(&state->problem->holders, element);
    int32_t best = NO_SET;
    for (int32_t i = 0; i < holders.count; i++)
        if (holders.ids[i] != barred)
            best = better(state, best, holders.ids[i], 1);
    sk_spend(&state->work, holders.count);
    return best == NO_SET ? barred : best;
}

/* Scores only fall here, so a set that tops the heap with its score unchanged is the best. */
static bool cover_greedily(search *state, sk_error *err) {
    sk_heap heap = {0};
    if (!SK_RESERVE(&heap, state->problem->set_count, err))
        return false;
    for (int32_t element = 0; element < state->problem->element_count; element++) {
        state->weights[element] = 1;
        change_scores(state, element, 1);
        pool_add(&state->uncovered, element);
    }
    for (int32_t set = 0; set < state->problem->set_count; set++)
        sk_heap_insert(&heap, (double)-state->scores[set], set);
    while (state->uncovered.count > 0 && heap.count > 0) {
        sk_heap_item top = sk_heap_pop(&heap);
        if (top.key == (double)-state->scores[top.id])
            add_set(state, top.id);
        else
            sk_heap_insert(&heap, (double)-state->scores[top.id], top.id);
    }
    SK_VEC_FREE(&heap);
    return true;
}

/* Returns the set added. */
static int32_t swap_sets(search *state, int32_t spared) {
    int32_t removed = least_useful(state, spared, true);
    remove_set(state, removed);
    int32_t added = state->uncovered.count > 0 ? most_useful(state, removed) : NO_SET;
    if (added != NO_SET)
        add_set(state, added);
    for (int32_t i = 0; i < state->uncovered.count; i++) {
        state->weights[state->uncovered.ids[i]]++;
        change_scores(state, state->uncovered.ids[i], 1);
    }
    return added;
}

static void run(search *state, int32_t enough, sk_ids *best) {
    int32_t newest = NO_SET;
    int64_t give_up_at = 0;
    for (;; state->step++) {
        if (state->uncovered.count == 0) {
            best->count = (size_t)state->chosen.count;
            for (size_t i = 0; i < best->count; i++)
                best->items[i] = state->problem->names[state->chosen.ids[i]];
            if (state->chosen.count <= SK_MAX(enough, 1))
                return;
            give_up_at = state->step + (int64_t)PATIENCE_A_SET * state->chosen.count;
            remove_set(state, least_useful(state, NO_SET, false));
        } else if (state->step < give_up_at && state->work > 0) {
            newest = swap_sets(state, newest);
        } else {
            return;
        }
    }
}

bool sk_problem_improve(const sk_problem *problem, int32_t enough, sk_ids *best, int64_t *work,
                        sk_error *err) {
    search state = {.problem = problem, .work = *work, .random = sk_random_make(0, 0, "cover")};
    sk_arena arena = {0};
    SK_ARENA_NEW(&arena, state.chosen.ids, problem->set_count);
    SK_ARENA_NEW(&arena, state.chosen.positions, problem->set_count);
    SK_ARENA_NEW(&arena, state.scores, problem->set_count);
    SK_ARENA_NEW(&arena, state.moved_at, problem->set_count);
    SK_ARENA_NEW(&arena, state.uncovered.ids, problem->element_count);
    SK_ARENA_NEW(&arena, state.uncovered.positions, problem->element_count);
    SK_ARENA_NEW(&arena, state.weights, problem->element_count);
    SK_ARENA_NEW(&arena, state.times, problem->element_count);
    SK_ARENA_NEW(&arena, state.owners, problem->element_count);
    bool ok = sk_arena_ok(&arena, err) && SK_RESERVE(best, problem->set_count, err) &&
              cover_greedily(&state, err);
    if (ok)
        run(&state, enough, best);
    *work = state.work;
    sk_arena_free(&arena);
    return ok;
}
