/* liveview: a local page in which to watch episodes, play them, and explore path gaps. */
#include "liveview/liveview.h"

static const sk_option options[] = {
    {SK_OPTION("port", INTEGER, session, port), "N", "0",
     "the port on 127.0.0.1 to listen on; 0 is any that is free", .range = "[0,65535]"},
    {SK_OPTION("save", TEXT, session, save), "FILE", "liveview.db",
     "the database to which games and gaps are added"},
    {SK_OPTION("grid", POINT, session, blank), "W,H", NULL,
     "read no input, and start from an empty level of this size"},
    {SK_OPTION("cell", NUMBER, session, cell), "L", "1", "the side of a tile in the gap explorer",
     .range = "(0,)"},
    {0},
};

int main(int argc, char **argv) {
    session live = {0};
    sk_tool tool = {
        .name = "liveview",
        .summary = "watch, play and explore in a local page",
        .details = "It prints an address to open, and serves it until it is interrupted:\n"
                   "  map2poly level.wkt | skeletonize | segmentize | hidespots | liveview",
        .options = options,
        .settings = sk_setting_options(false),
        .presets = sk_setting_presets,
        .kind = SK_TOOL_VIEWER,
        .reads = "maps skeleton interests provenance " SK_WORLD_TABLES,
        .begin = session_begin,
        .run = session_run,
    };
    int status = sk_tool_main(&tool, &live, argc, argv);
    sk_arena_free(&live.texts);
    return status;
}
