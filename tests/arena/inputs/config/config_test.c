#include "arena/inputs/config/config.h"
#include "tests/support/process.h"

/* The settings and lists as one line of text, or the message that refuses them. */
static const char *reading(const char *ini) {
    config all = config_default();
    desc_error error;
    const char *said;
    if (config_parse(&all, &(desc_text){"c.ini", (char *)ini, strlen(ini)}, &error)) {
        json_t *object = settings_to_json(&all.settings);
        said = until_test_ends(json_dumps(object, JSON_COMPACT));
        json_decref(object);
        for (size_t i = 0; i < all.grids.count; i++) {
            said = text_of("%s<%s>", said, all.grids.items[i].text);
        }
    } else {
        said = text_of("%s", error.message);
    }
    config_free(&all);
    return said;
}

Test(config, the_defaults_are_the_assignments) {
    cr_expect_str_eq(reading("; nothing but a comment"),
                     "{\"rules\":{\"spam\":20,\"leftover\":-10,\"step\":-2,\"switch\":0,"
                     "\"follow_tail\":false,\"max_steps\":\"auto\",\"on_fault\":\"forfeit\"},"
                     "\"limits\":{\"cpu\":\"10s\",\"wall\":\"auto\",\"memory\":\"512M\","
                     "\"sandbox\":\"auto\"},"
                     "\"tournament\":{\"seed\":\"1\",\"repeats\":1,\"rank_by\":\"total\"}}");
    cr_expect_str_eq(reading(file_text(source_path("configs/default.ini"))),
                     reading("; nothing but a comment"));
}

Test(config, reads_the_same_however_it_was_typed) {
    const char *clean = reading("[rules]\nspam = 7\nstep = -3\nfollow_tail = yes\n");
    EXPECT_HAS(clean, "\"spam\":7,\"leftover\":-10,\"step\":-3,\"switch\":0,\"follow_tail\":true");
    const char *typed[] = {
        "[ RULES ] ; note\nSpam: +7\n    step=\u22123\n\tFollow_Tail = ON",
        "[rules]\nspam\u00A0=\u00A07\nstep = -3\nfollow_tail = yes",
        "# note\n[rules]\nspam = \"7\" # note\nstep = '-3';note\nfollow_tail = 1#note\n",
        "[rules]\nspam = \u201C7\u201D\nstep = -3 ; a, b = c\nfollow_tail = True\n[limits]\n",
        text_of("[rules]\nspam = 7 ;%0300d\n;%0197d leftover = -1\nstep = -3\nfollow_tail = yes", 0,
                0),
    };
    for (size_t i = 0; i < sizeof typed / sizeof *typed; i++) {
        cr_expect_str_eq(reading(typed[i]), clean, "%s", typed[i]);
    }
}

Test(config, a_list_has_any_length_and_a_comma_continues_it) {
    EXPECT_HAS(
        reading(
            "[tournament]\ngrids = a, \"b, c\", ; note\n\n  o'd e,\n f#1.grid # note\nseed = 5"),
        "\"seed\":\"5\",\"repeats\":1,\"rank_by\":\"total\"}}<a><b, c><o'd e><f#1.grid>");
    EXPECT_HAS(reading("[tournament]\ngrids = a,\nb:c=1,\nseed: 5"),
               "\"5\",\"repeats\":1,\"rank_by\":\"total\"}}<a><b:c=1>");
    EXPECT_HAS(reading("[tournament]\ngrids =\n  a,\n  b\nseed = \" 1 \""), "}}<a><b>");
    EXPECT_HAS(reading("[tournament]\ngrids = \"a, b\"\n"), "}}<a><b>");
    EXPECT_HAS(reading(text_of("[tournament]\ngrids = %0500d, last", 0)),
               text_of("<%0500d><last>", 0));
}

/* inih holds 199 bytes of a line and 49 of a section's name, and takes " ;" for a comment. */
Test(config, names_and_values_are_whole_at_any_length) {
    for (int length = 1; length < 220; length++) {
        const char *name = text_of("%0*d  é ;x", length, 0);
        const char *ini = text_of("[strategy %s]\nplugin = \"%s\" ; note\n[strategy %sy] ; empty",
                                  name, name, name);
        config all = config_default();
        desc_error error;
        cr_assert(config_parse(&all, &(desc_text){"c.ini", (char *)ini, strlen(ini)}, &error), "%s",
                  error.message);
        cr_assert_eq(all.named_count, 2);
        cr_expect_str_eq(all.named[0].name, name);
        cr_expect_str_eq(all.named[0].plugin.items[0].text, name);
        cr_expect_str_eq(all.named[1].name, text_of("%sy", name));
        config_free(&all);
    }
}

Test(config, refusals_give_line_cause_and_remedy) {
    static const char *const cases[][2] = {
        {"\n[rule]\n", "c.ini:2: unknown section [rule]; did you mean 'rules'?"},
        {"[rules]\nspma = 1", "c.ini:2: unknown key 'spma' in [rules]; did you mean 'spam'?"},
        {"[rules]\ncpu = 1s", "c.ini:2: the key 'cpu' is unknown here; move it under [limits]"},
        {"spam = 1", "c.ini:1: the key 'spam' is unknown here; move it under [rules]"},
        {"[rules]\nspam = 1\nSPAM = 1", "c.ini:3: duplicate key 'SPAM', first given on line 2"},
        {"[rules]\n[limits]\n[Rules]", "c.ini:3: duplicate section [rules]"},
        {"[strategy a]\n[strategy  A]", "c.ini:2: duplicate section [strategy a]"},
        {" \n\n", "c.ini:1: the file is empty"},
        {"[strategy]", "c.ini:1: this section needs a name"},
        {"[rules]\nstep = 2", "c.ini:2: step: 2 is positive"},
        {"[rules]\nspam = 1000001", "c.ini:2: spam: 1000001 is out of range; use 0 to 1000000"},
        {"[rules]\nspam = 1,000", "c.ini:2: spam: '1,000' is not a whole number"},
        {"[rules]\nspam =", "c.ini:2: spam: '' is not a whole number"},
        {"[rules]\nmax_steps = 99999999999999999999", "out of range"},
        {"[limits]\ncpu = 10", "c.ini:2: cpu: cannot read '10'"},
        {"[rules]\nspam 20\nstep = x", "c.ini:2: expected `key = value`"},
        {"[rules\n", "c.ini:1: this section's name is not closed"},
        {"[rules ; note\n", "c.ini:1: this section's name is not closed"},
        {"[rules] spam = 1", "c.ini:1: text follows the section's name"},
        {"[]", "c.ini:1: unknown section []"},
        {"[tournament]\ngirds = a,\nb", "c.ini:2: unknown key 'girds'"},
        {"[tournament]\ngrids = a,\n'b", "c.ini:3: a quotation is not closed"},
        {"[rules]\nspam = \"1", "c.ini:2: a quotation is not closed"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        EXPECT_HAS(reading(cases[i][0]), cases[i][1]);
    }
}
