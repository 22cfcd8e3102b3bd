const bool TRUE_COLOR = @TRUE_COLOR@;
const bool HALF_BRITE = @HALF_BRITE@;
const bool WIDE = @WIDE@; // an index has its high byte in green
const int DURATION = @DURATION@;
const int ENTRIES = @ENTRIES@;
const int SHIFT = @SHIFT@; // from 8 bits to the machine's levels
const ivec4 RECT = ivec4(@RECT@); // the part of true colour that fades: x, y, width, height

vec4 entry(int index) {
    return strip_at(ivec2(min(index, ENTRIES - 1), clamp(frame, 0, DURATION)));
}

ivec3 bytes(vec4 texel) {
    return ivec3(texel.rgb * 255.0 + vec3(0.5));
}

ivec3 levels(vec4 texel) {
    return bytes(texel) / (1 << SHIFT);
}

vec4 halved(vec4 full) {
    ivec3 halves[@HALVES_COUNT@] = ivec3[@HALVES_COUNT@](@HALVES@);
    ivec3 level = levels(full);
    ivec3 red = halves[level.r];
    ivec3 green = halves[level.g];
    ivec3 blue = halves[level.b];
    return vec4(float(red.r), float(green.g), float(blue.b), 255.0) / 255.0;
}

// The colour of the picture's `texel`, which is in column at.x and row at.y.
vec4 faded(vec4 texel, ivec2 at) {
    if (TRUE_COLOR) {
        ivec3 level = levels(texel);
        bool inside = at.x >= RECT.x && at.y >= RECT.y && at.x < RECT.x + RECT.z && at.y < RECT.y + RECT.w;
        return inside ? vec4(entry(level.r).r, entry(level.g).g, entry(level.b).b, texel.a) : texel;
    }
    int index = bytes(texel).r + (WIDE ? 256 * bytes(texel).g : 0);
    if (HALF_BRITE && index >= ENTRIES) {
        return halved(entry(index - ENTRIES));
    }
    return entry(index);
}

ivec2 place(vec2 uv, ivec2 size) {
    return clamp(ivec2(uv * vec2(size)), ivec2(0), size - ivec2(1));
}
