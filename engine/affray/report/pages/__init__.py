"""What every HTML page shares: the templates' environment and the frame."""
