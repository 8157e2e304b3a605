// Throws and catches, and goes east if that worked. With `greed` it allocates until it is refused.
#include <iostream>
#include <stdexcept>
#include <vector>

#include <desc/strategy.h>

namespace {

desc_move move(void * /*state*/, const desc_view *view) {
    std::vector<std::vector<char>> hoard;
    while (view->params[0] != 0) {
        hoard.emplace_back(1 << 20);
    }
    try {
        throw std::runtime_error("caught");
    } catch (const std::exception &thrown) {
        std::cout << thrown.what() << '\n';
    }
    desc_move east = desc_move_of(DESC_HEAD_A, DESC_EAST);
    return desc_is_legal(view, east) ? east : DESC_STOP;
}

const desc_param greed = {sizeof(desc_param), DESC_PARAM_INTEGER, "greed", nullptr, 0, 0, 1};

} // namespace

const desc_strategy desc_plugin = {
    DESC_ABI_VERSION, sizeof(desc_strategy), move, nullptr, nullptr, nullptr, &greed, 1, 0};
