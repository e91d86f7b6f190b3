-- Pairs of points, for findpath and isovist. Write it by hand, or give map2poly a MovingAI .scen.
-- @counts pair
CREATE TABLE pairs (
    map TEXT NOT NULL,
    pair INTEGER NOT NULL,
    x1 REAL NOT NULL,
    y1 REAL NOT NULL,
    x2 REAL NOT NULL,
    y2 REAL NOT NULL,
    PRIMARY KEY (map, pair)
);
