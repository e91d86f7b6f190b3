"""Trains a hider by PPO, with JAX and Optax, and plays it in simulate. See docs/python.md.

    python hider.py train LEVELS.sk POLICY.npz [UPDATES]
    python hider.py play POLICY.npz
"""
import sys
from typing import Any

import numpy as np

import skulk

GAMES, STEPS, DISCOUNT, BLEND = 256, 32, 0.95, 0.9


def network(xp: Any, layers: Any, seen: Any) -> Any:
    """Gives 17 logits and a value. Guards are summed, so that their order does not matter."""
    guards = seen[..., 26:].reshape(*seen.shape[:-1], -1, 5)
    away = xp.sqrt((guards[..., 1:3] ** 2).sum(-1, keepdims=True))
    near = xp.exp(-8 * away) * guards[..., :1]
    threat = xp.concatenate(
        [guards[..., :1], guards[..., 1:3] / (away + 1e-3), guards[..., 3:]], -1
    )
    parts = [
        seen[..., 2:4],
        seen[..., 6:7],
        xp.exp(-20 * seen[..., 10:26]),
        (2 * near * threat).sum(-2),
    ]
    x = xp.concatenate(parts, -1)
    for weights in layers[:-1]:
        x = xp.tanh(x @ weights[1:] + weights[0])
    return x @ layers[-1][1:] + layers[-1][0]


def train(levels: str, path: str, updates: str = "150") -> None:
    import jax
    import jax.numpy as jnp
    import optax

    optimiser = optax.chain(optax.clip_by_global_norm(1), optax.adam(3e-3))

    def loss(layers: Any, seen: Any, action: Any, old: Any, gain: Any, worth: Any) -> Any:
        out = network(jnp, layers, seen)
        logs = jax.nn.log_softmax(out[:, :-1])
        ratio = jnp.exp(jnp.take_along_axis(logs, action[:, None], 1)[:, 0] - old)
        gain = (gain - gain.mean()) / (gain.std() + 1e-6)
        kept = jnp.minimum(ratio * gain, jnp.clip(ratio, 0.8, 1.2) * gain)
        entropy = -(jnp.exp(logs) * logs).sum(1)
        return (0.5 * (out[:, -1] - worth) ** 2 - kept - 0.01 * entropy).mean()

    @jax.jit
    def learn(layers: Any, state: Any, sample: Any) -> Any:
        changes, state = optimiser.update(jax.grad(loss)(layers, *sample), state)
        return optax.apply_updates(layers, changes), state

    random = np.random.default_rng(1)
    shapes = [(25, 64, 0.2), (65, 64, 0.12), (65, 18, 0.01)]
    layers = [random.normal(0, spread, shape).astype(np.float32) for *shape, spread in shapes]
    state = optimiser.init(layers)
    batch = skulk.Batch(levels, GAMES, "hiders", ask_every=10, duration=20, hider_fov=360)
    seen = batch.reset(seed=1)[:, 0]
    for update in range(int(updates)):
        steps = []
        for _ in range(STEPS):
            out = network(np, layers, seen)
            logs = out[:, :-1] - np.log(np.exp(out[:, :-1]).sum(1, keepdims=True))
            action = (logs + random.gumbel(size=logs.shape)).argmax(1)
            after, reward, terminated, truncated = batch.step(action[:, None])
            goes_on = DISCOUNT * ~(terminated | truncated)
            steps.append(
                (seen, action, logs[range(GAMES), action], out[:, -1], reward[:, 0], goes_on)
            )
            seen = after[:, 0]
        gain, ahead, rows = np.zeros(GAMES), network(np, layers, seen)[:, -1], []
        for *choice, value, reward, goes_on in reversed(steps):
            gain = 0.3 * reward + goes_on * (ahead + BLEND * gain) - value
            ahead = value
            rows.append((*choice, gain, gain + value))
        columns = [np.concatenate(column) for column in zip(*rows)]
        for some in np.concatenate([random.permutation(GAMES * STEPS) for _ in range(2)]).reshape(
            8, -1
        ):
            layers, state = learn(layers, state, [column[some] for column in columns])
        layers = [np.asarray(weights) for weights in layers]
        if update % 25 == 24:
            share = np.nanmean(batch.measures()["alert_pct"])
            print(f"update {update + 1}: seen {share:.1f}% of the time")
    np.savez(path, *layers)


def play(path: str) -> None:
    layers = list(np.load(path).values())

    def policy(seen: Any) -> Any:
        logits = network(np, layers, seen)[:, :-1]
        return (logits + np.random.gumbel(size=logits.shape)).argmax(1)

    skulk.play(policy, start=np.random.seed)


if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[1] not in ("train", "play"):
        sys.exit(__doc__)
    train(*sys.argv[2:]) if sys.argv[1] == "train" else play(sys.argv[2])
