/* Builds a text file into the program: EMBED_TEXT(page_css, "arena/views/web/assets/page.css")
 * defines `const char page_css[]`, with a NUL at its end. The path is from the project's top
 * folder, and the Makefile must list the file among the object's prerequisites. */
#pragma once

#define EMBED_TEXT(name, path)                                                                     \
    __asm__(".pushsection .rodata\n.globl " #name "\n.hidden " #name "\n" #name ":\n"              \
            ".incbin \"" path "\"\n.byte 0\n.popsection");                                         \
    extern const char(name)[]
