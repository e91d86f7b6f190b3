#include "table/log.h"

#include "base/report.h"
#include "table/degrees.h"
#include "table/words.h"

#include <time.h>

/* As seconds since 1970, this is 3,000 years off. */
#define LATEST_TIME 1e11

#define FRAME_NAMES "frame frame_id frame_number frame_idx"

/* Each column's other names, the likeliest first. */
static const char *const aliases[][2] = {
    {"npc", "track_id track player_id player pedestrian_id pedestrian ped_id ped person_id person "
            "agent_id agent object_id tag_id particle id"},
    {"t", "time time_s time(s) time[s] t_s t(s) t[s] seconds timestamp datetime date"},
    {"x", "pos_x x_pos position_x x_center x_m x(m) x[m]"},
    {"y", "pos_y y_pos position_y y_center y_m y(m) y[m]"},
};

bool sk_table_is_log(const char *table) {
    return strcasecmp(table, "tracks") == 0 || strcasecmp(table, "truth") == 0;
}

/* ---- The header ---- */

bool sk_log_knows(const sk_csv_source *csv, const char *text, size_t length) {
    bool known = sk_header_rank(FRAME_NAMES, text, length) >= 0;
    for (size_t i = 0; i < SK_COUNT(aliases); i++)
        known |= sk_header_rank(aliases[i][1], text, length) >= 0;
    return known && sk_table_is_log(csv->table);
}

/* The field, from 1, that has the earliest of these names; or 0. */
static int find_named(const sk_value *names, size_t count, const char *list) {
    int found = 0, least = INT32_MAX;
    for (size_t i = 0; i < count; i++) {
        int rank = names[i].text ? sk_header_rank(list, names[i].text, strlen(names[i].text)) : -1;
        if (rank >= 0 && rank < least) {
            least = rank;
            found = (int)i + 1;
        }
    }
    return found;
}

/* Applies each NAME=THEIRS. A column that had the name already makes way, as "old_NAME". */
static bool rename_as_told(const sk_csv_source *csv, sk_value *names, size_t count, sk_arena *arena,
                           sk_error *err) {
    const char **items = sk_words_split(arena, csv->log.columns, ',', NULL);
    for (; items && *items; items++) {
        const char *theirs = strchr(*items, '=');
        if (!theirs)
            continue;
        size_t field = 0, length = (size_t)(theirs++ - *items);
        while (field < count && !(names[field].text && !strcasecmp(names[field].text, theirs)))
            field++;
        if (field == count && strcasecmp(csv->table, "tracks") == 0)
            return sk_fail(err, "--columns: there is no column \"%s\"", theirs);
        char *old = sk_arena_alloc(arena, length + sizeof "old_", 1);
        if (field == count || !old)
            continue;
        sprintf(old, "old_%.*s", (int)length, *items);
        for (size_t i = 0; i < count; i++)
            if (names[i].text && strcasecmp(names[i].text, old + 4) == 0)
                names[i].text = old;
        names[field].text = old + 4;
    }
    return sk_arena_ok(arena, err);
}

/* The schema lets x and y be empty, for an NPC that was lost, and so would let them be missing. */
static bool has_places(const sk_value *names, size_t count) {
    int found = (find_named(names, count, "x") > 0) + (find_named(names, count, "y") > 0);
    for (size_t i = 0; i < count; i++)
        found += names[i].text && sk_degrees_column(names[i].text, strlen(names[i].text));
    return found >= 2;
}

