"""The Python package, as its users meet it. tests/slow/python.bats runs this."""
import os
import pickle
import subprocess
import sys
import tempfile
import tracemalloc
import unittest
from pathlib import Path

import numpy as np
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

import skulk

DATA = Path(__file__).parents[2] / "data"
MUSEUM = skulk.Level(DATA / "museum.wkt", radius=0.2)
MANOR = skulk.Level(DATA / "manor.tmx", preset="stealth", radius=0.3)
AGENT = """import numpy, skulk, sys
def policy(seen):
    print(*seen.ravel(), file=log, flush=True)
    if seen[0, 4] == 0:
        print("this is no order")
    return (seen[:, 4] * 41.3).astype(int) % 17
log = open("seen.txt", "w")
skulk.play(policy)
"""


def policy(seen):
    return (seen[..., 4] * 41.3).astype(int) % 17


def room(**tables):
    Path("room.wkt").write_text("POLYGON((0 0,20 0,20 12,0 12,0 0))")
    for name, rows in tables.items():
        Path(f"{name}.csv").write_text(rows.replace(" ", "\n"))
    return skulk.Level("room.wkt", tables={name: f"{name}.csv" for name in tables})


class Package(unittest.TestCase):
    def setUp(self):
        os.chdir(self.enterContext(tempfile.TemporaryDirectory()))

    def test_simulate_and_read_equal_the_tools(self):
        line = (
            f"map2poly -q --radius 0.2 '{DATA}/museum.wkt' | skeletonize | segmentize | hidespots"
        )
        line += " | simulate --search propagate,cheat --episodes 2 --duration 40 --label==x -o a.db"
        subprocess.run(line, shell=True, check=True)
        got = skulk.simulate(
            MUSEUM, search=["propagate", "cheat"], episodes=2, duration=40, label="=x"
        )
        self.assertTrue(got.equals(skulk.read("a.db", "episodes")))
        self.assertEqual(
            (len(got), got.label[0], got.guards.dtype, got.fov.dtype), (4, "=x", "int64", float)
        )

    def test_simulate_saves_and_resumes(self):
        skulk.simulate(MUSEUM, episodes=1, duration=5, save="a.db")
        got = skulk.simulate(MUSEUM, episodes=2, duration=5, save="a.db", output="a.sk")
        self.assertTrue(got.equals(skulk.simulate(MUSEUM, episodes=2, duration=5)))
        self.assertTrue(got.equals(skulk.read("a.sk", "episodes")))

    def test_a_map_keeps_its_own_tables_beside_one_that_lacks_them(self):
        own = room(segments="x1,y1,x2,y2 2,2,4,2 4,2,6,2", spots="x,y 1,1")
        both = skulk.simulate([own, MUSEUM], episodes=2, duration=20)
        alone = [skulk.simulate(each, episodes=2, duration=20) for each in (MUSEUM, own)]
        self.assertEqual(list(both.alert_pct), [pct for each in alone for pct in each.alert_pct])

    def test_each_of_many_maps_plays_as_it_does_alone(self):
        levels = [skulk.Level(DATA / "dockyard.wkt", name='#a, "b"'), MANOR]
        levels.append(room(doors='name,x1,y1,x2,y2 "a\n#end\nmanor,""b""",9,0,9,12'))
        Path("all.sk").write_bytes(b"".join(each.stream for each in levels))
        together = skulk.Level("all.sk")
        for level in levels:
            self.assertEqual(together._streams[level.maps[0]], level.stream)
        one = skulk.Batch(together, 2, map="manor").reset(1)
        np.testing.assert_array_equal(one, skulk.Batch(MANOR, 2).reset(1))
        self.assertEqual(skulk.Level(together, map="room").maps, ["room"])

    def test_geometry(self):
        Path("a.wkt").write_text("POLYGON((0 0,8 0,8 9,0 9,0 0),(4 1,5 1,4.5 8,4 1))")
        level = pickle.loads(pickle.dumps(skulk.Level("a.wkt")))
        pairs = [[1, 1, 1, 5], [1, 5, 8, 5], [1, 1, 20, 1]]
        self.assertEqual(list(level.sees(pairs)), [True, False, False])
        np.testing.assert_allclose(level.distance(pairs), [4, 2 * np.hypot(3.5, 3), np.inf])
        self.assertIn("<svg", level._repr_svg_())

    def test_the_libraries_own_checks(self):
        for level, settings in (
            (MUSEUM, dict(control="guards")),
            (MUSEUM, dict(control="both", rules="eliminate", hiders=3)),
            (MANOR, dict(control="hiders", rules="catch", search="watchful")),
        ):
            settings.update(ask_every=10, duration=30, render_mode="rgb_array")
            parallel_api_test(env := skulk.parallel_env(level, **settings), 200)
            parallel_seed_test(lambda: skulk.parallel_env(level, **settings))
            self.assertIn(env.state(), env.state_space)
            self.assertGreater(len(np.unique(env.render().reshape(-1, 3), axis=0)), 4)
        check_env(skulk.gym_env(MUSEUM, duration=2), skip_render_check=True)
        vector = skulk.vector_env(MUSEUM, 4, "guards", duration=1, ask_every=50)
        self.assertIn(vector.reset(seed=1)[0], vector.observation_space)
        *_, truncated, info = vector.step(vector.action_space.sample())
        self.assertTrue(truncated.all() and info["final_obs"][11][4] == 1)
        self.assertFalse(info["final_info"]["_stops_reached"].any())

    def test_rewards_add_up_to_the_measure(self):
        for level, rules, measure in (
            (MUSEUM, "chase", lambda m: -m["alert_pct"]),
            (MUSEUM, "eliminate", lambda m: m["end_time"]),
            (MANOR, "catch", lambda m: m["stops_reached"] - m["caught"]),
        ):
            settings = dict(rules=rules, duration=60, ask_every=7, restart=False, reach=6)
            batch = skulk.Batch(level, 8, "hiders", search="cheat", **settings)
            seen, total = batch.reset(1), 0
            for _ in range(430):
                seen, rewards, *_ = batch.step(policy(seen))
                total = total + rewards[:, 0]
            self.assertTrue(total.any(), rules)
            np.testing.assert_allclose(total, measure(batch.measures()), atol=1e-3)

    def test_a_heist_pays_for_what_happens_as_it_begins(self):
        for guard, wanted in ("18,6", [-1, 1]), ("1.3,1", [1, -1]):
            level = room(
                stops="x,y 1,1 9,9",
                starts=f"team,agent,x,y,heading hider,0,1,1,0 guard,0,{guard},180",
            )
            batch = skulk.Batch(level, 1, "both", rules="catch", guards=1, restart=False)
            batch.reset()
            self.assertEqual(
                [batch.step([[16, 16]])[1].tolist() for _ in "ab"], [[wanted], [[0, 0]]]
            )

    def test_a_frame_shows_doors_zones_and_stops(self):
        level = room(
            doors="x1,y1,x2,y2 10,0,10,12",
            zones="zone,visibility 0,0",
            zone_points="zone,x,y 0,-90,-90 0,5,-90 0,5,90 0,-90,90",
            stops="x,y 15,6",
            starts="team,agent,x,y,heading hider,0,9.5,1,270 guard,0,18,1,0",
        )
        for reach, door in (0.1, [150, 100, 40]), (1, [200, 200, 196]):
            env = skulk.vector_env(
                level, 1, "both", guards=1, door_reach=reach, render_mode="rgb_array"
            )
            env.reset()
            _, frame = env.render()
            zone, line, stop = frame[len(frame) // 2, [50, 256, 380]].tolist()
            self.assertEqual((zone, line, stop), ([172, 170, 166], door, [0, 158, 115]))

    def test_an_observation_is_what_an_outside_agent_can_make_of_its_percepts(self):
        Path("agent.py").write_text(AGENT)
        for level, team, flag in (
            (MUSEUM, "guards", "search"),
            (MANOR, "guards", "search"),
            (MANOR, "hiders", "hide"),
            (room(goals="x,y 3,3"), "hiders", "hide"),
        ):
            settings = dict(duration=40, ask_every=10, motion="compass")
            settings.update(hearing=None if level.maps == ["room"] else 5)
            outside = {flag: "external", f"{flag}_command": f"{sys.executable} agent.py"}
            row = skulk.simulate(level, episodes=1, **outside, **settings)
            batch = skulk.Batch(level, 1, team, **settings)
            seen = batch.reset(1)
            for wanted in np.loadtxt("seen.txt"):
                np.testing.assert_allclose(seen.ravel(), wanted, atol=1e-6)
                seen, *_ = batch.step(policy(seen))
            self.assertEqual(batch.measures()["alert_pct"][0], row.alert_pct[0])

    def test_an_outside_guards_time_starts_after_its_head_start(self):
        Path("agent.py").write_text(AGENT)
        outside = dict(search="external", search_command=f"{sys.executable} agent.py")
        skulk.simulate(MUSEUM, episodes=1, delay=2, duration=4, ask_every=50, **outside)
        self.assertEqual(list(np.loadtxt("seen.txt")[:, 4]), [0, 0, 0, 0.25, 0.5, 0.75])

    def test_an_unseen_hider_leaves_no_trace(self):
        games = [
            skulk.Batch(MUSEUM, 64, "both", rules="catch", reach=0, ask_every=9) for _ in range(2)
        ]
        for batch in games:
            batch.reset(1)
        random, hidden = np.random.default_rng(1), 0
        for _ in range(40):
            actions = random.integers(17, size=(64, 4))
            a = games[0].step(actions)[0]
            b = games[1].step(np.c_[actions[:, :3], random.integers(17, size=64)])[0]
            unseen = (a[:, 3, 6] == 0) & (b[:, 3, 6] == 0)
            np.testing.assert_array_equal(a[unseen, :3], b[unseen, :3])
            hidden += unseen.sum()
        self.assertTrue(1000 < hidden < 64 * 40)

    def test_a_pickle_plays_on_alike(self):
        env = skulk.parallel_env([MUSEUM, DATA / "dockyard.wkt"], ask_every=20)
        env.reset(seed=3)
        env.reset()
        env.step({"guard_0": 3})
        np.testing.assert_equal(pickle.loads(pickle.dumps(env)).step({}), env.step({}))
        batch = skulk.Batch(iter([MUSEUM, MUSEUM, DATA / "dockyard.wkt"]), 3)
        self.assertEqual(pickle.loads(pickle.dumps(batch)).maps, ["museum", "museum", "dockyard"])

    def test_steps_reuse_only_arrays_that_nobody_holds(self):
        batch, actions = skulk.Batch(MUSEUM, 256, threads=2), np.zeros((256, 3), int)
        first = batch.reset(1)[0]
        copy = first.copy()
        batch.step(actions)
        tracemalloc.start()
        for _ in range(9):
            batch.step(actions)
        self.assertLess(tracemalloc.get_traced_memory()[1], 4000)
        tracemalloc.stop()
        np.testing.assert_array_equal(first, copy)

    def test_mistakes_are_named(self):
        batch, closed = skulk.Batch(MUSEUM, 1), skulk.Batch(MUSEUM, 1)
        closed.close()
        for words, mistake in (
            ("reset", lambda: batch.step([[0, 0, 0]])),
            ("is 17", lambda: (batch.reset(), batch.step([[0, 17, 0]]))),
            ("shape", lambda: batch.step([0])),
            ("integers", lambda: batch.step([[0.5, 0, 0]])),
            ("closed", closed.reset),
            ("seed is -1", lambda: batch.reset(-1)),
            ("size is 0", lambda: skulk.Batch(MUSEUM, 0)),
            ("gaurds", lambda: skulk.Batch(MUSEUM, 1, gaurds=2)),
            ("would not be used", lambda: skulk.Batch(MUSEUM, 1, search="cheat")),
            ("no hider", lambda: skulk.Batch(MUSEUM, 1, "hiders", hiders=0)),
            (
                '^map "museum": .*patrols',
                lambda: skulk.Batch([MANOR, MUSEUM], 2, "hiders", search="scripted"),
            ),
            ("nowhere.tmx", lambda: skulk.Level("nowhere.tmx")),
            ("fov", lambda: skulk.simulate(MUSEUM, fov=400)),
            ("nan", lambda: MUSEUM.sees([[0, 0, np.nan, 0]])),
            ("spots", lambda: skulk.read(MUSEUM, "spots")),
            ("one table", lambda: skulk.read(MUSEUM, "maps,vertices")),
            ("for the shell", lambda: skulk.simulate(MUSEUM, table="trace")),
            ("for the shell", lambda: skulk.Level(DATA / "museum.wkt", output="a.sk")),
            ('tables={"patrols"', lambda: skulk.simulate(MUSEUM, search="scripted")),
            ("episode must", lambda: skulk.gym_env(MUSEUM).reset(options={"episode": "1"})),
        ):
            self.assertRaisesRegex(Exception, words, mistake)

    def test_a_warning_names_the_callers_line(self):
        for doubtful in skulk.simulate, skulk.parallel_env:
            with self.assertWarnsRegex(UserWarning, "stands still") as caught:
                doubtful(MUSEUM, rules="eliminate")
            self.assertEqual(caught.filename, __file__)

    def test_an_unclosed_environment_prints_nothing(self):
        code = f"import skulk; env = skulk.parallel_env('{DATA}/museum.wkt'); env.reset()"
        done = subprocess.run([sys.executable, "-X", "dev", "-c", code], capture_output=True)
        self.assertEqual((done.returncode, done.stdout, done.stderr), (0, b"", b""))
