#include "arena/compile/symbols.h"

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

static const char *name_at(const desc_bytes *file, const Elf64_Shdr *names, uint64_t offset) {
    uint64_t start = names->sh_offset + offset;
    return start < file->size ? file->data + start : "";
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
        const char *name = name_at(file, names, symbol.st_name);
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

static void read_needs(const desc_bytes *file, const Elf64_Shdr *needs, const Elf64_Shdr *names,
                       const char *library, string_list *versions) {
    enum { MAX_VERSIONS = 256, MAX_VERSION_BYTES = 64 };
    Elf64_Verneed need = {.vn_next = 1};
    for (uint64_t at = needs->sh_offset; need.vn_next && read_item(file, at, 0, &need, sizeof need);
         at += need.vn_next) {
        Elf64_Vernaux each = {.vna_next = strcmp(name_at(file, names, need.vn_file), library) == 0};
        for (uint64_t place = at + need.vn_aux; each.vna_next && versions->count < MAX_VERSIONS &&
                                                read_item(file, place, 0, &each, sizeof each);
             place += each.vna_next) {
            const char *name = name_at(file, names, each.vna_name);
            string_list_add(versions, bytes_copy(name, strnlen(name, MAX_VERSION_BYTES)));
        }
    }
}

string_list elf_versions_needed(const desc_bytes *file, const char *library) {
    string_list versions = {0};
    Elf64_Ehdr header = {0};
    Elf64_Shdr section, names;
    read_item(file, 0, 0, &header, sizeof header);
    for (uint64_t i = 0;
         i < header.e_shnum && read_item(file, header.e_shoff, i, &section, sizeof section); i++) {
        if (section.sh_type == SHT_GNU_verneed &&
            read_item(file, header.e_shoff, section.sh_link, &names, sizeof names)) {
            read_needs(file, &section, &names, library, &versions);
            break;
        }
    }
    return versions;
}

bool elf_loads_text(const desc_bytes *file, const char *text) {
    Elf64_Ehdr header = {0};
    Elf64_Phdr segment;
    read_item(file, 0, 0, &header, sizeof header);
    for (uint64_t i = 0;
         i < header.e_phnum && read_item(file, header.e_phoff, i, &segment, sizeof segment); i++) {
        if (segment.p_type == PT_LOAD && segment.p_offset <= file->size &&
            segment.p_filesz <= file->size - segment.p_offset &&
            memmem(file->data + segment.p_offset, segment.p_filesz, text, strlen(text))) {
            return true;
        }
    }
    return false;
}
