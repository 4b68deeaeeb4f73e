"""What a seat is shown: views, events, previews and moves as text."""