bool sk_log_rename(sk_log_reader *log, sk_value *names, size_t count, sk_arena *arena,
                   sk_error *err) {
    const sk_csv_source *csv = log->csv;
    if (!sk_table_is_log(csv->table))
        return true;
    if (csv->log.columns && !rename_as_told(csv, names, count, arena, err))
        return false;
    bool has_rate = csv->log.rate > 0;
    int frame = find_named(names, count, FRAME_NAMES);
    for (size_t i = 0; i < SK_COUNT(aliases); i++) {
        const char *column = aliases[i][0];
        int field = find_named(names, count, column) ? 0 : find_named(names, count, aliases[i][1]);
        if (!field ||
            (*column == 't' && frame && (has_rate || field == find_named(names, count, "date"))))
            continue;
        sk_note("%s: the column \"%s\" is taken for %s", csv->name, names[field - 1].text, column);
        names[field - 1].text = column;
        log->npc = *column == 'n' ? field : log->npc;
        log->time = *column == 't' ? field : log->time;
    }
    log->date = find_named(names, count, "date");
    if (!has_places(names, count))
        return sk_fail(err, "no columns are named x and y: say which they are, as in gaplabel's "
                            "--columns x=east,y=north");
    log->frames = frame && !find_named(names, count, "t");
    if (log->frames && !has_rate)
        return sk_fail(err, "there are frames, but no t in seconds: give gaplabel the frames a "
                            "second, as in --rate 25");
    if (log->frames) {
        names[frame - 1].text = "t";
        log->time = frame;
    } else if (has_rate && strcasecmp(csv->table, "tracks") == 0) {
        sk_warn("%s: --rate is not used, since t is in seconds; if it counts frames, add "
                "--columns frame=NAME with its name",
                csv->name);
    }
    return true;
}

/* ---- Rows ---- */

/* Seconds since 1970 of a date and time, which is UTC unless it says; or since midnight. A fraction
 * of a second, AM or PM, and a zone may follow any form. */
static bool parse_as(const char *text, const char *form, double *seconds) {
    struct tm when = {.tm_year = 70, .tm_mday = 1};
    const char *at = strptime(text, form, &when);
    if (!at || when.tm_year < 0)
        return false;
    double fraction = 0, unit = 1;
    if ((*at == '.' || *at == ',') && (sk_ends_with(form, "%T") || sk_ends_with(form, "%S")))
        for (at++; *at >= '0' && *at <= '9'; at++) {
            fraction = 10 * fraction + (*at - '0');
            unit *= 10;
        }
    at += strspn(at, " ");
    if (!strncasecmp(at, "AM", 2) || !strncasecmp(at, "PM", 2)) {
        if (when.tm_hour > 12)
            return false;
        when.tm_hour = when.tm_hour % 12 + (*at == 'P' || *at == 'p' ? 12 : 0);
        at += 2 + strspn(at + 2, " ");
    }
    if (*at && strcmp(at, "UTC") != 0 && (!(at = strptime(at, "%z", &when)) || *at))
        return false;
    long offset = when.tm_gmtoff;
    int day = when.tm_mday;
    *seconds = (double)(timegm(&when) - offset) + fraction / unit;
    return when.tm_mday == day;
}

static bool parse_date(const char *text, const char *given, double *seconds) {
    static const char *const forms[] = {"%Y-%m-%d %T", "%Y-%m-%dT%T", "%Y/%m/%d %T", "%d.%m.%Y %T",
                                        "%d %b %Y %T", "%T",          "%Y-%m-%d %R", "%Y-%m-%dT%R",
                                        "%Y/%m/%d %R", "%d.%m.%Y %R", "%Y-%m-%d"};
    bool found = given && parse_as(text, given, seconds);
    for (size_t i = 0; !found && i < SK_COUNT(forms); i++)
        found = parse_as(text, forms[i], seconds);
    return found;
}

