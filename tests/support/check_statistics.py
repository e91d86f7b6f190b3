"""Usage: check_statistics.py [EPISODES.csv]

Works out summarize's figures again with SciPy and lifelines. Without a file it makes up episodes
that end at all times, so that a first sighting is censored early as well as late.
"""

import io
import subprocess
import sys
import warnings

import numpy as np
import pandas as pd
from lifelines import KaplanMeierFitter
from lifelines.utils import qth_survival_times, restricted_mean_survival_time
from scipy import stats

warnings.simplefilter("ignore")
checked = 0


def agree(row, column, expected, tolerance=1e-7):
    global checked
    expected = expected if np.isfinite(expected) else np.nan
    np.testing.assert_allclose(
        row[column], expected, tolerance, tolerance, err_msg=f"{column}: {row.iloc[:3].tolist()}"
    )
    checked += bool(np.isfinite(expected))


def agree_on_mean(row, columns, values, tolerance=1e-7):
    margin = stats.t.ppf(0.975, len(values) - 1) * stats.sem(values)
    for column, sign in zip(columns, (0, -1, 1)):
        agree(row, column, np.mean(values) + sign * margin, tolerance)


def invent():
    random = np.random.default_rng(1)
    rows = []
    for name in "abc":
        for episode in range(14):
            luck = random.exponential()
            for search, slowness in (("propagate", 5), ("random", 9), ("cheat", 2)):
                for guards in (1, 2):
                    end = min(20, np.ceil(random.exponential(25)))
                    sight = np.ceil(slowness * (luck + random.exponential()))
                    sight = sight if sight <= end else np.nan
                    run, alert = f"{search}{guards}", 30 * luck / slowness + random.uniform(3, 9)
                    rows.append((name, run, episode, search, guards, alert, sight, end, end < 20))
    names = "map run episode search guards alert_pct first_sight end_time finished".split()
    pd.DataFrame(rows, columns=names).astype({"finished": int}).to_csv("made.csv", index=False)
    return "made.csv"


def lifetimes(episodes, measure):
    if measure == "end_time":
        return episodes.end_time.to_numpy(), episodes.finished.to_numpy() == 1
    seen = episodes.first_sight.notna().to_numpy()
    return episodes.first_sight.fillna(episodes.end_time).to_numpy(), seen


def check_quantile(row, column, share, curve, interpolated=None):
    # A curve that is at the share exactly has reached it.
    level = 1 - share + 1e-9
    value = qth_survival_times(level, curve.survival_function_)
    agree(row, column, value if interpolated is None else interpolated)
    low, high = qth_survival_times(level, curve.confidence_interval_).to_numpy()[0]
    table = curve.event_table
    count = table.at_risk[table.observed > 0].max() * row.n / table.at_risk.max()
    agree(row, f"{column}_lo", low if (1 - share) ** count <= 0.025 else np.nan)
    agree(row, f"{column}_hi", high if share**count <= 0.025 else np.nan)


def check_group(row, episodes, unit):
    values = episodes.groupby(unit).alert_pct.mean()
    agree(row, "n", len(values))
    agree_on_mean(row, ["alert_pct_mean", "alert_pct_lo", "alert_pct_hi"], values)
    curve = KaplanMeierFitter().fit(values)
    check_quantile(row, "alert_pct_q25", 0.25, curve, np.quantile(values, 0.25))
    # lifelines rounds weights down. Counting k episodes as one multiplies the variance by k.
    alpha = 2 * stats.norm.sf(stats.norm.isf(0.025) * np.sqrt(len(episodes) / len(values)))
    for measure in ("first_sight", "end_time"):
        curve = KaplanMeierFitter(alpha).fit(*lifetimes(episodes, measure))
        check_quantile(row, f"{measure}_median", 0.5, curve)
        check_quantile(row, f"{measure}_q25", 0.25, curve)


