"""goes for the nearest spam within reach

    desc play template.py first-steps      watch it
    desc run template.py bfs               rank it
    desc run template.py:reach=30          set its parameter

The first line above is the strategy's summary. The manual's page on languages describes `desc`.
"""

import desc

# Numbers that can be set without editing: the default, the least and the most.
PARAMS = {"reach": desc.Param(15, 1, 100, "the most steps to take for a spam")}

# Globals are fine: every match has a process of its own.
target = (-1, -1)


def aim_at(view: desc.View, spam: tuple[int, int]) -> None:
    """Notes and marks show in replays, to tell you what the strategy was thinking."""
    global target
    if spam != target:
        view.note(f"going for {spam[0]},{spam[1]}")
        view.clear_marks()
        view.mark(spam, desc.MARK_TARGET)
        target = spam


def move(view: desc.View) -> int:
    """Called for each move. Returns a legal one, or desc.STOP to end the game with its score."""
    search = view.search()  # the cells that either head can reach, nearest first
    spam = search.next_spam()
    if spam is None or search.distance(spam) > view.params["reach"]:
        view.note("no spam within reach")
        return desc.STOP
    aim_at(view, spam)
    return search.moves(spam)[0]
