-- Where agents start, instead of at random. Write it by hand, or with map2poly --guards --hiders.
-- @counts agent
CREATE TABLE starts (
    map TEXT NOT NULL,
    team TEXT NOT NULL CHECK (team IN ('guard', 'hider')),
    agent INTEGER NOT NULL, -- its number in its team
    x REAL NOT NULL,
    y REAL NOT NULL,
    heading REAL, -- degrees from +x toward +y; empty if any will do
    PRIMARY KEY (map, team, agent)
);

-- The waypoints that each guard visits, round and round. Write it by hand, or with
-- map2poly --patrols.
-- @counts seq
CREATE TABLE patrols (
    map TEXT NOT NULL,
    guard INTEGER NOT NULL DEFAULT 0,
    seq INTEGER NOT NULL, -- the waypoint's place in the round
    x REAL NOT NULL,
    y REAL NOT NULL,
    wait REAL NOT NULL DEFAULT 0, -- seconds to stand there
    heading REAL, -- the way to face while waiting; empty to keep facing ahead
    PRIMARY KEY (map, guard, seq)
);

-- Where each hider wants to get to. Write it by hand.
-- @counts hider
CREATE TABLE goals (
    map TEXT NOT NULL,
    hider INTEGER NOT NULL,
    x REAL NOT NULL,
    y REAL NOT NULL,
    PRIMARY KEY (map, hider)
);
