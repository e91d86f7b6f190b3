summarize(1)

# NAME

summarize - means, intervals and paired comparisons of episodes

# SYNOPSIS

*summarize* [_OPTION_...] [_FILE_...]

# DESCRIPTION

Prints one row for each map and each combination of the settings that vary, with the number of
episodes and each measure's mean, standard deviation and 95% Student interval.

*--by* pools the settings that it omits. When it omits *map*, each map's mean is one observation,
and *n* counts maps. On one map, episodes with the same seed and number are one observation.
Revisions of a strategy are never pooled. *--by* also takes the flags of earlier stages, such as *prune*.

*--compare* pairs each episode with the baseline's that has the same map, seed, number and other
settings. The p-values come from a permutation test, with Holm's correction over the rows.
Times that may not come, such as first\_sight, are compared by their restricted means. A warning
says when there are too few observations for any p-value to reach 0.05, or the teams are unequal.

# OPTIONS

@OPTIONS@

# TABLES

Reads *episodes*, and prints *summary*: the settings, *n*, and for each measure M the columns
M\_mean, M\_sd, M\_lo and M\_hi. Then come end\_time\_median and first\_sight\_median, which are
Kaplan-Meier medians; finished\_mean is the share of episodes that ended before time ran out.

*--compare* adds *pairs*, *unpaired*, M\_diff, M\_diff\_lo, M\_diff\_hi, M\_p and M\_p\_raw.
For restricted means it adds M\_horizon, M\_rmean and M\_rmean\_base. *--ratios* adds M\_ratio, and
both it and *--intervals* add columns that end in \_lo and \_hi.

# EXAMPLES

```
map2poly data/dockyard.wkt | skeletonize | segmentize | hidespots |
    simulate --search propagate,diffuse --episodes 8 --save study.db
summarize study.db
summarize study.db --compare search=propagate --measures alert_pct -o table.tex
```

# SEE ALSO

*simulate*(1), *visualize*(1), *skulk*(7)
