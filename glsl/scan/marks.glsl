// A cull that must give the same list in every run cannot append to it. It marks its survivors
// where they stand, and a prefix sum then gives each its slot.
layout(std430) buffer Marks { uint marks[]; }; // a bit per object
layout(std430) buffer SortKeys { uint sort_keys[]; };

void mark(uint object, uint sort_key)
{
    atomicOr(marks[object / 32], 1u << object % 32);
    sort_keys[object] = sort_key;
}
