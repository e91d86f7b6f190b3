/* Private: the processor time of ticks. It differs from run to run, so it never goes into a
 * dataset. */
#ifndef SK_RUN_TIMING_H
#define SK_RUN_TIMING_H

#include "sim/episode.h"

/* In microseconds. */
typedef struct {
    double count, total, worst;
} sk_tick_times;

/* Of the ticks in which a guard chose a goal, and of the others. */
typedef struct {
    sk_tick_times decisions, updates;
} sk_timing;

/* As sk_episode_step. */
bool sk_timing_step(sk_timing *times, sk_episode *episode, sk_error *err);
void sk_timing_merge(sk_timing *into, const sk_timing *from);

/* Rows of a CSV file, and the file. */
void sk_timing_add_row(sk_text *rows, const char *map, const char *run, const sk_settings *settings,
                       const sk_timing *times);
bool sk_timing_write(const sk_text *rows, const char *path, sk_error *err);

#endif
