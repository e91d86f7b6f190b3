/* A level from a stream in memory. mk/table.mk links this without SQLite or GEOS. */
#include "run/mesh.h"
#include "support/check.h"
#include "table/container.h"

static void a_level_loads_from_bytes_with_no_database(void) {
    static const char bytes[] = "#skulk 1\n#table vertices\nmap,layer,x,y\n"
                                "m,walk,0,0\nm,walk,4,0\nm,walk,0,3\n#end\nnot part of it";
    sk_error err;
    sk_map map = {.name = "m", .dataset = sk_dataset_new(&err)};
    CHECK_OK(map.dataset, err);
    CHECK_OK(sk_dataset_load_bytes(map.dataset, bytes, sizeof bytes - 15, "level", &err), err);
    sk_mesh *mesh = sk_map_read_mesh(&map, "walk", &err);
    CHECK_OK(mesh, err);
    CHECK(sk_mesh_holds(mesh, (sk_point){1, 1}) && !sk_mesh_holds(mesh, (sk_point){3, 2}));
    CHECK(!sk_dataset_load_bytes(map.dataset, bytes, 9, "level", &err));
    CHECK_TEXT(err.message,
               "level:2: the stream is cut short, with no #end: did an earlier stage fail?");
    sk_mesh_free(mesh);
    sk_map_free(&map);
    sk_dataset_free(map.dataset);
}

int main(void) {
    RUN(a_level_loads_from_bytes_with_no_database);
    return check_finish();
}
