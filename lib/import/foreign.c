#include "import/foreign.h"

#include "import/formats/json.h"
#include "import/formats/xml.h"
#include "import/notes.h"
#include "table/words.h"

#include <ctype.h>
#include <sqlite3.h>
#include <string.h>
#include <unistd.h>

static bool has_bytes(const sk_source *source, size_t offset, const char *bytes, size_t length) {
    return source->length >= offset + length && memcmp(source->bytes + offset, bytes, length) == 0;
}

static bool starts_with(const sk_source *source, const char *text) {
    return has_bytes(source, 0, text, strlen(text));
}

/* Lines in pairs, a code and a value. Code 999 is a comment. */
static bool is_dxf(const char *at) {
    while (at = sk_skip_space(at), strncmp(at, "999", 3) == 0 && isspace((unsigned char)at[3]))
        at = sk_next_line(sk_next_line(at));
    return *at == '0' && strncmp(sk_skip_space(at + 1), "SECTION", 7) == 0;
}

/* What comes before the first brace is an assignment, an export or a call. */
static bool is_script(const char *text) {
    const char *brace = strchr(text, '{');
    const char *before = brace;
    while (before && before > text && (isspace((unsigned char)before[-1]) || before[-1] == '['))
        before--;
    return before > text && !strchr("<", *sk_skip_space(text)) &&
           (before[-1] == '=' || before[-1] == '(' || isalpha((unsigned char)before[-1])) &&
           strstr(brace, "coordinates") && (strstr(brace, "Feature") || strstr(brace, "Polygon"));
}

/* A cell of the first rows is a line or polygon in hexadecimal, as PostGIS copies them out. */
static bool has_hex_geometry(const sk_source *source) {
    size_t searched = sk_ends_with(source->path, ".csv") ? SK_MIN(source->length, 4096) : 0;
    for (const char *at = source->bytes;
         (at = memmem(at, searched - (size_t)(at - source->bytes), "010", 3)); at++)
        if (at > source->bytes && strchr(",;\t\n", at[-1]) && at[3] && strchr("2356", at[3]) &&
            strncmp(at + 4, "0000", 4) == 0 && strspn(at, "0123456789ABCDEFabcdef") >= 82)
            return true;
    return false;
}

static bool has_several_layers(const char *geopackage) {
    sqlite3 *database = NULL;
    sqlite3_stmt *query = NULL;
    bool several =
        sqlite3_open_v2(geopackage, &database, SQLITE_OPEN_READONLY, NULL) == SQLITE_OK &&
        sqlite3_prepare_v2(database, "SELECT 1 FROM gpkg_geometry_columns LIMIT 1 OFFSET 1", -1,
                           &query, NULL) == SQLITE_OK &&
        sqlite3_step(query) == SQLITE_ROW;
    sqlite3_finalize(query);
    sqlite3_close(database);
    return several;
}

/* In `command`, \1 stands for a space and the file, and \2 likewise for a new one in the current
 * folder. */
static bool offer(const sk_source *source, const char *what, const char *command, sk_error *err) {
    const char *path = strcmp(source->path, "-") == 0 ? "FILE" : source->path;
    sk_text made = {0};
    for (int copy = 1; copy == 1 || access(sk_text_string(&made), F_OK) == 0; copy++) {
        sk_text_clear(&made);
        sk_path_stem(path, &made);
        if (copy > 1)
            sk_text_printf(&made, "-%d", copy);
        sk_text_add(&made, ".geojson");
    }
    sk_text line = {0};
    for (; *command; command++) {
        if (*command == 1 || *command == 2)
            sk_command_add(&line, *command == 1 ? path : sk_text_string(&made));
        else
            sk_text_add_char(&line, *command);
    }
    sk_fail(err, "this is %s. Convert it, and give map2poly the new file:\n  %s", what,
            sk_text_string(&line));
    sk_text_free(&made);
    sk_text_free(&line);
    return false;
}

/* Takes what is between the outermost braces of each value, less commas before a bracket. */
#define SCRIPT_TO_JSON \
    "sed -zE 's/^[^{]*//; s/[^}]*$//; s/\\}[][:space:])]*;[^{]*/}/g; s/,(\\s*[]}])/\\1/g"

bool sk_refuse_foreign(const sk_source *source, sk_error *err) {
    static const char from_gis[] = "ogr2ogr -f GeoJSON\2\1";
    static const char from_layers[] =
        "ogrmerge.py -single -src_layer_field_name layer -f GeoJSON -o\2\1";
    static const char *const others[][2] = {
        {"#skulk ", "a dataset already: give it to the next stage, or to tablecat"},
        {"SQLite format 3", "a database, not a level: give it to the next stage, or to tablecat"},
        {"\xff\xd8\xff", "a JPEG image: save it as PNG or PGM"},
        {"GIF8", "a GIF image: save it as PNG or PGM"},
        {"%PDF", "a PDF: save its page as SVG"},
        {"PK\3\4", "a zip archive: unpack it"},
        {"AC10", "an AutoCAD drawing: save it as DXF, and give map2poly that"},
        {"AutoCAD Binary DXF", "binary DXF: save it as ASCII DXF, and give map2poly that"},
    };
    if (is_dxf(source->bytes))
        return offer(source, "a DXF drawing, which GDAL reads", from_gis, err);
    if (has_bytes(source, 0, "\0\0\x27\x0a", 4))
        return offer(source, "a Shapefile, which GDAL reads", from_gis, err);
    if (starts_with(source, "SQLite format 3") && has_bytes(source, 68, "GP", 2))
        return offer(source, "a GeoPackage, which GDAL reads",
                     has_several_layers(source->path) ? from_layers : from_gis, err);
    if (sk_xml_root_is(source->bytes, "kml"))
        return offer(source, "KML, which GDAL reads", from_layers, err);
    if (sk_json_has(source, "arcs geometryType"))
        return offer(source, "TopoJSON or Esri's JSON, which GDAL reads", from_layers, err);
    if (has_hex_geometry(source))
        return offer(source, "a table of well-known binary, which GDAL reads",
                     "ogr2ogr -f GeoJSON -oo 'GEOM_POSSIBLE_NAMES=*geom*,*wkb*,shape,way' "
                     "-oo KEEP_GEOM_COLUMNS=NO\2\1",
                     err);
    for (size_t i = 0; i < SK_COUNT(others); i++)
        if (starts_with(source, others[i][0]))
            return sk_fail(err, "this is %s", others[i][1]);
    return !is_script(source->bytes) ||
           offer(source, "GeoJSON inside JavaScript",
                 strstr(source->bytes, "\"coordinates\"") ? SCRIPT_TO_JSON "'\1 >\2"
                                                          : SCRIPT_TO_JSON
                     "; s/\\x27/\"/g; s/([{,]\\s*)(\\w+)\\s*:/\\1\"\\2\":/g'\1 >\2",
                 err);
}
