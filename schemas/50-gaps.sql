-- Path segments of NPCs that were seen. In one segment, position or heading changes, never both.
-- gaplabel also makes this table from `tracks` or a `trace`.
-- @counts observation
CREATE TABLE observations (
    map TEXT NOT NULL,
    observation INTEGER NOT NULL,
    npc TEXT NOT NULL DEFAULT 'npc',
    t1 REAL NOT NULL,
    x1 REAL NOT NULL,
    y1 REAL NOT NULL,
    heading1 REAL, -- empty if it was not seen
    t2 REAL NOT NULL,
    x2 REAL NOT NULL,
    y2 REAL NOT NULL,
    heading2 REAL,
    speed REAL, -- this NPC's, instead of --speed
    period REAL, -- this NPC's, instead of --period
    source TEXT CHECK (source IN ('tracks', 'trace')), -- empty unless gaplabel made the row
    PRIMARY KEY (map, observation)
);

-- A plain log of positions, in any order. A row without x and y says that the NPC was lost.
-- @counts sample
CREATE TABLE tracks (
    map TEXT NOT NULL,
    sample INTEGER NOT NULL,
    npc TEXT NOT NULL DEFAULT 'npc',
    t REAL NOT NULL,
    x REAL,
    y REAL,
    heading REAL,
    PRIMARY KEY (map, sample)
);

-- Where the NPCs really were, to score the routes against.
-- @counts sample
CREATE TABLE truth (
    map TEXT NOT NULL,
    sample INTEGER NOT NULL,
    npc TEXT NOT NULL DEFAULT 'npc',
    t REAL NOT NULL,
    x REAL, -- empty, with y, if it is not known
    y REAL,
    PRIMARY KEY (map, sample)
);

-- Negative knowledge: the rectangle with these opposite corners was empty from t1 to t2, inclusive.
-- @counts absence
CREATE TABLE absences (
    map TEXT NOT NULL,
    absence INTEGER NOT NULL,
    npc TEXT, -- empty: of every NPC
    t1 REAL NOT NULL,
    t2 REAL NOT NULL,
    x1 REAL NOT NULL,
    y1 REAL NOT NULL,
    x2 REAL NOT NULL,
    y2 REAL NOT NULL,
    source TEXT CHECK (source IN ('trace')), -- empty unless gaplabel made the row
    PRIMARY KEY (map, absence)
);

-- Rectangles that the player has not seen, in which obstacles count as free.
-- @counts area
CREATE TABLE unknown (
    map TEXT NOT NULL,
    area INTEGER NOT NULL,
    npc TEXT, -- empty: for every NPC
    x1 REAL NOT NULL,
    y1 REAL NOT NULL,
    x2 REAL NOT NULL,
    y2 REAL NOT NULL,
    source TEXT CHECK (source IN ('trace')), -- empty unless gaplabel made the row
    PRIMARY KEY (map, area)
);

-- Points whose tiles an NPC might go out of its way for.
-- @counts interest
CREATE TABLE interests (
    map TEXT NOT NULL,
    interest INTEGER NOT NULL,
    x REAL NOT NULL,
    y REAL NOT NULL,
    PRIMARY KEY (map, interest)
);

-- The times for which an NPC was out of sight. All times are seconds.
-- @made-by gaplabel
CREATE TABLE gaps (
    map TEXT NOT NULL,
    gap INTEGER NOT NULL,
    npc TEXT,
    t1 REAL NOT NULL, -- widened by --time-tolerance, as is t2
    t2 REAL NOT NULL,
    dt REAL NOT NULL, -- t2 - t1; on the grid, rounded down to whole steps
    dt_min REAL NOT NULL, -- the shortest walk, absences aside
    tiles INTEGER NOT NULL, -- how many are possible
    x1 REAL, -- where the NPC was lost
    y1 REAL,
    x2 REAL, -- where it was found
    y2 REAL,
    cell REAL NOT NULL DEFAULT 1, -- the side of a tile
    step REAL NOT NULL DEFAULT 1, -- the time between two rows of `steps`
    walks INTEGER, -- feasible walks; empty from 2^53 up, and under --moves any
    log10_walks REAL, -- empty under --moves any
    expected TEXT, -- the style that the NPC's observed segments suggest
    via_t1 REAL, -- the first and last times at which it can be at --via
    via_t2 REAL,
    volume REAL, -- tile-seconds in which it can be
    volume_before REAL, -- the same, had there been no absences
    truth_samples INTEGER, -- true positions known in the gap
    truth_outside INTEGER, -- those of them that the labels call impossible
    PRIMARY KEY (map, gap)
);

