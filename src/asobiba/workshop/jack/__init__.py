"""What the workshop needs for Black Company Jack."""
