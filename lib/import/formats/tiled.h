/* Private: the parts of the Tiled reader. JSON files are first rewritten as the tree that the same
 * map has in TMX, so there is one reader for both. The drawing is in pixels. */
#ifndef SK_IMPORT_FORMATS_TILED_H
#define SK_IMPORT_FORMATS_TILED_H

#include "import/formats/formats.h"
#include "import/formats/outline.h"
#include "import/formats/xml.h"

/* A gid's flags. The fourth turns hexagonal tiles, and only needs clearing. */
#define SK_GID_FLIP_X UINT32_C(0x80000000)
#define SK_GID_FLIP_Y UINT32_C(0x40000000)
#define SK_GID_TRANSPOSE UINT32_C(0x20000000)
#define SK_GID_TILE UINT32_C(0x0fffffff)

/* What a tileset says of one tile. Any element may be NULL. */
typedef struct {
    double id;
    const char *class;
    const sk_element *properties, *shapes;
    sk_point size;
    const char *path; /* of its tileset */
} sk_placed_tile;

typedef struct {
    double first_gid;
    const struct sk_tiled_file *set;
} sk_tileset_use;

/* The map, a tileset or a template. */
typedef struct sk_tiled_file {
    char *path;
    const sk_element *root;
    SK_VEC(sk_tileset_use) tilesets; /* by first gid */
    SK_VEC(sk_placed_tile) tiles;    /* of a tileset, by id */
    sk_point tile_size, tile_offset;
} sk_tiled_file;

typedef struct {
    sk_parse *parse;
    sk_drawing *drawing;
    sk_xml xml;
    SK_VEC(sk_tiled_file *) files; /* the first is the map */
    sk_pen_path outline;
    size_t work; /* objects drawn, those inside tiles too */
    sk_error *err;
} sk_tiled;

sk_element *sk_tiled_from_json(sk_xml *xml, sk_source *source, size_t *line, sk_error *err);

/* Takes the map from the source, with its tilesets. */
bool sk_tiled_open(sk_tiled *tiled);
void sk_tiled_close(sk_tiled *tiled);

/* A template that a file names, with its tileset. Each is read once. */
const sk_tiled_file *sk_tiled_template(sk_tiled *tiled, const char *from, const char *reference);

/* A gid's tile, as `file` numbers them. Its tileset may be NULL. */
sk_placed_tile sk_tiled_tile(const sk_tiled_file *file, uint32_t gid,
                             const sk_tiled_file **tileset);

/* Reads an attribute, leaving `number` alone if it is absent. */
bool sk_tiled_number(const sk_element *element, const char *name, double *number, sk_error *err);
bool sk_tiled_pair(const sk_element *element, const char *x, const char *y, sk_point *pair,
                   sk_error *err);
const char *sk_tiled_class(const sk_element *element);

/* Puts the piece under a label for each property, and lets it take those that it understands. */
void sk_tiled_add_properties(sk_drawing *drawing, const sk_element *properties, sk_piece *piece);
void sk_tiled_add_property(sk_drawing *drawing, const sk_element *property, sk_piece *piece);

/* With --tile-shapes, the label of a tile's whole image: it can be floor or a mark, but no wall. */
int32_t sk_tiled_label_image(sk_drawing *drawing, int32_t tile, bool shaped);

/* From a tile's own pixels to a box of this size that has its top left corner at the origin. */
sk_affine sk_tiled_fit(const sk_tiled_file *tileset, sk_placed_tile tile, uint32_t gid,
                       sk_point size);

/* Draws the collision shapes of a tile, whose pixels `place` puts on the map. */
bool sk_tiled_draw_shapes(sk_tiled *tiled, sk_placed_tile tile, sk_affine place, sk_piece piece);
bool sk_tiled_read_object(sk_tiled *tiled, const sk_element *element, int32_t layer,
                          sk_point offset);

#endif
