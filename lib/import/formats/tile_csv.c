/* Tile numbers in CSV, as Tiled exports a layer (-1 is empty) and LDtk an IntGrid (0 is).
 *
 * Such a file is also a list of rings, x, y, x, y, if its rows are of even length. It is tiles if
 * most rows make no sense as rings, for they come back to a vertex, cross themselves or lie outside
 * the first, which would be the outer ring; or if the first is all one number. */
#include "import/formats/tiled.h"

#include "base/number.h"
#include "import/notes.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { CORNERS_JUDGED = 24, REMEMBERED_TILES = 1024 };
static const char separators[] = " \t,;\"";

typedef struct {
    size_t width, height;             /* the first row's width */
    size_t ragged, not_rings;         /* rows */
    size_t minus_ones, zeros, others; /* cells; the others are not 1 either */
    bool flat;                        /* the first row is all one number */
    bool counts;                      /* it is 0, 1, 2 and so on */
    sk_box outer;                     /* its bounds, as a ring */
} layout;

/* NumPy writes 5 as 5.0 or 5e+00. But 0110 is cells of an ASCII grid. */
static bool take_tile(const char **at, double *tile) {
    *at += strspn(*at, separators);
    const char *end = sk_number_scan(*at, tile);
    if (!end || (*end && !strchr(separators, *end) && !strchr("\r\n", *end)) ||
        *tile != floor(*tile) || fabs(*tile) > UINT32_MAX ||
        (**at == '0' && isdigit((unsigned char)(*at)[1])))
        return false;
    *at = end;
    return true;
}

static bool parts_ends(sk_point from, sk_point to, sk_point a, sk_point b) {
    sk_point along = sk_sub(to, from);
    return sk_cross(along, sk_sub(a, from)) * sk_cross(along, sk_sub(b, from)) < 0;
}

static bool could_be_ring(const sk_point *points, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (size_t j = i + 1; j < count; j++)
            if ((sk_same(points[i], points[j]) && j - i + 1 < count) ||
                (j + 1 < count && parts_ends(points[i], points[i + 1], points[j], points[j + 1]) &&
                 parts_ends(points[j], points[j + 1], points[i], points[i + 1])))
                return false;
    return count >= 3;
}

/* Returns where the text stops being whole numbers. */
static const char *measure(const char *at, layout *grid) {
    *grid = (layout){.flat = true, .counts = true, .outer = sk_box_empty()};
    for (; *at; at = sk_next_line(at)) {
        if (*at == '#')
            continue;
        sk_point corners[CORNERS_JUDGED];
        size_t width = 0;
        bool within = false;
        for (double tile, before = 0; take_tile(&at, &tile); width++, before = tile) {
            if (width % 2 && grid->height == 0)
                grid->outer = sk_box_with(grid->outer, (sk_point){before, tile});
            within |= width % 2 && sk_box_holds(grid->outer, (sk_point){before, tile});
            grid->counts &= grid->height > 0 || tile == (double)width;
            if (width / 2 < CORNERS_JUDGED)
                *(width % 2 ? &corners[width / 2].y : &corners[width / 2].x) = tile;
            grid->flat &= grid->height > 0 || tile == corners[0].x;
            grid->minus_ones += tile == -1;
            grid->zeros += tile == 0;
            grid->others += tile != 0 && tile != 1;
        }
        if (at != sk_line_end(at))
            break;
        if (width == 0)
            continue;
        grid->width = grid->height++ ? grid->width : width;
        grid->ragged += width != grid->width;
        grid->not_rings +=
            width % 2 || !within || !could_be_ring(corners, SK_MIN(width / 2, CORNERS_JUDGED));
    }
    return at;
}

static bool has_header(const layout *grid) {
    return grid->counts && grid->width > 4;
}

