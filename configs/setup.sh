#!/usr/bin/env bash
# Gradescope runs this once, as root, to build an autograder's image. See docs/contest.md.
# Beside it lie run_autograder, desc-VERSION.tar.gz, graded.ini and a folder secret/ of grids.
set -euo pipefail

# What Gradescope gives each submission, unless you change the autograder's settings there.
seconds=600
cores=0.5

root=${AUTOGRADER:-/autograder}
cd "$root/source"

if ! command -v make >/dev/null; then
    apt-get update -qq
    apt-get install -y -qq make
fi
tar -xzf desc-*.tar.gz
make -C desc-*/ -j"$(nproc)" deps-run install PREFIX="$root/desc"

# Plays the strategies of the scale, so that a submission has only its own matches to wait for, and
# so that a scale that does not fit the grids is found now.
"$root/desc/bin/desc" run bfs planner -c graded.ini -g secret --db "$root/scale.db"
"$root/desc/bin/desc" grade -c graded.ini --db "$root/scale.db"

# Gradescope gives 0 to a submission that runs out of time, so the slowest one possible must fit.
python3 - "$root/scale.db" "$seconds" "$cores" <<'END'
import json, re, sqlite3, sys

COMPILING = 120
UNITS = {"us": 1e-6, "ms": 1e-3, "s": 1, "min": 60, "h": 3600}


def seconds_in(duration):
    number, unit = re.fullmatch(r"([\d.]+)(\w+)", duration).groups()
    return float(number) * UNITS[unit]


allowed, cores = float(sys.argv[2]), float(sys.argv[3])
text, grids = sqlite3.connect(sys.argv[1]).execute(
    "SELECT settings, (SELECT count(*) FROM run_grids WHERE run = id) FROM runs ORDER BY id DESC"
).fetchone()
limits, repeats = json.loads(text)["limits"], json.loads(text)["tournament"]["repeats"]
cpu = seconds_in(limits["cpu"])
wall = 3 * cpu + 1 if limits["wall"] == "auto" else seconds_in(limits["wall"])
# Waiting for a core does not count against the wall limit.
per_grid = repeats * (wall + cpu * max(0, 1 / cores - 1)) / max(1, int(cores))
needed = COMPILING + grids * per_grid
print(f"The slowest submission takes {needed:.0f} of the {allowed:.0f} seconds.")
if needed > allowed * 0.95:
    sys.exit(
        f"setup.sh: that does not fit with time to spare. Keep at most"
        f" {int((allowed * 0.95 - COMPILING) // per_grid)} of the {grids} grids in secret/,"
        " or lower repeats, cpu or wall in graded.ini."
    )
END
