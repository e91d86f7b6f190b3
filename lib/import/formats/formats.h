/* Private: the readers, one for each format, and what they share. A reader adds one drawing for
 * each level in its file. Its messages leave out the file's name, which is added for it. */
#ifndef SK_IMPORT_FORMATS_FORMATS_H
#define SK_IMPORT_FORMATS_FORMATS_H

#include "import/import.h"
#include "import/source.h"

typedef struct {
    sk_source source;
    const sk_import_options *options;
    sk_level_file *file;
    size_t allowance; /* see source.h */
    size_t line;      /* where it failed, if that is known */
    sk_error *err;
} sk_parse;

/* A new level. The pointer lasts until the next one is added. */
sk_drawing *sk_parse_level(sk_parse *parse);

/* Whether to leave out a hidden group, which it then notes. */
bool sk_parse_leaves_out(sk_parse *parse, const char *group);

/* As sk_fail, for the line that holds `at`, a place in the source. */
void sk_parse_locate(sk_parse *parse, const char *at);
#define sk_parse_fail(parse, at, ...) \
    (sk_parse_locate(parse, at), sk_fail((parse)->err, __VA_ARGS__))

/* Fails with: expected WHAT, and found what is at `at`. */
void sk_parse_complain(sk_parse *parse, const char *at, const char *what);
#define sk_parse_expected(parse, at, what) (sk_parse_complain(parse, at, what), sk_false())

/* Scanning text that ends in a NUL. Lines end in LF, CR LF or CR. */
const char *sk_skip_blanks(const char *text); /* within the line */
const char *sk_skip_space(const char *text);
const char *sk_line_end(const char *text);
const char *sk_next_line(const char *text);

/* Steps past `word`, in any letter case, if it is next and no letter follows it. */
bool sk_take_word(const char **text, const char *word);

/* Reads a number within the line, and the blanks and any one comma or semicolon after it. */
bool sk_take_number(const char **text, double *number);

/* Reads `count` whole numbers with commas or space between. */
bool sk_cells_parse(const char *text, uint32_t *cells, size_t count, sk_error *err);

/* Gives the piece a heading, a wait or a guard's number, if the property is one of those. */
void sk_piece_take_property(sk_piece *piece, const char *key, const char *value);

enum { SK_SYSTEM_SIZE = 32 };

/* Projects the drawing from longitude and latitude to metres, if the options, its `system` (such as
 * "EPSG:4326"; or NULL or "") or its look say that it is in those. They are `usual` in some
 * formats. */
bool sk_project(sk_parse *parse, sk_drawing *drawing, const char *system, bool usual);

/* Whether the text starts as WKT; and adding one geometry, as pieces like this one. */
bool sk_wkt_starts(const char *text);
bool sk_wkt_add(sk_drawing *drawing, const char *text, sk_piece like, char *system);

/* For each format: whether a file starts like it, and its reader. */
bool sk_is_wkt(const sk_source *source);
bool sk_read_wkt(sk_parse *parse);
bool sk_is_wkt_csv(const sk_source *source);
bool sk_read_wkt_csv(sk_parse *parse);
bool sk_is_tile_csv(const sk_source *source);
bool sk_read_tile_csv(sk_parse *parse);
bool sk_is_foundry(const sk_source *source);
bool sk_read_foundry(sk_parse *parse);
bool sk_is_movingai(const sk_source *source);
bool sk_read_movingai(sk_parse *parse);
bool sk_is_scenario(const sk_source *source);
bool sk_read_scenario(sk_parse *parse);
bool sk_is_ascii(const sk_source *source);
bool sk_read_ascii(sk_parse *parse);
bool sk_is_medusa(const sk_source *source);
bool sk_read_medusa(sk_parse *parse);
bool sk_is_rings(const sk_source *source);
bool sk_read_rings(sk_parse *parse);
bool sk_is_tiled(const sk_source *source);
bool sk_read_tiled(sk_parse *parse);
bool sk_is_ldtk(const sk_source *source);
bool sk_read_ldtk(sk_parse *parse);
bool sk_is_uvtt(const sk_source *source);
bool sk_read_uvtt(sk_parse *parse);
bool sk_is_walls(const sk_source *source);
bool sk_read_walls(sk_parse *parse);
bool sk_is_geojson(const sk_source *source);
bool sk_read_geojson(sk_parse *parse);
bool sk_is_svg(const sk_source *source);
bool sk_read_svg(sk_parse *parse);
bool sk_is_image(const sk_source *source);
bool sk_read_image(sk_parse *parse);
bool sk_is_ros(const sk_source *source);
bool sk_read_ros(sk_parse *parse);

#endif
