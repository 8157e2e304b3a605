/* The grid and the settings that JavaScript chose last, on which all games and searches are. */
#pragma once

#include "arena/inputs/config/settings.h"

const desc_grid *level_grid(void);
const settings *level_settings(void);
