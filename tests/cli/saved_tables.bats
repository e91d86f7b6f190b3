#!/usr/bin/env bats
# Plain CSV as people and their programs save it.
load helpers
load tables

CLEAN=$'map,spot,kind,x,y\nm,0,café,1.5,-2\nm,1,,1234.25,4'

# reads FORMAT: the file that printf makes of it gives the clean table.
reads() {
    # shellcheck disable=SC2059
    printf "$1" >m.csv
    run tablecat spots=m.csv --table spots </dev/null
    assert_output "$CLEAN"
}

# rejects FORMAT MESSAGE
rejects() {
    # shellcheck disable=SC2059
    printf "$1" >m.csv
    refuses 1 "$2" tablecat spots=m.csv </dev/null
}

@test "byte order marks, line ends and encodings" {
    reads 'x,y,kind\n1.5,-2,café\n1234.25,4,'
    reads '\xef\xbb\xbfx,y,kind\r\n1.5,-2,café\r\n1234.25,4,\r\n'
    reads 'x,y,kind\r1.5,-2,"café"\r1234.25,4,""\r'
    reads 'x,y,kind\n1.5,-2,caf\xe9\n1234.25,4,\n'
    for encoding in UTF-16 UTF-16LE UTF-16BE; do
        printf 'x\ty\tkind\r\n1\t2\té𝄞\r\n' | iconv -f UTF-8 -t $encoding >m.csv
        run tablecat spots=m.csv --table spots </dev/null
        assert_line 'm,0,é𝄞,1,2'
    done
}

@test "UTF-16 of any length keeps its pairs, and each line has its own encoding" {
    { echo x,y,kind; seq 20000 | sed 's/$/,1,𝄞𝄞/'; } | iconv -f UTF-8 -t UTF-16 >m.csv
    assert_equal "$(tablecat spots=m.csv --table spots </dev/null | field kind | uniq -c | xargs)" "20000 𝄞𝄞"
    printf 'x,y,kind\n1,1,é\n2,2,\xdf\x93\x84\n' >m.csv
    assert_equal "$(tablecat spots=m.csv --table spots </dev/null | field kind | xargs)" 'é ß“„'
    stream spots map,x,y $'\xf5\x80\x80\x80,1,1' | tablecat | grep -q '^õ€€€,'
    rejects 'x,y,kind\n1,1,\x81\n' 'm.csv:2: this is neither UTF-8 nor Windows-1252'
}

@test "names in Latin-1 become UTF-8, from files, flags and old datasets" {
    name=$'caf\xe9'
    echo 'POLYGON((0 0,9 0,9 9,0 9,0 0))' >"$name.wkt"
    printf 'x,y\n1,1\n' >"$name.csv"
    map2poly "$name.wkt" | tablecat - "spots=$name.csv" --map "$name" -o new.db
    map2poly "$name.wkt" --list | grep -q ^café,
    sqlite3 new.db .dump | iconv -f UTF-8 -t UTF-8 | grep -q "'café','spots'.*spots=café.csv"
    stream spots map,x,y "$name,1,1" | tablecat | grep -qx 'café,0,,1,1'
    tablecat "spots=$name.csv" -o old.db </dev/null
    sqlite3 old.db "UPDATE spots SET map = CAST(x'636166e9' AS TEXT); DROP TABLE provenance"
    tablecat old.db | grep -qx 'café,0,,1,1'
    tablecat old.db --table spots --format geojson | grep -q '"map":"café"'
}

@test "semicolons, tabs, decimal commas and grouped digits" {
    reads 'x;y;kind\n1,5;-2;café\n1234,25;4;\n'
    reads 'sep=;\nx;y;kind\n1,500;−2;café\n1.234,25;4,000;\n'
    reads 'x\ty\tkind\n1,5\t-2\tcafé\n1 234,25\t4\t\n'
    reads 'x,y,kind\n"1,5",-2,café\n"1234,25",4,\n'
    reads 'x,y,kind\n1.5,-2,café\n"1,234.25",4E+00,\n'
}

