#include "peers/cgal.h"

#include <CGAL/Arr_segment_traits_2.h>
#include <CGAL/Arr_walk_along_line_point_location.h>
#include <CGAL/Arrangement_2.h>
#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Triangular_expansion_visibility_2.h>

#include <cmath>
#include <memory>
#include <set>
#include <vector>

using Exact = CGAL::Exact_predicates_exact_constructions_kernel;
using Point = Exact::Point_2;
using Arrangement = CGAL::Arrangement_2<CGAL::Arr_segment_traits_2<Exact>>;
using Face = Arrangement::Face_const_handle;
using Halfedge = Arrangement::Halfedge_const_handle;
using Vertex = Arrangement::Vertex_const_handle;

struct Viewer {
    Point at;
    Face face;
    std::vector<Halfedge> walls; /* one for each wedge of free space, if it is on a wall */
};

struct cgal_sight {
    Arrangement level;
    std::set<std::pair<Point, Point>> walls;
    std::unique_ptr<CGAL::Triangular_expansion_visibility_2<Arrangement, CGAL::Tag_true>> expansion;
    std::vector<Viewer> viewers;
};

cgal_sight *cgal_sight_build(cgal_walls walls) {
    auto *sight = new cgal_sight;
    std::vector<Exact::Segment_2> segments;
    for (size_t i = 0; i < walls.count; i++) {
        const double *from = walls.coordinates + 2 * i;
        const double *to = walls.coordinates + 2 * walls.next[i];
        segments.emplace_back(Point(from[0], from[1]), Point(to[0], to[1]));
        sight->walls.emplace(segments.back().source(), segments.back().target());
    }
    CGAL::insert_non_intersecting_curves(sight->level, segments.begin(), segments.end());
    sight->expansion = std::make_unique<decltype(sight->expansion)::element_type>(sight->level);
    return sight;
}

void cgal_sight_free(cgal_sight *sight) {
    delete sight;
}

size_t cgal_sight_add_viewer(cgal_sight *sight, double x, double y) {
    Viewer viewer{Point(x, y), {}, {}};
    auto add_if_free = [&](Halfedge wall) {
        if (sight->walls.count({wall->source()->point(), wall->target()->point()}))
            viewer.walls.push_back(wall);
    };
    auto found =
        CGAL::Arr_walk_along_line_point_location<Arrangement>(sight->level).locate(viewer.at);
    if (const Face *face = boost::get<Face>(&found)) {
        viewer.face = *face;
    } else if (const Halfedge *wall = boost::get<Halfedge>(&found)) {
        add_if_free(*wall);
        add_if_free((*wall)->twin());
    } else {
        auto first = boost::get<Vertex>(found)->incident_halfedges();
        auto arriving = first;
        do
            add_if_free(arriving);
        while (++arriving != first);
    }
    sight->viewers.push_back(viewer);
    return sight->viewers.size() - 1;
}

static void add_measures(Face polygon, const Point &eye, double *measures) {
    if (!measures)
        return;
    auto side = polygon->outer_ccb();
    do {
        const Point &from = side->source()->point();
        const Point &to = side->target()->point();
        measures[0] += CGAL::to_double(CGAL::area(eye, from, to).exact());
        measures[1] += std::sqrt(CGAL::to_double(CGAL::squared_distance(from, to).exact()));
    } while (++side != polygon->outer_ccb());
}

void cgal_sight_look(cgal_sight *sight, size_t viewer, double *measures) {
    const Viewer &own = sight->viewers[viewer];
    Arrangement polygon;
    if (own.walls.empty())
        add_measures(sight->expansion->compute_visibility(own.at, own.face, polygon), own.at,
                     measures);
    for (Halfedge wall : own.walls)
        add_measures(sight->expansion->compute_visibility(own.at, wall, polygon), own.at, measures);
}

template <typename Net> static size_t count_free_faces(const Net &net) {
    std::set<typename Net::Face_handle> met{net.infinite_face()};
    std::vector<std::pair<typename Net::Face_handle, bool>> pending{{net.infinite_face(), false}};
    size_t count = 0;
    while (!pending.empty()) {
        auto [face, free] = pending.back();
        pending.pop_back();
        count += free;
        for (int side = 0; side < 3; side++)
            if (met.insert(face->neighbor(side)).second)
                pending.emplace_back(face->neighbor(side), free != face->is_constrained(side));
    }
    return count;
}

size_t cgal_triangulate(cgal_walls walls, bool count) {
    using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
    std::vector<Kernel::Point_2> points;
    std::vector<std::pair<size_t, size_t>> constraints;
    for (size_t i = 0; i < walls.count; i++) {
        points.emplace_back(walls.coordinates[2 * i], walls.coordinates[2 * i + 1]);
        constraints.emplace_back(i, walls.next[i]);
    }
    /* Inserting all at once sorts the points in space first: CGAL's fastest way. */
    CGAL::Constrained_Delaunay_triangulation_2<Kernel, CGAL::Default, CGAL::Exact_predicates_tag>
        net;
    net.insert_constraints(points.begin(), points.end(), constraints.begin(), constraints.end());
    return count ? count_free_faces(net) : 0;
}
