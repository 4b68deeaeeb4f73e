"""What playtesters see: a version's link, and the form after a game. Neither opens the Lab."""
