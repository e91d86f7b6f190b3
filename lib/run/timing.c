#include "run/timing.h"

#include "table/field.h"
#include "table/output.h"

#include <time.h>

static double thread_microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static void merge(sk_tick_times *into, sk_tick_times from) {
    into->count += from.count;
    into->total += from.total;
    into->worst = SK_MAX(into->worst, from.worst);
}

bool sk_timing_step(sk_timing *times, sk_episode *episode, sk_error *err) {
    size_t before, after;
    sk_episode_events(episode, &before);
    /* Reading this clock takes about as long as a tick, so that time is measured and taken off. */
    double first = thread_microseconds();
    double start = thread_microseconds();
    bool ok = sk_episode_step(episode, err);
    double spent = fmax(thread_microseconds() - start - (start - first), 0);
    const sk_event *events = sk_episode_events(episode, &after);
    bool chose = false;
    for (size_t i = before; i < after; i++)
        chose |= events[i].kind == SK_EVENT_GOAL && events[i].side == SK_GUARDS;
    merge(chose ? &times->decisions : &times->updates, (sk_tick_times){1, spent, spent});
    return ok;
}

void sk_timing_merge(sk_timing *into, const sk_timing *from) {
    merge(&into->decisions, from->decisions);
    merge(&into->updates, from->updates);
}

static void add_times(sk_text *rows, sk_tick_times times) {
    if (times.count > 0)
        sk_text_printf(rows, ",%.0f,%.2f,%.2f", times.count, times.total / times.count,
                       times.worst);
    else
        sk_text_add(rows, ",0,,");
}

void sk_timing_add_row(sk_text *rows, const char *map, const char *run, const sk_settings *settings,
                       const sk_timing *times) {
    sk_field_add_plain(rows, map);
    sk_text_printf(rows, ",%s,%s,%s", run, settings->search, settings->hide);
    add_times(rows, times->decisions);
    add_times(rows, times->updates);
    sk_text_add_char(rows, '\n');
}

bool sk_timing_write(const sk_text *rows, const char *path, sk_error *err) {
    sk_output output;
    if (!sk_text_ok(rows, err) || !sk_output_open(&output, path, err))
        return false;
    fputs("map,run,search,hide,decisions,decision_mean_us,decision_max_us,updates,update_mean_us,"
          "update_max_us\n",
          output.file);
    fputs(sk_text_string(rows), output.file);
    return sk_output_close(&output, true, err);
}
