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
    return (seen[:, 4] * 41.3).astype(int) % 17
log = open("seen.txt", "w")
skulk.play(policy)
"""


def policy(seen):
    return (seen[..., 4] * 41.3).astype(int) % 17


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

    def test_an_observation_is_what_an_outside_agent_can_make_of_its_percepts(self):
        Path("agent.py").write_text(AGENT)
        for level, team, flag in (
            (MUSEUM, "guards", "search"),
            (MANOR, "guards", "search"),
            (MANOR, "hiders", "hide"),
        ):
            settings = dict(duration=40, ask_every=10, motion="compass", hearing=5)
            outside = {flag: "external", f"{flag}_command": f"{sys.executable} agent.py"}
            row = skulk.simulate(level, episodes=1, **outside, **settings)
            batch = skulk.Batch(level, 1, team, **settings)
            seen = batch.reset(1)
            for wanted in np.loadtxt("seen.txt"):
                np.testing.assert_allclose(seen.ravel(), wanted, atol=1e-6)
                seen, *_ = batch.step(policy(seen))
            self.assertEqual(batch.measures()["alert_pct"][0], row.alert_pct[0])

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
            ("nowhere.tmx", lambda: skulk.Level("nowhere.tmx")),
            ("fov", lambda: skulk.simulate(MUSEUM, fov=400)),
            ("nan", lambda: MUSEUM.sees([[0, 0, np.nan, 0]])),
            ("spots", lambda: skulk.read(MUSEUM, "spots")),
        ):
            self.assertRaisesRegex(Exception, words, mistake)

    def test_an_unclosed_environment_prints_nothing(self):
        code = f"import skulk; env = skulk.parallel_env('{DATA}/museum.wkt'); env.reset()"
        done = subprocess.run([sys.executable, "-X", "dev", "-c", code], capture_output=True)
        self.assertEqual((done.returncode, done.stdout, done.stderr), (0, b"", b""))
