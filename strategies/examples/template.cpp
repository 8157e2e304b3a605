// A DESC strategy: it goes for the nearest spam, and stops when that is too far away.
//
//     desc play template.cpp first-steps      watch it
//     desc run template.cpp bfs               rank it
//     desc run template.cpp:reach=30          set its parameter
//
// <desc/strategy.h> describes the game as a strategy sees it. <desc/path.h>, <desc/game.h>,
// <desc/plan.h> and <desc/random.h> are helpers that you may use or not.
#include <array>
#include <memory>
#include <optional>
#include <string>

#include <desc/path.h>
#include <desc/strategy.h>

namespace {

// Numbers that can be set without recompiling. Their values arrive in view.params, in this order.
enum { REACH };

constexpr std::array params{
    desc_param{.size = sizeof(desc_param),
               .flags = DESC_PARAM_INTEGER,
               .name = "reach",
               .help = "the most steps to take for a spam",
               .fallback = 15,
               .min = 1,
               .max = 100},
};

// One is made for each match. An exception that leaves it is a crash.
class Player {
  public:
    explicit Player(const desc_view &view) : paths(desc_paths_create(&view), desc_paths_free) {
        if (!paths) {
            throw std::bad_alloc();
        }
    }

    // Returns a legal move, or DESC_STOP to end the game with its score.
    desc_move move(const desc_view &view) {
        std::optional<desc_pos> spam = nearest_spam(view);
        if (!spam) {
            view.note(&view, "no spam within reach");
            return DESC_STOP;
        }
        aim_at(view, *spam);
        return desc_paths_moves(paths.get(), *spam)[0];
    }

  private:
    // The search hands out the cells that either head can reach, nearest first.
    std::optional<desc_pos> nearest_spam(const desc_view &view) {
        desc_pos cell;
        desc_paths_start(paths.get(), &view, DESC_FROM_BOTH);
        while (desc_paths_next(paths.get(), &cell) &&
               desc_paths_distance(paths.get(), cell) <= view.params[REACH]) {
            if (desc_cell(&view, cell) == DESC_SPAM) {
                return cell;
            }
        }
        return std::nullopt;
    }

    // Notes and marks show in replays, to tell you what the strategy was thinking.
    void aim_at(const desc_view &view, desc_pos spam) {
        if (spam.row != target.row || spam.col != target.col) {
            std::string place = std::to_string(spam.row) + "," + std::to_string(spam.col);
            view.note(&view, ("going for " + place).c_str());
            view.clear_marks(&view);
            view.mark(&view, spam, DESC_MARK_TARGET);
            target = spam;
        }
    }

    std::unique_ptr<desc_paths, decltype(&desc_paths_free)> paths;
    desc_pos target{};
};

} // namespace

// The one symbol that the arena looks for. What `start` returns is the `state` of the other two.
constinit const desc_strategy desc_plugin{
    .abi_version = DESC_ABI_VERSION,
    .size = sizeof(desc_strategy),
    .move = [](void *state, auto view) { return static_cast<Player *>(state)->move(*view); },
    .start = [](auto view) -> void * { return new Player(*view); },
    .finish = [](void *state, auto) { delete static_cast<Player *>(state); },
    .summary = "goes for the nearest spam within reach",
    .params = params.data(),
    .param_count = params.size(),
    .reserved = 0,
};
