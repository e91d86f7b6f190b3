"""A skulk team as a learning environment, in the shape of PettingZoo's parallel API.

    with ParallelEnv("level.sk", "guard", ["--rules", "eliminate", "--ask-every", "10"]) as env:
        observations, infos = env.reset(seed=1)
        while env.agents:
            actions = {agent: random.randrange(17) for agent in env.agents}
            observations, rewards, terminations, truncations, infos = env.step(actions)

It needs only the standard library, and `simulate` on the PATH.
"""
import contextlib
import operator
import os
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, SupportsIndex

STAY = 16
Point = tuple[float, float]
# 0 to 15 step along a compass direction (0 is +x, 4 is +y), STAY stands, and (x, y) walks there.
Action = SupportsIndex | Sequence[float]
Infos = dict[str, dict[str, float]]

# The agent that simulate starts only relays its lines to this process and back.
RELAY = 'cat "/dev/fd/$SKULK_ORDERS" & exec cat >"/dev/fd/$SKULK_PERCEPTS"'


class SimulationError(RuntimeError):
    """simulate stopped early. It has said why on standard error."""


@dataclass
class Observation:
    """One agent's percept. `sees` gives x, y and heading by opponent; messages name the sender."""

    x: float
    y: float
    heading: float
    busy: bool
    seen: bool
    sees: dict[int, tuple[float, float, float]] = field(default_factory=dict)
    messages: list[tuple[int, str]] = field(default_factory=list)


