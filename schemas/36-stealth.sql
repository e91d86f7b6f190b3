-- One agent's own figures, in map units, seconds and degrees. An empty cell means the flag's value.
-- A guard of speed 0 is a camera. Write it by hand, or with map2poly --preset stealth.
-- @counts agent
CREATE TABLE bodies (
    map TEXT NOT NULL,
    team TEXT NOT NULL DEFAULT 'guard' CHECK (team IN ('guard', 'hider')),
    agent INTEGER NOT NULL, -- its number in its team
    name TEXT,
    speed REAL,
    run_speed REAL, -- of a watchful guard in a chase; empty for its speed
    turn REAL,
    sight REAL,
    fov REAL,
    hearing REAL,
    pan REAL, -- the whole angle through which a camera swings
    period REAL, -- the time of one swing, there and back
    PRIMARY KEY (map, team, agent)
);

-- Polygons that change how a hider in them is noticed. Where they overlap, the highest id holds.
-- @counts zone
CREATE TABLE zones (
    map TEXT NOT NULL,
    zone INTEGER NOT NULL,
    name TEXT,
    visibility REAL NOT NULL DEFAULT 1, -- multiplies the range at which guards see it
    loudness REAL NOT NULL DEFAULT 1, -- multiplies the range at which they hear it
    PRIMARY KEY (map, zone)
);

-- The corners of each zone, in order round it.
-- @counts seq
CREATE TABLE zone_points (
    map TEXT NOT NULL,
    zone INTEGER NOT NULL DEFAULT 0,
    seq INTEGER NOT NULL,
    x REAL NOT NULL,
    y REAL NOT NULL,
    PRIMARY KEY (map, zone, seq)
);

-- Lines across passages, from wall to wall. A closed door stops sight.
-- @counts door
CREATE TABLE doors (
    map TEXT NOT NULL,
    door INTEGER NOT NULL,
    name TEXT,
    x1 REAL NOT NULL,
    y1 REAL NOT NULL,
    x2 REAL NOT NULL,
    y2 REAL NOT NULL,
    "key" TEXT, -- what a hider must hold to pass; empty if the door has no lock
    PRIMARY KEY (map, door)
);

-- Each hider's mission: the places that it visits, in order.
-- @counts seq
CREATE TABLE stops (
    map TEXT NOT NULL,
    hider INTEGER NOT NULL DEFAULT 0,
    seq INTEGER NOT NULL,
    name TEXT,
    x REAL NOT NULL,
    y REAL NOT NULL,
    wait REAL NOT NULL DEFAULT 0, -- seconds to stand there
    "key" TEXT, -- what it holds from then on
    PRIMARY KEY (map, hider, seq)
);

-- What pictures name and tell apart, and the rules ignore: rooms, and each kind of low wall.
-- The rings of one kind of low wall are filled together, by the even-odd rule.
-- @counts seq
CREATE TABLE scenery (
    map TEXT NOT NULL,
    ring INTEGER NOT NULL DEFAULT 0,
    seq INTEGER NOT NULL,
    kind TEXT NOT NULL, -- "room", or the name that chose a low wall: "glass", "desk"
    name TEXT, -- of a room
    x REAL NOT NULL,
    y REAL NOT NULL,
    PRIMARY KEY (map, ring, seq)
);
