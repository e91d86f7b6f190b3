#include "run/mesh.h"

sk_mesh *sk_map_read_mesh(sk_map *map, const char *layer, sk_error *err) {
    sk_shape shape = {0};
    sk_mesh *mesh = NULL;
    if (sk_map_read_shape(map, layer, &shape, err) && !(mesh = sk_mesh_build(&shape, err)))
        sk_error_set(err, SK_FAILED, "the %s layer is not valid: %s; map2poly repairs levels",
                     layer, err->message);
    sk_shape_free(&shape);
    return mesh;
}
