"""Agent-steps a second of Batch, with 16 lidar rays and random actions, beside MPE's simple_tag."""
import sys
import time

import numpy as np
from mpe2 import simple_tag_v4

import skulk

random = np.random.default_rng(1)


def simple_tag():
    env, steps, start = simple_tag_v4.parallel_env(), 0, time.process_time()
    for actions in random.integers(5, size=(100, 25, 4)).tolist():
        env.reset()
        for row in actions:
            steps += len(env.step(dict(zip(env.agents, row)))[0])
    return steps / (time.process_time() - start)


def batch(control, threads=1, clock=time.process_time):
    with skulk.Batch(
        sys.argv[1], 256 if threads == 1 else 4096, control, threads, duration=20
    ) as games:
        actions = random.integers(17, size=(100, games.size, len(games.agents)))
        games.reset(1)
        rounds, start = 5120 // games.size + 1, clock()
        for step in range(100 * rounds):
            games.step(actions[step % 100])
        return rounds * actions.size / (clock() - start)


peer = simple_tag()
print(f"{'simple_tag':28}{peer:12,.0f}")
rates = {f"Batch, {control}": batch(control) for control in ("guards", "both", "hiders")}
rates["Batch, guards, two threads"] = batch("guards", 2, time.perf_counter)
for name, rate in rates.items():
    print(f"{name:28}{rate:12,.0f}{rate / peer:8.0f} times")
