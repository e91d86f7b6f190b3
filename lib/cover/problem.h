/* Private to the set cover solver: a problem that shrinks as it is solved, and the steps of the
 * solution. `work` is a budget, counted in list entries visited, that each step draws down. */
#ifndef SK_COVER_PROBLEM_H
#define SK_COVER_PROBLEM_H

#include "base/report.h"
#include "cover/lists.h"

typedef struct {
    int32_t set_count, element_count;
    sk_lists members; /* by set: its elements, rising */
    sk_lists holders; /* by element: its sets, rising */
    int32_t *names;   /* by set: its id in the original problem */
    double *prices;   /* by element: its Lagrange multiplier, from 0 to 1 */
} sk_problem;

/* What to leave out of a problem: by set and by element. */
typedef struct {
    bool *sets, *elements;
} sk_dropped;

static inline int64_t sk_problem_size(const sk_problem *problem) {
    return (int64_t)problem->members.ids.count + problem->set_count + problem->element_count;
}

/* Draws the budget down, and reports progress in steps of 2^SK_STEP_BITS entries. */
enum { SK_STEP_BITS = 20 };
static inline void sk_spend(int64_t *work, int64_t entries) {
    int64_t before = *work >> SK_STEP_BITS;
    *work -= entries;
    if (*work >> SK_STEP_BITS != before)
        sk_progress_advance((size_t)(before - (*work >> SK_STEP_BITS)));
}

/* Each of these leaves its outputs fit to be freed, even on failure. */
bool sk_problem_make(const sk_lists *holders, int32_t set_count, sk_problem *problem,
                     sk_error *err);
void sk_problem_free(sk_problem *problem);

bool sk_dropped_make(const sk_problem *problem, sk_dropped *dropped, sk_error *err);
void sk_dropped_free(sk_dropped *dropped);

/* Drops a set along with the elements that it covers. */
void sk_dropped_take(sk_dropped *dropped, const sk_problem *problem, int32_t set);

/* Fills a zeroed `part` with what is not dropped, less any sets left empty. */
bool sk_problem_without(const sk_problem *problem, const sk_dropped *dropped, sk_problem *part,
                        sk_error *err);
bool sk_problem_drop(sk_problem *problem, const sk_dropped *dropped, sk_error *err);

/* A budget for reducing that never runs out; progress is then reported pass by pass. */
#define SK_UNCOUNTED INT64_MAX

/* Takes the sets that must be taken, appending their names, and drops the sets and elements that
 * others make needless, until nothing changes. An element that no set holds is left alone. */
bool sk_problem_reduce(sk_problem *problem, sk_ids *taken, int64_t *work, sk_error *err);

typedef SK_VEC(sk_problem) sk_problems;

/* Fills a zeroed `parts` with the connected parts, smallest first; none if there is only one. */
bool sk_problem_split(const sk_problem *problem, sk_problems *parts, sk_error *err);
void sk_problems_free(sk_problems *parts);

/* The linear relaxation, nearly solved. */
typedef struct {
    double bound;   /* exactly: no cover has fewer sets */
    double *costs;  /* by set: if positive, a cover with it has at least bound + cost sets */
    double *shares; /* by set: roughly its value in a fractional cover */
} sk_relaxation;

/* Sets prices that leave no cost negative: a start for sk_problem_relax. */
void sk_problem_seed_prices(sk_problem *problem);

/* Improves the problem's prices for up to `rounds`, or until the bound is above `enough`. */
bool sk_problem_relax(sk_problem *problem, int32_t enough, int64_t rounds,
                      sk_relaxation *relaxation, int64_t *work, sk_error *err);
void sk_relaxation_free(sk_relaxation *relaxation);

/* Fills `best` with the names of a small cover: the greedy one, improved until it has only
 * `enough` sets, it stops improving, or the work runs out. */
bool sk_problem_improve(const sk_problem *problem, int32_t enough, sk_ids *best, int64_t *work,
                        sk_error *err);

#endif
