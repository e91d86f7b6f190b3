#!/usr/bin/env bats
# The three containers, and what every stage does with them.
load helpers
load tables

setup() {
    common_setup
    two_rooms >rooms.sk
}

@test "tables come in schema order, rows by map and key, numbers in their shortest form" {
    run tablecat < <(stream zoo map,v m,1.50
        stream spots y,spot,map,x 1e-1,10,b,2.50 +3,9,b,-0 0.30000000000000004,0,a,1e3)
    assert_output "#skulk 1
#table spots
map,spot,kind,x,y
a,0,,1000,0.30000000000000004
b,9,,0,3
b,10,,2.5,0.1
#table zoo
map,v
m,1.50
#end"
}

@test "every container holds the same content, unknown tables and columns included" {
    {
        segmentize rooms.sk
        stream spots 'map,x,y,my note,"a""b"' '"#1, ""x""",1,2,007,1.5' $'"two\nlines",1,2," pad ",=A1' 'é,1,2,,-5'
        stream order map,select room,z room,a room,a room,12345678901234567890
        stream notes who,what me,this map,room
        stream segments map,segment,x1,y1,x2,y2
    } | tablecat >all.sk
    tablecat all.sk -o all.db
    tablecat all.db -o all/
    tablecat all --db other.db
    for container in all.db all other.db; do
        tablecat "$container" | cmp - all.sk
    done
    tablecat all.sk all.db all | cmp - all.sk
    run tablecat all.db --table order
    assert_output $'map,select\nroom,z\nroom,a\nroom,a\nroom,12345678901234567890'
    run sqlite3 all.db 'SELECT typeof("my note"), typeof("a""b") FROM spots LIMIT 1' \
        'PRAGMA user_version' 'PRAGMA application_id'
    assert_output $'text|real\n1\n1936419947'
}

@test "a stage gives the same bytes from each container, and in a database" {
    segmentize rooms.sk | hidespots >expected.sk
    tablecat rooms.sk -o rooms.db
    tablecat rooms.sk -o rooms/
    segmentize rooms | hidespots | cmp - expected.sk
    run segmentize --db rooms.db
    assert_success
    assert_output ''
    hidespots --db rooms.db
    tablecat rooms.db | cmp - expected.sk
    segmentize rooms.sk | hidespots --db piped.db
    tablecat --db piped.db --table spots | cmp - <(tablecat expected.sk --table spots)
}

@test "with --db, a piped stream is read, and any other standard input is left alone" {
    tablecat rooms.sk --map cell -o rooms.db
    (sleep 0.3 && tablecat rooms.sk --map room) | timeout 60 segmentize --db rooms.db
    tablecat rooms.db | cmp - <(segmentize rooms.sk)
    printf '%s\n' cell room | while read -r map; do hidespots --db rooms.db --map "$map"; done
    assert_equal "$(tablecat rooms.db --table spots | field map | uniq | xargs)" "cell room"
    mkfifo idle
    timeout 60 segmentize --db rooms.db <>idle
}

@test "a stream cut anywhere is an error, and prints nothing" {
    size=$(wc -c <rooms.sk)
    for length in 9 20 41 60 $((size - 9)) $((size - 5)) $((size - 2)); do
        head -c "$length" rooms.sk >cut.sk
        refuses 1 "cut short" tablecat cut.sk
    done
    refuses 1 "cut short" tablecat < <(head -n 5 rooms.sk && cat rooms.sk)
    refuses 1 "segmentize: standard input is empty: did an earlier stage fail?" segmentize </dev/null
}

@test "a file that is no dataset is named, with what to do" {
    echo x,y >plain.csv
    refuses 1 "TABLE=FILE.csv" tablecat plain.csv
    gzip <rooms.sk >rooms.gz
    refuses 1 "rooms.gz: it is compressed" tablecat rooms.gz
    refuses 1 "cannot open absent.sk" tablecat absent.sk
    refuses 1 "cannot open absent.db" segmentize --db absent.db </dev/null
    [ ! -e absent.db ]
    mkdir empty
    refuses 1 "no NAME.csv files" tablecat empty
    refuses 1 "needs a newer skulk" tablecat <<<$'#skulk 2\n#end'
    refuses 1 "cannot name a table" tablecat -o out/ < <(stream ../up map a)
    refuses 1 'standard input:4: x is "nan", not a number' tablecat < <(stream spots map,x,y a,nan,1)
    refuses 1 'spots has map "a", spot 0 twice' tablecat < <(stream spots map,spot,x,y a,0,1,1 a,0,2,2)
}

