"""What the author of Black Company Jack left open."""
