"""Black Company Jack in the browser."""
