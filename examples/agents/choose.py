#!/usr/bin/env python3
"""The rule by which a searching guard chooses its next segment. Change `fitness` to try another.

    simulate --search external-propagate --search-command 'python3 choose.py'
"""
import sys


def fitness(value: float, distance: float, apart: float, diameter: float) -> float:
    """Equation 2 of Al Enezi and Verbrugge 2021, as --search propagate has it."""
    return value - 0.8 * distance / diameter + apart / diameter


options: dict[str, list[float]] = {}
for line in sys.stdin:
    verb, *words = line.split()
    if verb == "ready":
        print("ready 1", flush=True)
    elif verb == "option" and float(words[1]) > 0.1:
        options[words[0]] = [float(word) for word in words[1:4]]
    elif verb == "choose":
        scores = {name: fitness(v, d, a, float(words[1])) for name, (v, d, a) in options.items()}
        best = max(scores, key=scores.__getitem__) if scores else "none"
        print("segment", best, flush=True)
        options = {}
