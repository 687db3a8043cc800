// The three indirect commands, as OpenGL reads them from a buffer.
#pragma once

RECORD(DrawArraysCommand)
{
    uint32_t vertex_count;
    uint32_t instance_count;
    uint32_t first_vertex;
    uint32_t base_instance;
};

RECORD(DrawElementsCommand)
{
    unsigned index_count, instance_count, first_index;
    int base_vertex;
    unsigned base_instance;
};

RECORD(DispatchCommand)
{
    uint32_t x;
    uint32_t y;
    uint32_t z;
};

#define WORK_GROUP_SIZE 64

// Only 65,535 work groups an axis are guaranteed, so a dispatch is laid out in rows this long.
#define DISPATCH_WIDTH 1024
