/* The set cover solver against GLPK, and the clique method against enumeration. */
#include "cover/setcover.h"

#include "base/random.h"
#include "support/check.h"
#include "support/optimum.h"

static sk_error err;

static sk_lists random_holders(sk_random *random, int32_t elements, int32_t sets, double density) {
    sk_lists holders = {0};
    for (int32_t element = 0; element < elements; element++) {
        for (int32_t set = 0; set < sets; set++)
            if (sk_random_unit(random) < density)
                CHECK_OK(sk_lists_add(&holders, set, &err), err);
        CHECK_OK(sk_lists_end(&holders, &err), err);
    }
    return holders;
}

static bool has(sk_list list, int32_t id) {
    for (int32_t i = 0; i < list.count; i++)
        if (list.ids[i] == id)
            return true;
    return false;
}

static void check_covers(const sk_lists *holders, const sk_ids *chosen) {
    for (int32_t element = 0; element < sk_lists_count(holders); element++) {
        sk_list sets = sk_lists_at(holders, element);
        bool covered = sets.count == 0;
        for (size_t i = 0; i < chosen->count; i++)
            covered |= has(sets, chosen->items[i]);
        CHECKF(covered, "element %d is not covered", element);
    }
}

/* Returns whether the count was proven. */
static bool check_brackets(const sk_lists *holders, int32_t sets, double effort, int32_t optimum) {
    sk_ids chosen = {0};
    int32_t bound, count;
    CHECK_OK(sk_setcover_fewest(holders, sets, effort, &chosen, &bound, &err), err);
    check_covers(holders, &chosen);
    count = (int32_t)chosen.count;
    SK_VEC_FREE(&chosen);
    CHECKF(bound <= optimum && optimum <= count, "%d <= %d <= %d", bound, optimum, count);
    return bound == count;
}

static void the_optimum_is_proven_or_bracketed_at_any_effort(void) {
    int unproven = 0;
    for (uint64_t seed = 0; seed < 120; seed++) {
        sk_random random = sk_random_make(seed, 0, "sets");
        int32_t sets = 1 + sk_random_below(&random, 50);
        sk_lists holders = random_holders(&random, 1 + sk_random_below(&random, 70), sets,
                                          sk_random_between(&random, 0.03, 0.2));
        int32_t optimum = optimum_cover(&holders, sets);
        CHECK(check_brackets(&holders, sets, 1, optimum));
        unproven += !check_brackets(&holders, sets, 0, optimum);
        check_brackets(&holders, sets, 1e-5, optimum);
        check_brackets(&holders, sets, 2e-4, optimum);
        sk_lists_free(&holders);
    }
    CHECK(unproven > 0);
}

/* A vertex cover of k triangles joined by a hub has a relaxation far below its optimum, and falls
 * into parts once the hub is decided. */
static void branching_closes_a_wide_gap(void) {
    enum { TRIANGLES = 40, HUB = 3 * TRIANGLES };
    sk_lists holders = {0};
    for (int32_t a = 0; a < HUB; a += 3) {
        const int32_t edges[][2] = {{a, a + 1}, {a + 1, a + 2}, {a, a + 2},
                                    {a, HUB},   {a + 1, HUB},   {a + 2, HUB}};
        for (size_t i = 0; i < SK_COUNT(edges); i++)
            CHECK_OK(sk_lists_append(&holders, (sk_list){edges[i], 2}, &err), err);
    }
    CHECK(check_brackets(&holders, HUB + 1, 1, 2 * TRIANGLES + 1));
    sk_lists_free(&holders);
}

enum { SMALL = 10, SMALL_SETS = 14 };

static bool is_clique(unsigned group, const unsigned *masks) {
    for (int a = 0; a < SMALL; a++) {
        unsigned reach = 0;
        for (int set = 0; set < SMALL_SETS; set++)
            reach |= masks[set] >> a & 1 ? masks[set] : 0;
        if ((group >> a & 1) && (group & ~reach))
            return false;
    }
    return true;
}

static unsigned cover_every_maximal_clique(const unsigned *masks) {
    unsigned chosen = 0;
    for (unsigned group = 1; group < 1U << SMALL; group++) {
        bool maximal = is_clique(group, masks);
        for (int more = 0; maximal && more < SMALL; more++)
            maximal = (group >> more & 1) || !is_clique(group | 1U << more, masks);
        for (unsigned left = maximal ? group : 0; left != 0;) {
            int best = 0;
            for (int set = 1; set < SMALL_SETS; set++)
                if (__builtin_popcount(masks[set] & left) > __builtin_popcount(masks[best] & left))
                    best = set;
            chosen |= 1U << best;
            left &= ~masks[best];
        }
    }
    return chosen;
}

static void the_clique_method_equals_enumeration(void) {
    for (uint64_t seed = 0; seed < 100; seed++) {
        sk_random random = sk_random_make(seed, 0, "cliques");
        sk_lists holders = random_holders(&random, SMALL, SMALL_SETS, 0.2);
        unsigned masks[SMALL_SETS] = {0}, found = 0;
        for (int32_t element = 0; element < SMALL; element++)
            for (int32_t set = 0; set < SMALL_SETS; set++)
                masks[set] |= (unsigned)has(sk_lists_at(&holders, element), set) << element;
        sk_ids chosen = {0};
        CHECK_OK(sk_setcover_cliques(&holders, SMALL_SETS, 1000, &chosen, &err), err);
        for (size_t i = 0; i < chosen.count; i++)
            found |= 1U << chosen.items[i];
        CHECK_EQUAL(found, cover_every_maximal_clique(masks));
        SK_VEC_FREE(&chosen);
        sk_lists_free(&holders);
    }
}

/* Five separate elements are five cliques. */
static void the_clique_limit_is_exact(void) {
    sk_lists holders = {0};
    sk_ids chosen = {0};
    for (int32_t set = 0; set < 5; set++)
        CHECK_OK(sk_lists_append(&holders, (sk_list){&set, 1}, &err), err);
    CHECK(!sk_setcover_cliques(&holders, 5, 4, &chosen, &err));
    CHECK(strstr(err.message, "--method fewest"));
    CHECK_OK(sk_setcover_cliques(&holders, 5, 5, &chosen, &err), err);
    CHECK_EQUAL(chosen.count, 5);
    SK_VEC_FREE(&chosen);
    sk_lists_free(&holders);
}

int main(void) {
    RUN(the_optimum_is_proven_or_bracketed_at_any_effort);
    RUN(branching_closes_a_wide_gap);
    RUN(the_clique_method_equals_enumeration);
    RUN(the_clique_limit_is_exact);
    return check_finish();
}
