"""What `desc play --debug` adds for the person at the terminal."""

import os
import sys
from collections.abc import Callable
from functools import cache

from _desc_importer import own, texts

INTERRUPTED = 130

# Opens the debugger on an exception. None outside --debug.
post_mortem: Callable[[BaseException], None] | None = None


@cache
def allow_all_imports() -> None:
    """At the prompt, the modules in the entrant's folder that it does not import are of use too."""
    sys.path += [each for each in (own.prefix + own.home, own.prefix) if own.prefix]


def prepare_debugger(opens_on_exception: bool) -> None:
    """Comes before the entrant's modules, one of which might hide one that pdb needs."""
    import bdb
    import pdb
    import signal

    def set_trace(*_: object, **__: object) -> None:
        allow_all_imports()
        pdb.Pdb(nosigint=True).set_trace(sys._getframe(1))

    def examine(error: BaseException) -> None:
        if isinstance(error, KeyboardInterrupt):
            os._exit(INTERRUPTED)
        link = error.__traceback__
        while link and link.tb_frame.f_code.co_filename not in texts:
            link = link.tb_next
        if link and opens_on_exception and not isinstance(error, (bdb.BdbQuit, SystemExit)):
            print("pdb is open where this was raised: `p NAME` prints, `up` goes to the caller, "
                  "and `q` ends the match", file=sys.stderr)
            allow_all_imports()
            pdb.post_mortem(link)

    global post_mortem
    post_mortem = examine
    sys.breakpointhook = set_trace
    signal.signal(signal.SIGINT, signal.default_int_handler)
