/* Plays a tree. The leading head walks the trunk, and the trailing one takes each branch as it is
 * drawn past, which is the cheaper way: backing out then costs nothing for the cells with spam. The
 * leader takes a branch itself if the other will not come that far, or if the other can take one of
 * its own while backing the leader out, so that no step is wasted. */
#pragma once

#include <desc/game.h>

#include "core/planner/tree.h"

/* The game must stand as it did when the tree was spanned. It is left at its best score. */
void desc_tree_play(desc_tree *tree, desc_game *game, desc_budget *budget);