class ParallelEnv:
    """Plays one team, "guard" or "hider", on a dataset of one map. `flags` go to simulate.

    A step lasts --ask-every ticks. A guard's reward is the number of them in which it saw a hider,
    and a hider's is minus the number in which it was seen. An agent with no action carries on.
    """

    metadata = {"name": "skulk_v1"}

    def __init__(
        self, dataset: str | os.PathLike[str], team: str = "guard", flags: Iterable[str] = ()
    ) -> None:
        if team not in ("guard", "hider"):
            raise ValueError(f'team is "guard" or "hider", not {team!r}')
        self.team = team
        self.possible_agents: list[str] = []
        self.agents: list[str] = []
        # The words of the level's lines, by their first: level["spot"] is [[id, x, y], ...].
        self.level: dict[str, list[list[str]]] = {}
        flag = "--search" if team == "guard" else "--hide"
        self._command = ["simulate", os.path.abspath(dataset), *flags, "--quiet", "--threads", "1"]
        self._command += [flag, "external", f"{flag}-command", RELAY, "--agent-timeout", "0"]
        self._resources = contextlib.ExitStack()
        self._seed, self._episode = 1, -1
        # A first start fetches the level and the agents' names.
        self.reset()
        self.close()
        self._episode = -1

    def reset(
        self, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        """Starts the next episode, or episode 0 of a new seed, or options["episode"]."""
        self.close()
        if seed is not None:
            self._seed, self._episode = seed, -1
        self._episode = (options or {}).get("episode", self._episode + 1)
        self._launch()
        self.level = {}
        while (words := self._read().split())[0] != "ready":
            self.level.setdefault(words[0], []).append(words[1:])
        self._write("ready 1")
        self.possible_agents = [f"{self.team}_{name}" for name in self.level["members"][0]]
        self.agents = list(self.possible_agents)
        observations, _, _, _, infos = self._read_turn()
        return observations, infos

    def step(
        self, actions: Mapping[str, Action]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Returns observations, rewards, terminations, truncations and infos, by agent."""
        self._require_episode()
        orders = [self._order(self._id(agent), action) for agent, action in actions.items()]
        self._write("\n".join([*orders, "done"]))
        return self._read_turn()

    def send(self, sender: str, text: str, receiver: str | None = None) -> None:
        """Sends a message to one team mate, or to all. It is observed after the next step."""
        self._require_episode()
        target = "all" if receiver is None else self._id(receiver)
        self._write(f"send {self._id(sender)} {target} {' '.join(text.split())}")

    def distance(self, start: Point, end: Point) -> float:
        """The length of the shortest path; infinite if there is none."""
        return self._ask("distance", start, end)

    def sight(self, start: Point, end: Point) -> bool:
        """Whether no wall is between the points."""
        return bool(self._ask("sight", start, end))

    def close(self) -> None:
        """Ends the episode, if one is running, and its processes."""
        self.agents = []
        self._resources.close()

    def __enter__(self) -> "ParallelEnv":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _launch(self) -> None:
        their_orders, orders = os.pipe()
        percepts, their_percepts = os.pipe()
        self._orders = self._resources.enter_context(open(orders, "wb", buffering=0))
        self._percepts = self._resources.enter_context(open(percepts, encoding="utf-8"))
        pipes = {"SKULK_ORDERS": str(their_orders), "SKULK_PERCEPTS": str(their_percepts)}
        try:
            self._process = subprocess.Popen(
                [*self._command, "--seed", str(self._seed), "--episode", str(self._episode)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                env={**os.environ, **pipes},
                pass_fds=(their_orders, their_percepts),
            )
        finally:
            os.close(their_orders)
            os.close(their_percepts)
        self._resources.callback(self._process.wait)
        self._resources.callback(self._process.kill)

    def _failure(self) -> SimulationError:
        status = self._process.wait()
        self.close()
        return SimulationError(f"simulate stopped with status {status}")

    def _read(self) -> str:
        line = self._percepts.readline()
        if not line:
            raise self._failure()
        return line.rstrip("\n")

    def _write(self, lines: str) -> None:
        try:
            self._orders.write(f"{lines}\n".encode())
        except BrokenPipeError:
            raise self._failure() from None

    def _require_episode(self) -> None:
        if not self.agents:
            raise RuntimeError("no episode is running: call reset()")

    def _id(self, agent: str) -> str:
        if agent not in self.possible_agents:
            raise ValueError(f"{agent!r} is not one of {self.possible_agents}")
        return agent.removeprefix(f"{self.team}_")

    @staticmethod
    def _order(name: str, action: Any) -> str:
        try:
            way = operator.index(action)
        except TypeError:
            x, y = action
            return f"go {name} {float(x)} {float(y)}"
        if not 0 <= way <= STAY:
            raise ValueError(f"an action is 0 to {STAY} or a point, not {way}")
        return f"stop {name}" if way == STAY else f"step {name} {way * 22.5}"

    def _ask(self, question: str, start: Point, end: Point) -> float:
        self._require_episode()
        self._write(" ".join([question, *(str(float(number)) for number in (*start, *end))]))
        return float(self._read().split()[1])

    def _read_turn(
        self,
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        observations: dict[str, Observation] = {}
        rewards: dict[str, float] = {}
        out: set[str] = set()
        info: dict[str, float] = {}
        while (words := self._read().split())[0] not in ("act", "end"):
            agent = f"{self.team}_{words[1]}"
            if words[0] == "tick":
                info = {"tick": int(words[1]), "time": float(words[2])}
            elif words[0] == "agent":
                x, y, heading = map(float, words[2:5])
                observations[agent] = Observation(
                    x, y, heading, words[5] == "busy", words[6] == "1"
                )
                rewards[agent] = float(words[7]) * (1 if self.team == "guard" else -1)
                out |= {agent} if words[5] == "out" else set()
            elif words[0] == "sees":
                x, y, heading = map(float, words[3:6])
                observations[agent].sees[int(words[2])] = x, y, heading
            elif words[0] == "message":
                observations[agent].messages.append((int(words[2]), " ".join(words[3:])))
        over = words[0] == "end"
        if over:
            info.update(zip(("end_time", "finished", "caught", "alert_pct"), map(float, words[1:])))
        playing = self.agents
        ended = {agent: agent in out or bool(info.get("finished")) for agent in playing}
        self.agents = [agent for agent in playing if not over and not ended[agent]]
        if over:
            self._let_finish()
        return (
            {agent: observations[agent] for agent in playing},
            {agent: rewards[agent] for agent in playing},
            ended,
            {agent: over and not ended[agent] for agent in playing},
            {agent: dict(info) for agent in playing},
        )

    def _let_finish(self) -> None:
        """Lets simulate write its results, for flags such as --save."""
        self._orders.close()
        if self._percepts.readline():
            self.close()
            raise SimulationError("there is more than one run: give one --map and no sweeps")
        if self._process.wait() != 0:
            raise self._failure()
