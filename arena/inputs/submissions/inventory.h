/* All the files of a submission that is a folder or an archive. */
#pragma once

#include "arena/inputs/compile/language.h"
#include "arena/inputs/compile/symbols.h"
#include "arena/inputs/submissions/archive.h"
#include "arena/inputs/submissions/submission.h"

enum { MAX_ARCHIVE_NESTING = 3, MAX_ARCHIVES = 20 };

typedef enum item_kind {
    ITEM_OTHER,
    ITEM_UNIT,   /* a source in a compiled language */
    ITEM_SCRIPT, /* one in an interpreted language */
    ITEM_LIBRARY,
    ITEM_ARCHIVE,
    ITEM_OPENED, /* an archive whose members are items now */
} item_kind;

typedef struct item {
    item_kind kind;
    char *name;        /* within the submission; a folder that is not looked into ends in "/" */
    char *path;        /* may be NULL for ITEM_OTHER */
    size_t place;      /* its index */
    const char *local; /* the end of `name`, from its place */

    /* Set by `survey`. */
    bool is_surveyed;
    bool is_strategy;    /* it defines one, or does not compile and may be meant to */
    char *failure;       /* why a unit does not compile, or NULL */
    char *messages;      /* of the compiler, for the author, if it failed */
    symbols symbols;     /* of a unit */
    string_list reaches; /* the files that it includes or imports, named as `local` is; sorted */
} item;

void item_free(item *each);

typedef struct inventory {
    submission whole; /* its places are all folders */
    item *items;
    size_t count;
    archive_usage used;
    int archives;
    string_list unpacked; /* its folders in the scratch folder */
    char *unopened;       /* what is wrong with the first archive that could not be opened */
} inventory;

/* What the submission is to blame for becomes `all->whole.refusal`; false means that the arena
 * failed. Free `all` in either case. */
bool inventory_take(inventory *all, const submission *work, scratch *space, desc_error *error);

/* Opens the archives among the items, but not yet those within them. */
bool inventory_open_archives(inventory *all, scratch *space, desc_error *error);

/* Also removes what was unpacked. */
void inventory_free(inventory *all);

/* Some of an inventory's items, in its order. It does not outlast the opening of archives. */
typedef struct item_set {
    item **items;
    size_t count;
} item_set;

typedef bool item_test(const item *each, const void *context);

item_set items_of_kind(const inventory *all, item_kind kind);
item_set items_where(const item_set *from, item_test *test, const void *context);
bool items_have(const item_set *set, const item *wanted);

/* Each keeps only the items that pass, or that fail, unless none would be left. */
void items_prefer(item_set *set, item_test *test, const void *context);
void items_avoid(item_set *set, item_test *test, const void *context);

/* The first few names, as in "a.c, b.c and 7 more", for the caller to free. */
char *items_named(const item_set *set);
