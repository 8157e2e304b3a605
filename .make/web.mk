# The web page deflates its replays.
ARENA_LIBS += -lz
