/* Medusa's choice of coverage points (Tandon and Karlapalem 2018, section 3.1), on the maximal
 * cliques of Bron and Kerbosch's algorithm with Tomita's pivot. */
#include "cover/setcover.h"

#include "cover/problem.h"

#include <string.h>

/* The adjacency matrix of this many takes 50 MB. */
enum { MAX_ELEMENTS = 20000, WORD_BITS = 64 };

/* Word operations allowed for each clique allowed: a few huge cliques are as bad as many. */
enum { WORK_A_CLIQUE = 20000 };

typedef struct {
    sk_problem problem;
    int32_t words;      /* in a set of elements */
    uint64_t *adjacent; /* by element, a set */
    int32_t *clique;
    int64_t cliques_left;
    double work_left;
    bool counting;   /* list the cliques without covering them */
    int32_t *counts; /* by set: the clique's uncovered elements in it; zero between cliques */
    int32_t *touched;
    bool *pending; /* by element: in the clique and uncovered */
    bool *chosen;  /* by set */
} finder;

static uint64_t bit(int32_t element) {
    return UINT64_C(1) << (element % WORD_BITS);
}

static uint64_t *neighbours(const finder *work, int32_t element) {
    return work->adjacent + (size_t)element * (size_t)work->words;
}

/* `scratch` is an empty set, before and after. */
static void link_members(finder *work, sk_list members, uint64_t *scratch) {
    if (members.count == 0)
        return;
    int32_t first = members.ids[0] / WORD_BITS, last = members.ids[members.count - 1] / WORD_BITS;
    for (int32_t i = 0; i < members.count; i++)
        scratch[members.ids[i] / WORD_BITS] |= bit(members.ids[i]);
    for (int32_t i = 0; i < members.count; i++) {
        uint64_t *row = neighbours(work, members.ids[i]);
        for (int32_t word = first; word <= last; word++)
            row[word] |= scratch[word];
        row[members.ids[i] / WORD_BITS] &= ~bit(members.ids[i]);
    }
    memset(scratch + first, 0, (size_t)(last - first + 1) * sizeof(uint64_t));
}

/* Takes a set, and returns how many pending elements that covers. */
static int32_t take(finder *work, int32_t set) {
    int32_t covered = work->counts[set];
    sk_list members = sk_lists_at(&work->problem.members, set);
    for (int32_t i = 0; i < members.count; i++) {
        if (!work->pending[members.ids[i]])
            continue;
        work->pending[members.ids[i]] = false;
        sk_list holders = sk_lists_at(&work->problem.holders, members.ids[i]);
        for (int32_t j = 0; j < holders.count; j++)
            work->counts[holders.ids[j]]--;
    }
    work->chosen[set] = true;
    return covered;
}

static void cover_clique(finder *work, int32_t size) {
    int32_t touched = 0;
    for (int32_t i = 0; i < size; i++) {
        work->pending[work->clique[i]] = true;
        sk_list holders = sk_lists_at(&work->problem.holders, work->clique[i]);
        for (int32_t j = 0; j < holders.count; j++)
            if (work->counts[holders.ids[j]]++ == 0)
                work->touched[touched++] = holders.ids[j];
    }
    while (size > 0) {
        int32_t best = work->touched[0];
        for (int32_t i = 1; i < touched; i++) {
            int32_t set = work->touched[i], lead = work->counts[set] - work->counts[best];
            if (lead > 0 || (lead == 0 && set < best))
                best = set;
        }
        size -= take(work, best);
    }
}

/* The element of either set with most neighbours in `open`; negative if both are empty. */
static int32_t choose_pivot(finder *work, const uint64_t *open, const uint64_t *closed) {
    int32_t pivot = -1, most = -1;
    for (int32_t word = 0; word < work->words; word++) {
        for (uint64_t left = open[word] | closed[word]; left != 0; left &= left - 1) {
            int32_t element = word * WORD_BITS + __builtin_ctzll(left), count = 0;
            const uint64_t *row = neighbours(work, element);
            for (int32_t i = 0; i < work->words; i++)
                if ((open[i] & row[i]) != 0)
                    count += __builtin_popcountll(open[i] & row[i]);
            work->work_left -= work->words;
            if (count > most) {
                most = count;
                pivot = element;
            }
        }
    }
    return pivot;
}

