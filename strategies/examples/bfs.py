"""sends the nearer head to the nearest spam, exactly as the bundled bfs does"""

import desc

plan: desc.Plan | None = None


def start(view: desc.View) -> None:
    global plan
    plan = desc.Plan(view)
    while plan.is_open and (spam := plan.search().next_spam()):
        plan.note("nearest spam: %d,%d" % spam)
        plan.follow(spam)


def move(view: desc.View) -> int:
    return plan.move(view) if plan else desc.STOP
