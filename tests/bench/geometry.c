/* Triangulation, visibility polygons, line of sight and shortest paths beside CGAL and GEOS, on one
 * core. Each side runs in a process of its own, for its peak memory, and their answers must agree.
 *
 * The peers get every advantage: CGAL is told the viewer's face and GEOS is handed ready-made
 * lines, while skulk's times include finding the points.
 *
 * Usage: geometry [WORK [LEVEL]], where each is the start of a name in the output. */
#include "path/path.h"
#include "peers/walls.h"
#include "sight/isovist.h"
#include "sight/lines.h"
#include "support/check.h"
#include "support/levels.h"
#include "support/worlds.h"

#include <geos_c.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { VIEWERS = 1000, PAIRS = 50000, JOURNEYS = 5000, ROUNDS = 5 };

typedef struct {
    sk_shape shape;
    sk_mesh *mesh;
    sk_point *points; /* two for each query */
    size_t count;
    sk_arena arena;
} workload;

/* In memory shared with the process that fills it. */
typedef struct {
    double preparation, each; /* seconds */
    double megabytes;
    double answers[PAIRS];
} outcome;

typedef void side(workload *work, outcome *out);

/* The least time of several rounds, over the number of queries. */
#define TIME_EACH(out, count, expression)                          \
    for (int round = 0; round < ROUNDS; round++) {                 \
        double started = cpu_seconds();                            \
        for (size_t i = 0; i < (count); i++)                       \
            (void)(expression);                                    \
        double each = (cpu_seconds() - started) / (double)(count); \
        (out)->each = round == 0 ? each : fmin((out)->each, each); \
    }

static double triangulate_once(const sk_shape *shape) {
    sk_error err;
    sk_mesh *mesh = sk_mesh_build(shape, &err);
    CHECK_OK(mesh, err);
    double triangles = mesh->triangle_count;
    sk_mesh_free(mesh);
    return triangles;
}

static size_t triangulations(const workload *work) {
    return 1 + 50000 / work->shape.points.count;
}

static void skulk_triangulation(workload *work, outcome *out) {
    TIME_EACH(out, triangulations(work), out->answers[0] = triangulate_once(&work->shape))
}

static void cgal_triangulation(workload *work, outcome *out) {
    cgal_walls walls = walls_for_cgal(work->mesh, &work->arena);
    TIME_EACH(out, triangulations(work), cgal_triangulate(walls, false))
    out->answers[0] = (double)cgal_triangulate(walls, true);
}

static sk_mesh *build_mesh(const workload *work) {
    sk_error err;
    sk_mesh *mesh = sk_mesh_build(&work->shape, &err);
    CHECK_OK(mesh, err);
    return mesh;
}

static double look(sk_isovist *isovist, const sk_sight *sight, sk_place eye) {
    sk_error err;
    CHECK_OK(sk_isovist_compute(isovist, sight, eye, sk_view_defaults(), &err), err);
    return isovist->area;
}

static void skulk_polygons(workload *work, outcome *out) {
    sk_error err;
    sk_isovist isovist = {0};
    double began = cpu_seconds();
    sk_mesh *mesh = build_mesh(work);
    sk_sight *sight = sk_sight_build(mesh, &err);
    CHECK_OK(sight, err);
    out->preparation = cpu_seconds() - began;
    TIME_EACH(out, work->count,
              out->answers[i] = look(&isovist, sight, sk_mesh_locate(mesh, work->points[2 * i])))
}

static void cgal_polygons(workload *work, outcome *out) {
    cgal_walls walls = walls_for_cgal(work->mesh, &work->arena);
    double began = cpu_seconds();
    cgal_sight *sight = cgal_sight_build(walls);
    out->preparation = cpu_seconds() - began;
    for (size_t i = 0; i < work->count; i++) {
        double measures[2] = {0, 0};
        sk_point eye = work->points[2 * i];
        cgal_sight_look(sight, cgal_sight_add_viewer(sight, eye.x, eye.y), measures);
        out->answers[i] = measures[0];
    }
    TIME_EACH(out, work->count, cgal_sight_look(sight, i, NULL))
}

