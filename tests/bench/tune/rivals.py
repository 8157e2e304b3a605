"""`desc tune` beside Optuna's samplers, judged on grids that none of them tuned on.

Usage: rivals.py BUILD [SEEDS]
"""

import json
import resource
import sqlite3
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any, Callable, NamedTuple

import optuna

STRATEGIES = ["cautious", "stepper", "chooser", "gated", "sweeper", "coupled"]
MATCHES = 3000
GRIDS = ["--gen", "mixed", "--size", "20x20"]
# The scorer's grids: the first of them judge, and the rivals tune on later ones.
SCORER_SEED = 1000
JUDGING_GRIDS = 2000
# A rival is tried with each number of grids for a trial; its better mean and worst count.
TRIAL_GRIDS = [32, 64]

Values = dict[str, float]


class Param(NamedTuple):
    name: str
    is_integer: int
    fallback: float
    low: float
    high: float

    def suggest(self, trial: Any) -> float:
        log = self.low > 0 and self.high / self.low > 20
        if self.is_integer:
            return int(trial.suggest_int(self.name, self.low, self.high, log=log))
        return float(trial.suggest_float(self.name, self.low, self.high, log=log))


class Summary(NamedTuple):
    """Of the shares that a tuner's answers make, one for each seed."""
    mean: float
    error: float
    worst: float


def summarise(shares: list[float]) -> Summary:
    error = statistics.stdev(shares) / len(shares) ** 0.5 if len(shares) > 1 else 0
    return Summary(statistics.mean(shares), error, min(shares))


def best_of(summaries: list[Summary]) -> Summary:
    return max(summaries)._replace(worst=max(summary.worst for summary in summaries))


class Scorer:
    def __init__(self, build: Path, plugin: Path) -> None:
        self.process = subprocess.Popen(
            [str(build / "tests/scorer"), str(plugin), str(SCORER_SEED)],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)
        self.params = [Param(*fields) for fields in json.loads(self.read())]
        self.defaults = {param.name: param.fallback for param in self.params}

    def read(self) -> str:
        assert self.process.stdout
        return self.process.stdout.readline()

    def share(self, values: Values, first: int = 0, count: int = JUDGING_GRIDS) -> float:
        print(first, count, *(values[param.name] for param in self.params), file=self.process.stdin)
        return float(self.read())

    def close(self) -> None:
        self.process.communicate()


SAMPLERS: dict[str, Callable[[int, Values], Any]] = {
    "TPE": lambda seed, _: optuna.samplers.TPESampler(seed=seed, multivariate=True),
    "CMA-ES": lambda seed, start: optuna.samplers.CmaEsSampler(start, seed=seed),
    "random": lambda seed, _: optuna.samplers.RandomSampler(seed),
}


def tune_by_optuna(scorer: Scorer, sampler: str, grids: int, seed: int) -> Values:
    """Its first trial is the defaults, and all its trials meet the same grids."""
    first = JUDGING_GRIDS + seed * max(TRIAL_GRIDS)
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study(
        sampler=SAMPLERS[sampler](seed, scorer.defaults), direction="maximize")
    study.enqueue_trial(scorer.defaults)
    study.optimize(
        lambda trial: scorer.share({p.name: p.suggest(trial) for p in scorer.params}, first, grids),
        n_trials=MATCHES // grids)
    return dict(study.best_params)


def run_desc(build: Path, *words: object) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        command = [build / "bin/desc", *words, *GRIDS, "--format", "json", "-j1"]
        return json.loads(subprocess.check_output(list(map(str, command)), cwd=folder))


def tune_by_desc(build: Path, plugin: Path, matches: int, seed: int) -> Values:
    found = run_desc(build, "tune", plugin, "--by", "share", "--matches", matches, "--seed", seed)
    assert found["matches"] <= matches
    return dict(found["best"])


def plugin_of(build: Path, strategy: str) -> Path:
    return build / f"tests/bench/tune/{strategy}.so"


def measure_rivals(scorer: Scorer, seeds: range) -> dict[str, Summary]:
    def judge(sampler: str, grids: int) -> Summary:
        return summarise([scorer.share(tune_by_optuna(scorer, sampler, grids, s)) for s in seeds])

    return {name: best_of([judge(name, grids) for grids in TRIAL_GRIDS]) for name in SAMPLERS}


def measure(build: Path, strategy: str, seeds: range) -> dict[str, Summary]:
    plugin = plugin_of(build, strategy)
    with closing(Scorer(build, plugin)) as scorer:
        arena = run_desc(build, "run", plugin, "--seed", SCORER_SEED, "--count", 16)
        assert abs(arena["standings"][0]["share"] - scorer.share(scorer.defaults, 0, 16)) < 1e-4
        rows = {"defaults": summarise([scorer.share(scorer.defaults)])}
        rows.update(measure_rivals(scorer, seeds))
        for name, matches in ("desc tune", MATCHES), ("at half", MATCHES // 2):
            rows[name] = summarise(
                [scorer.share(tune_by_desc(build, plugin, matches, seed)) for seed in seeds])
    return rows


def cpu_seconds(work: Callable[[], object]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    work()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def overhead(build: Path, strategy: str) -> float:
    """A second tuning finds every match stored, so all its time is the tuner's own."""
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "results.db")

        def tune() -> None:
            run_desc(build, "tune", plugin_of(build, strategy), "--by", "share", "--db", db)

        whole = cpu_seconds(tune)
        with closing(sqlite3.connect(db)) as connection, connection:
            connection.execute("DELETE FROM bounds")
        own = cpu_seconds(tune)
    return own / (whole - own)


def print_table(strategy: str, rows: dict[str, Summary]) -> None:
    print(f"\n{strategy:<22}{'mean':>7}{'worst':>17}")
    for tuner, row in rows.items():
        print(f"  {tuner:<20}{row.mean:7.4f} ±{row.error:.4f}{row.worst:9.4f}")
    ours, rival = rows["desc tune"], best_of([rows[sampler] for sampler in SAMPLERS])
    print(f"  lead over best rival{ours.mean - rival.mean:+7.4f}{ours.worst - rival.worst:+17.4f}")


def main() -> None:
    build = Path(sys.argv[1]).resolve()
    seeds = range(1, 1 + (int(sys.argv[2]) if len(sys.argv) > 2 else 16))
    with ProcessPoolExecutor() as pool:
        jobs = {strategy: pool.submit(measure, build, strategy, seeds) for strategy in STRATEGIES}
    print(f"Share on {JUDGING_GRIDS} other grids after {MATCHES} matches: "
          f"the mean of {len(seeds)} seeds, its standard error, and the worst")
    for strategy, job in jobs.items():
        print_table(strategy, job.result())
        print(f"  overhead{overhead(build, strategy):19.0%}")


if __name__ == "__main__":
    main()
