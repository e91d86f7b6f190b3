/* Reductions that keep at least one smallest cover. In problems made of lines of sight, where
 * neighbouring candidates see nearly the same, they leave little. */
#include "cover/problem.h"

static bool contains(sk_list whole, sk_list part, int64_t *work) {
    if (part.count > whole.count || part.ids[0] < whole.ids[0] ||
        part.ids[part.count - 1] > whole.ids[whole.count - 1])
        return false;
    int32_t found = 0, at = 0;
    for (; found < part.count && whole.ids[at] <= part.ids[found]; at++)
        found += whole.ids[at] == part.ids[found];
    *work -= at;
    return found == part.count;
}

/* The lists that might contain `list`: those that have its rarest id. */
static sk_list possible_supersets(sk_list list, const sk_lists *inverse) {
    sk_list fewest = {NULL, 0};
    for (int32_t i = 0; i < list.count; i++) {
        sk_list others = sk_lists_at(inverse, list.ids[i]);
        if (i == 0 || others.count < fewest.count)
            fewest = others;
    }
    return fewest;
}

/* A set is needless if another holds all that it does. Of equal sets, the first stays. */
static bool is_needless(const sk_problem *problem, int32_t set, const bool *dropped,
                        int64_t *work) {
    sk_list members = sk_lists_at(&problem->members, set);
    sk_list rivals = possible_supersets(members, &problem->holders);
    for (int32_t i = 0; i < rivals.count; i++) {
        sk_list rival = sk_lists_at(&problem->members, rivals.ids[i]);
        --*work;
        if (!dropped[rivals.ids[i]] && (rival.count > members.count || rivals.ids[i] < set) &&
            contains(rival, members, work))
            return true;
    }
    return members.count == 0;
}

static bool is_uncounted(const int64_t *work) {
    return *work > SK_UNCOUNTED / 2;
}

static bool drop_needless_sets(const sk_problem *problem, sk_dropped *dropped, int64_t *work) {
    bool any = false;
    for (int32_t set = 0; set < problem->set_count; set++) {
        dropped->sets[set] = is_needless(problem, set, dropped->sets, work);
        any |= dropped->sets[set];
        if (is_uncounted(work))
            sk_progress_advance(1);
    }
    return any;
}

/* An element is implied if it is in every set that holds some other. */
static bool drop_implied_elements(const sk_problem *problem, sk_dropped *dropped, int64_t *work) {
    bool any = false;
    for (int32_t element = 0; element < problem->element_count; element++) {
        if (is_uncounted(work))
            sk_progress_advance(1);
        if (dropped->elements[element])
            continue;
        sk_list holders = sk_lists_at(&problem->holders, element);
        sk_list others = possible_supersets(holders, &problem->members);
        *work -= others.count;
        for (int32_t i = 0; i < others.count; i++) {
            int32_t other = others.ids[i];
            if (other != element && !dropped->elements[other] &&
                contains(sk_lists_at(&problem->holders, other), holders, work))
                any = dropped->elements[other] = true;
        }
    }
    return any;
}

static bool take_sole_holders(const sk_problem *problem, sk_dropped *dropped, sk_ids *taken,
                              sk_error *err) {
    for (int32_t element = 0; element < problem->element_count; element++) {
        sk_list holders = sk_lists_at(&problem->holders, element);
        if (holders.count != 1 || dropped->elements[element])
            continue;
        sk_dropped_take(dropped, problem, holders.ids[0]);
        if (!SK_PUSH(taken, err, problem->names[holders.ids[0]]))
            return false;
    }
    return true;
}

bool sk_problem_reduce(sk_problem *problem, sk_ids *taken, int64_t *work, sk_error *err) {
    enum { PASSES_OVER_THE_LISTS = 8 };
    bool ok = true;
    for (bool changed = true; ok && changed;) {
        size_t taken_before = taken->count;
        sk_dropped dropped;
        ok = sk_dropped_make(problem, &dropped, err);
        if (is_uncounted(work))
            sk_progress_start("points compared",
                              (size_t)problem->set_count + (size_t)problem->element_count);
        if (ok) {
            *work -= PASSES_OVER_THE_LISTS * sk_problem_size(problem);
            changed = drop_needless_sets(problem, &dropped, work);
            ok = take_sole_holders(problem, &dropped, taken, err);
            changed |= drop_implied_elements(problem, &dropped, work);
            changed |= taken->count > taken_before;
        }
        ok = ok && (!changed || sk_problem_drop(problem, &dropped, err));
        sk_dropped_free(&dropped);
    }
    return ok;
}
