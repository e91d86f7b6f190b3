"""Agent-steps a second of Batch, with 16 lidar rays and random actions, beside MPE's simple_tag."""
import sys
import time
from importlib.util import find_spec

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


def batch(control, size=256, threads=1, clock=time.process_time):
    with skulk.Batch(sys.argv[1], size, control, threads, duration=20) as games:
        actions = random.integers(17, size=(100, games.size, len(games.agents)))
        games.reset(1)
        rounds, start = 5120 // games.size + 1, clock()
        for step in range(100 * rounds):
            games.step(actions[step % 100])
        return rounds * actions.size / (clock() - start)


def vmas_tag(size=4096, steps=100):
    import torch
    import vmas

    torch.set_num_threads(1)
    env = vmas.make_env("simple_tag", num_envs=size, continuous_actions=False, seed=1)
    actions = torch.randint(9, (steps, env.n_agents, size, 1))
    start = time.process_time()
    for row in actions:
        env.step(list(row))
    return actions.numel() / (time.process_time() - start)


peer = simple_tag()
print(f"{'simple_tag':28}{peer:12,.0f}")
# VMAS brings gigabytes of PyTorch, so it takes part only where someone has installed it.
rates = {"VMAS's simple_tag": vmas_tag()} if find_spec("vmas") else {}
rates |= {f"Batch, {control}": batch(control) for control in ("guards", "both", "hiders")}
for threads in (1, 2):
    rates[f"4,096 games, threads={threads}"] = batch("guards", 4096, threads, time.perf_counter)
for name, rate in rates.items():
    print(f"{name:28}{rate:12,.0f}{rate / peer:8.0f} times")
