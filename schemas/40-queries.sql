-- Places to look from.
-- @counts point
CREATE TABLE points (
    map TEXT NOT NULL,
    point INTEGER NOT NULL,
    x REAL NOT NULL,
    y REAL NOT NULL,
    heading REAL, -- the middle of this point's cone, instead of --heading
    PRIMARY KEY (map, point)
);

-- What each point sees of the sight layer.
-- @made-by isovist
CREATE TABLE isovists (
    map TEXT NOT NULL,
    point INTEGER NOT NULL,
    area REAL, -- empty for a point in a wall
    perimeter REAL,
    x REAL, -- the point
    y REAL,
    problem TEXT, -- why there is no answer
    PRIMARY KEY (map, point)
);

-- Each visibility polygon, anticlockwise with y up. Arcs are chords of 2 degrees or less.
-- @made-by isovist
-- @counts seq
CREATE TABLE outlines (
    map TEXT NOT NULL,
    point INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    x REAL NOT NULL,
    y REAL NOT NULL,
    PRIMARY KEY (map, point, seq)
);

-- Whether the first point of each pair sees the second.
-- @made-by isovist
CREATE TABLE sightlines (
    map TEXT NOT NULL,
    pair INTEGER NOT NULL,
    visible BOOLEAN, -- 0 too if a point is in a wall
    problem TEXT, -- which point is in a wall
    PRIMARY KEY (map, pair)
);

-- The shortest path in the walk layer between the points of each pair.
-- @made-by findpath
CREATE TABLE paths (
    map TEXT NOT NULL,
    pair INTEGER NOT NULL,
    length REAL, -- empty where there is none
    problem TEXT, -- why there is none
    PRIMARY KEY (map, pair)
);

-- Each path's start, the corners where it turns, and its end.
-- @made-by findpath
-- @counts seq
CREATE TABLE waypoints (
    map TEXT NOT NULL,
    pair INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    x REAL NOT NULL,
    y REAL NOT NULL,
    PRIMARY KEY (map, pair, seq)
);
