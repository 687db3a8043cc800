flat in uvec2 v_identity;

layout(location = 0) out uvec2 identity;

void main()
{
    identity = v_identity;
}
