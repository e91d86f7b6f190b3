"""Usage: report.py REPORT LEVEL [EARLIER] [--check]

Writes the page on a level, and on what has changed since an earlier version. With --check it writes
nothing, and exits with status 1 if the earlier one could be beaten and this one cannot.
"""

import sys
from collections import Counter
from pathlib import Path

from ask import is_clean, share
from findings import Level, cross, edits, judge_edit, listed, margin_of, percent
from level import Point, guards, point, table
from skulk_report import Cell, Report, Row, read_rows, where

# A setting holds if its share on fresh seeds is within this of its target.
TOLERANCE = 0.15


def add_edit(report: Report, before: Level, after: Level) -> None:
    report.section("What the edit changed")
    report.answer(judge_edit(before, after)[1], printed=False)
    changes = edits(before, after) or ["changes nothing that was imported"]
    report.text(f"The edit {listed(changes)}.")
    old, new = before.figures(), after.figures()
    rows = [
        {"": name, "old": old.get(name, ""), "new": new.get(name, "")} for name in {**old, **new}
    ]
    report.table(rows, {"": "", "Before": "old", "After": "new"})
    picture = "safest" if before.won else "start"
    report.figure(f"{before.folder.name}/{picture}.svg", "The level before the edit.")


def add_verdict(report: Report, level: Level) -> None:
    report.section("Can it be done?")
    report.text(
        "A start time is how long the guards have been on their rounds when the player sets off. "
        f"Those tried are from {level.times[0]['delay']} to {level.times[-1]['delay']} s. "
        "“Impossible” is proved. “None found” is not: a route with finer steps may exist."
    )
    reasons: dict[str, list[str]] = {}
    for row in where(level.times, reached_unseen="0"):
        reasons.setdefault(level.reason(row), []).append(row["delay"])
    if reasons:
        rows = [{"times": ", ".join(times), "why": why} for why, times in reasons.items()]
        report.table(rows, {"Start times, s": "times", "What goes wrong": "why"})
    blocked = level.first["reached_unseen"] != "1"
    report.figure(
        f"{level.folder.name}/start.svg",
        "How far the player gets, and what is in the way."
        if blocked
        else "The level and its rounds.",
    )


def add_difficulty(report: Report, level: Level) -> None:
    report.section(
        "How hard is it?",
        "The margin is how early or late the player can be, and still not be seen or heard: the "
        "smaller, the harder. A leg's is the most that it can have if the other legs are played "
        f"perfectly. From here on, the start time is {level.safest['delay']} s.",
    )
    rows = [{"part": n, "margin": margin_of(r)} for n, r in zip(level.leg_names(), level.legs)]
    margins = [float(row["greatest_margin"] or 0) for row in level.legs]
    tightest = rows[margins.index(min(margins))]["part"]
    report.answer(
        f"The whole mission has a margin of {margin_of(level.safest)}."
        + (f" The tightest leg is {tightest}." if min(margins) < max(margins) else "")
    )
    report.table(rows, {"Leg": "part", "Margin": lambda row: str(row["margin"])})
    closest, seconds = level.safest["closest"], float(level.safest["end_time"])
    report.figure(
        f"{level.folder.name}/safest.svg",
        f"The safest route, with its times and waits. It takes {seconds:.0f} s"
        + (f", and comes within {float(closest):.1f} of a guard." if closest else "."),
    )


def add_routes(report: Report, level: Level) -> None:
    walks: dict[tuple[Path, str], list[Point]] = {}
    for played in (report.path.with_name("routes.sk"), level.folder / "safest.sk"):
        for row in where(table(played, "trace"), team="hider"):
            walks.setdefault((played, row["episode"]), []).append(point(row))
    doors = {
        row["name"] or f"door {row['door']}": (point(row, "1"), point(row, "2"))
        for row in table(level.file, "doors")
    }
    ways = [
        [name for step in zip(walk, walk[1:]) for name in doors if cross(*step, *doors[name])]
        for walk in walks.values()
    ]
    visited = [{level.room(at) for at in walk} for walk in walks.values()]
    shared = [name for name in doors if all(name in way for way in ways)]
    ends = [*where(table(level.file, "starts"), team="hider"), *table(level.file, "stops")]
    plain = {"", *(level.room(point(row)) for row in ends)}
    rooms = [
        name
        for name, _ in level.rooms
        if name not in plain and all(name in each for each in visited)
    ]
    report.section(
        "Which ways are there?",
        f"These are {len(ways) - 1} unseen routes, each sent out of its way at random."
        + (
            f" With the safest, they take {len({(*way,) for way in ways})} series of doors."
            if doors
            else ""
        ),
    )
    passed = [f"the door{'s' * (len(shared) > 1)} {listed(shared)}"] if shared else []
    passed += [f"the room{'s' * (len(rooms) > 1)} {listed(dict.fromkeys(rooms))}"] if rooms else []
    if passed:
        report.answer(f"The chokepoints, which all of them pass, are {', and '.join(passed)}.")
    unused = [name for name in doors if not any(name in way for way in ways)]
    report.text(f"None of them uses {listed(unused)}." if unused else "")
    report.figure("routes.svg", "Where the routes go. What all of them pass is blue.")


