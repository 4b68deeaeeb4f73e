"""What the designer of BBQP left open."""
