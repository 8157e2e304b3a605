#include "arena/base/path.h"
#include "tests/support/process.h"

static void expect_headers_to_compile(const char *compiler) {
    string_list headers = {0};
    desc_error error;
    cr_assert(folder_list(source_path("core/include/desc"), &headers, &error));
    cr_assert_gt(headers.count, 0);
    for (size_t i = 0; i < headers.count; i++) {
        const char *name = path_name(headers.items[i]);
        scratch_file("alone", text_of("#include <desc/%s>\n#include <desc/%s>\n", name, name));
        succeeded(SHELL("%s -Wall -Wextra -Werror -pedantic -fsyntax-only -I'%s' alone", compiler,
                        source_path("core/include")));
    }
    string_list_free(&headers);
}

Test(public_headers, every_public_header_stands_alone_in_c99) {
    expect_headers_to_compile("cc -x c -std=c99");
}

Test(public_headers, every_public_header_stands_alone_in_cpp) {
    if (SHELL("command -v c++").status != 0) {
        cr_skip_test("there is no C++ compiler");
    }
    expect_headers_to_compile("c++ -x c++ -std=c++11");
}
