-- How each table of each map was made. It holds no clock times and no absolute paths.
-- @remarks tool version flags variant inputs hash
CREATE TABLE provenance (
    map TEXT NOT NULL,
    output TEXT NOT NULL, -- the table that was made
    run TEXT, -- for results, which run; empty for a stage table
    tool TEXT, -- the tool that made it, or that read it from a TABLE=FILE.csv
    version TEXT, -- that tool's version
    flags TEXT, -- the flags that affect the result, defaults included
    variant TEXT, -- those that were not defaults, as name=value
    inputs TEXT, -- the tables read, as table:hash
    hash TEXT, -- of a stage table's own rows, by which a later edit is noticed
    PRIMARY KEY (map, output, run)
);
