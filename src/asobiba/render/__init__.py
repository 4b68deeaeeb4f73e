"""Words and pictures that every front end shares."""
