// The terms of glTF's BRDF (appendix B of its specification) and of KHR_materials_sheen.
// `alpha` is the square of the roughness, and the other arguments are cosines with the normal.

// Pi times the GGX distribution.
float ggx(float halfway, float alpha)
{
    float lobe = alpha / (1 + halfway * halfway * (alpha * alpha - 1));
    return lobe * lobe;
}

// Smith's height-correlated masking and shadowing, over 4 * eye * light.
float smith_visibility(float eye, float light, float alpha)
{
    float a2 = alpha * alpha;
    return 0.5 / (light * sqrt(eye * eye * (1 - a2) + a2) + eye * sqrt(light * light * (1 - a2) + a2));
}

// How far Fresnel's reflectance has risen from its value head on to the grazing one.
float schlick(float incidence)
{
    float x = 1 - incidence, x2 = x * x;
    return x2 * x2 * x;
}

// Pi times the Charlie distribution (Estevez and Kulla, 2017), with Neubelt's visibility.
float sheen_lobe(float eye, float light, float halfway, float roughness)
{
    float sharpness = 1 / max(roughness * roughness, 0.01);
    float distribution = (1 + 0.5 * sharpness) * pow(max(1 - halfway * halfway, 1e-6), 0.5 * sharpness);
    return distribution / (4 * (eye + light - eye * light));
}
