"""The parts of the Lab that are about BBQP's cards."""
