shader_type canvas_item;
@COMMENT@
// For a Sprite2D or TextureRect whose texture has @PICTURE@. Import both textures as Lossless.
//     material.set_shader_parameter("strip", preload("res://strip.png"))
//     material.set_shader_parameter("frame", int(seconds * @HZ@))

uniform sampler2D strip; // the fade's PNG: a row for each frame
uniform int frame;       // clamped to the fade

// Texels are sampled at their centres, since texelFetch may decode sRGB even where Godot has turned that off.
vec2 center(ivec2 at, ivec2 size) {
    return (vec2(at) + vec2(0.5)) / vec2(size);
}

vec4 strip_at(ivec2 at) {
    return textureLod(strip, center(at, textureSize(strip, 0)), 0.0);
}

@include faded.glsl@

void fragment() {
    ivec2 size = textureSize(TEXTURE, 0);
    ivec2 at = place(UV, size);
    COLOR = faded(textureLod(TEXTURE, center(at, size), 0.0), at);
}
