/* A C++ exception that nothing caught. Its runtime prints the type and the text, and aborts. */
#pragma once

#include "arena/match/protocol/messages.h"
#include "arena/match/protocol/sheet.h"
#include "core/formats/file.h"

/* If the process died of one, puts it in the log as the cause. */
bool exception_note(const worker_report *report, const desc_bytes *output, match_log *log);
