#include "cover/problem.h"

#include "base/sets.h"
#include "base/sort.h"

/* Copies the listed sets and elements, which rise. `numbers` gives each of the problem's elements
 * its position in that list, or a negative number. */
static bool extract(const sk_problem *problem, sk_list sets, sk_list elements,
                    const int32_t *numbers, sk_problem *part, sk_error *err) {
    if (!SK_NEW(part->names, sets.count, err) || !SK_NEW(part->prices, elements.count, err))
        return false;
    part->element_count = elements.count;
    for (int32_t i = 0; i < elements.count; i++)
        part->prices[i] = problem->prices[elements.ids[i]];
    for (int32_t i = 0; i < sets.count; i++) {
        sk_list members = sk_lists_at(&problem->members, sets.ids[i]);
        size_t before = part->members.ids.count;
        for (int32_t j = 0; j < members.count; j++)
            if (numbers[members.ids[j]] >= 0 &&
                !sk_lists_add(&part->members, numbers[members.ids[j]], err))
                return false;
        if (part->members.ids.count == before)
            continue;
        if (!sk_lists_end(&part->members, err))
            return false;
        part->names[part->set_count++] = problem->names[sets.ids[i]];
    }
    return sk_lists_invert(&part->members, part->element_count, &part->holders, err);
}

bool sk_problem_without(const sk_problem *problem, const sk_dropped *dropped, sk_problem *part,
                        sk_error *err) {
    sk_arena arena = {0};
    int32_t *sets, *elements, *numbers;
    SK_ARENA_NEW(&arena, sets, problem->set_count);
    SK_ARENA_NEW(&arena, elements, problem->element_count);
    SK_ARENA_NEW(&arena, numbers, problem->element_count);
    bool ok = sk_arena_ok(&arena, err);
    sk_list kept_sets = {sets, 0}, kept_elements = {elements, 0};
    for (int32_t set = 0; ok && set < problem->set_count; set++)
        if (!dropped->sets[set])
            sets[kept_sets.count++] = set;
    for (int32_t element = 0; ok && element < problem->element_count; element++) {
        numbers[element] = dropped->elements[element] ? -1 : kept_elements.count;
        if (!dropped->elements[element])
            elements[kept_elements.count++] = element;
    }
    ok = ok && extract(problem, kept_sets, kept_elements, numbers, part, err);
    sk_arena_free(&arena);
    return ok;
}

bool sk_problem_drop(sk_problem *problem, const sk_dropped *dropped, sk_error *err) {
    sk_problem rest = {0};
    bool ok = sk_problem_without(problem, dropped, &rest, err);
    sk_problem_free(problem);
    *problem = rest;
    return ok;
}

bool sk_problem_make(const sk_lists *holders, int32_t set_count, sk_problem *problem,
                     sk_error *err) {
    for (int32_t element = 0; element < sk_lists_count(holders); element++) {
        sk_list sets = sk_lists_at(holders, element);
        if (sets.count > 0 && !sk_lists_append(&problem->holders, sets, err))
            return false;
    }
    problem->set_count = set_count;
    problem->element_count = sk_lists_count(&problem->holders);
    if (!SK_NEW(problem->names, set_count, err) ||
        !SK_NEW(problem->prices, problem->element_count, err))
        return false;
    for (int32_t set = 0; set < set_count; set++)
        problem->names[set] = set;
    return sk_lists_invert(&problem->holders, set_count, &problem->members, err);
}

void sk_problem_free(sk_problem *problem) {
    sk_lists_free(&problem->members);
    sk_lists_free(&problem->holders);
    free(problem->names);
    free(problem->prices);
    *problem = (sk_problem){0};
}

bool sk_dropped_make(const sk_problem *problem, sk_dropped *dropped, sk_error *err) {
    *dropped = (sk_dropped){0};
    return SK_NEW(dropped->sets, problem->set_count, err) &&
           SK_NEW(dropped->elements, problem->element_count, err);
}

void sk_dropped_free(sk_dropped *dropped) {
    free(dropped->sets);
    free(dropped->elements);
}

void sk_dropped_take(sk_dropped *dropped, const sk_problem *problem, int32_t set) {
    sk_list members = sk_lists_at(&problem->members, set);
    dropped->sets[set] = true;
    for (int32_t i = 0; i < members.count; i++)
        dropped->elements[members.ids[i]] = true;
}

/* Joins the elements that share a set, and returns the number of groups. */
static int32_t join_elements(const sk_problem *problem, int32_t *parents) {
    int32_t groups = problem->element_count;
    sk_sets_reset(parents, problem->element_count);
    for (int32_t set = 0; set < problem->set_count; set++) {
        sk_list members = sk_lists_at(&problem->members, set);
        for (int32_t i = 1; i < members.count; i++)
            groups -= sk_sets_join(parents, members.ids[0], members.ids[i]);
    }
    return groups;
}

/* Lists, under each root element, the sets in its group or else the elements. */
static bool group_by_root(const sk_problem *problem, int32_t *parents, bool sets, sk_lists *groups,
                          sk_error *err) {
    sk_lists roots = {0};
    bool ok = true;
    for (int32_t i = 0; ok && i < (sets ? problem->set_count : problem->element_count); i++) {
        sk_list members = sets ? sk_lists_at(&problem->members, i) : (sk_list){&i, 1};
        if (members.count > 0)
            ok = sk_lists_add(&roots, sk_sets_find(parents, members.ids[0]), err);
        ok = ok && sk_lists_end(&roots, err);
    }
    ok = ok && sk_lists_invert(&roots, problem->element_count, groups, err);
    sk_lists_free(&roots);
    return ok;
}

static int compare_sizes(const void *a, const void *b, void *context) {
    (void)context;
    return SK_COMPARE(sk_problem_size(a), sk_problem_size(b));
}

static bool extract_groups(const sk_problem *problem, int32_t *parents, sk_problems *parts,
                           sk_error *err) {
    sk_lists sets = {0}, elements = {0};
    int32_t *numbers = NULL;
    bool ok = SK_NEW(numbers, problem->element_count, err) &&
              group_by_root(problem, parents, true, &sets, err) &&
              group_by_root(problem, parents, false, &elements, err);
    for (int32_t root = 0; ok && root < problem->element_count; root++) {
        sk_list group = sk_lists_at(&elements, root);
        for (int32_t i = 0; i < group.count; i++)
            numbers[group.ids[i]] = i;
        if (group.count > 0)
            ok = SK_PUSH(parts, err, (sk_problem){0}) &&
                 extract(problem, sk_lists_at(&sets, root), group, numbers,
                         &parts->items[parts->count - 1], err);
    }
    free(numbers);
    sk_lists_free(&sets);
    sk_lists_free(&elements);
    return ok && sk_sort(parts->items, parts->count, sizeof(sk_problem), compare_sizes, NULL, err);
}

bool sk_problem_split(const sk_problem *problem, sk_problems *parts, sk_error *err) {
    int32_t *parents;
    if (!SK_NEW(parents, problem->element_count, err))
        return false;
    bool ok = join_elements(problem, parents) < 2 || extract_groups(problem, parents, parts, err);
    free(parents);
    return ok;
}

void sk_problems_free(sk_problems *parts) {
    for (size_t i = 0; i < parts->count; i++)
        sk_problem_free(&parts->items[i]);
    SK_VEC_FREE(parts);
}
