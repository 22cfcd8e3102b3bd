#version 330 core
@COMMENT@
// For OpenGL ES and WebGL 2, make the first line: #version 300 es

precision highp float;
precision highp int;

// Upload both textures top row first, as plain 8-bit values: no sRGB decoding, no premultiplied alpha.
uniform highp sampler2D picture; // @PICTURE@
uniform highp sampler2D strip;   // the fade's PNG: a row for each frame
uniform int frame;               // int(seconds * @HZ@); clamped to the fade

in vec2 uv; // (0, 0) is the picture's top left
out vec4 color;

vec4 strip_at(ivec2 at) {
    return texelFetch(strip, at, 0);
}

@include faded.glsl@

void main() {
    ivec2 at = place(uv, textureSize(picture, 0));
    color = faded(texelFetch(picture, at, 0), at);
}