static bool fail_exploded(sk_error *err) {
    return sk_fail(err, "the cliques explode, too many or too large to list: use --method fewest, "
                        "lower --sight, or raise --max-cliques");
}

/* Extends the clique with elements of `open` in every maximal way that takes none of `closed`. */
static bool extend(finder *work, int32_t size, uint64_t *open, uint64_t *closed, sk_error *err) {
    int32_t pivot = choose_pivot(work, open, closed), words = work->words;
    if (work->counting && (work->work_left < 0 || (pivot < 0 && --work->cliques_left < 0)))
        return fail_exploded(err);
    if (pivot < 0) {
        if (!work->counting)
            cover_clique(work, size);
        return true;
    }
    uint64_t *inner;
    bool ok = SK_NEW(inner, 2 * words, err);
    for (int32_t word = 0; ok && word < words; word++) {
        uint64_t left = open[word] & ~neighbours(work, pivot)[word];
        for (; ok && left != 0; left &= left - 1) {
            int32_t element = word * WORD_BITS + __builtin_ctzll(left);
            for (int32_t i = 0; i < words; i++) {
                inner[i] = open[i] & neighbours(work, element)[i];
                inner[words + i] = closed[i] & neighbours(work, element)[i];
            }
            work->clique[size] = element;
            ok = extend(work, size + 1, inner, inner + words, err);
            open[word] &= ~bit(element);
            closed[word] |= bit(element);
        }
    }
    free(inner);
    return ok;
}

static bool list_cliques(finder *work, bool counting, uint64_t *open, uint64_t *closed,
                         sk_error *err) {
    memset(closed, 0, (size_t)work->words * sizeof(uint64_t));
    for (int32_t element = 0; element < work->problem.element_count; element++)
        open[element / WORD_BITS] |= bit(element);
    work->counting = counting;
    return extend(work, 0, open, closed, err);
}

static bool choose(finder *work, sk_arena *arena, sk_error *err) {
    int32_t elements = work->problem.element_count, sets = work->problem.set_count;
    if (elements > MAX_ELEMENTS)
        return sk_fail(err, "--method clique takes up to %d targets, not %d: use --method fewest",
                       MAX_ELEMENTS, elements);
    uint64_t *open, *closed;
    work->words = elements / WORD_BITS + 1;
    SK_ARENA_NEW(arena, open, work->words);
    SK_ARENA_NEW(arena, closed, work->words);
    SK_ARENA_NEW(arena, work->adjacent, work->words * elements);
    SK_ARENA_NEW(arena, work->clique, elements);
    SK_ARENA_NEW(arena, work->pending, elements);
    SK_ARENA_NEW(arena, work->counts, sets);
    SK_ARENA_NEW(arena, work->touched, sets);
    SK_ARENA_NEW(arena, work->chosen, sets);
    if (!sk_arena_ok(arena, err))
        return false;
    for (int32_t set = 0; set < sets; set++)
        link_members(work, sk_lists_at(&work->problem.members, set), closed);
    /* Counting is far quicker than covering, so an explosion is noticed early. */
    return list_cliques(work, true, open, closed, err) &&
           list_cliques(work, false, open, closed, err);
}

bool sk_setcover_cliques(const sk_lists *holders, int32_t set_count, int64_t max_cliques,
                         sk_ids *chosen, sk_error *err) {
    finder work = {.cliques_left = max_cliques, .work_left = (double)max_cliques * WORK_A_CLIQUE};
    sk_arena arena = {0};
    bool ok = sk_problem_make(holders, set_count, &work.problem, err) && choose(&work, &arena, err);
    for (int32_t set = 0; ok && set < set_count; set++)
        if (work.chosen[set])
            ok = SK_PUSH(chosen, err, set);
    sk_problem_free(&work.problem);
    sk_arena_free(&arena);
    return ok;
}
