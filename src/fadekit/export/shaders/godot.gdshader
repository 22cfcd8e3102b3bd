shader_type canvas_item;
@COMMENT@
// For a Sprite2D or TextureRect whose texture has @PICTURE@. Import both textures as Lossless.
//     material.set_shader_parameter("strip", preload("res://strip.png"))
//     material.set_shader_parameter("frame", int(seconds * @HZ@))

uniform sampler2D strip; // the fade's PNG: a row for each frame
uniform int frame;       // clamped to the fade

@include faded.glsl@

void fragment() {
    ivec2 at = place(UV, textureSize(TEXTURE, 0));
    COLOR = faded(texelFetch(TEXTURE, at, 0), at);
}
