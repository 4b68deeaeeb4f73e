"""Words and pictures for BBQP."""
