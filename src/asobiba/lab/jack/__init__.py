"""Black Company Jack in the lab."""
