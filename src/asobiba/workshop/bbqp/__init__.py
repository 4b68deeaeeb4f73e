"""The parts of the workshop that are about BBQP's cards."""
