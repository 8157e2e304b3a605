# The assembler embeds this (arena/base/embed.h), so the compiler does not list it.
$(OBJ)/arena/lab/study_page.o: arena/lab/study.css
