/* Whether the user's terminal takes UTF-8, going by the locale that the environment names. */
#pragma once

/* NULL if it does not. Otherwise a static name for setlocale, under which UTF-8 is written. */
const char *utf8_locale_name(void);
