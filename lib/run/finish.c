#include "run/finish.h"

#include "import/rings.h"
#include "run/level.h"

bool sk_map_write_layers(sk_map *map, const sk_layers *layers, sk_error *err) {
    int32_t holes;
    return sk_rings_count_holes(&layers->walk, &holes, err) &&
           sk_map_write_level(
               map, (sk_level_rows){&layers->walk, &layers->sight, holes, layers->y_down}, err);
}
