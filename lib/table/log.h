/* Private to lib/table: what tracking logs need beyond plain CSV. Their columns go by many names,
 * their times are frames or dates, and a lost position is "nan". All that is put into the schema's
 * terms before the intake sees it, so that a dataset holds only `npc`, `t` in seconds, `x` and `y`.
 */
#ifndef SK_TABLE_LOG_H
#define SK_TABLE_LOG_H

#include "table/container.h"
#include "table/intake.h"

/* Set `csv` and zero the rest. Fields are counted from 1, and 0 is none. */
typedef struct {
    const sk_csv_source *csv;
    int npc, time; /* fields that had another name */
    int date;      /* one that holds the day, where the time has only the hour */
    bool frames;   /* that time counts frames */
    bool warned;   /* of a doubtful time */
    double last;   /* the time of the row before, if it was written as a date or an hour */
} sk_log_reader;

/* Whether the table is `tracks` or `truth`. */
bool sk_table_is_log(const char *table);

/* Whether a header's text is another name for one of the table's columns. */
bool sk_log_knows(const sk_csv_source *csv, const char *text, size_t length);

/* Gives a header's fields the schema's names. New names live in `arena`. */
bool sk_log_rename(sk_log_reader *log, sk_value *names, size_t count, sk_arena *arena,
                   sk_error *err);

/* Converts a row's fields, for an intake that has its header. */
bool sk_log_convert(sk_log_reader *log, sk_intake *intake, sk_value *fields, size_t count,
                    uint32_t line, sk_error *err);

#endif