@test "a database that is damaged, newer or someone else's is refused and left alone" {
    tablecat rooms.sk -o rooms.db
    head -c 5000 rooms.db >cut.db
    refuses 1 "damaged or cut short" tablecat cut.db
    sqlite3 rooms.db 'PRAGMA user_version = 2'
    refuses 1 "needs a newer skulk" tablecat rooms.db
    sqlite3 theirs.db 'CREATE TABLE accounts (name)'
    cp theirs.db before
    refuses 1 "not skulk's" tablecat rooms.sk -o theirs.db
    refuses 1 "not skulk's" tablecat rooms.sk --db theirs.db
    cmp theirs.db before
    refuses 1 "not a SQLite database" segmentize --db rooms.sk
}

@test "a missing table names the tool that makes it" {
    refuses 1 'segmentize: no table "skeleton": run skeletonize first' segmentize < <(tablecat rooms.sk --only vertices)
    refuses 1 'no table "spots": run hidespots first' tablecat rooms.sk --table spots
    refuses 1 'map "cell" has no rows in table "skeleton"' segmentize \
        <(tablecat rooms.sk --only vertices) <(tablecat rooms.sk --map room)
}

@test "inputs must agree on a stage table, while results merge" {
    refuses 1 'disagree on table "skeleton" of map "room"' tablecat rooms.sk <(stream skeleton map,x1,y1,x2,y2 room,3,3,7,4)
    header=map,run,episode,variant,alert_pct
    stream episodes $header a,r,1,,5 a,r,0,,4 >one.sk
    stream episodes $header a,r,1,prune=2,5 a,r,2,,6 >two.sk
    stream episodes $header a,r,2,,7 >clash.sk
    assert_equal "$(tablecat one.sk two.sk --table episodes | field alert_pct | xargs)" "4 5 6"
    assert_equal "$(tablecat one.sk --table episodes | field guards | xargs)" "3 3"
    refuses 1 "their alert_pct differs" tablecat two.sk clash.sk
    tablecat one.sk --db study.db
    tablecat --db study.db <two.sk
    refuses 1 "holds different episodes" tablecat clash.sk --db study.db
    tablecat study.db | cmp - <(tablecat one.sk two.sk)
}

@test "a swapped table finds columns by name, counts its ids and skips other maps" {
    printf '%s\n' y2,x2,map,y1,x1 3,2,room,3,1 9,9,elsewhere,8,8 1,2,cell,1,1 4,2,room,3,2 >mine.csv
    run segmentize -q - "skeleton=$PWD/mine.csv" --table skeleton <rooms.sk
    assert_output $'map,edge,x1,y1,x2,y2\ncell,0,1,1,2,1\nroom,0,1,3,2,3\nroom,1,2,3,2,4'
    segmentize skeleton=mine.csv < <(cat rooms.sk) >swapped.sk
    segmentize rooms.sk "skeleton=$PWD/mine.csv" | cmp - swapped.sk
    grep -q skeleton=mine.csv swapped.sk
    tablecat rooms.sk -o rooms.db
    segmentize --db rooms.db skeleton=mine.csv
    tablecat rooms.db | cmp - swapped.sk
}

@test "a swapped table may leave out the map only when there is one" {
    printf '%s\n' x1,y1,x2,y2 1,1,2,1 >mine.csv
    run segmentize rooms.sk skeleton=mine.csv --map cell --table segments
    assert_output $'map,segment,x1,y1,x2,y2\ncell,0,1,1,2,1'
    refuses 1 "there are 2 maps (cell, room)" segmentize rooms.sk skeleton=mine.csv
    printf '%s\n' map,x1,y1,x2,y2 Room,1,1,2,1 cell,1,1,2,1 >mine.csv
    refuses 1 "no rows for map room; its maps are cell, Room" segmentize rooms.sk skeleton=mine.csv
    echo room,1,1,3,1 >>mine.csv
    run segmentize rooms.sk skeleton=mine.csv -o out.sk
    assert_line 'segmentize: warning: skipped the rows of map "Room": if they are meant for "room", spell it so'
    cp rooms.sk a=b
    tablecat ./a=b | cmp - <(tablecat rooms.sk)
    run segmentize rooms.sk skelton=mine.csv --map cell -o out.sk
    assert_output --partial 'warning: no tool reads a table "skelton"'
}

