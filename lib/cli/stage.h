/* What every tool shares: the command line, reading the inputs, provenance, and writing the output.
 * A whole tool:
 *
 *     typedef struct {
 *         double share;
 *     } settings;
 *
 *     static const sk_option options[] = {
 *         {SK_OPTION("share", NUMBER, settings, share), "S", "0.5", "how far along each edge",
 *          .range = "[0,1]"},
 *         {0},
 *     };
 *
 *     static bool place_spots(sk_map *map, sk_error *err) {
 *         const settings *chosen = map->settings;
 *         sk_reader *edges = sk_map_read(map, "skeleton", "x1 y1 x2 y2", err);
 *         sk_writer *spots = edges ? sk_map_write(map, "spots", "kind x y", err) : NULL;
 *         if (!spots)
 *             return false;
 *         while (sk_reader_next(edges)) {
 *             sk_point from = sk_reader_point(edges, 0), to = sk_reader_point(edges, 2);
 *             if (from.x == to.x && from.y == to.y)
 *                 return sk_fail_row(err, edges, "the edge has no length");
 *             sk_point spot = sk_lerp(from, to, chosen->share);
 *             sk_put_text(spots, "edge");
 *             if (!SK_PUT_ROW(spots, err, spot.x, spot.y))
 *                 return false;
 *         }
 *         return true;
 *     }
 *
 *     int main(int argc, char **argv) {
 *         static const sk_tool tool = {.name = "edgespots", .summary = "put a spot on each edge",
 *                                      .options = options, .each_map = place_spots};
 *         settings chosen;
 *         return sk_tool_main(&tool, &chosen, argc, argv);
 *     }
 *
 * The stage owns its maps, readers and writers; none needs closing. All of it serves one thread at
 * a time (the `done` callback of sk_threads_run_ordered will do). */
#ifndef SK_CLI_STAGE_H
#define SK_CLI_STAGE_H

#include "cli/options.h"
#include "table/container.h"
#include "table/database.h"
#include "table/map.h"

typedef struct sk_stage sk_stage;

typedef enum {
    SK_TOOL_STAGE,  /* passes its input through and adds tables */
    SK_TOOL_SOURCE, /* reads no dataset: the operands are its own, and it adds maps */
    SK_TOOL_VIEWER, /* reads a dataset and writes its own output (see table/output.h) */
} sk_tool_kind;

struct sk_stage {
    void *settings; /* as given to sk_tool_main; it may also hold the tool's own state */
    const sk_arguments *arguments;
    sk_dataset *dataset; /* the input, and what has been written so far */
    const char *output;  /* -o, or NULL */
    const char *table;   /* --table, or NULL */
    int threads;
    bool quiet;
    /* For `begin` to set, in a tool that writes results: */
    const char *save; /* a database that takes the results alone, instead of any other output */
    bool redo;        /* reuse no stored episode, and replace those that are played again */
    /* For `begin` to set, in any tool: */
    sk_log_format log; /* how to read swapped tracking logs */
    bool no_input;     /* this time, read no dataset */
    sk_tool_kind kind; /* these two start as the tool's */
    const char *reads;
    bool reads_alone; /* load those tables and no others, as a viewer does */
};

typedef struct {
    const char *name;
    const char *summary;  /* one line, in lower case */
    const char *operands; /* for the usage line of a source: "LEVEL..."; NULL if it takes none */
    const char *details;  /* more for --help, such as an example; or NULL */
    const sk_option *options;  /* one named like a shared option takes its place */
    const sk_option *settings; /* of episodes: see cli/settings.h */
    const sk_preset *presets;
    sk_tool_kind kind;
    bool only_copies; /* so it need not say which of the tables given it did not use */
    /* Table names with spaces between. A viewer loads only these (NULL: all). A stage can always
     * read stage tables, and lists here only the results that it reads. */
    const char *reads;

    /* The steps, in this order. Any may be NULL. */
    bool (*begin)(sk_stage *stage, sk_error *err); /* before any input: check the flags here */
    bool (*each_map)(sk_map *map, sk_error *err);  /* its errors get the map's name */
    bool (*run)(sk_stage *stage, sk_error *err);   /* once, for work on all maps */
    bool (*on_terminal)(sk_stage *stage, sk_error *err); /* instead of the tables' sizes */
} sk_tool;

/* Runs the tool, prints any error, and returns the exit status. */
int sk_tool_main(const sk_tool *tool, void *settings, int argc, char **argv);

/* The maps to work on, in the order of their names. */
size_t sk_stage_map_count(const sk_stage *stage);
sk_map *sk_stage_map(sk_stage *stage, size_t index);

/* For a source: starts a map. It fails if the name is taken. Maps that --map leaves out are dropped
 * at the end; ask sk_stage_wants to spare the work. */
sk_map *sk_stage_add_map(sk_stage *stage, const char *name, sk_error *err);
bool sk_stage_wants(const sk_stage *stage, const char *map);

/* For a source whose maps differ in a flag: records the map's tables now, as made by that
 * combination with `value` for one flag. Otherwise they are recorded at the end, as made by the
 * first. */
bool sk_stage_record_map(sk_map *map, size_t combination, const char *flag, const char *value,
                         sk_error *err);

/* ---- Results ---- */

/* Sets `stored` if the database of --db or `save` has all that is wanted of the episode. */
bool sk_map_stored(sk_map *map, const sk_wanted_episode *wanted, bool *stored, sk_error *err);

/* Call after the last row of each episode. With a database, finished episodes are committed now
 * and then, and also when the tool fails later. */
bool sk_stage_checkpoint(sk_stage *stage, sk_error *err);

#endif
