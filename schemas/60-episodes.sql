-- One row for each episode. The columns that README.md's tags do not mark as measures or origins
-- are simulate's settings, named after its flags. Times are seconds.
-- @made-by simulate
-- @results
-- @remarks variant
CREATE TABLE episodes (
    map TEXT NOT NULL,
    run TEXT NOT NULL, -- @origin a hash of `inputs` and of the settings that are not defaults
    episode INTEGER NOT NULL, -- from 0
    search TEXT NOT NULL DEFAULT 'propagate',
    hide TEXT NOT NULL DEFAULT 'farthest',
    guards INTEGER NOT NULL DEFAULT 3, -- @team
    hiders INTEGER NOT NULL DEFAULT 1, -- @team
    rules TEXT NOT NULL DEFAULT 'chase',
    motion TEXT NOT NULL DEFAULT 'path',
    duration REAL NOT NULL DEFAULT 250,
    tick REAL NOT NULL DEFAULT 0.02,
    sight TEXT NOT NULL DEFAULT '20%', -- a length or a percentage, as given
    fov REAL NOT NULL DEFAULT 90,
    rays INTEGER NOT NULL DEFAULT 0,
    speed REAL NOT NULL DEFAULT 4,
    turn REAL NOT NULL DEFAULT 200,
    hider_speed REAL NOT NULL DEFAULT 1.5,
    hider_turn REAL NOT NULL DEFAULT 2,
    hider_sight TEXT, -- empty for the guards'
    hider_fov REAL, -- empty for the guards'
    miss REAL NOT NULL DEFAULT 0,
    glance REAL NOT NULL DEFAULT 0.5,
    replan REAL NOT NULL DEFAULT 0.2,
    regrow REAL NOT NULL DEFAULT 0.004,
    lambda REAL NOT NULL DEFAULT 0.1,
    belief_every REAL NOT NULL DEFAULT 0,
    w_prob REAL NOT NULL DEFAULT 1,
    w_dist REAL NOT NULL DEFAULT 0.8,
    w_apart REAL NOT NULL DEFAULT 1,
    apart TEXT NOT NULL DEFAULT 'goals',
    exposure TEXT, -- the cell of the table `exposure`, as given; empty if there is none
    search_command TEXT, -- empty unless an outside agent plays the guards
    search_files TEXT, -- a hash of the files that it names
    hide_command TEXT,
    hide_files TEXT,
    ask_every INTEGER NOT NULL DEFAULT 1,
    seed INTEGER NOT NULL DEFAULT 1,
    label TEXT,
    delay REAL NOT NULL DEFAULT 0, -- @later
    sight_scale REAL NOT NULL DEFAULT 1, -- @later
    speed_scale REAL NOT NULL DEFAULT 1, -- @later
    hearing REAL NOT NULL DEFAULT 0, -- @later
    close REAL NOT NULL DEFAULT 1, -- @later
    door_reach REAL NOT NULL DEFAULT 1, -- @later
    reach REAL NOT NULL DEFAULT 0.5, -- @later
    notice REAL NOT NULL DEFAULT 0.8, -- @later
    call REAL NOT NULL DEFAULT 15, -- @later
    give_up REAL NOT NULL DEFAULT 30, -- @later
    clearing TEXT, -- @later the cell of the proof, as given
    margin REAL NOT NULL DEFAULT 0, -- @later
    clearance REAL NOT NULL DEFAULT 0, -- @later
    most_margin REAL NOT NULL DEFAULT 0, -- @later
    margin_leg INTEGER NOT NULL DEFAULT 0, -- @later
    variety REAL NOT NULL DEFAULT 0, -- @later
    sloppy REAL NOT NULL DEFAULT 0, -- @later
    blind TEXT NOT NULL DEFAULT 'no', -- @later
    pen TEXT NOT NULL DEFAULT 'yes', -- @later
    search_revision INTEGER, -- @later @revises(search) of that strategy's code; empty for the first
    hide_revision INTEGER, -- @later @revises(hide)
    inputs TEXT, -- @origin a hash of the map's tables that simulate can use
    variant TEXT, -- @origin the earlier stages' flags that were not defaults, and any swapped file
    alert_pct REAL, -- @measure(alert, % of the time) the share of ticks in which a guard sees a hider
    overlap_pct REAL, -- @measure(guards overlapping, % of the time) the share of ticks in which some two guards are within 0.5
    sightings INTEGER, -- @measure(sightings in an episode) how often a hider that no guard saw came into sight
    first_sight REAL, -- @measure(first sighting, s) @censored(no hider seen yet) empty if there was none
    caught INTEGER, -- @measure(hiders caught) the hiders eliminated
    finished BOOLEAN, -- @measure(share of episodes finished) whether the last hider was eliminated, or sneaked to its goal, in time
    end_time REAL, -- @measure(end of the episode, s) @censored(not all caught yet) @if(finished) when that was; otherwise the duration
    reached_unseen BOOLEAN, -- @measure(share that reached the goal unseen) whether each hider with a goal got there unseen; empty if none has one
    stops_reached INTEGER, -- @later @measure(stops reached) the stops that hiders did, seen or not
    alarms INTEGER, -- @later @measure(alarms) watchful: the chases that began when no guard was chasing or searching
    participant TEXT, -- @later @origin the code of whoever played it in a study
    rating REAL, -- @later @measure(rating, from 1 to 7) their answer to the study's question
    cleared_pct REAL, -- @later @measure(floor cleared, %) where, at the end, no hider can be that was never seen
    cleared_time REAL, -- @later @measure(time to clear, s) @censored(not cleared yet) @with(cleared_pct) when that became the whole floor; empty if never
    closest REAL, -- @later @measure(closest approach) the least straight distance between a hider and a guard that walks
    impossible BOOLEAN, -- @later @measure(share proved impossible) whether a sneak showed that no route exists; 0 if it found one, or merely none
    greatest_margin REAL, -- @later @measure(greatest margin, s) with --most-margin: the greatest for which a sneak found a route
    PRIMARY KEY (map, run, episode)
);