@test "--map works on those maps, and a database keeps its others" {
    assert_equal "$(segmentize rooms.sk --map cell --table vertices | field map | sort -u)" cell
    segmentize rooms.sk -o rooms.db
    segmentize --db rooms.db --map room --length 1
    assert_equal "$(tablecat rooms.db --table segments | field map | xargs)" "cell room room room room"
    segmentize rooms.db --map cell --length 1 -o rooms.db
    assert_equal "$(tablecat rooms.db --table segments | field map | xargs)" "cell cell room room room room"
    refuses 1 'there is no map "hall"; the others are room' tablecat rooms.sk --map cell,hall
    run tablecat --map 'a,b' --table t < <(stream t map '"a,b"' c)
    assert_output $'map\n"a,b"'
}

@test "provenance has the version, the flags and the hash of what was read" {
    segmentize rooms.sk --length 1.0 --threads 1 --map room --table provenance >made.csv
    assert_equal "$(field flags <made.csv)" "'--length 1"
    assert_equal "$(field variant <made.csv)" "length=1"
    assert_equal "segmentize (skulk) $(field version <made.csv)" "$(segmentize --version)"
    assert_regex "$(field inputs <made.csv)" '^skeleton:[0-9a-f]{16}$'
    segmentize rooms.sk --length 1 | segmentize --length 2 | cmp - <(segmentize rooms.sk)
}

@test "a table made from one that has since changed gets a warning" {
    skeletonize rooms.sk -o rooms.db
    run segmentize --db rooms.db
    assert_output ''
    sqlite3 rooms.db "UPDATE vertices SET x = 11 WHERE x = 10"
    run segmentize --db rooms.db --quiet
    assert_success
    assert_output 'segmentize: warning: map "room": table "skeleton" is stale: it was made from "vertices", which has changed since; run skeletonize again'
}

@test "writing over a directory or database drops skulk's old tables and keeps the user's" {
    mkdir out
    echo keep >out/readme.txt
    printf '%s\n' map,x,y room,1,1 >out/points.csv
    hidespots rooms.sk -o out/
    segmentize rooms.sk -o out
    assert_equal "$(cd out && echo .[!.]* *)" ".[!.]* points.csv provenance.csv readme.txt segments.csv skeleton.csv vertices.csv"
    hidespots rooms.sk -o out.db
    sqlite3 out.db 'CREATE TABLE mine (a)'
    segmentize rooms.sk -o out.db
    assert_equal "$(tablecat out.db --list | field table | uniq | xargs)" "vertices skeleton segments provenance mine"
}

@test "a write that fails leaves the old output whole, and nothing beside it" {
    mkdir place
    segmentize rooms.sk --length 0.001 >big.sk
    for old in place/old.sk place/old.db place/old/; do
        tablecat rooms.sk -o $old
        for target in $old ${old/old/new}; do
            refuses 1 "" bash -c "ulimit -f 100; tablecat big.sk -o $target"
        done
        tablecat $old | cmp - <(tablecat rooms.sk)
    done
    assert_equal "$(find place -mindepth 1 -printf '%P\n' | LC_ALL=C sort | xargs)" "old old.db old.sk old/skeleton.csv old/vertices.csv"
    refuses 1 "No space left" bash -c 'tablecat rooms.sk >/dev/full'
    refuses 1 "cannot write absent/out.sk" tablecat rooms.sk -o absent/out.sk
}

@test "a directory whose writer died after committing is completed by the next reader" {
    hidespots rooms.sk -o out/
    segmentize rooms.sk -o out/.skulk-committed/
    : >out/.skulk-committed/spots.csv
    mv out/.skulk-committed/segments.csv out/
    tablecat out | cmp - <(segmentize rooms.sk)
    [ ! -e out/.skulk-committed ]
}

@test "an output may be its own input, or a link" {
    segmentize rooms.sk >expected.sk
    chmod 600 rooms.sk
    ln -s rooms.sk link.sk
    segmentize link.sk -o link.sk
    cmp rooms.sk expected.sk
    assert_equal "$(stat -c %a rooms.sk)" 600
}