/* These forms can be read in two ways, so the user must say which. */
static bool fail_date(const sk_column *column, const char *text, sk_error *err) {
    static const char *const doubtful[] = {
        "%d/%m/%y %T", "%m/%d/%y %T", "%d/%m/%Y %T", "%m/%d/%Y %T", "%d/%m/%Y %R",
        "%m/%d/%Y %R", "%d-%m-%Y %T", "%m-%d-%Y %T", "%M:%S",       "%H:%M"};
    sk_text offers = {0};
    double seconds;
    for (size_t i = 0; i < SK_COUNT(doubtful); i++)
        if (parse_as(text, doubtful[i], &seconds))
            sk_text_printf(&offers, "%s--time-format '%s'", offers.length ? " or " : "",
                           doubtful[i]);
    sk_fail(err,
            "%s is \"%.80s\": write seconds, or a time such as 2024-03-01 10:00:00.5 or "
            "10:00:00.5; or give gaplabel %s",
            column->name, text, offers.length ? sk_text_string(&offers) : "--time-format");
    sk_text_free(&offers);
    return false;
}

/* `day` is the row's field that holds the date alone, or NULL. It is used up. */
static bool convert_date(sk_log_reader *log, const sk_column *column, sk_value *field,
                         sk_value *day, sk_error *err) {
    char joined[128];
    const char *text = field->text;
    if (day && day->text && strcspn(text, ":") <= 2) {
        snprintf(joined, sizeof joined, "%.50s %.50s", day->text, text);
        text = joined;
        day->text = NULL;
    }
    if (!parse_date(text, log->csv->log.times, &field->number))
        return fail_date(column, text, err);
    if (field->number < 3600 && log->last > 23 * 3600 && log->last < 24 * 3600 && !log->warned) {
        sk_warn("%s: %s is taken to come before the row above it: if the log passes midnight, "
                "give it a column \"date\"",
                log->csv->name, text);
        log->warned = true;
    }
    log->last = field->number;
    field->text = NULL;
    return true;
}

static bool is_date(const sk_log_reader *log, const char *text) {
    return (log->csv->log.times && sk_table_is_log(log->csv->table)) || strchr(text, ':') ||
           (strspn(text, "0123456789") == 4 && text[4] == '-');
}

bool sk_log_convert(sk_log_reader *log, sk_intake *intake, sk_value *fields, size_t count,
                    uint32_t line, sk_error *err) {
    bool is_log = sk_table_is_log(log->csv->table);
    if (!is_log && strcasecmp(log->csv->table, "observations") != 0 &&
        strcasecmp(log->csv->table, "absences") != 0)
        return true;
    for (int i = 0; i < (int)count && i < intake->field_count; i++) {
        sk_value *field = &fields[i];
        if (!field->text || intake->places[i] < 0)
            continue;
        const sk_column *column = &intake->table->columns.items[intake->places[i]];
        double number;
        if (column->type == SK_TYPE_TEXT) {
            /* NumPy saves NPC 7 as 7.0 or 7.000e+00. */
            if (i + 1 == log->npc && strchr(field->text, '.') &&
                sk_number_parse(field->text, &number) && number == floor(number))
                *field = (sk_value){NULL, number};
        } else if (column->name[0] == 't' && !log->frames && is_date(log, field->text)) {
            sk_value *day = log->date && log->date <= (int)count ? &fields[log->date - 1] : NULL;
            if (!convert_date(log, column, field, day, err))
                return false;
        } else if (is_log && !column->required &&
                   strcasecmp(field->text + (*field->text == '-'), "nan") == 0) {
            field->text = NULL;
        } else if (i + 1 == log->time) {
            if (!sk_numerals_read(intake->numerals, column, field->text, line, &number, err))
                return false;
            if (!log->frames && number > LATEST_TIME)
                return sk_fail(err,
                               "the time %s is too large for seconds: for milliseconds, give "
                               "gaplabel --rate 1000 --columns frame=NAME with its column's name",
                               field->text);
            *field = (sk_value){NULL, log->frames ? number / log->csv->log.rate : number};
        } else if (is_log && column->name[0] == 't' && !log->warned &&
                   strspn(field->text, "0123456789") > 11) {
            sk_warn("%s: t is %.30s, and is taken as seconds: for milliseconds, give gaplabel "
                    "--rate 1000 --columns frame=t",
                    log->csv->name, field->text);
            log->warned = true;
        }
    }
    return true;
}
