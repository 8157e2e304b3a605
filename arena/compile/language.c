#include "arena/compile/language.h"

#include "arena/base/embed.h"
#include "arena/base/path.h"

EMBED_TEXT(c_template, "strategies/examples/template.c");
EMBED_TEXT(cxx_template, "strategies/examples/template.cpp");
EMBED_TEXT(python_template, "strategies/examples/template.py");

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

/* A source should get one verdict from every compiler. So the standard is named, and what any of
 * them only warns of is no error in the others. */
const language languages[LANGUAGE_COUNT] = {
    [LANGUAGE_C] =
        {
            .name = "C",
            .endings = LIST(".c"),
            .template = c_template,
            .packages = "gcc or clang",
            .compiler_variable = "CC",
            .default_compiler = "cc",
            .header_endings = LIST(".h", ".inc", ".inl", ".def"),
            .compiler_name = "c",
            .flags = "-std=gnu17 -fno-common -Wno-error=implicit-function-declaration "
                     "-Wno-error=implicit-int -Wno-error=int-conversion "
                     "-Wno-error=incompatible-pointer-types -Wno-error=return-type",
            /* For gcc 14 and later. With the second, a nested function needs no executable stack,
             * which glibc 2.41 and later refuse to a plugin. */
            .flags_if_known = LIST("-fpermissive", "-ftrampoline-impl=heap"),
            .sanitizer_preload = "",
        },
    [LANGUAGE_CXX] =
        {
            .name = "C++",
            .endings = LIST(".cpp", ".cc", ".cxx"),
            .template = cxx_template,
            .packages = "g++ or clang",
            .is_optional = true,
            .compiler_variable = "CXX",
            .default_compiler = "c++",
            .header_endings = LIST(".hpp", ".hh", ".hxx", ".ipp", ".tpp"),
            .compiler_name = "c++",
            .flags = "-std=gnu++20 -Wno-error=narrowing -Wno-error=register",
            /* For clang. gcc cannot be made to take designated fields out of order. */
            .flags_if_known = LIST("-Wno-error=non-pod-varargs", "-Werror=reorder-init-list"),
            .sanitizer_preload = "libstdc++.so.6",
        },
    [LANGUAGE_PYTHON] =
        {
            .name = "Python",
            .endings = LIST(".py"),
            .template = python_template,
        },
};

const language *language_of(const char *path) {
    for (const language *each = languages; each < languages + LANGUAGE_COUNT; each++) {
        if (path_has_any_ending(path, each->endings)) {
            return each;
        }
    }
    return NULL;
}

bool is_source_name(const char *path) {
    return language_of(path) != NULL;
}

bool is_unit_name(const char *path) {
    const language *written_in = language_of(path);
    return written_in && written_in->compiler_variable;
}

bool is_header_name(const char *path) {
    bool found = false;
    for (const language *each = languages; each < languages + LANGUAGE_COUNT; each++) {
        found |= path_has_any_ending(path, each->header_endings);
    }
    return found;
}
