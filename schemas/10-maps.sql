-- One row for each map. Lengths and areas are in map units.
-- @made-by map2poly
CREATE TABLE maps (
    map TEXT NOT NULL,
    area REAL, -- of the walk layer
    sight_area REAL, -- of the sight layer
    regions INTEGER, -- separate parts of the walk layer
    holes INTEGER, -- groups of touching obstacles in the walk layer that do not touch the outside
    xmin REAL, -- the bounding box of the sight layer
    ymin REAL,
    xmax REAL,
    ymax REAL,
    y_axis TEXT NOT NULL DEFAULT 'up' CHECK (y_axis IN ('up', 'down')), -- how to draw it
    PRIMARY KEY (map)
);

-- The outlines of the two layers. Rings may touch, and do not repeat their first vertex.
-- @made-by map2poly
-- @counts seq
CREATE TABLE vertices (
    map TEXT NOT NULL,
    layer TEXT NOT NULL CHECK (layer IN ('walk', 'sight')), -- where agents stand, or light travels
    region INTEGER NOT NULL DEFAULT 0, -- a connected part of the layer
    ring INTEGER NOT NULL DEFAULT 0, -- 0 is the region's outer ring, and the others are holes
    seq INTEGER NOT NULL, -- the vertex's place in its ring
    x REAL NOT NULL,
    y REAL NOT NULL,
    PRIMARY KEY (map, layer, region, ring, seq)
);

-- Where on the globe a map lies, if it was projected from longitude and latitude. A point's x is
-- (its longitude - longitude) * x_scale, and its y likewise.
-- @made-by map2poly
CREATE TABLE projections (
    map TEXT NOT NULL,
    longitude REAL NOT NULL, -- of the point 0,0, in degrees east
    latitude REAL NOT NULL, -- in degrees north
    x_scale REAL NOT NULL, -- map units in a degree of longitude
    y_scale REAL NOT NULL, -- map units in a degree of latitude
    PRIMARY KEY (map)
);
