float valueNoise(float x)
{
    return fract(sin(x) * 1000.0);
}