@test "a closed pipe ends a tool quietly" {
    run bash -c "trap '' PIPE; segmentize rooms.sk --length 0.001 | head -n 1"
    assert_output '#skulk 1'
}

@test "on a terminal, a stage prints its usage or its tables' sizes" {
    run on_terminal segmentize
    assert_failure 2
    assert_line --partial "Usage: segmentize"
    run on_terminal "segmentize rooms.sk"
    assert_line --regexp '^segments +3$'
    refute_output --partial '#skulk'
}

@test "bad usage exits 2, and says how to mend it" {
    refuses 2 "unknown flag --len: did you mean --length?" segmentize --len 1
    refuses 2 "--length needs a value" segmentize --length --quiet
    refuses 2 '--length is "nan", not a number' segmentize --length nan
    refuses 2 "--length is 0, but must be above 0" segmentize --length=0
    refuses 2 "--threads is 0, but must be from 1 to 1024" segmentize --threads 0
    refuses 2 "not one of corners, edges" hidespots --kind corner
    refuses 2 "end it in .sk, .db or /" segmentize rooms.sk -o out.csv
    refuses 2 "names a stream, not a database" segmentize rooms.sk --db new.sk
    run segmentize --length x --help
    assert_success
    assert_line --regexp '--length L .*default 2'
    run hidespots --help=table
    assert_line --regexp $'^kind\t\t[A-Z]+\tcorners,edges\tcorners\t.'
}

@test "a version 1 stream and database still open, and take new tables" {
    fixtures=$ROOT/tests/fixtures/version1
    cp "$fixtures/study.db" .
    tablecat study.db | cmp - <(tablecat "$fixtures/study.sk")
    assert_equal "$(tablecat study.db --table episodes | field search | sort | xargs)" "diffuse diffuse propagate propagate"
    run segmentize --db study.db --length 1
    assert_success
    assert_output '' # no stale warning: hashes are as they were
}

# The later columns of a table, as schemas/ has them.
later_columns() {
    sed -n "/^CREATE TABLE $1 (/,/^);/s/^ *\"\?\([a-z_0-9]*\).*-- @later.*/\1/p" "$ROOT"/schemas/*.sql
}

@test "a version 1 database gains the later columns and tables, and streams leave out the unused" {
    fixtures=$ROOT/tests/fixtures/version1
    cp "$fixtures/study.db" .
    tablecat "$fixtures/study.sk" --db study.db
    tablecat "$fixtures/study.sk" -o new.db
    for table in $(sqlite3 new.db .tables); do
        columns="SELECT name FROM pragma_table_info('$table') ORDER BY name"
        assert_equal "$(sqlite3 study.db "$columns")" "$(sqlite3 new.db "$columns")"
        for column in $(later_columns "$table"); do
            sqlite3 study.db "$columns" | grep -qx "$column"
        done
    done
    tablecat study.db | cmp - <(tablecat "$fixtures/study.sk")
    map=$(sqlite3 study.db 'SELECT map FROM maps LIMIT 1')
    stream doors map,x1,y1,x2,y2,key "$map,0,0,1,1,red" | tablecat --db study.db
    assert_equal "$(sqlite3 study.db 'SELECT key FROM doors')" red
}

@test "an older database gains the columns that it lacks" {
    stream episodes map,run,episode a,r,0 | tablecat -o old.db
    sqlite3 old.db 'ALTER TABLE episodes DROP COLUMN guards'
    stream episodes map,run,episode,guards a,s,0,5 | tablecat --db old.db
    assert_equal "$(sqlite3 old.db 'SELECT guards FROM episodes ORDER BY run' | xargs)" "3 5"
}

@test "writers that replace one table leave one whole version" {
    tablecat rooms.sk -o rooms.db
    for round in 1 2 3 4; do
        segmentize --db rooms.db --length 0.01 2>"a$round.log" &
        segmentize --db rooms.db --length 0.02 2>"b$round.log" &
    done
    wait
    assert_equal "$(cat ./*.log)" ""
    length=$(tablecat rooms.db --table provenance | field variant | sort -u)
    tablecat rooms.db | cmp - <(segmentize rooms.sk --length "${length#length=}")
}