/* Rows of only 0 and 1 are an ASCII grid. Three or four long columns are rather points or lines. */
bool sk_is_tile_csv(const sk_source *source) {
    layout grid;
    if (*measure(source->bytes, &grid) || grid.others == 0 || grid.width <= 2 || grid.height <= 2)
        return false;
    bool list = grid.width <= 4 && grid.height > grid.width && !grid.minus_ones;
    return has_header(&grid) ||
           (grid.ragged <= 1 && (grid.flat || (!list && 2 * grid.not_rings > grid.height)));
}

/* Tiled writes a flipped tile's flags into its number, which may make it negative. */
static uint32_t label_tile(sk_drawing *drawing, double tile, double empty, bool obvious) {
    char name[16];
    snprintf(name, sizeof name, "%d",
             tile == -1 ? -1 : (int)((uint64_t)(int64_t)tile & SK_GID_TILE));
    return (uint32_t)sk_drawing_usual(drawing, SK_LABEL_VALUE, name,
                                      obvious && tile != empty ? SK_USE_WALL : 0);
}

/* Whether the tiles are mostly a solid patch, with the canvas blank round it. */
static bool is_patch(const sk_drawing *drawing, const uint32_t *cells, size_t width,
                     size_t height) {
    size_t painted = 0, inner = 0, rim = 0;
    const sk_label *labels = drawing->labels.items;
    for (size_t i = 0; i < width * height; i++) {
        if (!labels[cells[i]].usual)
            continue;
        painted++;
        if (i < width || i >= width * (height - 1) || (i + 1) % width < 2)
            rim++;
        else
            inner += labels[cells[i - 1]].usual && labels[cells[i + 1]].usual &&
                     labels[cells[i - width]].usual && labels[cells[i + width]].usual;
    }
    return 3 * inner >= painted && 2 * rim < width + height;
}

bool sk_read_tile_csv(sk_parse *parse) {
    layout grid;
    const char *at = measure(parse->source.bytes, &grid);
    if (*at)
        return sk_parse_expected(parse, at, "a tile's number");
    if (has_header(&grid) && !parse->options->format)
        return sk_fail(parse->err,
                       "the first row numbers the columns, as pandas does: save it with "
                       "header=False, index=False; or if it is tiles, give --format "
                       "tile-csv");
    sk_drawing *drawing = sk_parse_level(parse);
    uint32_t *cells =
        drawing ? sk_drawing_grid(drawing, (double)grid.width, (double)grid.height) : NULL;
    if (!cells)
        return false;
    /* With few empty cells it is a layer of ground, or of everything, and no layer of walls. */
    double empty = grid.minus_ones ? -1 : 0;
    bool obvious =
        10 * (grid.minus_ones ? grid.minus_ones : grid.zeros) >= grid.width * grid.height;
    drawing->must_choose = !obvious;
    if (obvious && !parse->options->walls)
        sk_report(&parse->file->notes,
                  "read it as a grid of tiles, and took all but %g as walls (--walls chooses)",
                  empty);
    struct {
        double tile;
        uint32_t label;
    } recent[REMEMBERED_TILES] = {{0}};
    uint32_t *next = cells;
    for (at = parse->source.bytes; *at; at = sk_next_line(at)) {
        size_t width = 0;
        for (double tile; take_tile(&at, &tile) && ++width <= grid.width;) {
            size_t slot = (uint64_t)(int64_t)tile % REMEMBERED_TILES;
            if (!recent[slot].label || recent[slot].tile != tile)
                recent[slot].label = label_tile(drawing, tile, empty, obvious);
            recent[slot].tile = tile;
            *next++ = recent[slot].label;
        }
        if (width && width != grid.width)
            return sk_parse_fail(parse, at, "this row of tiles is %s than the first, which has %zu",
                                 width < grid.width ? "shorter" : "longer", grid.width);
    }
    if (obvious && !parse->options->walls && !parse->options->floor && sk_drawing_ok(drawing) &&
        is_patch(drawing, cells, grid.width, grid.height)) {
        sk_report(&parse->file->warnings, "the tiles are a solid patch on a blank canvas, so the "
                                          "level is the outside of it. If they are the floor:");
        sk_offer(&parse->file->warnings, parse->options->command, "--walls", empty ? "-1" : "0");
    }
    return true;
}
