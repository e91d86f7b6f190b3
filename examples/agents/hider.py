#!/usr/bin/env python3
"""A hider that knows only what it sees. It keeps a lookout, and when it sees a guard or is seen, it
runs for a spot that the guard has no line to and would reach later.

    simulate --hide external --hide-command 'python3 hider.py' --ask-every 10
"""
import random
import sys

Point = tuple[float, float]


def ask(question: str, start: Point, end: Point) -> float:
    """Asks the engine for a path "distance", or whether there is a line of "sight"."""
    print(question, *start, *end, flush=True)
    return float(sys.stdin.readline().split()[1])


def refuge(spots: list[Point], here: Point, guard: Point) -> Point:
    def lead(spot: Point) -> tuple[bool, float]:
        hidden = not ask("sight", guard, spot)
        return hidden, ask("distance", guard, spot) - ask("distance", here, spot)

    return max(random.sample(spots, min(len(spots), 8)), key=lead, default=here)


def act(spots: list[Point], agent: list[str], guard: Point | None, running: set[str]) -> None:
    name, x, y, heading, state, seen = agent[:6]
    here = float(x), float(y)
    if state == "idle":
        running.discard(name)
    if state == "out" or name in running:
        return
    if guard or seen == "1":
        print("go", name, *refuge(spots, here, guard or here))
        running.add(name)
    elif state == "idle":
        print("face", name, float(heading) + 90)


def main() -> None:
    spots: list[Point] = []
    agents: dict[str, list[str]] = {}
    guards: dict[str, Point] = {}
    running: set[str] = set()
    for line in sys.stdin:
        verb, *words = line.split()
        if verb == "spot":
            spots.append((float(words[1]), float(words[2])))
        elif verb == "ready":
            print("ready 1", flush=True)
        elif verb == "episode":
            # Starting afresh from the episode's seed makes each episode repeatable by itself.
            random.seed(int(words[1]))
            running.clear()
        elif verb == "tick":
            guards.clear()
        elif verb == "agent":
            agents[words[0]] = words
        elif verb == "sees":
            guards[words[0]] = float(words[2]), float(words[3])
        elif verb == "act":
            for name, agent in agents.items():
                act(spots, agent, guards.get(name), running)
            print("done", flush=True)


if __name__ == "__main__":
    main()
