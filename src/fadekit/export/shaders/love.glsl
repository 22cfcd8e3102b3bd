#pragma language glsl3
@COMMENT@
// For LOVE 11. Draw an image that has @PICTURE@:
//     shader:send("strip", love.graphics.newImage("strip.png"))
//     shader:send("frame", math.floor(seconds * @HZ@))
//     love.graphics.setShader(shader)
//     love.graphics.draw(image)

uniform Image strip; // the fade's PNG: a row for each frame
uniform int frame;   // clamped to the fade

vec4 strip_at(ivec2 at) {
    return texelFetch(strip, at, 0);
}

@include faded.glsl@

vec4 effect(vec4 tint, Image picture, vec2 uv, vec2 on_screen) {
    ivec2 at = place(uv, textureSize(picture, 0));
    return faded(texelFetch(picture, at, 0), at) * tint;
}