def add_blind_spots(report: Report, level: Level) -> None:
    cells = table(report.path.with_name("exposure.sk"), "exposure")
    floor = Counter(level.room(point(cell)) for cell in cells)
    blind = Counter(level.room(point(cell)) for cell in where(cells, seen_pct="0"))
    never = [name for name in floor if name and blind[name] == floor[name]]
    report.section("Blind spots")
    report.answer(
        f"Nobody ever sees a player on {percent(sum(blind.values()) / len(cells))} of the floor"
        + (f", which includes all of {listed(never)}." if never else ".")
    )
    report.figure(
        "exposure.svg", "How often a player standing there is seen. Blind spots are pink."
    )


def effect_of(whole: Row, without: Row) -> str:
    """What a guard does, from how the mission goes with it and without."""
    if whole["sloppy"] is None:
        return "is not all that stops it" if without["sloppy"] is None else "stops the heist"
    if without["sloppy"] is None:
        return "helps the player: no route was found without it"
    was, now = (float(each["safest"]["greatest_margin"]) for each in (whole, without))
    saved = float(whole["quickest"]["end_time"]) - float(without["quickest"]["end_time"])
    effects = {
        "tightens the timing": now - was > max(0.1, was / 10),
        f"costs the player {saved:.0f} s": saved > 2,
        "trips up a sloppy player": without["sloppy"] - whole["sloppy"] > TOLERANCE,
    }
    return listed([words for words in effects if effects[words]] or ["makes no clear difference"])


def add_guards(report: Report, level: Level) -> None:
    report.section(
        "What does each guard do?",
        "Each is left out in turn, and the others stay. Two that watch the same place can each "
        "seem to make no difference. The route is planned afresh each time, so a sloppy player can "
        "even do worse without one, on a quicker route that is less forgiving.",
    )
    tries = table(report.path.with_name("sloppy.sk"), "episodes")
    whole = {
        "name": "Nobody",
        "quickest": (level.won or level.times)[0],
        "safest": level.safest,
        "sloppy": share(tries) if level.won else None,
        "effect": "",
    }
    rows = [{**row, "effect": effect_of(whole, row)} for row in report.rows("without.json")]

    def if_routed(cell: Cell) -> Cell:
        return lambda row: "" if row["sloppy"] is None else cell(row)

    report.table(
        [whole, *rows],
        {
            "Left out": "name",
            "Margin": lambda row: margin_of(row["safest"]),
            "Quickest time": if_routed(lambda row: f"{float(row['quickest']['end_time']):.1f} s"),
            "Sloppy player, with no alarm": if_routed(lambda row: percent(row["sloppy"])),
            "So this one": "effect",
        },
    )


def add_sloppy(report: Report, level: Level) -> None:
    played = report.path.with_name("sloppy.sk")
    tries = table(played, "episodes")
    report.section(
        "How does a sloppy player do?",
        f"This one sets off, and ends each wait, up to {tries[0]['sloppy']} s early or late. "
        "Its route has that much margin, or else as much as there is, and it keeps to the route "
        "even when chased. The guards take a moment to notice, then chase, call for help and "
        f"search. There were {len(tries)} tries; brackets are 95% intervals.",
    )
    through = where(tries, finished="1", caught="0")
    outcomes = {
        "Through, and never seen": len(where(through, reached_unseen="1")),
        "Through, with no alarm": sum(map(is_clean, tries)),
        "Through in all": len(through),
        "Caught": len(where(tries, caught="1")),
    }
    report.answer(
        f"A player who is sloppy by {tries[0]['sloppy']} s gets through "
        f"{percent(len(through) / len(tries))} of the time, and with no alarm "
        f"{percent(share(tries))} of the time."
    )
    rows = [{"outcome": name, "share": count / len(tries)} for name, count in outcomes.items()]
    report.table(
        rows, {"Outcome": "outcome", "Tries": lambda row: percent(row["share"], len(tries))}
    )
    names, rows = guards(level.file), []
    for kind, words in (("eliminated", "Caught"), ("sighted", "First seen")):
        firsts = {
            row["episode"]: row for row in reversed(where(table(played, "events"), kind=kind))
        }
        places = Counter(
            (level.where(point(row)), names[int(row["agent"])]) for row in firsts.values()
        )
        rows += [
            {"what": words, "where": place, "who": who, "count": count}
            for (place, who), count in places.most_common(6)
        ]
    if rows:
        report.table(
            rows,
            {"": "what", "Where": "where", "By": "who", "Tries": lambda row: str(row["count"])},
        )
        report.figure("sloppy.svg", "Where the player is first seen, and caught.")


