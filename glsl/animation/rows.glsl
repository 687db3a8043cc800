// An affine matrix is kept as its three rows, and such matrices multiply in the opposite order.
mat3x4 compose(mat3x4 outer, mat3x4 inner)
{
    return mat4(inner) * outer;
}
