/* The smallest cover: reduce, split into parts, find a good cover of each by local search, and
 * then prove it smallest, or better it, by branch and bound. */
#include "cover/setcover.h"

#include "base/maths.h"
#include "base/sort.h"
#include "cover/problem.h"

#include <math.h>

#define WORK_AT_EFFORT_ONE 1.5e9

enum { ROOT_ROUNDS = 3000, LEAST_ROOT_ROUNDS = 200, NODE_ROUNDS = 120 };

/* Beyond this many elements branching seldom ends, so it gets only what local search leaves. */
enum { BRANCHING_ELEMENTS = 1500 };

typedef struct {
    sk_ids taken; /* names, on the way to this node */
    sk_ids *best;
    int32_t limit; /* only covers smaller than this are of interest */
    int64_t *work; /* the search is complete only if some is left */
} tree;

static bool append(sk_ids *to, const sk_ids *more, sk_error *err) {
    for (size_t i = 0; i < more->count; i++)
        if (!SK_PUSH(to, err, more->items[i]))
            return false;
    return true;
}

static bool is_coverable(const sk_problem *problem) {
    for (int32_t element = 0; element < problem->element_count; element++)
        if (sk_lists_at(&problem->holders, element).count == 0)
            return false;
    return true;
}

/* How many more sets a cover of interest may have. */
static int32_t allowance(const tree *search) {
    return search->limit - 1 - (int32_t)search->taken.count;
}

static bool explore(tree *search, sk_problem *problem, sk_error *err);

/* Solves all parts but the largest on their own, and leaves that as the problem. */
static bool settle_small_parts(tree *search, sk_problem *problem, bool *open, sk_error *err) {
    sk_problems parts = {0};
    bool ok = sk_problem_split(problem, &parts, err);
    for (size_t i = 0; ok && *open && i + 1 < parts.count; i++) {
        sk_ids best = {0};
        tree inner = {.best = &best, .limit = allowance(search), .work = search->work};
        ok = explore(&inner, &parts.items[i], err) && append(&search->taken, &best, err);
        *open = best.count > 0;
        SK_VEC_FREE(&best);
        SK_VEC_FREE(&inner.taken);
    }
    if (parts.count > 0) {
        sk_problem_free(problem);
        *problem = parts.items[--parts.count];
    }
    sk_problems_free(&parts);
    return ok;
}

/* The set about which the relaxation is least sure, favouring large ones. */
static int32_t branching_set(const sk_problem *problem, const sk_relaxation *relaxation) {
    int32_t best = 0;
    double most = -1;
    for (int32_t set = 0; set < problem->set_count; set++) {
        double share = relaxation->shares[set];
        double doubt = share * (1 - share) * sk_lists_at(&problem->members, set).count;
        if (doubt > most) {
            most = doubt;
            best = set;
        }
    }
    return best;
}

/* Explores the covers that have one set, and leaves as the problem those that do not. */
static bool branch(tree *search, sk_problem *problem, const sk_relaxation *relaxation,
                   sk_error *err) {
    int32_t set = branching_set(problem, relaxation);
    size_t taken_before = search->taken.count;
    sk_problem with = {0};
    sk_dropped dropped;
    bool ok = sk_dropped_make(problem, &dropped, err);
    if (ok) {
        for (int32_t other = 0; other < problem->set_count; other++)
            dropped.sets[other] = relaxation->bound + relaxation->costs[other] > allowance(search);
        sk_dropped_take(&dropped, problem, set);
        ok = sk_problem_without(problem, &dropped, &with, err) &&
             SK_PUSH(&search->taken, err, problem->names[set]) && explore(search, &with, err);
        search->taken.count = taken_before;
        for (int32_t element = 0; element < problem->element_count; element++)
            dropped.elements[element] = false;
    }
    ok = ok && sk_problem_drop(problem, &dropped, err);
    sk_problem_free(&with);
    sk_dropped_free(&dropped);
    return ok;
}

