"""A step of desc.gym on 20x20 beside one of FrozenLake, both as `gymnasium.make` gives them."""

import random
import time

import gymnasium

STEPS = 20_000
ROUNDS = 7


def nanoseconds_per_step(name: str) -> float:
    """Of random legal moves. Choosing them and resetting are not timed."""
    env, dice = gymnasium.make(name), random.Random(1)
    _, info = env.reset(seed=1)
    spent = 0
    for _ in range(STEPS):
        mask = info["action_mask"][:8] if "action_mask" in info else [1] * 4
        action = dice.choice([move for move, is_legal in enumerate(mask) if is_legal] or [8])
        started = time.perf_counter_ns()
        _, _, terminated, truncated, info = env.step(action)
        spent += time.perf_counter_ns() - started
        if terminated or truncated:
            _, info = env.reset()
    return spent / STEPS


def main() -> None:
    rounds = [[nanoseconds_per_step(name) for name in ("desc.gym:Desc-v0", "FrozenLake-v1")]
              for _ in range(ROUNDS)]
    ours, theirs = (min(each[side] for each in rounds) for side in (0, 1))
    print(f"{'Work, and what it is beside':38} {'Measured':22} {'Ratio':>8}  Must")
    print(f"{'a step of Desc-v0; of FrozenLake-v1':38} {f'{ours:.0f} ns; {theirs:.0f} ns':22} "
          f"{theirs / ours:7.1f}x  at least 1")


if __name__ == "__main__":
    main()
