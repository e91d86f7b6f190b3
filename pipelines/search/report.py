"""The search paper's figures and table, and a verdict on each of its claims."""

import sys
from collections import Counter
from collections.abc import Iterator
from operator import itemgetter

from skulk_report import (
    FAILS,
    HOLDS,
    UNCLEAR,
    UNTESTED,
    Cell,
    Report,
    Row,
    compared,
    direction,
    mean,
    number,
    too_few,
    where,
)

Claim = tuple[str, str, str]

# The paper's Table I: area, segments, and the worst decision and update in milliseconds.
PAPER = {
    "docks": (236, 99, 4, 3),
    "brc202d": (550, 274, 26, 9),
    "dr_slavers": (362, 136, 3, 4),
    "ascent": (1020, 219, 13, 7),
    "warehouse": (504, 192, 14, 4),
    "alien": (466, 183, 9, 8),
    "vacant": (3970, 727, 210, 25),
}
FRAME_MS = 1000 / 60
ALERT = "alert_pct"
STRATEGY_COLUMNS: dict[str, str | Cell] = {
    "Map": "map",
    "Guards' strategy": "search",
    **compared(ALERT, "Alert %"),
    "Overlap %": mean("overlap_pct"),
}
DEPARTURES = [
    (
        "Road map",
        "A scale axis transform, worked out on a raster.",
        "The exact medial axis, pruned from its leaves.",
    ),
    (
        "The wave's decay",
        "It depends on the map's area, by a formula that is not given.",
        "1.5 times the longest segment over the longest path, for each segment.",
    ),
    (
        "Keeping apart",
        "From the other guards' positions, as printed: apart = guards.",
        "From their goals, as the authors ran it: apart = goals.",
    ),
]


def on_most_maps(claim: str, rows: list[Row], wanted: int, measure: str = ALERT) -> Claim:
    """The claim is that these rows, one for each map, are above (1) or below (-1) the baseline."""
    sides: dict[str, list[str]] = {
        "Clearly so": [],
        "Clearly not": [],
        "Too close": [],
        "Too few episodes": [],
    }
    for row in rows:
        label = {1: "Clearly so", -1: "Clearly not", 0: "Too close"}[
            wanted * direction(row, measure)
        ]
        sides["Too few episodes" if too_few([row], measure) else label].append(row["map"])
    evidence = " ".join(f"{label}: {', '.join(names)}." for label, names in sides.items() if names)
    evidence = f"{evidence} {too_few(rows, measure)}".strip()
    if 2 * len(sides["Clearly so"]) > len(rows):
        return claim, HOLDS, evidence
    if 2 * len(sides["Clearly not"]) >= len(rows):
        return claim, FAILS, evidence
    return claim, UNTESTED if len(sides["Too few episodes"]) == len(rows) else UNCLEAR, evidence


def differences(rows: list[Row]) -> str:
    return ", ".join(f"{row['map']} {row['alert_pct_diff']:+.1f}" for row in rows)


def strategy_claims(strategies: list[Row], paper_maps: set[str]) -> Iterator[Claim]:
    diffuse, cheat = where(strategies, search="diffuse"), where(strategies, search="cheat")
    yield on_most_maps("Propagation beats diffusion on most levels.", diffuse, -1)
    yield on_most_maps("Propagation often beats cheating.", cheat, -1)
    claim = "Cheating wins on Warehouse and Vacant."
    named = [row for row in cheat if row["map"] in paper_maps & {"warehouse", "vacant"}]
    if named:
        yield on_most_maps(claim, named, 1)
    else:
        yield claim, UNTESTED, "Neither of those levels is in MAPS."
    yield on_most_maps("Cheating guards overlap more.", cheat, 1, "overlap_pct")
    best = max(strategies, key=itemgetter("alert_pct_mean"))
    above = best["alert_pct_mean"] > 30
    unsure = best["alert_pct_lo"] is None or best["alert_pct_lo"] <= 30 <= best["alert_pct_hi"]
    yield (
        "No strategy sees the hider for more than 30% of the time.",
        UNCLEAR if unsure else FAILS if above else HOLDS,
        f"The most is {mean(ALERT)(best)}, by {best['search']} on {best['map']}.",
    )


def size_claim(strategies: list[Row], levels: list[Row]) -> Claim:
    claim = "Guards do worse on larger levels."
    areas = {row["map"]: float(row["area"]) for row in levels}
    rows = where(strategies, search="propagate")
    worse = [
        large["alert_pct_mean"] < small["alert_pct_mean"]
        for small in rows
        for large in rows
        if areas[large["map"]] > 1.5 * areas[small["map"]]
    ]
    if len(worse) < 3:
        return claim, UNTESTED, "These levels differ too little in area."
    share = sum(worse) / len(worse)
    return (
        claim,
        HOLDS if share >= 2 / 3 else FAILS if share <= 1 / 2 else UNCLEAR,
        f"Propagation does worse on the larger level in {sum(worse)} of the {len(worse)} pairs "
        "in which one has over 1.5 times the other's area.",
    )


def setting_claims(report: Report, paper_maps: set[str]) -> Iterator[Claim]:
    guards = where(report.rows("guards.json"), guards=5)
    claim, verdict, _ = on_most_maps("More guards see more.", guards, 1)
    evidence = f"Points gained from 2 guards to 5: {differences(guards)}. {too_few(guards, ALERT)}"
    yield claim, verdict, evidence.strip()

    sight = where(report.rows("sight.json"), sight="50%")
    for name, claim, matters in (
        ("warehouse", "Range matters on Warehouse.", True),
        ("vacant", "Range hardly matters on Vacant.", False),
    ):
        rows = where(sight, map=name) if name in paper_maps else []
        verdict = effect_verdict(rows, matters) if rows else UNTESTED
        yield claim, verdict, f"Points gained from 10% to 50%: {differences(rows or sight)}."

    hiders = [row for row in report.rows("hiders.json") if row["hide"] != "farthest"]
    largest = max(hiders, key=lambda row: abs(float(row["alert_pct_diff"])))
    yield (
        "The hider's strategy hardly matters.",
        effect_verdict(hiders, False),
        f"The largest difference from farthest is {largest['alert_pct_diff']:+.1f} points, by "
        f"{largest['hide']} on {largest['map']}.",
    )


