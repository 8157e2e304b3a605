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

STRATEGIES = ["cautious", "stepper", "chooser"]
MATCHES = 3000
GRIDS = ["--gen", "mixed", "--size", "20x20"]
# The scorer's grids: the first of them judge, and the rivals tune on later ones.
SCORER_SEED = 1000
JUDGING_GRIDS = 2000
# A rival is tried with each number of grids for a trial, and its better result counts.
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


def measure(build: Path, strategy: str, seeds: range) -> dict[str, list[float]]:
    """The share of each tuner's answer, for each seed."""
    plugin = plugin_of(build, strategy)
    with closing(Scorer(build, plugin)) as scorer:
        arena = run_desc(build, "run", plugin, "--seed", SCORER_SEED, "--count", 16)
        assert abs(arena["standings"][0]["share"] - scorer.share(scorer.defaults, 0, 16)) < 1e-4
        shares = {"defaults": [scorer.share(scorer.defaults)]}
        for sampler in SAMPLERS:
            shares[sampler] = max(
                ([scorer.share(tune_by_optuna(scorer, sampler, grids, seed)) for seed in seeds]
                 for grids in TRIAL_GRIDS), key=statistics.mean)
        for name, matches in ("desc tune", MATCHES), ("at half", MATCHES // 2):
            shares[name] = [scorer.share(tune_by_desc(build, plugin, matches, s)) for s in seeds]
    return shares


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


def cell(shares: list[float]) -> str:
    error = f" ±{statistics.stdev(shares) / len(shares) ** 0.5:.4f}" if len(shares) > 1 else ""
    return f"{statistics.mean(shares):.4f}{error}"


def print_row(heading: str, cells: list[str]) -> None:
    print(f"{heading:<22}" + "".join(f"{text:<16}" for text in cells).rstrip())


def main() -> None:
    build = Path(sys.argv[1]).resolve()
    seeds = range(1, 1 + (int(sys.argv[2]) if len(sys.argv) > 2 else 10))
    with ProcessPoolExecutor(len(STRATEGIES)) as pool:
        jobs = [pool.submit(measure, build, strategy, seeds) for strategy in STRATEGIES]
    columns = [job.result() for job in jobs]
    print(f"Share on {JUDGING_GRIDS} other grids after {MATCHES} matches: "
          f"mean of {len(seeds)} seeds, and its standard error")
    print_row("", STRATEGIES)
    for tuner in columns[0]:
        print_row(tuner, [cell(column[tuner]) for column in columns])
    leads = [statistics.mean(column["desc tune"]) -
             max(statistics.mean(column[sampler]) for sampler in SAMPLERS) for column in columns]
    print_row("lead over best rival", [f"{lead:+.4f}" for lead in leads])
    print_row("overhead", [f"{overhead(build, strategy):.0%}" for strategy in STRATEGIES])


if __name__ == "__main__":
    main()
