#include "arena/inputs/compile/symbols.h"

#include <elf.h>
#include <string.h>

/* Copies item `index` of the table at `offset`, if the file reaches that far. */
static bool read_item(const desc_bytes *file, uint64_t offset, uint64_t index, void *item,
                      size_t size) {
    if (offset > file->size || index >= (file->size - offset) / size) {
        return false;
    }
    memcpy(item, file->data + offset + index * size, size);
    return true;
}

static string_list *list_for(symbols *all, const Elf64_Sym *symbol) {
    int binding = ELF64_ST_BIND(symbol->st_info);
    return symbol->st_shndx == SHN_UNDEF ? &all->undefined
           : binding == STB_GLOBAL       ? &all->defined
           : binding == STB_LOCAL        ? &all->local
                                         : &all->weak;
}

static void read_table(const desc_bytes *file, const Elf64_Shdr *table, const Elf64_Shdr *names,
                       symbols *all) {
    Elf64_Sym symbol;
    size_t room = file->size + DESC_MIB; /* names may overlap, and so add up to any size */
    for (uint64_t i = 1; i < table->sh_size / sizeof symbol &&
                         read_item(file, table->sh_offset, i, &symbol, sizeof symbol);
         i++) {
        uint64_t start = names->sh_offset + symbol.st_name;
        const char *name = start < file->size ? file->data + start : "";
        size_t size = strlen(name) + 1;
        if (size > room) {
            return;
        }
        room -= size;
        string_list_add(list_for(all, &symbol), string_copy(name));
    }
}

symbols symbols_read(const desc_bytes *file) {
    symbols all = {0};
    Elf64_Ehdr header;
    if (!read_item(file, 0, 0, &header, sizeof header) ||
        memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) {
        return all;
    }
    Elf64_Shdr section, table = {0}, names;
    for (uint64_t i = 0;
         i < header.e_shnum && read_item(file, header.e_shoff, i, &section, sizeof section); i++) {
        all.has_constructors |= section.sh_type == SHT_INIT_ARRAY;
        table = section.sh_type == SHT_SYMTAB ? section : table;
    }
    if (read_item(file, header.e_shoff, table.sh_link, &names, sizeof names)) {
        read_table(file, &table, &names, &all);
    }
    string_list_sort(&all.defined);
    string_list_sort(&all.weak);
    string_list_sort(&all.local);
    string_list_sort(&all.undefined);
    return all;
}

void symbols_free(symbols *all) {
    string_list_free(&all->defined);
    string_list_free(&all->weak);
    string_list_free(&all->local);
    string_list_free(&all->undefined);
}
