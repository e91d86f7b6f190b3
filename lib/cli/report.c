/* Everything that goes to standard error. */
#include "cli/work.h"

#include <pthread.h>
#include <string.h>
#include <unistd.h>

enum { BAR_WIDTH = 24 };
static const double FIRST_DRAW_SECONDS = 0.3, REDRAW_SECONDS = 0.1;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static const char *tool_name = "skulk";
static bool is_quiet;

static struct {
    const char *unit; /* NULL when there is no bar */
    size_t done, total;
    double started, next_draw;
    bool drawn, owned_by_tool;
} bar;

static void erase_bar(void) {
    if (bar.drawn)
        fputs("\r\033[K", stderr);
    bar.drawn = false;
}

/* Messages quote users' files, whose control characters must not reach the terminal. */
static void print_line(const char *label, char *message) {
    for (char *at = message; *at; at++)
        if (((unsigned char)*at < ' ' && *at != '\n' && *at != '\t') || *at == '\x7F')
            *at = '?';
    pthread_mutex_lock(&lock);
    erase_bar();
    fprintf(stderr, "%s: %s%s\n", tool_name, label, message);
    pthread_mutex_unlock(&lock);
}

static void tell(bool warning, char *message) {
    if (warning || !is_quiet)
        print_line(warning ? "warning: " : "", message);
}

void sk_report_error(const sk_error *err) {
    sk_error copy = *err;
    print_line("", copy.message);
}

static void start_bar(const char *unit, size_t total) {
    const char *terminal = getenv("TERM");
    bool wanted = !is_quiet && isatty(STDERR_FILENO) && !(terminal && !strcmp(terminal, "dumb"));
    erase_bar();
    bar.unit = wanted && total > 1 ? unit : NULL;
    bar.done = 0;
    bar.total = total;
    bar.started = sk_seconds();
    bar.next_draw = bar.started + FIRST_DRAW_SECONDS;
}

static void draw_bar(void) {
    double now = bar.unit ? sk_seconds() : 0;
    if (!bar.unit || now < bar.next_draw || bar.done == 0)
        return;
    bar.next_draw = now + REDRAW_SECONDS;
    double share = fmin(1, (double)bar.done / (double)bar.total);
    char cells[BAR_WIDTH + 1] = "";
    memset(cells, '.', BAR_WIDTH);
    memset(cells, '#', (size_t)(share * BAR_WIDTH));
    long left = lround((now - bar.started) * (1 - share) / share);
    fprintf(stderr, "\r%s: [%s] %zu/%zu %s, %ld:%02ld left\033[K", tool_name, cells, bar.done,
            bar.total, bar.unit, left / 60, left % 60);
    bar.drawn = true;
}

static void progress_start(const char *unit, size_t total) {
    pthread_mutex_lock(&lock);
    bar.owned_by_tool = true;
    start_bar(unit, total);
    pthread_mutex_unlock(&lock);
}

static void progress_advance(size_t count) {
    pthread_mutex_lock(&lock);
    bar.done = SK_MIN(bar.done + count, bar.total); /* a total may be an estimate */
    draw_bar();
    pthread_mutex_unlock(&lock);
}

void sk_progress_maps(size_t done, size_t total) {
    pthread_mutex_lock(&lock);
    if (!bar.owned_by_tool) {
        if (done == 0)
            start_bar("maps", total);
        bar.done = done;
        draw_bar();
    }
    if (done == total && !bar.owned_by_tool) {
        erase_bar();
        bar.unit = NULL;
    }
    pthread_mutex_unlock(&lock);
}

void sk_progress_stop(void) {
    pthread_mutex_lock(&lock);
    erase_bar();
    bar.unit = NULL;
    pthread_mutex_unlock(&lock);
}

void sk_report_setup(const char *tool, bool quiet) {
    tool_name = tool;
    is_quiet = quiet;
    sk_listen((sk_listener){tell, progress_start, progress_advance});
}