-- The place in a study of each game that a participant played.
-- @made-by liveview --study
-- @results
CREATE TABLE trials (
    map TEXT NOT NULL,
    run TEXT NOT NULL,
    episode INTEGER NOT NULL, -- a hash of the participant's code
    participant TEXT NOT NULL,
    sequence INTEGER NOT NULL, -- which of the balanced orders they had, from 0
    trial INTEGER NOT NULL, -- its place in that, from 1
    condition TEXT NOT NULL, -- its row of the study's file, as column=value
    question TEXT, -- that `rating` answers
    PRIMARY KEY (map, run, episode)
);

-- What happened in each episode, in order.
--   sighted     guard `agent` sees hider `target` at x, y; no guard saw it a tick ago
--   lost        no guard sees hider `target` any more; guard `agent` saw it last, at x, y
--   eliminated  guard `agent` puts hider `target` out, at x, y
--   goal        `agent` sets off for x, y, which is the `text` (segment, spot...) with id `target`
--   bark        `agent`, at x, y, states its intention: `text`
--   heard       guard `agent` starts to hear hider `target` (empty for another noise) at x, y
--   state       `agent`, at x, y, is now in the state `text`
--   reached     hider `agent` has done stop `target` of its mission (from 0), `text`, at x, y
--   blocked     hider `agent` finds no route to stop `target`, and could get as far as x, y; `text` says why
--   obstacle    what is in its way, at x, y: `text`, which is guard `target` or a door
-- @made-by simulate
-- @results
CREATE TABLE events (
    map TEXT NOT NULL,
    run TEXT NOT NULL,
    episode INTEGER NOT NULL,
    seq INTEGER NOT NULL, -- its place among all of the episode's events, kept or not
    t REAL NOT NULL,
    kind TEXT NOT NULL,
    team TEXT NOT NULL CHECK (team IN ('guard', 'hider')), -- of `agent`
    agent INTEGER NOT NULL,
    target INTEGER,
    x REAL,
    y REAL,
    text TEXT,
    PRIMARY KEY (map, run, episode, seq)
);

-- With --trace: every agent at the start of every tick. A hider's rows end with its elimination.
-- @made-by simulate --trace
-- @results
CREATE TABLE trace (
    map TEXT NOT NULL,
    run TEXT NOT NULL,
    episode INTEGER NOT NULL,
    t REAL NOT NULL,
    team TEXT NOT NULL CHECK (team IN ('guard', 'hider')),
    agent INTEGER NOT NULL, -- from 0 in its team
    x REAL NOT NULL,
    y REAL NOT NULL,
    heading REAL NOT NULL, -- degrees from +x toward +y, in (-180, 180]
    seen BOOLEAN NOT NULL DEFAULT 0, -- by an agent of the other team
    PRIMARY KEY (map, run, episode, t, team, agent)
);

