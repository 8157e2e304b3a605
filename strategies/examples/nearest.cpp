// A strategy in C++ that uses the helper library: it goes to the nearest spam while that pays.
//
//     c++ -shared -fPIC nearest.cpp $(pkg-config --cflags --libs desc) -o nearest.so
#include <deque>
#include <memory>
#include <string>

#include <desc/path.h>

namespace {

class Player {
  public:
    explicit Player(const desc_view &view) : paths(desc_paths_create(&view), desc_paths_free) {
    }

    desc_move move(const desc_view &view) {
        if (route.empty() && !choose_route(view)) {
            return DESC_STOP;
        }
        desc_move next = route.front();
        route.pop_front();
        return next;
    }

  private:
    bool choose_route(const desc_view &view) {
        desc_pos spam;
        if (!paths) {
            return false;
        }
        desc_paths_start(paths.get(), &view, DESC_FROM_BOTH);
        if (!desc_paths_next_spam(paths.get(), &spam)) {
            return false;
        }
        const desc_rules &rules = *view.rules;
        int64_t steps = desc_paths_distance(paths.get(), spam);
        if (rules.spam_points - rules.leftover_points + steps * rules.step_points <= 0) {
            return false;
        }
        const desc_move *moves = desc_paths_moves(paths.get(), spam);
        route.assign(moves, moves + steps);
        view.note(&view, ("spam at distance " + std::to_string(steps)).c_str());
        return true;
    }

    std::unique_ptr<desc_paths, decltype(&desc_paths_free)> paths;
    std::deque<desc_move> route;
};

} // namespace

// The header gives this C linkage. An exception that leaves a callback is a crash.
const desc_strategy desc_plugin = {
    DESC_ABI_VERSION,
    sizeof(desc_strategy),
    [](void *state, const desc_view *view) { return static_cast<Player *>(state)->move(*view); },
    [](const desc_view *view) -> void * { return new Player(*view); },
    [](void *state, const desc_view *) { delete static_cast<Player *>(state); },
    "goes to the nearest spam while that pays, in C++",
    nullptr, // params
    0,       // param_count
    0,       // reserved
};
