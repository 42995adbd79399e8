"""The document that studies return, a renderer for each format, and fights in the terminal."""