-- With --trace: how each team sees, with percentages and defaults worked out. For a team with rows
-- in `bodies`, it is the longest range and the widest angle of those that walk.
-- @made-by simulate --trace
-- @results
CREATE TABLE cones (
    map TEXT NOT NULL,
    run TEXT NOT NULL,
    episode INTEGER NOT NULL,
    team TEXT NOT NULL CHECK (team IN ('guard', 'hider')),
    sight REAL NOT NULL, -- the range, in map units
    fov REAL NOT NULL, -- the whole angle, in degrees
    rays INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (map, run, episode, team)
);

-- With --trace, for a team with rows in `bodies`: how each of its agents sees.
-- @made-by simulate --trace
-- @results
CREATE TABLE own_cones (
    map TEXT NOT NULL,
    run TEXT NOT NULL,
    episode INTEGER NOT NULL,
    team TEXT NOT NULL CHECK (team IN ('guard', 'hider')),
    agent INTEGER NOT NULL,
    sight REAL NOT NULL,
    fov REAL NOT NULL,
    PRIMARY KEY (map, run, episode, team, agent)
);

-- With --trace: the things that each overlay puts a value on. An overlay is what a strategy or a
-- measure has to show: "open" on doors, "awareness" on guards, "belief" on cells.
-- @made-by simulate --trace
-- @results
CREATE TABLE overlay_items (
    map TEXT NOT NULL,
    run TEXT NOT NULL,
    episode INTEGER NOT NULL,
    overlay TEXT NOT NULL,
    item INTEGER NOT NULL, -- the id of the segment, guard or door; otherwise from 0
    shape TEXT NOT NULL CHECK (shape IN ('segment', 'point', 'cell', 'guard', 'door')),
    x REAL, -- of a point, or the centre of a cell
    y REAL,
    side REAL, -- of a cell
    PRIMARY KEY (map, run, episode, overlay, item)
);

-- With --trace: the changes of those values. Each is 0 until its first row and holds until its next.
-- @made-by simulate --trace
-- @results
CREATE TABLE overlays (
    map TEXT NOT NULL,
    run TEXT NOT NULL,
    episode INTEGER NOT NULL,
    overlay TEXT NOT NULL,
    t REAL NOT NULL,
    item INTEGER NOT NULL,
    value REAL NOT NULL, -- from 0 to 1, rounded to hundredths
    PRIMARY KEY (map, run, episode, overlay, t, item)
);

-- With --trace: the guards' belief, sampled every 0.2 s and whenever a search or a chase starts.
-- A segment's value is 0 until its first row and holds until its next. All are 0 in a chase.
-- @made-by simulate --trace
-- @results
CREATE TABLE beliefs (
    map TEXT NOT NULL,
    run TEXT NOT NULL,
    episode INTEGER NOT NULL,
    t REAL NOT NULL,
    segment INTEGER NOT NULL,
    value REAL NOT NULL, -- from 0 to 1, rounded to hundredths
    PRIMARY KEY (map, run, episode, t, segment)
);

-- With --trace: what team mates told each other.
-- @made-by simulate --trace
-- @results
CREATE TABLE messages (
    map TEXT NOT NULL,
    run TEXT NOT NULL,
    episode INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    t REAL NOT NULL, -- when it arrived, a tick after it was sent
    team TEXT NOT NULL CHECK (team IN ('guard', 'hider')),
    sender INTEGER NOT NULL,
    receiver INTEGER, -- empty for the whole team
    text TEXT,
    number REAL,
    x REAL,
    y REAL,
    PRIMARY KEY (map, run, episode, seq)
);

-- With --exposure: how much the guards see of the centre of each walkable cell.
-- @made-by simulate --exposure CELL
-- @results
CREATE TABLE exposure (
    map TEXT NOT NULL,
    run TEXT NOT NULL,
    episode INTEGER NOT NULL,
    x REAL NOT NULL,
    y REAL NOT NULL,
    seen_pct REAL NOT NULL, -- the share of ticks in which some guard sees it
    longest_unseen REAL NOT NULL, -- seconds; the duration for a blind spot
    cell REAL, -- the side of the cell
    PRIMARY KEY (map, run, episode, y, x)
);