static void skulk_lines(workload *work, outcome *out) {
    sk_error err;
    double began = cpu_seconds();
    sk_lines *lines = sk_lines_build(build_mesh(work), &err);
    CHECK_OK(lines, err);
    out->preparation = cpu_seconds() - began;
    TIME_EACH(out, work->count,
              out->answers[i] = sk_lines_clear(lines, work->points[2 * i], work->points[2 * i + 1]))
}

static GEOSGeometry *geos_line(const sk_point *points, unsigned count, bool closed) {
    GEOSCoordSequence *sequence = GEOSCoordSeq_create(count + closed, 2);
    for (unsigned i = 0; i < count + closed; i++)
        GEOSCoordSeq_setXY(sequence, i, points[i % count].x, points[i % count].y);
    return GEOSGeom_createLineString(sequence);
}

static void geos_lines(workload *work, outcome *out) {
    initGEOS(NULL, NULL);
    const sk_shape *shape = &work->shape;
    GEOSGeometry **rings, **lines;
    SK_ARENA_NEW(&work->arena, rings, shape->rings.count);
    SK_ARENA_NEW(&work->arena, lines, work->count);
    CHECK(rings && lines);
    lines[0] = geos_line(work->points, 2, false);
    double began = cpu_seconds();
    for (size_t i = 0; i < shape->rings.count; i++)
        rings[i] = geos_line(shape->points.items + shape->rings.items[i].first,
                             (unsigned)shape->rings.items[i].count, true);
    const GEOSPreparedGeometry *boundary = GEOSPrepare(
        GEOSGeom_createCollection(GEOS_MULTILINESTRING, rings, (unsigned)shape->rings.count));
    GEOSPreparedIntersects(boundary, lines[0]); /* the first query builds the index */
    out->preparation = cpu_seconds() - began;
    for (size_t i = 1; i < work->count; i++)
        lines[i] = geos_line(work->points + 2 * i, 2, false);
    TIME_EACH(out, work->count, out->answers[i] = !GEOSPreparedIntersects(boundary, lines[i]))
}

static double travel(sk_finder *finder, const sk_mesh *mesh, const sk_point *ends, sk_path *path) {
    sk_error err;
    CHECK_OK(sk_path_find(finder, sk_mesh_locate(mesh, ends[0]), sk_mesh_locate(mesh, ends[1]),
                          path, &err),
             err);
    return path->length;
}

static void skulk_paths(workload *work, outcome *out) {
    sk_error err;
    sk_path path = {0};
    double began = cpu_seconds();
    sk_mesh *mesh = build_mesh(work);
    sk_paths *paths = sk_paths_build(mesh, &err);
    CHECK_OK(paths && sk_paths_prepare(paths, 1e6, 1, &err), err);
    sk_finder *finder = sk_finder_new(paths, &err);
    CHECK_OK(finder, err);
    out->preparation = cpu_seconds() - began;
    TIME_EACH(out, work->count, out->answers[i] = travel(finder, mesh, work->points + 2 * i, &path))
}

/* No peer finds paths, so the prepared answers are checked against unprepared ones. */
static void check_paths(const workload *work, const outcome *prepared) {
    sk_error err;
    sk_path path = {0};
    sk_paths *paths = sk_paths_build(work->mesh, &err);
    sk_finder *finder = paths ? sk_finder_new(paths, &err) : NULL;
    CHECK_OK(finder, err);
    for (size_t i = 0; i < 50; i++)
        CHECK_EQUAL(prepared->answers[i], travel(finder, work->mesh, work->points + 2 * i, &path));
    SK_VEC_FREE(&path.waypoints);
    sk_finder_free(finder);
    sk_paths_free(paths);
}

static double peak_megabytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

static void run_side(side *run, workload *work, outcome *out) {
    fflush(stdout);
    out->preparation = 0;
    pid_t child = fork();
    if (child == 0) {
        double before = peak_megabytes();
        run(work, out);
        out->megabytes = peak_megabytes() - before;
        _exit(0);
    }
    int status;
    CHECK(child > 0 && waitpid(child, &status, 0) == child && status == 0);
}

