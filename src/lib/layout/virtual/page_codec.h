// The triangles and vertices of one page as few bytes, and back.
#pragma once

#include "lib/layout/virtual/pages.h"

enum { MAX_PAGE_BYTES = 160 * MAX_PAGE_CORNERS };

// Appends to `code`, an stb_ds array, and returns the PAGED_ bits that the page needs. `indices`
// are into `vertices`, of which the page may use any few. Sets the page's count of vertices.
uint32_t page_encode(Page *page, const Vertex *vertices, const uint32_t *indices, uint8_t **code);

// Takes any bytes. If it returns true, the indices are in range and the vertices are finite.
bool page_decode(const Page *page, const uint8_t *code, PageContent *content);