def add_settings(report: Report) -> None:
    report.section(
        "Easy, medium and hard",
        "Two dials were surveyed: how far all guards see, and how long they take to be sure. The "
        "aim is a share of tries on which the same sloppy player gets through with no alarm. Each "
        "choice was then played on fresh seeds. Every one leaves an unseen route.",
    )
    rows = report.rows("settings.json")
    for row in rows:
        row["flags"] = f"--sight-scale {row['scale']:g} --notice {row['notice']}"
        row["holds"] = (
            "yes" if abs(row["fresh"] - row["target"]) <= TOLERANCE else "no: this is the nearest"
        )
    report.table(
        rows,
        {
            "": "name",
            "Sight": lambda row: percent(row["scale"]),
            "Time to notice": lambda row: f"{row['notice']} s",
            "Aim": lambda row: percent(row["target"]),
            "On fresh seeds": lambda row: percent(row["fresh"], row["tries"]),
            f"Within {100 * TOLERANCE:.0f} points?": "holds",
            "Flags": "flags",
        },
    )


def add_assumptions(report: Report, level: Level) -> None:
    report.section("What was read from the file")
    for note in (level.folder / "notes.txt").read_text(encoding="utf-8").splitlines():
        report.text(note)
    names = where(read_rows(level.folder / "names.csv"), kind="class", use="")
    floors = [row["name"] for row in names if row["cells"] != "0"]
    if floors:
        report.text(
            f"Tiles of {listed(floors)} were taken for open floor. MAP2POLY can name more --walls, "
            "and --low-walls to see over."
        )
    starts = where(table(level.folder / "walls.sk", "starts"), team="guard", heading="")
    unturned = [guards(level.file)[int(row["agent"])] for row in starts]
    if unturned:
        report.text(
            f"No heading is given for {listed(unturned)}. Each starts facing along its round "
            "or, with none, to the right."
        )


def pace(level: Level) -> str:
    given = [
        row["speed"] for row in where(table(level.file, "bodies"), team="hider") if row["speed"]
    ]
    if given:
        return f"The player's speed is {given[0]}."
    speed = float(level.first["speed"]) * float(level.first["hider_speed"])
    return (
        f"The player has no property speed, so it is taken as {speed:g}: all below rests on that."
    )


def main() -> None:
    path = Path(sys.argv[1])
    level, *earlier = (Level(path.with_name(name)) for name in sys.argv[2:] if name != "--check")
    if "--check" in sys.argv:
        broken, words = judge_edit(earlier[0], level)
        print(words)
        sys.exit(broken)

    first = level.first
    report = Report(
        sys.argv[1],
        f"{first['map']}: can the heist be done?",
        f"The mission is {', then '.join(level.stops)}, within {first['duration']} s, never seen "
        f"or heard, and never nearer than {first['clearance']} to a guard"
        + (f", even if {first['margin']} s early or late." if float(first["margin"]) else ".")
        + f" {pace(level)}",
    )
    report.answer(level.verdict())
    if earlier:
        add_edit(report, earlier[0], level)
    add_verdict(report, level)
    if level.won:
        add_difficulty(report, level)
        add_routes(report, level)
    add_blind_spots(report, level)
    if level.won:
        add_sloppy(report, level)
    add_guards(report, level)
    if level.won:
        add_settings(report)
    report.replay(
        "The safest route." if level.won else "The rounds, and where the player can get to."
    )
    add_assumptions(report, level)
    report.write()


if __name__ == "__main__":
    main()
