"""Tests of examples/agents/skulk_env.py, on the level and starts that outside.bats prepares."""
import contextlib
import sqlite3
import unittest

from skulk_env import STAY, ParallelEnv, SimulationError

SCENE = "starts=starts.csv --guards 2 --sight 30 --tick 0.1 --ask-every 5 --motion compass".split()


class EnvironmentTest(unittest.TestCase):
    def test_guards_move_talk_and_run_out_of_time(self) -> None:
        flags = [*SCENE, "--hide", "still", "--duration", "1", "--save", "env.db"]
        with ParallelEnv("level.sk", "guard", flags) as env:
            self.assertEqual(env.possible_agents, ["guard_0", "guard_1"])
            seen, _ = env.reset(seed=5)
            self.assertEqual((seen["guard_0"].x, seen["guard_0"].sees), (4, {}))
            self.assertEqual(env.distance((4, 5), (16, 5)), 14)
            self.assertFalse(env.sight((4, 5), (16, 5)))
            env.send("guard_0", "this\nway")
            seen, _, _, truncated, _ = env.step({"guard_0": 4, "guard_1": STAY})
            self.assertAlmostEqual(seen["guard_0"].y, 7)
            self.assertEqual(seen["guard_1"].messages, [(0, "this way")])
            self.assertFalse(truncated["guard_0"])
            _, _, terminated, truncated, infos = env.step({})
            self.assertEqual((terminated["guard_0"], truncated["guard_0"]), (False, True))
            self.assertEqual((env.agents, infos["guard_0"]["end_time"]), ([], 1))
            self.assertRaises(RuntimeError, env.step, {})
        with contextlib.closing(sqlite3.connect("env.db")) as database:
            self.assertEqual(list(database.execute("SELECT seed, episode FROM episodes")), [(5, 0)])

    def test_a_hider_that_walks_into_view_is_punished_once_and_out(self) -> None:
        flags = [*SCENE, "--search", "wander", "--rules", "eliminate", "--fov", "360"]
        with ParallelEnv("level.sk", "hider", flags) as env:
            env.reset()
            total = 0.0
            while env.agents:
                _, rewards, terminated, truncated, _ = env.step({"hider_0": (4, 5)})
                total += rewards["hider_0"]
        self.assertEqual((total, terminated["hider_0"], truncated["hider_0"]), (-1, True, False))

    def test_a_seed_repeats_its_episodes(self) -> None:
        with ParallelEnv("level.sk") as env:
            first, second = env.reset(seed=2), env.reset()
            self.assertNotEqual(first, second)
            self.assertEqual(env.reset(seed=2), first)
            self.assertEqual(env.reset(options={"episode": 1}), second)
            self.assertRaises(ValueError, env.step, {"guard_0": 17})
            self.assertRaises(ValueError, env.step, {"guard_9": 0})

    def test_a_failure_of_simulate_is_raised(self) -> None:
        self.assertRaises(SimulationError, ParallelEnv, "missing.sk")


if __name__ == "__main__":
    unittest.main()
