/* Putting the files of assets/ and a page's data together as one HTML document. */
#pragma once

#include <jansson.h>
#include <stdio.h>

/* Releases `data`. Whatever its strings hold, they cannot be read as markup. */
void document_write(FILE *out, json_t *data);

/* The bytes that a value takes as part of the data. */
size_t document_data_size(const json_t *value);

/* No less than the bytes of a document, its data aside. */
size_t document_frame_size(void);
