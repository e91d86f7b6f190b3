-- The road map: straight edges in the walk layer, which are joined where their ends are equal.
-- @made-by skeletonize
-- @counts edge
CREATE TABLE skeleton (
    map TEXT NOT NULL,
    edge INTEGER NOT NULL,
    x1 REAL NOT NULL,
    y1 REAL NOT NULL,
    x2 REAL NOT NULL,
    y2 REAL NOT NULL,
    PRIMARY KEY (map, edge)
);

-- The road map cut into short pieces, each of which holds one value of the guards' belief. Segments
-- that share an end exactly are neighbours.
-- @made-by segmentize
-- @counts segment
CREATE TABLE segments (
    map TEXT NOT NULL,
    segment INTEGER NOT NULL,
    x1 REAL NOT NULL,
    y1 REAL NOT NULL,
    x2 REAL NOT NULL,
    y2 REAL NOT NULL,
    PRIMARY KEY (map, segment)
);

-- Places to hide.
-- @made-by hidespots
-- @counts spot
CREATE TABLE spots (
    map TEXT NOT NULL,
    spot INTEGER NOT NULL,
    kind TEXT, -- free text; hidespots writes convex or reflex (the corner that it is by) or edge
    x REAL NOT NULL,
    y REAL NOT NULL,
    PRIMARY KEY (map, spot)
);
