/* All the files of a submission that is a folder or an archive, and what each of them is. */
#pragma once

#include "arena/compile/language.h"
#include "arena/compile/symbols.h"
#include "arena/intake/submissions/archive.h"
#include "arena/intake/submissions/submission.h"

enum { MAX_ARCHIVE_NESTING = 3, MAX_ARCHIVES = 20 };

typedef enum item_kind {
    ITEM_OTHER,
    ITEM_UNIT,   /* a source in a compiled language */
    ITEM_SCRIPT, /* one in an interpreted language */
    ITEM_LIBRARY,
    ITEM_ARCHIVE,
    ITEM_OPENED,   /* an archive whose members are items now */
    ITEM_UNOPENED, /* one that cannot be opened */
} item_kind;

typedef struct item {
    item_kind kind;
    char *name;        /* within the submission; a folder that is not looked into ends in "/" */
    char *path;        /* may be NULL for ITEM_OTHER */
    size_t place;      /* its index */
    const char *local; /* the end of `name`, from its place */
    bool is_earlier;   /* it was uploaded again */

    /* Set by `survey`. */
    bool is_strategy;       /* it defines one, or is broken and may be meant to */
    bool is_program;        /* it is also run by itself */
    bool borrows;           /* a script that gets its `move` from another */
    bool alters;            /* a script that may change a module which it imports */
    bool is_handed_out;     /* it and all that it reaches; see starter.h */
    bool has_provided_name; /* a file of its name was handed out */
    digest contents;        /* of the same files, whatever their names */
    char *compile_error;    /* why it does not compile or load, or NULL */
    char *messages;         /* of the compiler, for the author, if it failed */
    symbols symbols;        /* of a unit */
    string_list reaches;    /* the files that it includes or imports, named as `local` is; sorted */
} item;

typedef struct inventory {
    submission whole; /* its places are all folders */
    item *items;
    size_t count;
    archive_usage used;
    int archives;
    string_list unpacked; /* its folders in the scratch folder */
    char *unopened;       /* what is wrong with the first archive that could not be opened */
} inventory;

/* It opens the archives. What the submission is to blame for becomes `all->whole.rejection`; false
 * means that the arena failed. Free `all` in either case. */
bool inventory_take(inventory *all, const submission *work, scratch *space, desc_error *error);

/* Also removes what was unpacked. */
void inventory_free(inventory *all);
void item_free(item *each);

/* The item's `local` name for a file of that folder, which may be a link from the plain name of a
 * renamed upload. The caller frees it. */
char *inventory_local_name(const char *folder, const char *name);

/* Some of an inventory's items, in its order. */
typedef struct item_set {
    item **items;
    size_t count;
} item_set;

typedef bool item_test(const item *each, const void *context);

item_set items_all(const inventory *all); /* but for the archives that were opened */
item_set items_where(const item_set *from, item_test *test, const void *context);
bool items_any(const item_set *from, item_test *test, const void *context);
bool items_have(const item_set *set, const item *wanted);

/* Each keeps only the items that pass, or that fail, unless none would be left. */
void items_prefer(item_set *set, item_test *test, const void *context);
void items_avoid(item_set *set, item_test *test, const void *context);

/* The first few names, as in "a.c, b.c and 7 more", for the caller to free. */
char *items_named(const item_set *set);

/* As in test.c, test_mine.py or MineTests.cpp. */
bool name_is_of_test(const char *path);

/* Tests for item sets. The context of the last two is unused. */
bool item_is_reached_from(const item *each, const void *set);
bool item_is_in_tests(const item *each, const void *unused);
bool item_is_in_build(const item *each, const void *unused);
