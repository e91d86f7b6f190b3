#!/usr/bin/env bats
load ../cli/helpers

setup() {
    common_setup
    use_python python
    export SKULK_BUILD=${SKULK_BUILD:-$ROOT/build} PYTHONPATH=$ROOT/lib/python
}

@test "the package passes its own tests, PettingZoo's and Gymnasium's" {
    python -m unittest discover -s "$ROOT/tests/python"
}

@test "the package, its build hook and its example have sound types" {
    mypy --strict --follow-untyped-imports --allow-untyped-calls --cache-dir "$SKULK_BUILD/mypy-package" \
        "$ROOT/lib/python/skulk" "$ROOT/mk/wheel.py" "$ROOT/examples/learning/hider.py"
}

@test "the example's hider is seen under half as much as stroll, on levels that it never saw" {
    mapgen --kind squares,rooms --count 16 -o training.sk
    python "$ROOT/examples/learning/hider.py" train training.sk policy.npz
    mapgen --kind squares,rooms --count 2 --seed 100 | skeletonize | segmentize | hidespots -o new.sk
    flags=(--motion compass --ask-every 10 --duration 20 --hider-fov 360
        --hide-command "python '$ROOT/examples/learning/hider.py' play policy.npz")
    simulate new.sk --quiet "${flags[@]}" --hide external,stroll --episodes 10 --table episodes >rows.csv
    paste <(field hide <rows.csv) <(field alert_pct <rows.csv) |
        awk '{ sum[$1] += $2 } END { exit !(sum["external"] > 0 && 2 * sum["external"] < sum["stroll"]) }'
    simulate new.sk --quiet "${flags[@]}" --hide external --map rooms-100 --episode 0 --trace |
        visualize -o replay.html
    sed -n 's/.*<script id="data"[^>]*>\([^<]*\).*/\1/p' replay.html |
        python -c 'import base64, sys, zlib; sys.exit(b"against external" not in zlib.decompress(base64.b64decode(input())))'
}

# assert_installs WHAT
assert_installs() {
    rm -rf site
    pip install --quiet --no-deps --target site "$1"
    run -0 env -u SKULK_BUILD PYTHONPATH=site PATH=/usr/bin:/bin "$(command -v python)" -c "
import skulk
level = skulk.Level('$ROOT/data/museum.wkt')
print(len(skulk.simulate(level, episodes=2)), skulk.Batch(level, 4).reset(1).shape)"
    assert_output "2 (4, 3, 41)"
}

@test "pip installs a checkout and a wheel" {
    assert_installs "$ROOT"
    pip wheel --quiet --no-deps "$ROOT"
    assert_installs skulk-*.whl
}

@test "an editable install plays from the checkout's build" {
    pip install --quiet --no-deps --target site --editable "$ROOT"
    run -0 env -u SKULK_BUILD -u PYTHONPATH python -c "
import site; site.addsitedir('site')
import skulk; print(skulk.__file__, skulk.Batch('$ROOT/data/museum.wkt', 4).reset(1).shape)"
    assert_output "$ROOT/lib/python/skulk/__init__.py (4, 3, 41)"
}

@test "pip installs a git URL" {
    git -C "$ROOT" rev-parse HEAD >/dev/null || skip "this is no git checkout"
    CFLAGS=-O0 assert_installs "git+file://$ROOT"
}

@test "pip names a C package that is missing" {
    mkdir checkout
    cp -r "$ROOT"/{pyproject.toml,LICENSE,Makefile,mk,lib,docs,schemas,tools} checkout
    echo 'build libabsent-dev' >>checkout/mk/packages.txt
    CPPFLAGS='-include absent.h' run -1 pip wheel --no-deps ./checkout
    assert_output --regexp 'could not be built.*libabsent-dev'
}
