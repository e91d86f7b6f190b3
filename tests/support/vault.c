#include "support/vault.h"

#include <math.h>
#include <string.h>

#define ROW(layer, point) "vault," layer "," point "\r\n"
#define ROWS(layer, a, b, c, d) ROW(layer, a) ROW(layer, b) ROW(layer, c) ROW(layer, d)
#define LAYER(name)                              \
    ROWS(name, "0,0", "19,0", "19,4", "21,4")    \
    ROWS(name, "21,0", "30,0", "30,10", "21,10") \
    ROWS(name, "21,6", "19,6", "19,10", "0,10")

const char vault_stream[] =
    "\xEF\xBB\xBF#skulk 1\n#table doors\nmap,door,name,x1,y1,x2,y2,key\n"
    "vault,0,\"the \"\"big\"\",\n#door\",20,4,20,6,brass\n\n"
    "#table vertices\nmap,layer,x,y\n" LAYER("walk") LAYER("sight") "#end\n";

skulk_level *vault_new(skulk_error *error) {
    static const skulk_point shade[] = {{0, 0}, {19, 0}, {19, 2}, {0, 2}};
    skulk_body guard = skulk_body_defaults(), camera = guard;
    guard.speed = 2;
    guard.run_speed = 5;
    guard.hearing = 4;
    guard.name = "porter";
    camera.speed = 0;
    camera.sight = 15;
    skulk_level *level = skulk_level_load(vault_stream, strlen(vault_stream), NULL, error);
    if (level && skulk_level_add_body(level, SKULK_GUARDS, 0, &guard, error) &&
        skulk_level_add_body(level, SKULK_GUARDS, 1, &camera, error) &&
        skulk_level_add_start(level, SKULK_GUARDS, 1, (skulk_point){29, 5}, 180, error) &&
        skulk_level_add_start(level, SKULK_HIDERS, 0, (skulk_point){1, 1}, 0, error) &&
        skulk_level_add_waypoint(level, &(skulk_waypoint){0, {8, 8}, 1, NAN}, error) &&
        skulk_level_add_waypoint(level, &(skulk_waypoint){0, {16, 8}, 0, NAN}, error) &&
        skulk_level_add_zone(level, &(skulk_zone){shade, 4, 0.3, 1, "shade"}, error) &&
        skulk_level_add_stop(level, &(skulk_stop){0, {17, 1}, 1, "brass", "key"}, error) &&
        skulk_level_add_stop(level, &(skulk_stop){0, {22, 9}, 0, NULL, "loot"}, error))
        return level;
    skulk_level_free(level);
    return NULL;
}
