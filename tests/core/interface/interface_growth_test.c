/* Appending a field to desc_strategy or desc_param must not break a plugin on either side of it. */
#include "tests/support/process.h"

/* What follows the descriptor is not zero, so that reading past its end shows. */
static const char plugin[] =
    "#define desc_plugin declared\n"
    "#include \"strategy.h\"\n"
    "#undef desc_plugin\n"
    "static const desc_param params[] = {{sizeof(desc_param), 0, \"first\", 0, 1, 0, 9},\n"
    "                                    {sizeof(desc_param), 0, \"second\", 0, 2, 0, 9}};\n"
    "static desc_move move(void *state, const desc_view *view) {\n"
    "    return view->steps < view->params[1] ? desc_move_of(DESC_HEAD_A, DESC_EAST) : -1;\n"
    "}\n"
    "const struct { desc_strategy descriptor; int64_t beyond; } desc_plugin = {\n"
    "    {DESC_ABI_VERSION, sizeof(desc_strategy), move, 0, 0, \"\", params, 2, 0}, -1};\n";

static const char host[] =
    "#include <stdio.h>\n"
    "#include \"arena/match/worker/load.c\"\n"
    "int main(void) {\n"
    "    static match_log log;\n"
    "    const desc_strategy *plugin = host_load(\"./plugin.so\", &log);\n"
    "    if (!plugin) return puts(log.load_error), 1;\n"
    "    printf(\"%d %d %s\", (int)plugin->appended, (int)param_at(plugin, 0).appended,\n"
    "           param_at(plugin, 1).name);\n"
    "}\n";

static void grow_header(void) {
    succeeded(SHELL("mkdir -p grown/desc && sed -E 's/^} desc_(param|strategy);/int64_t appended; "
                    "&/' '%s' >grown/desc/strategy.h && grep -c 'int64_t appended' "
                    "grown/desc/strategy.h | grep -x 2",
                    source_path("core/include/desc/strategy.h")));
}

static void build_plugin(const char *header_folder) {
    succeeded(RUN("cc", "-shared", "-fPIC", "-I", header_folder, scratch_file("plugin.c", plugin),
                  "-o", "plugin.so"));
}

Test(interface_growth, a_loader_with_more_fields_reads_them_as_zero_in_a_version_1_plugin) {
    grow_header();
    build_plugin(source_path("tests/core/interface/frozen"));
    succeeded(RUN("cc", "-D_GNU_SOURCE", "-Igrown", "-I", source_path("core/include"), "-I",
                  source_path("."), scratch_file("host.c", host), "-o", "host", "-ldl"));
    cr_expect_str_eq(succeeded(RUN(scratch_path("host"))).out, "0 0 second");
}

Test(interface_growth, plays_a_plugin_with_more_fields_than_the_loader) {
    grow_header();
    build_plugin("grown/desc");
    json_t *match = DESC_JSON("play", "plugin.so:second=3", scratch_file("row.grid", "..*****\n"));
    cr_expect_str_eq(string_at(match, "moves"), "EEE");
}
