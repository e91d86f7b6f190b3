/* Answers a table of points or pairs on several threads, and writes the answers in order. A query
 * that has no answer says why in its own row, and the rest go on. */
#ifndef SK_RUN_QUERIES_H
#define SK_RUN_QUERIES_H

#include "run/level.h"
#include "run/mesh.h"

typedef struct {
    double values[4];
    const char *problem;  /* static text, or NULL */
    bool in_wall;         /* the problem is a point in a wall, which earns a warning */
    const sk_point *line; /* an outline or a path, valid until the worker's next answer */
    size_t line_count;
} sk_answer;

typedef struct {
    const sk_places *queries; /* `ids` and `origins` may be NULL */
    const char *noun;         /* "point", "pair" */
    sk_writer *answers;       /* takes the id, `value_count` values and the problem */
    int value_count;
    sk_writer *lines; /* takes the id, seq, x and y; or NULL */
    /* The values start empty. `worker` is below the stage's number of threads. */
    bool (*answer)(void *context, size_t index, int worker, sk_answer *answer, sk_error *err);
    void *context;
} sk_query_batch;

bool sk_map_answer(sk_map *map, const sk_query_batch *batch, sk_error *err);

/* Fails unless both or neither of --from and --to were given. */
bool sk_queries_check_pair(sk_point from, sk_point to, sk_error *err);

/* The pair of --from and --to if they were given, or else the `pairs` table. */
bool sk_map_read_pairs(sk_map *map, sk_point from, sk_point to, sk_places *pairs, sk_error *err);

/* Notes in the answer which ends of a pair, if any, are in a wall. */
void sk_answer_check_ends(sk_answer *answer, bool first_is_free, bool second_is_free);

#endif
