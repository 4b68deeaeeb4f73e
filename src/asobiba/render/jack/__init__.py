"""Black Company Jack in words and pictures."""
