/* What an object file or a shared object defines and needs, from its ELF symbol table. */
#pragma once

#include "arena/base/memory.h"
#include "core/formats/file.h"

/* Each list is sorted. */
typedef struct symbols {
    string_list defined;   /* for other files, and not weakly */
    string_list weak;      /* defined, unless another file does so */
    string_list local;     /* defined for this file alone */
    string_list undefined; /* left to other files */
    bool has_constructors; /* code that runs as it is loaded */
} symbols;

/* Any bytes will do: what is damaged or stripped has no symbols. */
symbols symbols_read(const desc_bytes *file);
void symbols_free(symbols *all);

/* The versions, such as GLIBCXX_3.4.31, that a shared object needs of that library. */
string_list elf_versions_needed(const desc_bytes *file, const char *library);

/* Whether `text` is in a part of a shared object that is loaded, as its symbol table is not. */
bool elf_loads_text(const desc_bytes *file, const char *text);