-- Each gap's possible tiles. Tile (col, row) starts at (col * cell, row * cell).
-- @made-by gaplabel
CREATE TABLE tiles (
    map TEXT NOT NULL,
    gap INTEGER NOT NULL,
    col INTEGER NOT NULL,
    "row" INTEGER NOT NULL,
    la REAL NOT NULL, -- the least time from the gap's start to here
    lb REAL NOT NULL, -- the least time from here to its end
    wait REAL NOT NULL, -- dt - la - lb
    likelihood REAL, -- the weighted share of walks that are here, averaged over the gap's steps
    interest BOOLEAN, -- whether it is an interest tile
    PRIMARY KEY (map, gap, col, "row")
);

-- When each tile is possible, ends included, on the observations' clock. A tile has one row, or
-- several where absences cut holes in its times.
-- @made-by gaplabel
CREATE TABLE windows (
    map TEXT NOT NULL,
    gap INTEGER NOT NULL,
    col INTEGER NOT NULL,
    "row" INTEGER NOT NULL,
    t1 REAL NOT NULL,
    t2 REAL NOT NULL,
    PRIMARY KEY (map, gap, col, "row", t1)
);

-- With --each-time: the weighted share of walks that are on a tile at each step.
-- @made-by gaplabel
CREATE TABLE occupancy (
    map TEXT NOT NULL,
    gap INTEGER NOT NULL,
    t REAL NOT NULL,
    col INTEGER NOT NULL,
    "row" INTEGER NOT NULL,
    likelihood REAL NOT NULL,
    PRIMARY KEY (map, gap, t, col, "row")
);

-- Ways to fill each gap. Moves and waits add up to the gap's steps.
-- @made-by gaplabel
CREATE TABLE routes (
    map TEXT NOT NULL,
    gap INTEGER NOT NULL,
    route INTEGER NOT NULL,
    style TEXT NOT NULL,
    moves INTEGER NOT NULL,
    waits INTEGER NOT NULL, -- steps spent standing
    turns INTEGER NOT NULL, -- changes of direction between two moves, other than reversals
    reversals INTEGER NOT NULL, -- steps straight back
    error REAL, -- the mean distance from the true positions, where they are known
    note TEXT, -- why it falls short of its style, if it does
    PRIMARY KEY (map, gap, route)
);

-- Each route's tile at the gap's start and after every step, on the observations' clock. Steady and
-- smooth routes have more rows: they run straight from each to the next.
-- @made-by gaplabel
CREATE TABLE steps (
    map TEXT NOT NULL,
    gap INTEGER NOT NULL,
    route INTEGER NOT NULL,
    t REAL NOT NULL,
    col INTEGER NOT NULL,
    "row" INTEGER NOT NULL,
    x REAL, -- @later where it is, in the styles steady and smooth
    y REAL, -- @later
    PRIMARY KEY (map, gap, route, t)
);

-- How well each style predicts the truth, over the gaps in which it is known. The baseline, `line`, is
-- a straight line at one speed, through walls if need be.
-- @made-by gaplabel
CREATE TABLE scores (
    map TEXT NOT NULL,
    style TEXT NOT NULL,
    gaps INTEGER NOT NULL,
    error_mean REAL NOT NULL, -- of each gap's mean `error` in this style
    error_sd REAL,
    best_pct REAL NOT NULL, -- the gaps in which no style did better
    PRIMARY KEY (map, style)
);