def effect_verdict(rows: list[Row], matters: bool) -> str:
    """A setting matters if it clearly moves the alert share by over 3 points somewhere."""
    bounds = [(row["alert_pct_diff_lo"], row["alert_pct_diff_hi"]) for row in rows]
    if any(low is None for low, _ in bounds):
        return UNCLEAR
    if any(low > 3 or high < -3 for low, high in bounds):
        return HOLDS if matters else FAILS
    if all(-3 <= low and high <= 3 for low, high in bounds):
        return FAILS if matters else HOLDS
    return UNCLEAR


def speed_claim(levels: list[Row]) -> Claim:
    worst = max(float(row["decision_max_us"]) + float(row["update_max_us"]) for row in levels)
    return (
        "Propagation runs in real time.",
        HOLDS if worst / 1000 < FRAME_MS else FAILS,
        f"The worst decision and update together took {worst / 1000:.2f} ms; a frame at 60 Hz "
        f"has {FRAME_MS:.1f}.",
    )


def read_levels(report: Report) -> list[Row]:
    """Each map's size and timing, with the paper's figures if it is one of the paper's levels."""
    segments = Counter(row["map"] for row in report.rows("segments.csv"))
    timing = report.rows("timing.csv")
    levels = []
    for row in report.rows("maps.csv"):
        paper = PAPER.get(row["map"])
        same = paper is not None and abs(float(row["area"]) / paper[0] - 1) < 0.02
        quoted = "{}, {}, {} ms, {} ms".format(*paper) if paper and same else ""
        extras = {"segments": segments[row["map"]], "paper": quoted}
        levels.append(row | where(timing, map=row["map"])[0] | extras)
    return levels


def add_departures(report: Report, levels: list[Row], paper_maps: set[str]) -> None:
    report.section("Where this departs from the paper")
    report.table(
        [dict(zip(("what", "paper", "here"), row)) for row in DEPARTURES],
        {"": "what", "The paper": "paper", "Here": "here"},
    )
    printed = report.rows("printed.json")
    report.section(
        f"The claims about strategies, with --apart {printed[0]['apart']}",
        "The same starts, played again for the other way of keeping apart.",
    )
    report.verdicts([*strategy_claims(printed, paper_maps), size_claim(printed, levels)])
    report.table(printed, STRATEGY_COLUMNS)


def add_figures(report: Report, strategies: list[Row]) -> None:
    report.section("Levels")
    report.figure("levels.svg", "The levels, with their road maps and hiding spots.")
    report.section("Guard strategies")
    report.figure("figure5.svg", "Figure 5. The share of time in which a guard sees the hider.")
    report.figure("figure6.svg", "Figure 6. The share of time in which two guards stand together.")
    report.text("Each strategy's difference from propagate, paired by episode:")
    report.table(strategies, STRATEGY_COLUMNS)
    report.section("Guards and range")
    report.figure("figure8.svg", "Figure 8. Alert share by number of guards and range of sight.")
    report.section("Hider strategies")
    report.figure("figure10.svg", "Figure 10. Alert share against each hider, under propagate.")


def add_costs(report: Report, levels: list[Row], paper_maps: set[str]) -> None:
    report.section(
        "Table I: costs",
        "Three propagating guards, over four episodes on one core of the machine that made this "
        "report. Unlike everything else here, these times differ from run to run.",
    )
    report.table(
        levels,
        {
            "Map": "map",
            "Area": number("area", ".0f"),
            "Segments": number("segments", ".0f"),
            "Decision, mean ms": number("decision_mean_us", ".4f", 0.001),
            "Decision, worst ms": number("decision_max_us", ".3f", 0.001),
            "Update, mean ms": number("update_mean_us", ".4f", 0.001),
            "Update, worst ms": number("update_max_us", ".3f", 0.001),
            **({"The paper's area, segments and worst times": "paper"} if paper_maps else {}),
        },
    )


def main() -> None:
    report = Report(
        sys.argv[1],
        "Skeleton search",
        "The experiments of Al Enezi and Verbrugge's skeleton search paper (2021), run again. "
        "Brackets and whiskers are 95% intervals.",
    )
    strategies, levels = report.rows("strategies.json"), read_levels(report)
    paper_maps = {row["map"] for row in levels if row["paper"]}
    report.section(
        f"The paper's claims, with --apart {strategies[0]['apart']}",
        f"From {strategies[0]['n']} episodes for each setting and level; {len(paper_maps)} of the "
        f"{len(levels)} levels are the paper's own. A difference is clear if its corrected p-value "
        "is at most 0.05, and a setting matters if it moves the alert share by over 3 points.",
    )
    report.verdicts(
        [
            *strategy_claims(strategies, paper_maps),
            size_claim(strategies, levels),
            *setting_claims(report, paper_maps),
            speed_claim(levels),
        ]
    )
    add_departures(report, levels, paper_maps)
    add_figures(report, strategies)
    add_costs(report, levels, paper_maps)
    report.replay("Three propagating guards and the farthest hider, in the first episode.")
    report.write()


if __name__ == "__main__":
    main()
