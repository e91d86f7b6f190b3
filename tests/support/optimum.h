/* The true size of a smallest set cover, by GLPK. It is all in this header, so that only the tests
 * that include it need that library. */
#ifndef TESTS_SUPPORT_OPTIMUM_H
#define TESTS_SUPPORT_OPTIMUM_H

#include "cover/lists.h"
#include "support/check.h"

#include <glpk.h>

static inline void optimum_require_one(glp_prob *programme, sk_list sets) {
    sk_error err;
    int *columns = NULL;
    double *ones = NULL;
    CHECK_OK(SK_NEW(columns, sets.count + 1, &err) && SK_NEW(ones, sets.count + 1, &err), err);
    for (int32_t i = 0; i < sets.count; i++) {
        columns[i + 1] = sets.ids[i] + 1;
        ones[i + 1] = 1;
    }
    int row = glp_add_rows(programme, 1);
    glp_set_row_bnds(programme, row, GLP_LO, 1, 0);
    glp_set_mat_row(programme, row, sets.count, columns, ones);
    free(columns);
    free(ones);
}

/* `holders` is as in cover/setcover.h. */
static inline int32_t optimum_cover(const sk_lists *holders, int32_t set_count) {
    glp_prob *programme = glp_create_prob();
    glp_add_cols(programme, set_count);
    for (int column = 1; column <= set_count; column++) {
        glp_set_col_kind(programme, column, GLP_BV);
        glp_set_obj_coef(programme, column, 1);
    }
    for (int32_t element = 0; element < sk_lists_count(holders); element++)
        if (sk_lists_at(holders, element).count > 0)
            optimum_require_one(programme, sk_lists_at(holders, element));
    glp_iocp options;
    glp_init_iocp(&options);
    options.presolve = GLP_ON;
    options.msg_lev = GLP_MSG_OFF;
    CHECK(glp_intopt(programme, &options) == 0 && glp_mip_status(programme) == GLP_OPT);
    int32_t optimum = (int32_t)lround(glp_mip_obj_val(programme));
    glp_delete_prob(programme);
    glp_free_env();
    return optimum;
}

#endif