def area(times, happened, horizon, weights=None):
    curve = KaplanMeierFitter().fit(times, happened, weights=weights)
    return restricted_mean_survival_time(curve, horizon)


def pseudo_values(episodes, measure, horizon):
    """The restricted mean, plus its derivative by each episode's weight, found numerically."""
    times, happened = lifetimes(episodes, measure)
    if (happened | (times >= horizon)).all():
        values = np.minimum(times, horizon)
        np.testing.assert_allclose(values.mean(), area(times, happened, horizon))
        return values
    whole, step = area(times, happened, horizon), 1e-5
    nudged = [
        area(times, happened, horizon, round(1 / step) + one)
        for one in np.eye(len(times), dtype=int)
    ]
    return whole + len(times) * (np.array(nudged) - whole) / step


def check_difference(row, measure, own, baseline, tolerance):
    columns = [f"{measure}_diff{end}" for end in ("", "_lo", "_hi")]
    agree_on_mean(row, columns, own - baseline, tolerance)
    exact = stats.permutation_test(
        (own - baseline,), np.mean, permutation_type="samples", n_resamples=np.inf
    )
    agree(row, f"{measure}_p_raw", exact.pvalue, 10 * tolerance)
    agree(row, f"{measure}_ratio", own.mean() / baseline.mean(), tolerance)
    ends = row[[f"{measure}_ratio_lo", f"{measure}_ratio_hi"]]
    assert ends.notna().all() == (stats.ttest_1samp(baseline, 0).pvalue < 0.05)
    for end in ends.dropna() if np.std(own / baseline) > 0 else []:
        agree(pd.Series({"p": stats.ttest_rel(own, end * baseline).pvalue}), "p", 0.05, tolerance)


def check_comparison(row, sides, unit):
    def by_unit(values):
        return [
            v.groupby(side[unit].to_numpy()).mean().to_numpy() for v, side in zip(values, sides)
        ]

    check_difference(row, "alert_pct", *by_unit([side.alert_pct for side in sides]), 1e-7)
    for measure in ("first_sight", "end_time"):
        maps = [[part for _, part in side.groupby("map")] for side in sides]
        curves = [KaplanMeierFitter().fit(*lifetimes(part, measure)) for part in sum(maps, [])]
        ends = [c.timeline[-1] for c in curves if c.survival_function_.iloc[-1, 0] > 0]
        horizon = min(ends, default=1e3)
        values = [
            pd.Series(np.concatenate([pseudo_values(part, measure, horizon) for part in parts]))
            for parts in maps
        ]
        own, baseline = by_unit(values)
        check_difference(row, measure, own, baseline, 1e-4)
        if f"{measure}_horizon" in row:
            agree(row, f"{measure}_horizon", min(ends, default=np.nan))
            agree(row, f"{measure}_rmean", own.mean(), 1e-4)
            agree(row, f"{measure}_rmean_base", baseline.mean(), 1e-4)


def main():
    path = sys.argv[1] if len(sys.argv) > 1 else invent()
    episodes = pd.read_csv(path).sort_values(["map", "guards", "episode"])
    first = episodes["map"].iloc[0]
    # Nothing pooled, settings pooled, and maps pooled.
    for by in (["map", "guards"], ["map"], ["guards"]):
        flags = (
            f"--by {','.join(by)} --compare search=propagate --ratios --intervals --quantiles 0.25"
        )
        flags += f" --map {first}" if "map" in by else ""
        table = subprocess.check_output(["summarize", f"episodes={path}", *flags.split()])
        unit = "episode" if "map" in by else "map"
        for _, row in pd.read_csv(io.BytesIO(table)).iterrows():
            alike = episodes[(episodes[by] == row[by]).all(axis=1)]
            own = alike[alike.search == row.search]
            check_group(row, own, unit)
            if row.search != "propagate" and row.get("guards", 1) == 1:
                check_comparison(row, [own, alike[alike.search == "propagate"]], unit)
    print(checked, "figures agree")


main()