@test "a comma that may mark thousands is never guessed at" {
    rejects 'x,y\n"1,234",5\n' 'm.csv:2: the comma in "1,234" may mark decimals or thousands'
    rejects 'x\ty\n1,234\t5\n' "may mark decimals or thousands"
    rejects 'x;y\n1.234;5\n1,5;2\n' 'm.csv:3: "1,5" has a comma, and "1.234" on line 2 a point'
    rejects 'x,y\n1,5,2,5\n' "m.csv:2: the row has 4 fields, but the header has 2: use decimal points"
}

@test "titles, blank rows, padding and repeated headers" {
    reads 'Spots, by "hand,,\n\n,,\nx,y,kind\n\n1.5,-2,café\n,,\n1234.25,4,\n\n'
    reads 'Map;Docks;\nx;y;kind;;\n1,5;-2;café;;\n1234,25;4;;;\n'
    reads 'x , y , kind\n 1.5 , -2 , "café" \nx,y,kind\n1234.25, 4, \n'
}

@test "headers in another case or order, and index columns" {
    reads ' Kind ,Y,X\ncafé,-2,1.5\n,4,1234.25\n'
    reads ',x,y,kind\n7,1.5,-2,café\n9,1234.25,4,\n'
    reads 'Unnamed: 0,Spot,x,y,kind\n7,1.0,1234.25,4,\n9,0.0,1.5,-2,café\n'
    reads '# x,y,kind\n1.500000000000000000e+00,-2,café\n1234.25,4,\n'
    printf '%s\n' 'Team,X,Y,Heading,Cost' 'Guard,1,2,NA,5' >m.csv
    run tablecat starts=m.csv --table starts </dev/null
    assert_output $'map,team,agent,x,y,heading,Cost\nm,guard,0,1,2,,5'
}

@test "what cannot be read names the line and the cause" {
    rejects '' "m.csv is empty"
    rejects 'x,y\n' "m.csv has a header but no rows"
    rejects '1,2\n3,4\n' 'no column "x": table "spots" needs a header with x, y, and this one has 1, 2'
    rejects 'x,X,y\n1,2,3\n' "two columns mean x"
    rejects 'kind,x,y\n"a\nb",1,2\nc,abc,2\n' 'm.csv:4: x is "abc", not a number'
    rejects 'x,y\n1,\n' "m.csv:2: y is empty"
    rejects 'x,y\n1,inf\n' 'y is "inf", not a number'
    rejects 'spot,x,y\n0.5,1,2\n' "spot is 0.5, not a whole number"
    rejects 'x,y\n1,2\n3' "m.csv:3: the row has 1 of the header's 2 fields"
    rejects 'x,y,kind\n1,2,"open\n3,4,b\n' "m.csv:2: a quote opens here and is never closed"
    rejects 'x,y,kind\n1,2,5" pipe\n' "m.csv:2: a quote is out of place"
    rejects 'kind,x,y\na,1,2\nb,3,4\nTotal,4,6\n\n' "m.csv:4: the last row looks like a row of totals"
    rejects 'PK\x03\x04rest' "save the sheet as CSV"
    rejects 'x,y\n1,2\0\n' "zero byte"
}

@test "text that a spreadsheet would run stays text, and survives the round trip" {
    stream spots map,kind,x,y,=h "=1+1,@a,-1,2,-5" "'=1+1,+b,1,2,-x" "'plain,'-5,1,2,''@" | tablecat >names.sk
    run tablecat names.sk --table spots
    assert_output "map,spot,kind,x,y,'=h
''=1+1,0,'+b,1,2,'-x
'plain,0,'-5,1,2,'''@
'=1+1,0,'@a,-1,2,-5"
    tablecat names.sk -o names/
    tablecat names | cmp - names.sk
}

@test "columns and lines are read up to their limits, and refused past them" {
    wide() { stream t "map,$(seq -s, -f c%g "$1")" "m,$(seq -s, "$1")"; }
    wide 999 | tablecat -o wide.db
    tablecat wide.db | cmp - <(wide 999)
    refuses 1 "more than 1000 columns" tablecat < <(wide 1000)
    long() { printf '#skulk 1\n#table t\nmap,v\nm,%s\n#end\n' "$(head -c "$1" /dev/zero | tr '\0' x)"; }
    long $((16 * 1024 * 1024 - 2)) >long.sk
    tablecat long.sk | cmp - long.sk
    refuses 1 "longer than 16 MiB" tablecat < <(sed 's/^m,/m,x/' long.sk)
}
