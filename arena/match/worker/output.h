/* The match process's part in tying what is printed to its step. See OUTPUT_SIGNAL. */
#pragma once

/* Call it before any of the plugin's code runs. */
void watch_output(void);
