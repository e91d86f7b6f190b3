-- Places from which, looking all round, every spot (or the whole floor) is seen.
-- @made-by coverpoints
-- @counts point
CREATE TABLE coverpoints (
    map TEXT NOT NULL,
    point INTEGER NOT NULL,
    x REAL NOT NULL,
    y REAL NOT NULL,
    contour INTEGER NOT NULL DEFAULT 0, -- its group of points, joined by seeing two spots in common
    seq INTEGER NOT NULL DEFAULT 0, -- its turn in a walk of that contour
    PRIMARY KEY (map, point)
);

-- Which spots each coverage point sees.
-- @made-by coverpoints
CREATE TABLE covers (
    map TEXT NOT NULL,
    point INTEGER NOT NULL,
    spot INTEGER NOT NULL,
    PRIMARY KEY (map, point, spot)
);

-- How good the coverage points are. The targets are the spots, or with --cover floor the walkable
-- centres of the cells.
-- @made-by coverpoints
CREATE TABLE coverage (
    map TEXT NOT NULL,
    spots INTEGER NOT NULL, -- the number of targets
    points INTEGER NOT NULL, -- the number of coverage points
    lower_bound INTEGER, -- proven: no fewer candidates see as many targets
    contours INTEGER,
    covered INTEGER, -- the targets that the points see, which is all that any candidate sees
    covered_pct REAL,
    cover TEXT NOT NULL DEFAULT 'spots' CHECK (cover IN ('spots', 'floor')), -- what the targets are
    cell REAL, -- in map units
    sight REAL, -- in map units
    PRIMARY KEY (map)
);

-- The targets that no coverage point sees.
-- @made-by coverpoints
-- @counts point
CREATE TABLE uncovered (
    map TEXT NOT NULL,
    point INTEGER NOT NULL,
    x REAL NOT NULL,
    y REAL NOT NULL,
    PRIMARY KEY (map, point)
);

-- The only places where coverage points may stand: camera mounts, say.
-- @counts candidate
CREATE TABLE candidates (
    map TEXT NOT NULL,
    candidate INTEGER NOT NULL,
    x REAL NOT NULL,
    y REAL NOT NULL,
    PRIMARY KEY (map, candidate)
);
