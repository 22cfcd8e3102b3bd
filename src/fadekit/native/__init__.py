"""All the C. Each folder is an optional extension, `_FOLDER`, with a plain reference in the layer that uses it."""