/* Uses the problem up, and leaves `taken` longer. */
static bool explore(tree *search, sk_problem *problem, sk_error *err) {
    bool ok = true, open = true;
    while (ok && open && *search->work > 0 && is_coverable(problem)) {
        if (!sk_problem_reduce(problem, &search->taken, search->work, err) ||
            !settle_small_parts(search, problem, &open, err))
            return false;
        if (!open || allowance(search) < 0)
            break;
        if (problem->element_count == 0) {
            search->limit = (int32_t)search->taken.count;
            search->best->count = 0;
            return append(search->best, &search->taken, err);
        }
        sk_relaxation relaxation;
        ok = sk_problem_relax(problem, allowance(search), NODE_ROUNDS, &relaxation, search->work,
                              err);
        open = relaxation.bound <= allowance(search);
        ok = ok && (!open || branch(search, problem, &relaxation, err));
        sk_relaxation_free(&relaxation);
    }
    return ok;
}

static bool bound_part(sk_problem *part, const sk_ids *cover, int64_t *work, int32_t *lower_bound,
                       sk_error *err) {
    sk_problem_seed_prices(part);
    double rounds =
        sk_clamp((double)*work / 3 / (double)sk_problem_size(part), LEAST_ROOT_ROUNDS, ROOT_ROUNDS);
    sk_relaxation relaxation;
    bool ok =
        sk_problem_relax(part, (int32_t)cover->count - 1, (int64_t)rounds, &relaxation, work, err);
    *lower_bound = SK_MAX((int32_t)ceil(relaxation.bound), 1);
    sk_relaxation_free(&relaxation);
    return ok;
}

static bool solve_part(sk_problem *part, int64_t *work, sk_ids *best, int32_t *lower_bound,
                       sk_error *err) {
    int64_t no_work = 0;
    if (!sk_problem_improve(part, 1, best, &no_work, err) ||
        !bound_part(part, best, work, lower_bound, err))
        return false;

    int64_t set_aside = part->element_count <= BRANCHING_ELEMENTS ? *work / 2 : 0;
    *work -= set_aside;
    if (!sk_problem_improve(part, *lower_bound, best, work, err))
        return false;
    *work += set_aside;
    if ((int32_t)best->count == *lower_bound)
        return true;

    tree search = {.best = best, .limit = (int32_t)best->count, .work = work};
    bool ok = explore(&search, part, err);
    if (*work > 0)
        *lower_bound = (int32_t)best->count;
    SK_VEC_FREE(&search.taken);
    return ok;
}

/* Each part may spend its share, by size, of the work that the smaller ones left. */
static bool solve_parts(sk_problem *parts, size_t count, double work, sk_ids *chosen,
                        int32_t *lower_bound, sk_error *err) {
    double size_left = 0;
    for (size_t i = 0; i < count; i++)
        size_left += (double)sk_problem_size(&parts[i]);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        double size = (double)sk_problem_size(&parts[i]);
        int64_t share = (int64_t)(work * size / size_left), unspent = share;
        sk_ids best = {0};
        int32_t bound = 0;
        ok = solve_part(&parts[i], &unspent, &best, &bound, err) && append(chosen, &best, err);
        SK_VEC_FREE(&best);
        *lower_bound += bound;
        work -= (double)(share - SK_MAX(unspent, 0));
        size_left -= size;
    }
    return ok;
}

static int compare_ids(const void *a, const void *b, void *context) {
    (void)context;
    return SK_COMPARE(*(const int32_t *)a, *(const int32_t *)b);
}

bool sk_setcover_fewest(const sk_lists *holders, int32_t set_count, double effort, sk_ids *chosen,
                        int32_t *lower_bound, sk_error *err) {
    sk_problem problem = {0};
    sk_problems parts = {0};
    int64_t uncounted = SK_UNCOUNTED;
    bool ok = sk_problem_make(holders, set_count, &problem, err) &&
              sk_problem_reduce(&problem, chosen, &uncounted, err) &&
              sk_problem_split(&problem, &parts, err);
    *lower_bound = (int32_t)chosen->count;
    sk_progress_start("steps of searching", (size_t)(effort * WORK_AT_EFFORT_ONE) >> SK_STEP_BITS);
    if (ok && problem.element_count > 0)
        ok = solve_parts(parts.count > 0 ? parts.items : &problem, SK_MAX(parts.count, 1),
                         effort * WORK_AT_EFFORT_ONE, chosen, lower_bound, err);
    sk_problems_free(&parts);
    sk_problem_free(&problem);
    return ok && sk_sort(chosen->items, chosen->count, sizeof(int32_t), compare_ids, NULL, err);
}