/* Free points; the second of a near pair is within 5% of the level's size of the first. */
static void draw_pairs(workload *work, size_t count, bool near) {
    sk_random random = sk_random_make(1, near, "pairs");
    double reach = 0.05 * sk_box_size(work->mesh->bounds);
    work->count = count;
    for (sk_point *pair = work->points; pair < work->points + 2 * count; pair += 2) {
        pair[0] = sk_mesh_sample(work->mesh, &random).at;
        do
            pair[1] = near ? sk_step(pair[0], sk_direction(360 * sk_random_unit(&random)),
                                     reach * sqrt(sk_random_unit(&random)))
                           : sk_mesh_sample(work->mesh, &random).at;
        while (!sk_mesh_holds(work->mesh, pair[1]));
    }
}

static const struct {
    const char *name;
    side *own, *peer;
    size_t count;
    bool near;
} works[] = {
    {"triangulation / CGAL", skulk_triangulation, cgal_triangulation, 1, false},
    {"polygon / CGAL", skulk_polygons, cgal_polygons, VIEWERS, false},
    {"path, uniform / CGAL polygon", skulk_paths, NULL, JOURNEYS, false},
    {"path, near / CGAL polygon", skulk_paths, NULL, JOURNEYS, true},
    {"sight, uniform / GEOS", skulk_lines, geos_lines, PAIRS, false},
    {"sight, near / GEOS", skulk_lines, geos_lines, PAIRS, true},
};

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static void compare(workload *work, const char *wanted, outcome *own, outcome *peer) {
    for (size_t i = 0; i < SK_COUNT(works); i++) {
        if (!starts_with(works[i].name, wanted))
            continue;
        draw_pairs(work, works[i].peer ? works[i].count : VIEWERS, works[i].peer && works[i].near);
        run_side(works[i].peer ? works[i].peer : cgal_polygons, work, peer);
        draw_pairs(work, works[i].count, works[i].near);
        run_side(works[i].own, work, own);
        for (size_t query = 0; works[i].peer && query < work->count; query++)
            CHECK_NEAR(own->answers[query], peer->answers[query], 1e-9 * peer->answers[query]);
        if (!works[i].peer)
            check_paths(work, own);
        printf("  %-29s %9.3f %9.3f %7.1f %9.1f %8.1f %7.1f %7.1f\n", works[i].name,
               1e6 * own->each, 1e6 * peer->each, peer->each / own->each, 1e3 * own->preparation,
               1e3 * peer->preparation, own->megabytes, peer->megabytes);
    }
}

/* Where the reference levels are absent, rooms with about as many vertices stand in for them. */
static const struct {
    const char *path, *stand_in;
    int32_t width;
} levels[] = {{"search-paper/vacant.wkt", "rooms, small", 60},
              {"movingai/brc202d.map", "rooms, medium", 240},
              {"movingai/Aurora.map", "rooms, large", 700}};

static void generate_level(int32_t width, sk_shape *shape) {
    sk_gen_settings rooms = sk_gen_defaults();
    rooms.kind = SK_GEN_ROOMS;
    rooms.width = rooms.height = width;
    test_world level = {0};
    test_world_generate(&level, rooms, 1, 0);
    *shape = level.layers.sight;
    level.layers.sight = (sk_shape){0};
    test_world_free(&level);
}

int main(int argc, char **argv) {
    outcome *outcomes =
        mmap(NULL, 2 * sizeof *outcomes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    CHECK(outcomes != MAP_FAILED);
    printf("  %-29s %9s %9s %7s %9s %8s %7s %7s\n", "work / peer", "skulk us", "peer us", "ratio",
           "prep. ms", "peer ms", "MB", "peer MB");
    for (size_t i = 0; i < SK_COUNT(levels); i++) {
        const char *path = shared_path(levels[i].path);
        const char *name = path ? strchr(levels[i].path, '/') + 1 : levels[i].stand_in;
        if (argc > 2 && !starts_with(name, argv[2]))
            continue;
        workload work = {0};
        if (path)
            load_level(path, &work.shape);
        else
            generate_level(levels[i].width, &work.shape);
        work.mesh = build_mesh(&work);
        SK_ARENA_NEW(&work.arena, work.points, 2 * PAIRS);
        CHECK(work.points);
        printf("%s, %zu vertices\n", name, work.shape.points.count);
        compare(&work, argc > 1 ? argv[1] : "", &outcomes[0], &outcomes[1]);
        sk_arena_free(&work.arena);
        sk_mesh_free(work.mesh);
        sk_shape_free(&work.shape);
    }
    return 0;
}
