#pragma once

#define LIBM_SO ""
